/* Density at points and transmittance along segments. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/edits.h"
#include "support/outputs.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>
#include <string.h>

enum { POINTS = 200 };

static vector *random_points(uint64_t seed, double reach) {
    vector *points = scratch(POINTS, sizeof *points);
    for (int i = 0; i < POINTS; ++i) {
        points[i].x = random_between(&seed, -reach, reach);
        points[i].y = random_between(&seed, -reach, reach);
        points[i].z = random_between(&seed, -reach, reach);
    }
    return points;
}

START_TEST(the_extinction_at_a_point_is_that_of_the_grids_there) {
    const cumulus_grid grid = grid_lumps();
    const vector shift = {40, -10, 25};
    add_grid(grid, plain_medium(0.05, matrix_identity()));
    add_grid(grid, plain_medium(0.02, matrix_translation(shift)));
    const vector *points = random_points(1, 130);
    const cumulus_answers answers = ask_and_wait(add_query(), points, NULL, POINTS);
    int cloudy = 0;
    for (int i = 0; i < POINTS; ++i) {
        const double wanted = 0.05 * grid_sample(&grid, points[i]) +
                              0.02 * grid_sample(&grid, vector_subtract(points[i], shift));
        ck_assert_double_eq_tol(answers.extinctions[i], wanted, 2e-4);
        ck_assert_float_eq(answers.transmittances[i], 1.0f);
        cloudy += wanted > 0.005;
    }
    ck_assert_int_gt(cloudy, POINTS / 10);
}
END_TEST

START_TEST(a_segment_has_beers_transmittance_wherever_it_starts_and_ends) {
    add_slab(0.02);
    const vector *points = random_points(2, 150);
    const vector *ends = random_points(3, 150);
    const cumulus_answers answers = ask_and_wait(add_query(), points, ends, POINTS);
    for (int i = 0; i < POINTS; ++i) {
        const double face = SLAB_THICKNESS / 2;
        const vector way = vector_subtract(ends[i], points[i]);
        const double inside =
            fmin(fmax(ends[i].z, -face), face) - fmin(fmax(points[i].z, -face), face);
        /* The faces are blurred over a cell. */
        if (fabs(fabs(points[i].z) - face) > 16 && fabs(fabs(ends[i].z) - face) > 16) {
            assert_near(answers.transmittances[i], exp(-0.02 * vector_length(way) * inside / way.z),
                        0.01);
        }
    }
}
END_TEST

START_TEST(a_segment_may_reach_to_the_sun_from_either_end_or_both) {
    add_ball((vector){0, 2000, 0}, 100, 0.005);
    const vector points[] = {{0, 0, 0}, {0, 1.5e11, 0}, {-1e11, 2000, 0}, {0, 2200, 0}};
    const vector ends[] = {{0, 1.5e11, 0}, {0, 0, 0}, {1e11, 2000, 0}, {0, 1.5e11, 0}};
    const cumulus_answers answers = ask_and_wait(add_query(), points, ends, COUNT(points));
    for (int i = 0; i < 3; ++i) {
        assert_near(answers.transmittances[i], exp(-1.0), 0.01);
    }
    ck_assert_float_eq(answers.transmittances[3], 1.0f);
}
END_TEST

static picture asked_along_rays(const view *camera) {
    const int width = camera->canvas->width;
    const int count = width * camera->canvas->height;
    vector *points = scratch(count, sizeof *points);
    vector *ends = scratch(count, sizeof *ends);
    for (int i = 0; i < count; ++i) {
        const ray line = view_ray(camera, i % width, i / width);
        points[i] = line.origin;
        ends[i] = ray_at(line, 1e7);
    }
    const cumulus_answers answers = ask_and_wait(add_query(), points, ends, count);
    const picture image = picture_create(width, camera->canvas->height);
    for (int i = 0; i < count; ++i) {
        picture_at(image, i % width, i / width)[TRANSMITTANCE] = answers.transmittances[i];
    }
    return image;
}

/* A picture's detail goes with its pixels, so these are as narrow as a usual one's. */
START_TEST(transmittance_agrees_with_the_picture_of_a_cumulus_with_a_hole) {
    scale_solved_light(0.0f);
    add_shape(small_shape(1));
    add_sphere(plain_disturber(matrix_translation((vector){20, -30, 0})), 90);
    view *camera = view_create(40, 30, CUMULUS_QUALITY_REFERENCE);
    view_look(camera, (vector){0, 0, 6000}, ORIGIN);
    view_set_lens(camera, 0.03);
    const picture seen = view_render(camera, 1);
    /* One frame blends the levels of the detail by dithering. */
    assert_channel_alike(picture_blocks(asked_along_rays(camera), 2), picture_blocks(seen, 2),
                         TRANSMITTANCE, 0.05);
}
END_TEST

START_TEST(transmittance_agrees_with_the_picture_of_blown_weather) {
    static const double RISES[] = {0.9, 0.45};
    scale_solved_light(0.0f);
    /* Further off than its finest cascade, the picture is filtered and queries are not. */
    add_at_resolution(blown(still_layer(CUMULUS_CLOUD_CUMULUS, 0.45), (vector){12, 0, 5}),
                      _i ? 448 : 256);
    view *camera = view_create(600, 2, CUMULUS_QUALITY_REFERENCE);
    const vector eye = {3e5, 200, -1e5};
    view_look(camera, eye, vector_add(eye, (vector){0.6, RISES[_i], -0.8}));
    view_set_lens(camera, 0.002);
    const picture seen = view_at_time(camera, 5000);
    /* A picture softens a hard edge over two pixels, and a query does not. */
    assert_channel_alike(picture_blocks(asked_along_rays(camera), 2), picture_blocks(seen, 2),
                         TRANSMITTANCE, 0.05);
}
END_TEST

/* Of a short segment in the middle of a deck. */
static cumulus_answers asked_of_deck(double density, double distance_m) {
    const vector point = {distance_m, 750, 0};
    const vector end = vector_add(point, (vector){30, 10, 0});
    cumulus_layer layer = deck(500, 500);
    layer.density = (float)density;
    cumulus_weather *weather = add_layer(layer);
    render_outputs(add_shadow_pass(16, 100), frame_at(ORIGIN, 0));
    const cumulus_answers answers = ask_and_wait(add_query(), &point, &end, 1);
    cleanup_now(weather);
    return answers;
}

START_TEST(a_layer_of_density_3_has_three_times_the_optical_depth_near_and_far) {
    static const double DISTANCES[] = {500, 20e3, 80e3};
    const cumulus_answers usual = asked_of_deck(1, DISTANCES[_i]);
    const cumulus_answers dense = asked_of_deck(3, DISTANCES[_i]);
    ck_assert_float_lt(usual.transmittances[0], 0.9f);
    assert_near(logf(dense.transmittances[0]), 3 * logf(usual.transmittances[0]), ROUNDING);
    assert_near(dense.extinctions[0], 3 * usual.extinctions[0], ROUNDING);
}
END_TEST

START_TEST(volumes_that_came_or_went_since_the_frame_count_as_they_are_now) {
    cumulus_volume *first = add_ball(ORIGIN, 100, 0.01);
    view_render(view_create(4, 4, CUMULUS_QUALITY_LOW), 1);
    cleanup_now(first);
    add_ball((vector){900, 0, 0}, 300, 0.03);
    const cumulus_answers answers =
        ask_and_wait(add_query(), (vector[]){{0, 0, 0}, {900, 0, 0}}, NULL, 2);
    ck_assert_float_eq(answers.extinctions[0], 0.0f);
    assert_near(answers.extinctions[1], 0.03, ROUNDING);
}
END_TEST

/* A GPU that finishes only when the test says so. */
static int fences_to_signal;

static void GLAPIENTRY get_slow_sync(GLsync fence, GLenum name, GLsizei count, GLsizei *length,
                                     GLint *values) {
    glFinish();
    glGetSynciv(fence, name, count, length, values);
    *values = fences_to_signal > 0 ? *values : GL_UNSIGNALED;
    fences_to_signal -= fences_to_signal > 0;
}

static cumulus_gl_function load_slow_gpu(void *user, const char *name) {
    return strcmp(name, "glGetSynciv") == 0 ? (cumulus_gl_function)get_slow_sync
                                            : world_desc().get_proc_address(user, name);
}

/* Batch n has n points, and the last is the one in cloud. */
static void assert_answers_are_of(cumulus_query *query, int batch) {
    const cumulus_answers answers = answers_of(query);
    ck_assert_int_eq(answers.batch, batch);
    ck_assert_int_eq(answers.count, batch);
    for (int i = 0; i < batch; ++i) {
        ck_assert((answers.extinctions[i] > 0.0f) == (i == batch - 1));
    }
}

START_TEST(a_slow_gpu_answers_late_and_in_order_and_never_starves) {
    enum { BATCHES = 20, QUEUED = 8 };
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load_slow_gpu;
    world_open(&desc);
    add_ball((vector){500, 0, 0}, 100, 0.01);
    cumulus_query *query = add_query();
    fences_to_signal = 0;
    for (int batch = 1; batch <= BATCHES; ++batch) {
        double points[BATCHES][3] = {{0}};
        points[batch - 1][0] = 500;
        assert_ok(cumulus_query_ask(query, points[0], NULL, batch));
        assert_answers_are_of(query, 0);
    }
    for (int batch = 1; batch < QUEUED; ++batch) {
        fences_to_signal = 1;
        assert_answers_are_of(query, batch);
    }
    fences_to_signal = 1;
    assert_answers_are_of(query, BATCHES);
    assert_answers_are_of(query, BATCHES);
}
END_TEST

void add_query_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "queries");
    tcase_add_test(group, the_extinction_at_a_point_is_that_of_the_grids_there);
    tcase_add_test(group, a_segment_has_beers_transmittance_wherever_it_starts_and_ends);
    tcase_add_test(group, a_segment_may_reach_to_the_sun_from_either_end_or_both);
    tcase_add_test(group, transmittance_agrees_with_the_picture_of_a_cumulus_with_a_hole);
    tcase_add_loop_test(group, transmittance_agrees_with_the_picture_of_blown_weather, 0, 2);
    tcase_add_loop_test(group, a_layer_of_density_3_has_three_times_the_optical_depth_near_and_far,
                        0, 3);
    tcase_add_test(group, volumes_that_came_or_went_since_the_frame_count_as_they_are_now);
    tcase_add_test(group, a_slow_gpu_answers_late_and_in_order_and_never_starves);
}
