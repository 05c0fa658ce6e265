/* A volume looks the same whether it is stored whole, cropped, in pieces or without empty pages. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/edits.h"
#include "support/lamps.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

/* Too faint for a byte, so that a cell with it looks empty and is still stored. */
static const float TRACE = 1e-4f;

static cumulus_grid as_nubis(cumulus_grid grid) {
    grid.kind = CUMULUS_GRID_NUBIS;
    return grid;
}

static cumulus_grid with_traces(cumulus_grid grid) {
    float *values = grid_values(&grid);
    for (size_t i = 0; i < grid_cell_count(&grid); ++i) {
        values[i] = fmaxf(values[i], TRACE);
    }
    return grid;
}

/* No one pixel differs, as one on a seam would. */
static void assert_same(picture got, picture wanted, double tolerance) {
    assert_alike(got, wanted, tolerance);
    for (int channel = RED; channel <= BLUE; ++channel) {
        ck_assert_double_le(picture_worst_difference(got, wanted, channel), 2 * tolerance);
    }
}

static cumulus_volume *add_wide_cloud(bool is_density_grid) {
    if (is_density_grid) {
        const cumulus_grid grid = grid_empty(70, 38, 64, 6);
        grid_draw_ball(&grid, (vector){-100, 0, -80}, 110);
        grid_draw_ball(&grid, (vector){100, 0, 80}, 110);
        return add_grid(grid, plain_medium(0.02, matrix_identity()));
    }
    cumulus_shape shape = small_shape(4);
    shape.cell_size = 6.0f;
    return add_shape(shape);
}

/* It is hidden, and leaves the atlases so narrow that smaller volumes are cut along two axes. */
static cumulus_volume *add_rod(bool is_level) {
    return is_level ? add_hidden_block(24, 24, 1100) : add_hidden_block(24, 1100, 24);
}

static view *view_from_aloft(cumulus_quality quality) {
    view *camera = view_create(32, 24, quality);
    view_look(camera, (vector){200, 350, 450}, ORIGIN);
    return camera;
}

/* The small ball lies in the cloud's shadow. The cached light must move to the pieces and back, and
 * be worked out alike in both. */
START_TEST(a_cloud_in_pieces_has_the_density_and_the_light_of_a_whole_one) {
    cumulus_light *sun = add_daylight();
    add_wide_cloud(_i);
    add_ball((vector){60, -190, 120}, 40, 0.05);
    cumulus_light *lamp = add_lamp(point_lamp((vector){20, 10, 40}, 3e3));
    view *camera = view_from_aloft(CUMULUS_QUALITY_HIGH);
    const picture whole = view_settle(camera);
    cumulus_volume *rod = add_rod(true);
    /* Rounding can change which step of a ray is shaded, which shows in pixels by the lamp. */
    assert_same(picture_blocks(view_settle(camera), 2), picture_blocks(whole, 2), 0.005);

    move_sun(sun, (vector){-0.8, 0.5, -0.3});
    set_lamp(lamp, point_lamp((vector){-60, 0, -30}, 5e3));
    const picture in_pieces = view_reference(camera);
    cleanup_now(rod);
    assert_same(view_reference(camera), in_pieces, 0.005);
    move_sun(sun, (vector){0, 1, 0});
    view_reference(camera);
    move_sun(sun, (vector){-0.8, 0.5, -0.3});
    assert_same(view_reference(camera), in_pieces, 0.005);
}
END_TEST

START_TEST(tunnels_and_ripples_cross_the_cuts) {
    add_daylight();
    add_wide_cloud(_i);
    view *camera = view_from_aloft(CUMULUS_QUALITY_REFERENCE);
    const picture untouched = fresh_frame(camera, 0);
    picture edited[2];
    for (int is_cut = 0; is_cut < 2; ++is_cut) {
        cumulus_volume *rod = is_cut ? add_rod(_i) : NULL;
        cumulus_disturber *hole =
            add_sphere(plain_disturber(matrix_translation((vector){0, 50, 60})), 80);
        cumulus_ripple_desc wave = default_ripple();
        wave.start_time = -2.0;
        cumulus_ripple *ripple = add_ripple(wave);
        edited[is_cut] = fresh_frame(camera, 0);
        cleanup_now(ripple);
        cleanup_now(hole);
        assert_same(fresh_frame(camera, 0), untouched, 0.005);
        if (rod) {
            cleanup_now(rod);
        }
    }
    ck_assert_double_gt(picture_error(edited[0], untouched, TRANSMITTANCE), 0.05);
    assert_same(edited[1], edited[0], 0.005);
}
END_TEST

/* The flight scrolls the solved light. */
START_TEST(weather_looks_the_same_beside_volumes_that_are_cut) {
    picture seen[2];
    for (int has_rod = 0; has_rod < 2; ++has_rod) {
        const cumulus_context_desc desc = world_desc();
        world_open(&desc);
        add_daylight();
        add_layer(still_layer(CUMULUS_CLOUD_CUMULUS, 0.6));
        view *camera = view_create(24, 16, CUMULUS_QUALITY_MEDIUM);
        for (int frame = 0; frame < 12; ++frame) {
            if (has_rod && frame == 6) {
                add_hidden_block(24, 2000, 24);
            }
            view_look(camera, (vector){45 * frame, 2300, 0}, (vector){45 * frame, 1500, -1000});
            seen[has_rod] = view_at_time(camera, 0.02 * frame);
        }
    }
    ck_assert_double_gt(picture_opacity(seen[0]), 0.3);
    assert_alike(seen[1], seen[0], 0.01);
}
END_TEST

static cumulus_grid ball_in_a_large_box(void) {
    const cumulus_grid grid = as_nubis(grid_empty(97, 70, 90, 5));
    grid_draw_ball(&grid, (vector){45, -20, 30}, 80);
    return grid;
}

START_TEST(cropping_moves_neither_the_cloud_nor_its_detail_nor_its_bounds) {
    add_daylight();
    cumulus_volume_desc medium = plain_medium(0.01, matrix_identity());
    medium.detail = 1.0f;
    cumulus_grid grid = ball_in_a_large_box();
    for (size_t i = 0; i < grid_cell_count(&grid); ++i) {
        grid_values(&grid)[i] *= 0.4f;
    }
    cumulus_volume *volume = add_grid(grid, medium);
    view *camera = view_from_aloft(CUMULUS_QUALITY_REFERENCE);
    view_set_lens(camera, 20 * DEGREE);
    const picture cropped = view_settle(camera);
    double low[3];
    double high[3];
    assert_ok(cumulus_volume_get_bounds(volume, low, high));
    for (int axis = 0; axis < 3; ++axis) {
        assert_near(high[axis], 2.5 * grid.cells[axis], 1e-9);
        assert_near(low[axis], -2.5 * grid.cells[axis], 1e-9);
    }
    grid = with_traces(grid);
    assert_ok(cumulus_volume_set_grid(volume, &grid));
    assert_alike(cropped, view_settle(camera), 0.02);
}
END_TEST

/* One ball shadows the other across the gap, and both shadow a cloud that lies within it. */
static cumulus_grid balls_far_apart(void) {
    const cumulus_grid grid = as_nubis(grid_empty(128, 128, 96, 3));
    grid_draw_ball(&grid, (vector){145, 145, 100}, 44);
    grid_draw_ball(&grid, (vector){-145, -145, -100}, 44);
    return grid;
}

START_TEST(empty_pages_change_neither_cloud_nor_light) {
    add_sun((vector){145, 145, 80});
    set_green_ambient(1, 0.3);
    add_lamp(point_lamp((vector){30, 30, 60}, 2e4));
    add_ball((vector){-40, -20, -20}, 30, 0.05);
    cumulus_grid grid = balls_far_apart();
    cumulus_volume *volume = add_grid(grid, plain_medium(0.03, matrix_identity()));
    view *camera = view_create(40, 40, _i ? CUMULUS_QUALITY_LOW : CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, 400);
    const picture sparse = view_settle(camera);
    const uint64_t sparse_bytes = world_memory().gpu_field_bytes;
    grid = with_traces(grid);
    assert_ok(cumulus_volume_set_grid(volume, &grid));
    assert_alike(sparse, view_settle(camera), 0.01);
    ck_assert_uint_lt(sparse_bytes, world_memory().gpu_field_bytes / 2);
}
END_TEST

START_TEST(a_ripple_moves_cloud_into_empty_pages_and_they_are_freed_after_it) {
    cumulus_grid grid = balls_far_apart();
    cumulus_volume *volume = add_grid(grid, plain_medium(0.03, matrix_identity()));
    scale_solved_light(0.0f);
    set_green_ambient(1, 1);
    view *camera = view_create(40, 40, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, 400);
    const picture still = fresh_frame(camera, 0);
    const uint64_t bytes = world_memory().gpu_field_bytes;
    cumulus_ripple_desc wave = default_ripple();
    wave.start_time = -400.0 / wave.speed;
    wave.wavelength = 300.0f;
    wave.push = 35.0f;
    cumulus_ripple *ripple = add_ripple(wave);
    const picture rippled = fresh_frame(camera, 0);
    ck_assert_double_gt(picture_error(rippled, still, TRANSMITTANCE), 0.1);
    cleanup_now(ripple);
    ck_assert(picture_equals(fresh_frame(camera, 0), still));
    fresh_frame(camera, 0);
    ck_assert_uint_eq(world_memory().gpu_field_bytes, bytes);

    grid = with_traces(grid);
    assert_ok(cumulus_volume_set_grid(volume, &grid));
    add_ripple(wave);
    assert_channel_alike(rippled, fresh_frame(camera, 0), TRANSMITTANCE, 0.005);
}
END_TEST

void add_page_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "pages");
    tcase_add_loop_test(group, a_cloud_in_pieces_has_the_density_and_the_light_of_a_whole_one, 0,
                        2);
    tcase_add_loop_test(group, tunnels_and_ripples_cross_the_cuts, 0, 2);
    tcase_add_test(group, weather_looks_the_same_beside_volumes_that_are_cut);
    tcase_add_test(group, cropping_moves_neither_the_cloud_nor_its_detail_nor_its_bounds);
    tcase_add_loop_test(group, empty_pages_change_neither_cloud_nor_light, 0, 2);
    tcase_add_test(group, a_ripple_moves_cloud_into_empty_pages_and_they_are_freed_after_it);
}
