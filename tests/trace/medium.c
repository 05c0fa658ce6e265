/* The tracer's extinction: Beer-Lambert's law, and what queries report. */
#include "suite.h"

#include "support/outputs.h"
#include "support/weather.h"

#include <math.h>

static double traced_transmittance(view *camera) {
    set_gains(0, 0, 0);
    return picture_mean(trace(camera, 256), TRANSMITTANCE);
}

START_TEST(a_slab_follows_beer_lambert) {
    add_slab(1.0 / SLAB_THICKNESS);
    view *camera = tracing_view(8);
    view_set_orthographic(camera, 200);
    assert_near(traced_transmittance(camera), exp(-1.0), 0.035);
}
END_TEST

START_TEST(volumes_that_overlap_add_their_extinction) {
    add_slab(0.4 / SLAB_THICKNESS);
    place_volume(add_slab(0.6 / SLAB_THICKNESS), matrix_translation((vector){0, 0, 50}));
    place_volume(add_slab(0.2 / SLAB_THICKNESS), matrix_translation((vector){0, 0, -900}));
    view *camera = tracing_view(8);
    view_set_orthographic(camera, 200);
    assert_near(traced_transmittance(camera), exp(-1.2), 0.04);
}
END_TEST

/* The atlas stores such a cell as more than 1. */
START_TEST(a_cell_far_denser_than_the_rest_has_all_its_extinction) {
    const cumulus_grid grid = grid_box((vector){120, 120, 120}, 10, 1.0f);
    const int middle = (int)grid.cells[0] / 2;
    *grid_at(&grid, middle, middle, middle) = 101.0f;
    add_grid(grid, plain_medium(0.001, matrix_identity()));
    const double centre = 10.0 * (middle + 0.5 - 0.5 * grid.cells[0]);
    view *camera = tracing_view(8);
    view_look(camera, (vector){centre, centre, 600}, (vector){centre, centre, 0});
    view_set_orthographic(camera, 0.01);
    assert_near(traced_transmittance(camera), exp(-0.001 * (120 + 100 * 10)), 0.04);
}
END_TEST

/* Over a grid of lines that fills the camera's view. */
static double queried_transmittance(const view *camera, double length) {
    view fine = *camera;
    enum { SIDE = 12, LINES = SIDE * SIDE };
    fine.frame.viewport[2] = fine.frame.viewport[3] = SIDE;
    vector starts[LINES];
    vector ends[LINES];
    for (int i = 0; i < LINES; ++i) {
        const ray line = view_ray(&fine, i % SIDE, i / SIDE);
        starts[i] = line.origin;
        ends[i] = ray_at(line, length);
    }
    const cumulus_answers answers = ask_and_wait(add_query(), starts, ends, LINES);
    double sum = 0.0;
    for (int i = 0; i < LINES; ++i) {
        sum += answers.transmittances[i];
    }
    return sum / LINES;
}

START_TEST(a_cloud_with_detail_is_as_opaque_as_queries_say) {
    cumulus_shape shape = small_shape(1);
    shape.cell_size = 16.0f;
    cumulus_volume *cloud = add_shape(shape);
    cumulus_volume_desc desc = volume_desc_of(cloud);
    desc.extinction = 0.005f;
    assert_ok(cumulus_volume_set(cloud, &desc));
    view *camera = tracing_view(4);
    view_look(camera, (vector){0, -50, 600}, (vector){0, -50, 0});
    view_set_lens(camera, 8 * DEGREE);
    set_gains(0, 0, 0);
    const double traced = picture_mean(trace(camera, 1024), TRANSMITTANCE);
    const double queried = queried_transmittance(camera, 1200);
    ck_assert(queried > 0.1 && queried < 0.8);
    ck_assert_double_eq_tol(traced, queried, 0.015);
}
END_TEST

/* The rays go down through the layer in one cascade after another, and come up again far away. */
START_TEST(weather_is_as_opaque_as_the_reference_march_draws_it) {
    cumulus_layer layer = still_layer(CUMULUS_CLOUD_CIRROSTRATUS, 1.0);
    layer.density = 0.03f;
    add_layer(layer);
    const double top = layer.base + layer.thickness;
    /* The shell is sampled only at the pixels' centres. */
    view *camera = tracing_view(16);
    view_look(camera, (vector){0, top, 0}, (vector){0, top - 30, -1000});
    view_set_lens(camera, 0.5 * DEGREE);
    set_gains(0, 0, 0);
    const double traced = picture_mean(trace(camera, 64), TRANSMITTANCE);
    /* Queries would not do: they keep the fibres that far cascades average. */
    const double marched = picture_mean(view_reference(camera), TRANSMITTANCE);
    ck_assert_msg(marched > 0.1 && marched < 0.8, "%g", marched);
    ck_assert_double_eq_tol(traced, marched, 0.02);
}
END_TEST

/* The tracer has no pixel filter. These pixels are as wide as the filter gets. */
START_TEST(the_pixel_filter_keeps_the_opacity_of_soft_and_of_hard_cloud) {
    static const cumulus_cloud_type TYPES[] = {CUMULUS_CLOUD_CIRROCUMULUS, CUMULUS_CLOUD_CIRRUS,
                                               CUMULUS_CLOUD_ALTOCUMULUS, CUMULUS_CLOUD_CUMULUS};
    add_layer(still_layer(TYPES[_i], TYPES[_i] == CUMULUS_CLOUD_CIRRUS ? 1.0 : 0.5));
    view *camera = tracing_view(48);
    view_look(camera, (vector){0, 2, 0}, (vector){0, 800, -1000});
    view_set_lens(camera, 16 * DEGREE);
    set_gains(0, 0, 0);
    const double traced = 1.0 - picture_mean(trace(camera, 8), TRANSMITTANCE);
    const double marched = 1.0 - picture_mean(view_reference(camera), TRANSMITTANCE);
    ck_assert_msg(traced > 0.05 && traced < 0.95, "%g", traced);
    assert_near(marched, traced, 0.06);
}
END_TEST

void add_medium_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "medium");
    tcase_add_test(group, a_slab_follows_beer_lambert);
    tcase_add_test(group, volumes_that_overlap_add_their_extinction);
    tcase_add_test(group, a_cell_far_denser_than_the_rest_has_all_its_extinction);
    tcase_add_test(group, a_cloud_with_detail_is_as_opaque_as_queries_say);
    tcase_add_test(group, weather_is_as_opaque_as_the_reference_march_draws_it);
    tcase_add_loop_test(group, the_pixel_filter_keeps_the_opacity_of_soft_and_of_hard_cloud, 0,
                        runner_repetitions(2, 4));
}
