/* Objects that stand still, and their shapes. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/random.h"

#include <math.h>

static const double CLEAR = 0.01;
static const double WHOLE = 0.97;
/* The wall of a hole, and filtering. */
static const double BLUR = 3 * WALL_CELL;

static cumulus_mesh mesh_of_points(const vector *points, int count) {
    float *positions = scratch(9 * (size_t)count, sizeof *positions);
    /* Each point starts a triangle of three neighbours. */
    for (int corner = 0; corner < 3 * count; ++corner) {
        const vector point = points[(corner / 3 + corner % 3) % count];
        positions[3 * (size_t)corner] = (float)point.x;
        positions[3 * (size_t)corner + 1] = (float)point.y;
        positions[3 * (size_t)corner + 2] = (float)point.z;
    }
    cumulus_mesh mesh;
    cumulus_mesh_init(&mesh, sizeof mesh);
    mesh.positions = positions;
    mesh.vertex_count = 3 * (uint32_t)count;
    return mesh;
}

static cumulus_mesh box_mesh(vector half) {
    vector corners[8];
    for (int i = 0; i < 8; ++i) {
        corners[i] =
            (vector){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
    }
    return mesh_of_points(corners, 8);
}

static cumulus_disturber *add_hull(cumulus_mesh mesh, matrix transform) {
    cumulus_disturber *disturber = add_disturber(plain_disturber(transform));
    assert_ok(cumulus_disturber_set_mesh(disturber, &mesh));
    return disturber;
}

START_TEST(a_sphere_clears_its_chord_and_holds_it_open) {
    const double radius = 60;
    add_wall();
    add_sphere(plain_disturber(matrix_translation((vector){20, -10, 0})), radius);
    view *camera = view_of_wall();
    fresh_frame(camera, 0);
    const picture image = fresh_frame(camera, _i ? 1000 : 0);
    const double through = sqrt(radius * radius - 0.25 * WALL_THICKNESS * WALL_THICKNESS);
    for (int turn = 0; turn < 16; ++turn) {
        const double x = cos(turn * PI / 8);
        const double y = sin(turn * PI / 8);
        const double inner = through - 1.5 * WALL_CELL;
        ck_assert_double_lt(depth_at(image, 20 + x * inner, -10 + y * inner), CLEAR);
        assert_near(depth_at(image, 20 + x * (radius + BLUR), -10 + y * (radius + BLUR)), 1, 0.02);
    }
}
END_TEST

/* A unit cube, a box in metres, and a mirrored one. */
START_TEST(a_box_clears_a_rectangle_under_any_transform) {
    const vector half = {100, 25, 40};
    const matrix turn = matrix_rotation((vector){0, 0, 1}, 30 * DEGREE);
    const vector scales[] = {half, {1, 1, 1}, {-1, 1, 1}};
    add_wall();
    add_hull(box_mesh(_i ? half : (vector){1, 1, 1}),
             matrix_multiply(turn, matrix_scaling(scales[_i])));
    const picture image = fresh_frame(view_of_wall(), 0);
    for (int corner = 0; corner < 4; ++corner) {
        const double x = corner & 1 ? 1 : -1;
        const double y = corner & 2 ? 1 : -1;
        const vector in = matrix_apply(turn, (vector){x * (half.x - 8), y * (half.y - 8), 0});
        const vector past = matrix_apply(turn, (vector){x * (half.x + BLUR), y * 10, 0});
        const vector beside = matrix_apply(turn, (vector){x * 50, y * (half.y + BLUR), 0});
        ck_assert_double_lt(depth_at(image, in.x, in.y), CLEAR);
        ck_assert_double_gt(depth_at(image, past.x, past.y), WHOLE);
        ck_assert_double_gt(depth_at(image, beside.x, beside.y), WHOLE);
    }
}
END_TEST

START_TEST(a_capsule_clears_the_line_between_its_ends) {
    add_wall();
    assert_ok(cumulus_disturber_set_capsule(add_disturber(plain_disturber(matrix_identity())),
                                            (double[]){-20, 0, 0}, (double[]){90, 0, 0}, 30));
    const picture image = fresh_frame(view_of_wall(), 0);
    for (int x = -20; x <= 90; x += 10) {
        ck_assert_double_lt(depth_at(image, x, 17), CLEAR);
        ck_assert_double_gt(depth_at(image, x, -30 - BLUR), WHOLE);
    }
    ck_assert_double_gt(depth_at(image, -50 - BLUR, 0), WHOLE);
    ck_assert_double_gt(depth_at(image, 120 + BLUR, 0), WHOLE);
}
END_TEST

/* Points on an ellipse in each face of the wall have more corners than a hull keeps. */
START_TEST(a_hull_of_many_corners_holds_them_all_and_little_more) {
    enum { POINTS = 900 };
    uint64_t seed = (uint64_t)_i;
    const double long_radius = random_between(&seed, 90, 115);
    const double short_radius = random_between(&seed, 30, 70);
    vector *points = scratch(POINTS, sizeof *points);
    for (int i = 0; i < POINTS; ++i) {
        const double angle = random_between(&seed, 0, 2 * PI);
        points[i] = (vector){long_radius * cos(angle), short_radius * sin(angle), i % 2 ? 30 : -30};
    }
    add_wall();
    add_hull(mesh_of_points(points, POINTS), matrix_identity());
    const picture image = fresh_frame(view_of_wall(), 0);
    for (int turn = 0; turn < 32; ++turn) {
        const double x = cos(turn * PI / 16);
        const double y = sin(turn * PI / 16);
        ck_assert_double_lt(depth_at(image, x * (long_radius - 9), y * (short_radius - 9)), CLEAR);
        ck_assert_double_gt(
            depth_at(image, x * (1.15 * long_radius + BLUR), y * (1.15 * short_radius + BLUR)),
            WHOLE);
    }
}
END_TEST

/* A sheet that is seen edge on, a needle, and a point. Each is grown by its margin. */
START_TEST(a_mesh_with_no_volume_clears_its_margin) {
    const vector halves[] = {{80, 0, 40}, {80, 0, 0}, {0, 0, 0}};
    cumulus_disturber_desc desc = plain_disturber(matrix_identity());
    desc.margin = 25.0f;
    add_wall();
    const cumulus_mesh mesh = box_mesh(halves[_i]);
    assert_ok(cumulus_disturber_set_mesh(add_disturber(desc), &mesh));
    const picture image = fresh_frame(view_of_wall(), 0);
    for (int side = -1; side <= 1; side += 2) {
        ck_assert_double_lt(depth_at(image, side * halves[_i].x, side * 10), CLEAR);
        ck_assert_double_gt(depth_at(image, 0, side * (25 + BLUR)), WHOLE);
        ck_assert_double_gt(depth_at(image, side * (halves[_i].x + 25 + BLUR), 0), WHOLE);
    }
}
END_TEST

START_TEST(vertices_that_no_triangle_uses_are_not_in_the_hull) {
    const vector points[] = {
        {-30, -30, -40}, {30, -30, -40}, {0, 40, -40}, {0, 0, 200}, {130, 0, 0}};
    /* The first vertex of each of the first four triangles. */
    const uint16_t indices[] = {0, 3, 6, 0, 3, 9};
    cumulus_mesh mesh = mesh_of_points(points, COUNT(points));
    mesh.indices = indices;
    mesh.index_count = COUNT(indices);
    mesh.index_format = CUMULUS_INDEX_UINT16;
    add_wall();
    add_hull(mesh, matrix_identity());
    const picture image = fresh_frame(view_of_wall(), 0);
    ck_assert_double_lt(depth_at(image, 0, -5), CLEAR);
    ck_assert_double_gt(depth_at(image, 60, 0), WHOLE);
}
END_TEST

static picture wall_with_bar(float raggedness, float rim) {
    cumulus_disturber_desc desc = plain_disturber(matrix_identity());
    desc.raggedness = raggedness;
    desc.rim = rim;
    cumulus_disturber *bar = add_disturber(desc);
    const cumulus_mesh mesh = box_mesh((vector){200, 30, 60});
    assert_ok(cumulus_disturber_set_mesh(bar, &mesh));
    const picture image = fresh_frame(view_of_wall(), 0);
    cleanup_now(bar);
    return image;
}

START_TEST(the_rim_is_denser_than_the_cloud_was) {
    add_wall();
    const picture image = wall_with_bar(0.0f, 1.0f);
    ck_assert_double_gt(depth_at(image, 0, 37), 1.5);
    ck_assert_double_lt(depth_at(image, 0, 37), 2.01);
    assert_near(depth_at(image, 0, 55), 1, 0.02);
}
END_TEST

START_TEST(a_ragged_wall_is_uneven_and_leaves_the_inside_clear) {
    add_wall();
    const picture image = wall_with_bar(1.0f, 0.0f);
    double least = INFINITY;
    double most = 0;
    for (int x = -140; x <= 140; x += 5) {
        ck_assert_double_lt(depth_at(image, x, 22), CLEAR);
        least = fmin(least, depth_at(image, x, 72));
        most = fmax(most, depth_at(image, x, 72));
    }
    ck_assert_double_gt(most - least, 0.3);
}
END_TEST

START_TEST(an_object_far_smaller_than_a_cell_leaves_the_cloud_alone) {
    add_wall();
    view *camera = view_of_wall();
    const picture whole = fresh_frame(camera, 0);
    add_sphere(plain_disturber(matrix_identity()), 0.05 * WALL_CELL);
    ck_assert(picture_equals(fresh_frame(camera, 0), whole));
}
END_TEST

void add_hole_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "holes");
    tcase_add_loop_test(group, a_sphere_clears_its_chord_and_holds_it_open, 0, 2);
    tcase_add_loop_test(group, a_box_clears_a_rectangle_under_any_transform, 0, 3);
    tcase_add_test(group, a_capsule_clears_the_line_between_its_ends);
    tcase_add_loop_test(group, a_hull_of_many_corners_holds_them_all_and_little_more, 0, 4);
    tcase_add_loop_test(group, a_mesh_with_no_volume_clears_its_margin, 0, 3);
    tcase_add_test(group, vertices_that_no_triangle_uses_are_not_in_the_hull);
    tcase_add_test(group, the_rim_is_denser_than_the_cloud_was);
    tcase_add_test(group, a_ragged_wall_is_uneven_and_leaves_the_inside_clear);
    tcase_add_test(group, an_object_far_smaller_than_a_cell_leaves_the_cloud_alone);
}
