/* Mesh clouds: their shape, against the exact distance to the same solids. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/meshes.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/view.h"

#include <math.h>
#include <string.h>

static const double CELL = 8.0;
/* Thin enough to see through, so that every cell counts. */
static const double EXTINCTION = 0.005;
static const double RING = 110.0;
static const double TUBE = 44.0;
static const double BALL = 90.0;
static const vector LEFT = {-45, -17, -21};
static const vector RIGHT = {45, 17, 21};

/* Metres below a solid's surface. */
typedef double solid(vector point);

static double torus(vector point) {
    return TUBE - hypot(hypot(point.x, point.z) - RING, point.y);
}

static double ball_at(vector centre, vector point) {
    return BALL - vector_length(vector_subtract(point, centre));
}

static double lone_ball(vector point) {
    return ball_at(LEFT, point);
}

static double two_balls(vector point) {
    return fmax(ball_at(LEFT, point), ball_at(RIGHT, point));
}

static double shell(vector point) {
    return fmin(130.0 - vector_length(point), vector_length(point) - BALL);
}

static double box(vector point) {
    const vector out = {fabs(point.x) - 100.0, fabs(point.y) - 60.0, fabs(point.z) - 84.0};
    const vector beyond = {fmax(out.x, 0.0), fmax(out.y, 0.0), fmax(out.z, 0.0)};
    return -vector_length(beyond) - fmin(fmax(out.x, fmax(out.y, out.z)), 0.0);
}

/* With no detail the density is the profile. As docs/clouds.md says, that is a third at the
 * surface, and rises by 1 over the softness. */
static cumulus_grid expected_cells(solid *depth_at) {
    enum { SIDE = 44 };
    const cumulus_grid grid = grid_empty(SIDE, SIDE, SIDE, CELL);
    for (int i = 0; i < SIDE * SIDE * SIDE; ++i) {
        const int at[3] = {i % SIDE, i / SIDE % SIDE, i / (SIDE * SIDE)};
        const double middle = 0.5 * (SIDE - 1);
        const vector cells = {at[0] - middle, at[1] - middle, at[2] - middle};
        const double profile = depth_at(vector_scale(cells, CELL)) / (2.0 * CELL) + 1.0 / 3.0;
        *grid_at(&grid, at[0], at[1], at[2]) = (float)fmin(fmax(profile, 0.0), 1.0);
    }
    return grid;
}

static double expected_thickness(const cumulus_grid *grid, ray line) {
    double thickness = 0.0;
    for (int metres = 350; metres < 850; metres += 4) {
        thickness += 4.0 * grid_sample(grid, ray_at(line, metres));
    }
    return thickness;
}

static double thickness_at(picture image, int x, int y) {
    return -log((double)picture_at(image, x, y)[TRANSMITTANCE]) / EXTINCTION;
}

static view *view_from(vector direction) {
    view *camera = view_create(33, 33, CUMULUS_QUALITY_REFERENCE);
    view_look(camera, vector_scale(vector_normalize(direction), 600), ORIGIN);
    view_set_orthographic(camera, 363);
    return camera;
}

static cumulus_volume *add_mesh(cumulus_mesh mesh) {
    set_green_ambient(1, 1);
    const cumulus_volume_desc medium = plain_medium(EXTINCTION, matrix_identity());
    const cumulus_mesh_cloud cloud = plain_mesh_cloud(CELL);
    cumulus_volume *volume = world_add_volume(&medium);
    assert_ok(cumulus_volume_set_mesh(volume, &mesh, &cloud));
    return volume;
}

/* A layer, a void or a stray column would put some ray off by more than a cell. */
static void assert_fills(solid *depth_at, vector direction, double most_cells) {
    const view *camera = view_from(direction);
    const picture image = view_reference(camera);
    const cumulus_grid grid = expected_cells(depth_at);
    double total = 0.0;
    double expected_total = 0.0;
    for (int pixel = 0; pixel < image.width * image.height; ++pixel) {
        const int x = pixel % image.width;
        const int y = pixel / image.width;
        const double expected = expected_thickness(&grid, view_ray(camera, x, y));
        ck_assert_msg(fabs(thickness_at(image, x, y) - expected) < most_cells * CELL,
                      "pixel %d, %d crosses %g m of cloud, not %g", x, y, thickness_at(image, x, y),
                      expected);
        total += thickness_at(image, x, y);
        expected_total += expected;
    }
    assert_near(total, expected_total, 0.025);
}

START_TEST(a_torus_is_thickest_through_both_arms_and_its_hole_is_clear) {
    add_mesh(mesh_torus(RING, TUBE, 24));
    const picture side = view_reference(view_from((vector){0, 0, 1}));
    const picture top = view_reference(view_from((vector){0, 1, 1e-4}));
    const double one_arm = thickness_at(top, 16 + 10, 16);
    assert_near(one_arm, 2.0 * TUBE - 2.0 * CELL / 3.0, 0.03);
    assert_near(thickness_at(side, 16, 16), 2.0 * one_arm, 0.02);
    ck_assert_double_gt(thickness_at(side, 16, 16), thickness_at(side, 16 + 13, 16));
    for (int x = 16 - 4; x <= 16 + 4; ++x) {
        ck_assert_float_eq(picture_at(top, x, 16)[TRANSMITTANCE], 1.0f);
    }
}
END_TEST

START_TEST(a_torus_shows_no_layers_from_any_angle) {
    static const vector DIRECTIONS[] = {{1, 0, 0}, {0, 1, 1e-4}, {1, 0.05, 0.02}, {1, 1, 1}};
    /* More triangles than one dispatch takes, most of them smaller than a cell. */
    add_mesh(mesh_torus(RING, TUBE, 96));
    for (int i = 0; i < COUNT(DIRECTIONS); ++i) {
        assert_fills(torus, DIRECTIONS[i], 1.0);
    }
}
END_TEST

/* Its faces, edges and diagonals all pass through the centres of cells. */
START_TEST(a_box_of_twelve_triangles_is_watertight) {
    add_mesh(mesh_box((vector){200, 120, 168}));
    assert_fills(box, (vector){1, 0.7, 0.4}, 1.0);
}
END_TEST

START_TEST(a_sealed_hollow_stays_clear) {
    const cumulus_mesh inner = mesh_ball(ORIGIN, BALL);
    for (uint32_t i = 0; i < inner.index_count / 3; ++i) {
        mesh_flip(&inner, i);
    }
    add_mesh(mesh_join(mesh_ball(ORIGIN, 130), inner));
    assert_fills(shell, (vector){1, 0.7, 0.4}, 1.0);
}
END_TEST

static cumulus_mesh flipped(cumulus_mesh mesh, double share) {
    uint64_t seed = 5;
    for (uint32_t i = 0; i < mesh.index_count / 3; ++i) {
        if (random_between(&seed, 0, 1) < share) {
            mesh_flip(&mesh, i);
        }
    }
    return mesh;
}

static cumulus_mesh holed(cumulus_mesh mesh, double share) {
    uint64_t seed = 6;
    for (uint32_t i = 0; i < mesh.index_count / 3; ++i) {
        if (random_between(&seed, 0, 1) < share) {
            memset(mesh_triangle(&mesh, i), 0, sizeof(uint32_t[3]));
        }
    }
    return mesh;
}

START_TEST(overlapping_parts_give_their_union_however_they_wind) {
    static const double FLIPPED[][2] = {{0, 0}, {0, 1}, {0.1, 0.1}};
    add_mesh(mesh_join(flipped(mesh_ball(LEFT, BALL), FLIPPED[_i][0]),
                       flipped(mesh_ball(RIGHT, BALL), FLIPPED[_i][1])));
    assert_fills(two_balls, (vector){0.2, 0.5, 1}, 1.0);
}
END_TEST

START_TEST(flipped_faces_change_nothing) {
    add_mesh(flipped(mesh_torus(RING, TUBE, 24), _i ? 1.0 : 0.5));
    assert_fills(torus, (vector){1, 1, 1}, 1.0);
}
END_TEST

START_TEST(a_double_sided_mesh_is_solid) {
    add_mesh(mesh_join(mesh_ball(LEFT, BALL), flipped(mesh_ball(LEFT, BALL), 1.0)));
    assert_fills(lone_ball, (vector){1, 1, 1}, 1.0);
}
END_TEST

/* A hole may leave a dent of about its own size. */
START_TEST(small_holes_do_not_empty_the_cloud) {
    add_mesh(holed(flipped(mesh_ball(LEFT, BALL), 0.1 * _i), 0.03));
    assert_fills(lone_ball, (vector){1, 1, 1}, 2.0);
}
END_TEST

START_TEST(every_layout_of_the_same_triangles_gives_the_same_cloud) {
    const cumulus_mesh plain = mesh_torus(RING, TUBE, 8);
    const view *camera = view_from((vector){1, 1, 1});
    cumulus_volume *volume = add_mesh(plain);
    const picture wanted = view_reference(camera);
    cleanup_now(volume);

    enum { STRIDE = 17 };
    char *interleaved = scratch(plain.index_count + 1, STRIDE);
    uint16_t *short_indices = scratch(plain.index_count, sizeof *short_indices);
    for (uint32_t i = 0; i < plain.index_count; ++i) {
        short_indices[i] = (uint16_t)mesh_triangle(&plain, 0)[i];
        const float *at = mesh_position(&plain, short_indices[i]);
        const float centimetres[3] = {100 * at[2], 100 * at[1], 100 * at[0]};
        memcpy(interleaved + 1 + (size_t)i * STRIDE, centimetres, sizeof centimetres);
    }
    cumulus_mesh others[3] = {plain, plain, mesh_join(plain, mesh_ball(ORIGIN, 1e6))};
    others[0].indices = short_indices;
    others[0].index_format = CUMULUS_INDEX_UINT16;
    others[1] = (cumulus_mesh){.struct_size = sizeof plain,
                               .vertex_count = plain.index_count,
                               .local_from_mesh = {[2] = 0.01, [5] = 0.01, [8] = 0.01, [15] = 1},
                               .positions = interleaved + 1,
                               .stride = STRIDE};
    others[2].index_count = plain.index_count; /* which leaves the ball's vertices unused */
    for (int i = 0; i < COUNT(others); ++i) {
        volume = add_mesh(others[i]);
        assert_channel_alike(view_reference(camera), wanted, TRANSMITTANCE, ROUNDING);
        cleanup_now(volume);
    }
}
END_TEST

START_TEST(a_mesh_is_in_metres_and_the_hosts_axes) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    desc.metres_per_unit = 0.01;
    world_open(&desc);
    add_mesh(mesh_box((vector){200, 120, 168}));
    view *camera = view_create(3, 3, CUMULUS_QUALITY_REFERENCE);
    view_look(camera, (vector){0, 0, 60000}, ORIGIN);
    assert_near(thickness_at(view_reference(camera), 1, 1), 168 - 2.0 * CELL / 3.0, 0.02);
}
END_TEST

static picture picture_of(const cumulus_mesh_cloud *cloud, const view *camera) {
    const cumulus_mesh mesh = mesh_ball(ORIGIN, 110);
    cumulus_volume *volume = world_add_volume(NULL);
    assert_ok(cumulus_volume_set_mesh(volume, &mesh, cloud));
    const picture image = view_reference(camera);
    cleanup_now(volume);
    return image;
}

START_TEST(billows_roughen_the_outline_by_the_seed_and_the_cloud_shadows_itself) {
    set_green_ambient(1, 1);
    add_sun((vector){1, 0, 0});
    const view *camera = view_from((vector){0, 0, 1});
    cumulus_mesh_cloud cloud;
    cumulus_mesh_cloud_init(&cloud, sizeof cloud);
    cloud.cell_size = (float)CELL;
    cloud.billow_size = 8.0f;
    const picture first = picture_of(&cloud, camera);
    assert_alike(picture_of(&cloud, camera), first, ROUNDING);
    cloud.seed = 2;
    ck_assert_double_gt(picture_error(picture_of(&cloud, camera), first, TRANSMITTANCE), 0.05);
    cloud.billow_size = 0.0f;
    ck_assert_double_lt(picture_opacity(picture_of(&cloud, camera)), 0.9 * picture_opacity(first));
    ck_assert_double_gt(picture_mean(picture_crop(first, 20, 12, 5, 9), SUNLIGHT),
                        1.5 * picture_mean(picture_crop(first, 8, 12, 5, 9), SUNLIGHT));
}
END_TEST

void add_mesh_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "meshes");
    tcase_add_test(group, a_torus_is_thickest_through_both_arms_and_its_hole_is_clear);
    tcase_add_test(group, a_torus_shows_no_layers_from_any_angle);
    tcase_add_test(group, a_box_of_twelve_triangles_is_watertight);
    tcase_add_test(group, a_sealed_hollow_stays_clear);
    tcase_add_loop_test(group, overlapping_parts_give_their_union_however_they_wind, 0, 3);
    tcase_add_loop_test(group, flipped_faces_change_nothing, 0, 2);
    tcase_add_test(group, a_double_sided_mesh_is_solid);
    tcase_add_loop_test(group, small_holes_do_not_empty_the_cloud, 0, 2);
    tcase_add_test(group, every_layout_of_the_same_triangles_gives_the_same_cloud);
    tcase_add_test(group, a_mesh_is_in_metres_and_the_hosts_axes);
    tcase_add_test(group, billows_roughen_the_outline_by_the_seed_and_the_cloud_shadows_itself);
}
