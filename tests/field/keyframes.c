/* Animated volumes. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/outputs.h"
#include "support/refusal.h"
#include "support/scenes.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const double EXTINCTION = 0.01;

static cumulus_volume *add_empty_volume(void) {
    const cumulus_volume_desc desc = plain_medium(EXTINCTION, matrix_identity());
    return world_add_volume(&desc);
}

/* A cube of 64 m, whose centre is on the x axis. */
static void add_cube(cumulus_volume *volume, double time, double x, float density) {
    cumulus_grid grid = grid_box((vector){64, 64, 64}, 8, density);
    grid.local_from_grid[12] += x;
    assert_ok(cumulus_volume_add_keyframe(volume, &grid, time));
}

static view *unlit_view(void) {
    scale_solved_light(0);
    return view_create(8, 8, CUMULUS_QUALITY_MEDIUM);
}

static double density_at(view *camera, double time, double x) {
    camera->frame.time = time;
    view_render(camera, 1);
    return ask_and_wait(add_query(), &(vector){x, 0, 0}, NULL, 1).extinctions[0] / EXTINCTION;
}

#define assert_density(camera, time, x, wanted) \
    ck_assert_double_eq_tol(density_at(camera, time, x), wanted, 0.004 * (wanted) + 1e-9)

START_TEST(a_frame_blends_the_two_around_its_time) {
    cumulus_volume *volume = add_empty_volume();
    add_cube(volume, 10, 0, 1);
    add_cube(volume, 12, 0, 300);
    add_cube(volume, 20, 0, 0);
    view *camera = unlit_view();
    static const double WANTED[][2] = {{0, 1},   {10.5, 75.75}, {12, 300},
                                       {18, 75}, {99, 0},       {11, 150.5}};
    for (int i = 0; i < COUNT(WANTED); ++i) {
        assert_density(camera, WANTED[i][0], 0, WANTED[i][1]);
    }
}
END_TEST

START_TEST(a_cloud_that_travels_stays_in_place_and_in_bounded_memory) {
    cumulus_volume *volume = add_empty_volume();
    view *camera = unlit_view();
    uint64_t early_bytes = 0;
    add_cube(volume, 0, 0, 1);
    for (int step = 1; step < 14; ++step) {
        add_cube(volume, step, 84.0 * step, 1);
        assert_density(camera, step - 0.25, 84.0 * step, 0.75);
        assert_density(camera, step - 0.25, 84.0 * (step - 1), 0.25);
        assert_density(camera, step - 0.25, 84.0 * (step - 2), 0);
        early_bytes = step == 6 ? world_memory().gpu_field_bytes : early_bytes;
    }
    ck_assert_uint_le(world_memory().gpu_field_bytes, early_bytes + early_bytes / 4);
}
END_TEST

START_TEST(an_earlier_time_or_other_content_ends_it) {
    cumulus_volume *volume = add_empty_volume();
    view *camera = unlit_view();
    add_cube(volume, 5, 0, 1);
    add_cube(volume, 6, 0, 2);
    assert_density(camera, 5, 0, 1);
    add_cube(volume, 6, 0, 7);
    assert_density(camera, 5, 0, 7);
    const cumulus_grid still = grid_box((vector){64, 64, 64}, 8, 3);
    assert_ok(cumulus_volume_set_grid(volume, &still));
    assert_density(camera, 6, 0, 3);
    add_cube(volume, 8, 0, 4);
    assert_density(camera, 7, 0, 4);
}
END_TEST

START_TEST(an_empty_keyframe_takes_no_room_and_a_distant_one_starts_afresh) {
    cumulus_volume *volume = add_empty_volume();
    view *camera = unlit_view();
    add_cube(volume, 0, -5e4, 0);
    assert_density(camera, 0, -5e4, 0);
    add_cube(volume, 1, 0, 2);
    add_cube(volume, 2, 5e4, 0);
    assert_density(camera, 0.5, 0, 1);
    assert_density(camera, 1.75, 0, 0.5);
    add_cube(volume, 3, 5e4, 3);
    add_cube(volume, 4, 5e4, 5);
    assert_density(camera, 1, 0, 0);
    assert_density(camera, 3.5, 5e4, 4);
}
END_TEST

START_TEST(a_refused_keyframe_changes_nothing) {
    cumulus_volume *volume = add_empty_volume();
    add_cube(volume, 0, 0, 2);
    cumulus_grid grid = grid_box((vector){64, 64, 64}, 8, 1);
    assert_refused(cumulus_volume_add_keyframe(volume, &grid, NAN), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "time");
    *grid_at(&grid, 1, 2, 3) = -1;
    assert_refused(cumulus_volume_add_keyframe(volume, &grid, 1), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "(1, 2, 3)");
    ck_assert_int_eq(cumulus_volume_add_keyframe(NULL, &grid, 1), CUMULUS_ERROR_NULL_HANDLE);
    assert_density(unlit_view(), 1, 0, 2);
}
END_TEST

/* Its densities are only sampled, and the samples miss its one dense cell. */
START_TEST(a_large_keyframe_keeps_a_lone_peak_and_names_a_lone_fault) {
    cumulus_volume *volume = add_empty_volume();
    cumulus_grid grid = grid_empty(67, 67, 67, 8);
    *grid_at(&grid, 33, 33, 33) = 50;
    *grid_at(&grid, 5, 6, 7) = -0.0f;
    assert_ok(cumulus_volume_add_keyframe(volume, &grid, 0));
    assert_density(unlit_view(), 0, 0, 50);
    *grid_at(&grid, 5, 6, 47) = (const float[]){NAN, INFINITY, -1}[_i];
    assert_refused(cumulus_volume_add_keyframe(volume, &grid, 1), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "(5, 6, 47)");
}
END_TEST

/* The refusal comes after part of its grid has been copied. */
START_TEST(a_refused_keyframe_spares_the_oldest_of_a_full_set) {
    cumulus_volume *volume = add_empty_volume();
    cumulus_grid grid = grid_box((vector){55, 55, 55}, 1, 2);
    for (int step = 0; step <= CUMULUS_KEPT_KEYFRAMES; ++step) {
        assert_ok(cumulus_volume_add_keyframe(volume, &grid, step));
    }
    grid = grid_box((vector){55, 55, 55}, 1, 9);
    *grid_at(&grid, 54, 54, 54) = NAN;
    assert_refused(cumulus_volume_add_keyframe(volume, &grid, 99), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "(54, 54, 54)");
    assert_density(unlit_view(), 1, 0, 2);
}
END_TEST

START_TEST(the_greatest_float_is_a_density_like_any_other) {
    cumulus_volume *volume = add_empty_volume();
    add_cube(volume, 0, 0, FLT_MAX);
    ck_assert_double_gt(density_at(unlit_view(), 0, 0), 1);
}
END_TEST

enum { ODD_SIDE = 83, ODD_CELLS = ODD_SIDE * ODD_SIDE * ODD_SIDE };

/* It differs between any two neighbours. */
static unsigned char pattern_at(size_t cell, int channel) {
    return (unsigned char)(55 + (cell * 37 + (size_t)channel * 71) % 199);
}

static void *patterned_channel(const cumulus_grid *grid, int channel, size_t misalignment) {
    unsigned char *values = (unsigned char *)scratch(ODD_CELLS + 1, grid->stride) + misalignment;
    for (size_t cell = 0; cell < ODD_CELLS; ++cell) {
        const float value = (float)pattern_at(cell, channel) / 255;
        if (grid->format == CUMULUS_FORMAT_UNORM8) {
            values[cell * grid->stride] = pattern_at(cell, channel);
        } else {
            memcpy(&values[cell * grid->stride], &value, sizeof value);
        }
    }
    return values;
}

static const struct {
    cumulus_grid_format format;
    size_t stride, misalignment;
} LAYOUTS[] = {{CUMULUS_FORMAT_FLOAT32, 4, 0},
               {CUMULUS_FORMAT_FLOAT32, 4, 1},
               {CUMULUS_FORMAT_FLOAT32, 12, 0},
               {CUMULUS_FORMAT_UNORM8, 1, 1},
               {CUMULUS_FORMAT_UNORM8, 3, 0}};

/* Its corner is the local origin, where a still grid's detail noise starts too. */
static cumulus_grid patterned_grid(int layout) {
    cumulus_grid grid = grid_empty(ODD_SIDE, ODD_SIDE, ODD_SIDE, 8);
    grid.local_from_grid[12] = grid.local_from_grid[13] = grid.local_from_grid[14] = 0;
    grid.format = LAYOUTS[layout].format;
    grid.stride = LAYOUTS[layout].stride;
    grid.values = patterned_channel(&grid, 0, LAYOUTS[layout].misalignment);
    return grid;
}

enum { PROBES = 200 };

/* From the last cell to near the first. */
static size_t probed_cell(int probe) {
    return ODD_CELLS - 1 - (size_t)probe * (ODD_CELLS / PROBES);
}

static const float *probe_cells(view *camera) {
    vector centres[PROBES];
    for (int i = 0; i < PROBES; ++i) {
        const int cell = (int)probed_cell(i);
        const int at[3] = {cell % ODD_SIDE, cell / ODD_SIDE % ODD_SIDE, cell / ODD_SIDE / ODD_SIDE};
        centres[i] = vector_scale((vector){at[0] + 0.5, at[1] + 0.5, at[2] + 0.5}, 8);
    }
    view_render(camera, 1);
    return ask_and_wait(add_query(), centres, NULL, PROBES).extinctions;
}

START_TEST(each_cell_keeps_its_value_in_any_layout) {
    const cumulus_grid grid = patterned_grid(_i);
    assert_ok(cumulus_volume_add_keyframe(add_empty_volume(), &grid, 0));
    const float *found = probe_cells(unlit_view());
    for (int i = 0; i < PROBES; ++i) {
        assert_near(found[i], EXTINCTION * pattern_at(probed_cell(i), 0) / 255, 0.01);
    }
}
END_TEST

START_TEST(nubis_channels_give_the_cloud_that_they_do_in_a_still_grid) {
    cumulus_grid grid = patterned_grid(_i ? 4 : 0);
    grid.kind = CUMULUS_GRID_NUBIS;
    grid.detail_type = _i < 2 ? patterned_channel(&grid, 1, 0) : NULL;
    grid.density_scale = patterned_channel(&grid, 2, 0);
    cumulus_volume_desc desc = plain_medium(EXTINCTION, matrix_identity());
    desc.detail = 1;
    cumulus_volume *volume = world_add_volume(&desc);
    view *camera = unlit_view();
    assert_ok(cumulus_volume_set_grid(volume, &grid));
    const float *still = probe_cells(camera);
    assert_ok(cumulus_volume_add_keyframe(volume, &grid, 0));
    const float *played = probe_cells(camera);
    double sum = 0;
    for (int i = 0; i < PROBES; ++i) {
        ck_assert_double_eq_tol(played[i], still[i], 0.01 * EXTINCTION);
        sum += still[i];
    }
    ck_assert_double_gt(sum / PROBES, 0.02 * EXTINCTION);
}
END_TEST

static cumulus_grid ball_under_lid(double lid_x, cumulus_grid_kind kind) {
    cumulus_grid grid = grid_empty(36, 28, 20, 8);
    grid.kind = kind;
    grid_draw_ball(&grid, (vector){0, -45, 0}, 55);
    grid_draw_ball(&grid, (vector){lid_x, 60, 0}, 45);
    return grid;
}

/* In half a second, the upper ball moves over the lower and shades it. */
START_TEST(the_light_keeps_up) {
    add_sun((vector){0, 1, 0});
    cumulus_volume *volume = add_empty_volume();
    cumulus_volume_desc desc = plain_medium(0.03, matrix_identity());
    assert_ok(cumulus_volume_set(volume, &desc));
    const cumulus_grid grids[] = {ball_under_lid(90, _i), ball_under_lid(0, _i)};
    assert_ok(cumulus_volume_add_keyframe(volume, &grids[0], 0));
    assert_ok(cumulus_volume_add_keyframe(volume, &grids[1], 0.5));
    view *camera = view_create(24, 24, CUMULUS_QUALITY_HIGH);
    const picture before = view_render(camera, 2);
    for (int frame = 1; frame < 15; ++frame) {
        camera->frame.time = frame / 30.0;
        view_render(camera, 1);
    }
    camera->frame.time = 0.5;
    camera->frame.camera_cut = 1;
    const picture arrived = view_render(camera, 1);
    assert_ok(cumulus_volume_set_grid(volume, &grids[1]));
    const picture still = view_render(camera, 8);
    ck_assert_double_gt(picture_error(before, still, SUNLIGHT), 0.5);
    assert_channel_alike(arrived, still, TRANSMITTANCE, 0.02);
    assert_channel_alike(arrived, still, SUNLIGHT, 0.06);
}
END_TEST

void add_keyframe_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "keyframes");
    tcase_add_test(group, a_frame_blends_the_two_around_its_time);
    tcase_add_test(group, a_cloud_that_travels_stays_in_place_and_in_bounded_memory);
    tcase_add_test(group, an_earlier_time_or_other_content_ends_it);
    tcase_add_test(group, an_empty_keyframe_takes_no_room_and_a_distant_one_starts_afresh);
    tcase_add_test(group, a_refused_keyframe_changes_nothing);
    tcase_add_loop_test(group, a_large_keyframe_keeps_a_lone_peak_and_names_a_lone_fault, 0, 3);
    tcase_add_test(group, a_refused_keyframe_spares_the_oldest_of_a_full_set);
    tcase_add_test(group, the_greatest_float_is_a_density_like_any_other);
    tcase_add_loop_test(group, each_cell_keeps_its_value_in_any_layout, 0, COUNT(LAYOUTS));
    tcase_add_loop_test(group, nubis_channels_give_the_cloud_that_they_do_in_a_still_grid, 0, 3);
    tcase_add_loop_test(group, the_light_keeps_up, CUMULUS_GRID_DENSITY, CUMULUS_GRID_NUBIS + 1);
}
