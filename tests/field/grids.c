/* Grids from memory: their layouts, formats, channels and placement. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/optics.h"
#include "support/scenes.h"

#include <math.h>
#include <string.h>

enum { SIDE = 24 };
static const double EXTINCTION = 0.01;

static view *lit_view(void) {
    add_daylight();
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    view_set_lens(camera, 30 * DEGREE);
    return camera;
}

static picture picture_of(view *camera, cumulus_grid grid, cumulus_volume_desc medium) {
    cumulus_volume *volume = add_grid(grid, medium);
    const picture image = view_settle(camera);
    cleanup_now(volume);
    return image;
}

static picture plain_picture_of(view *camera, cumulus_grid grid) {
    return picture_of(camera, grid, plain_medium(EXTINCTION, matrix_identity()));
}

typedef struct placement {
    matrix forward;
    matrix inverse;
} placement;

static placement placed(vector offset, vector axis, double angle, vector scale) {
    const vector shrink = {1 / scale.x, 1 / scale.y, 1 / scale.z};
    return (placement){
        matrix_multiply(matrix_translation(offset),
                        matrix_multiply(matrix_rotation(axis, angle), matrix_scaling(scale))),
        matrix_multiply(matrix_multiply(matrix_scaling(shrink), matrix_rotation(axis, -angle)),
                        matrix_translation(vector_scale(offset, -1)))};
}

enum { UNMOVED, MOVED, TURNED, STRETCHED, MIRRORED, SHEARED, PLACEMENT_COUNT };

static placement placement_of(int kind) {
    const vector axis = {1, 2, -1};
    const vector same_size = {1, 1, 1};
    placement result = placed(ORIGIN, axis, 0, same_size);
    switch (kind) {
    case MOVED:
        return placed((vector){60, -45, 100}, axis, 0, same_size);
    case TURNED:
        return placed(ORIGIN, axis, 2.0, same_size);
    case STRETCHED:
        return placed((vector){-20, 10, 0}, axis, 0.7, (vector){0.5, 1.2, 2.0});
    case MIRRORED:
        return placed(ORIGIN, axis, 0, (vector){-1, 1, 1});
    case SHEARED:
        result.forward.elements[4] = 0.6;
        result.inverse.elements[4] = -0.6;
        return result;
    default:
        return result;
    }
}

START_TEST(a_grid_appears_where_its_transform_puts_it) {
    const placement place = placement_of(_i);
    const cumulus_grid grid = grid_lumps();
    view *camera = lit_view();
    assert_channel_alike(picture_of(camera, grid, plain_medium(EXTINCTION, place.forward)),
                         expected_grid(camera, &grid, place.inverse, EXTINCTION), TRANSMITTANCE,
                         0.01);
}
END_TEST

START_TEST(local_from_grid_applies_before_the_transform) {
    const placement inner = placement_of(STRETCHED);
    const placement outer = placement_of(MOVED);
    const cumulus_grid grid = grid_lumps();
    cumulus_grid moved = grid;
    matrix_store(matrix_multiply(inner.forward, matrix_load(grid.local_from_grid)),
                 moved.local_from_grid);
    view *camera = lit_view();
    assert_channel_alike(
        picture_of(camera, moved, plain_medium(EXTINCTION, outer.forward)),
        expected_grid(camera, &grid, matrix_multiply(inner.inverse, outer.inverse), EXTINCTION),
        TRANSMITTANCE, 0.01);
}
END_TEST

START_TEST(a_grid_of_one_cell_fades_linearly_to_nothing) {
    const cumulus_grid grid = grid_empty(1, 1, 1, 120);
    *grid_at(&grid, 0, 0, 0) = 1.0f;
    view *camera = lit_view();
    assert_channel_alike(plain_picture_of(camera, grid),
                         expected_grid(camera, &grid, matrix_identity(), EXTINCTION), TRANSMITTANCE,
                         0.03);
}
END_TEST

START_TEST(a_grid_may_have_the_longest_side_on_any_axis) {
    int cells[3] = {3, 3, 3};
    cells[_i] = CUMULUS_MAX_CELLS_SIDE;
    const cumulus_grid grid = grid_empty(cells[0], cells[1], cells[2], 20);
    *grid_at(&grid, cells[0] - 2, cells[1] - 2, cells[2] - 2) = 8.0f;
    const vector last = {10.0 * (cells[0] - 3), 10.0 * (cells[1] - 3), 10.0 * (cells[2] - 3)};
    view *camera = lit_view();
    view_look(camera, vector_add(last, (vector){60, 50, 70}), last);
    assert_channel_alike(plain_picture_of(camera, grid),
                         expected_grid(camera, &grid, matrix_identity(), EXTINCTION), TRANSMITTANCE,
                         0.03);
}
END_TEST

static const float DENSITIES[] = {1e-4f, 0.25f, 7.0f, 1e5f};

START_TEST(density_multiplies_extinction_below_and_above_one) {
    const cumulus_grid grid = grid_lumps();
    view *camera = lit_view();
    const picture wanted = plain_picture_of(camera, grid);
    for (size_t cell = 0; cell < grid_cell_count(&grid); ++cell) {
        grid_values(&grid)[cell] *= DENSITIES[_i];
    }
    assert_alike(
        picture_of(camera, grid, plain_medium(EXTINCTION / DENSITIES[_i], matrix_identity())),
        wanted, 0.01);
}
END_TEST

/* Copies a channel into every `stride` bytes of `destination`. */
static const void *pack(const void *channel, size_t cells, uint32_t format, size_t stride,
                        unsigned char *destination) {
    const float *values = channel;
    for (size_t cell = 0; cell < cells; ++cell) {
        if (format == CUMULUS_FORMAT_UNORM8) {
            destination[cell * stride] = (unsigned char)lroundf(255 * values[cell]);
        } else {
            memcpy(&destination[cell * stride], &values[cell], sizeof(float));
        }
    }
    return destination;
}

/* With a stride the channels are interleaved, and the bytes between them are all ones. */
static cumulus_grid repacked(cumulus_grid grid, uint32_t format, size_t stride) {
    const size_t cells = grid_cell_count(&grid);
    const size_t size = format == CUMULUS_FORMAT_UNORM8 ? 1 : sizeof(float);
    const size_t step = stride == 0 ? size : stride;
    const size_t between_channels = stride == 0 ? size * cells : size;
    unsigned char *bytes = memset(scratch(3 * cells, step), 0xff, 3 * cells * step);
    const void **channels[] = {&grid.values, &grid.detail_type, &grid.density_scale};
    for (int channel = 0; channel < COUNT(channels) && *channels[channel] != NULL; ++channel) {
        *channels[channel] =
            pack(*channels[channel], cells, format, step, &bytes[channel * between_channels]);
    }
    grid.format = format;
    grid.stride = stride;
    return grid;
}

static const struct {
    uint32_t format;
    size_t stride;
} LAYOUTS[] = {{CUMULUS_FORMAT_UNORM8, 0},
               {CUMULUS_FORMAT_UNORM8, 3},
               {CUMULUS_FORMAT_UNORM8, 4},
               {CUMULUS_FORMAT_FLOAT32, 12},
               {CUMULUS_FORMAT_FLOAT32, 13}};

START_TEST(bytes_and_interleaved_densities_give_the_same_picture_as_floats) {
    const cumulus_grid grid = grid_lumps();
    view *camera = lit_view();
    assert_alike(plain_picture_of(camera, repacked(grid, LAYOUTS[_i].format, LAYOUTS[_i].stride)),
                 plain_picture_of(camera, grid), 0.005);
}
END_TEST

static const float *channel_of(const cumulus_grid *grid, float west, float east) {
    float *values = scratch(grid_cell_count(grid), sizeof *values);
    for (size_t cell = 0; cell < grid_cell_count(grid); ++cell) {
        values[cell] = cell % grid->cells[0] < grid->cells[0] / 2 ? west : east;
    }
    return values;
}

static cumulus_volume_desc detailed_medium(void) {
    cumulus_volume_desc medium = plain_medium(EXTINCTION, matrix_identity());
    medium.detail = 1.0f;
    return medium;
}

START_TEST(bytes_and_interleaved_nubis_channels_give_the_same_picture_as_floats) {
    cumulus_grid grid = grid_lumps();
    grid.kind = CUMULUS_GRID_NUBIS;
    grid.detail_type = channel_of(&grid, 0.2f, 1.0f);
    grid.density_scale = channel_of(&grid, 1.0f, 0.8f);
    view *camera = lit_view();
    assert_alike(picture_of(camera, repacked(grid, LAYOUTS[_i].format, LAYOUTS[_i].stride),
                            detailed_medium()),
                 picture_of(camera, grid, detailed_medium()), 0.01);
}
END_TEST

START_TEST(missing_nubis_channels_are_one_everywhere) {
    cumulus_grid grid = grid_lumps();
    grid.kind = CUMULUS_GRID_NUBIS;
    view *camera = lit_view();
    const picture without = picture_of(camera, grid, detailed_medium());
    grid.detail_type = channel_of(&grid, 1, 1);
    grid.density_scale = grid.detail_type;
    assert_alike(without, picture_of(camera, grid, detailed_medium()), ROUNDING);
}
END_TEST

static cumulus_grid nubis_box(float profile) {
    cumulus_grid grid = grid_box((vector){400, 400, 256}, 8, profile);
    grid.kind = CUMULUS_GRID_NUBIS;
    return grid;
}

static picture west_of(picture image) {
    return picture_crop(image, 0, 0, SIDE / 3, SIDE);
}

static picture east_of(picture image) {
    return picture_crop(image, 2 * SIDE / 3, 0, SIDE / 3, SIDE);
}

START_TEST(density_goes_with_the_fourth_power_of_the_density_scale) {
    cumulus_grid grid = nubis_box(1.0f);
    grid.density_scale = channel_of(&grid, 1.0f, 0.6f);
    view *camera = lit_view();
    view_set_orthographic(camera, 300);
    const picture image = plain_picture_of(camera, grid);
    ck_assert_double_gt(picture_opacity(west_of(image)), 0.5);
    assert_near(log(picture_mean(east_of(image), TRANSMITTANCE)) /
                    log(picture_mean(west_of(image), TRANSMITTANCE)),
                pow(0.6, 4), 0.05);
}
END_TEST

static const struct {
    cumulus_debug_view debug_view;
    double west;
    double east;
} CHANNEL_VIEWS[] = {{CUMULUS_DEBUG_PROFILE, 0.7, 0.7},
                     {CUMULUS_DEBUG_DETAIL_TYPE, 0.2, 0.9},
                     {CUMULUS_DEBUG_DENSITY_SCALE, 1.0, 0.8}};

START_TEST(each_channel_view_glows_with_its_channel) {
    cumulus_grid grid = nubis_box(0.7f);
    grid.detail_type = channel_of(&grid, 0.2f, 0.9f);
    grid.density_scale = channel_of(&grid, 1.0f, 0.8f);
    view *camera = lit_view();
    view_set_orthographic(camera, 300);
    view_look(camera, (vector){0, 0, 100}, ORIGIN);
    view_set_wall(camera, 200);
    view_set_debug(camera, CHANNEL_VIEWS[_i].debug_view);
    camera->frame.exposure = 3.0f;
    const picture image = picture_of(camera, grid, plain_medium(0.5, matrix_identity()));
    for (int channel = RED; channel <= BLUE; ++channel) {
        assert_near(picture_mean(west_of(image), channel), CHANNEL_VIEWS[_i].west, 0.02);
        assert_near(picture_mean(east_of(image), channel), CHANNEL_VIEWS[_i].east, 0.02);
    }
}
END_TEST

START_TEST(wispy_and_billowy_detail_differ) {
    cumulus_grid grid = grid_lumps();
    grid.kind = CUMULUS_GRID_NUBIS;
    view *camera = lit_view();
    const picture billowy = picture_of(camera, grid, detailed_medium());
    grid.detail_type = channel_of(&grid, 0, 0);
    ck_assert_double_gt(
        picture_error(picture_of(camera, grid, detailed_medium()), billowy, TRANSMITTANCE), 0.03);
}
END_TEST

/* Pixels may gain cloud as well as lose it, but not those that had none. */
START_TEST(detail_erodes_the_content_and_never_reaches_beyond_it) {
    cumulus_grid grid = grid_lumps();
    grid.kind = _i;
    view *camera = lit_view();
    const picture whole = plain_picture_of(camera, grid);
    const picture eroded = picture_of(camera, grid, detailed_medium());
    double most_gained = 0.0;
    double most_lost = 0.0;
    for (int pixel = 0; pixel < SIDE * SIDE; ++pixel) {
        const double before = picture_at(whole, pixel, 0)[TRANSMITTANCE];
        const double after = picture_at(eroded, pixel, 0)[TRANSMITTANCE];
        if (before == 1.0) {
            most_gained = fmax(most_gained, before - after);
        }
        most_lost = fmax(most_lost, after - before);
    }
    ck_assert_double_le(most_gained, 0.01);
    ck_assert_double_gt(most_lost, 0.01);
    ck_assert_double_gt(picture_opacity(eroded), LEAST_OPACITY);
}
END_TEST

enum { SOFT_PUFF, SMALL_PUFF, HOT_CELL, SCORCHING_CELL, PLUME, THIN_SHEET, DENSITY_GRID_COUNT };

/* At a point from -1 to 1 on each axis. A plume thins a hundredfold as it rises, as simulated smoke
 * does. */
static double density_of(int kind, vector at) {
    if (kind == PLUME) {
        return 30 * pow(0.1, at.y + 1) * fmax(1 - hypot(at.x, at.z), 0);
    }
    if (kind == THIN_SHEET) {
        return fabs(at.z) < 0.1 ? 5 : 0;
    }
    return pow(fmax(1 - vector_dot(at, at), 0), 2);
}

static cumulus_grid density_grid(int kind) {
    enum { CELLS = 20 };
    const cumulus_grid grid = grid_empty(CELLS, CELLS, CELLS, kind == SMALL_PUFF ? 1 : 14);
    for (int cell = 0; cell < CELLS * CELLS * CELLS; ++cell) {
        const int at[3] = {cell % CELLS, cell / CELLS % CELLS, cell / (CELLS * CELLS)};
        const vector middle = {at[0] + 0.5, at[1] + 0.5, at[2] + 0.5};
        grid_values(&grid)[cell] = (float)density_of(
            kind, vector_subtract(vector_scale(middle, 2.0 / CELLS), (vector){1, 1, 1}));
    }
    if (kind == HOT_CELL || kind == SCORCHING_CELL) {
        *grid_at(&grid, CELLS / 2, CELLS / 2, CELLS / 2) = kind == HOT_CELL ? 20.0f : 1e8f;
    }
    return grid;
}

START_TEST(detail_keeps_the_opacity_of_a_density_grid_whatever_its_peak_or_size) {
    const cumulus_grid grid = density_grid(_i);
    const double scale = grid.cell_size / 14;
    view *camera = lit_view();
    scale_solved_light(0);
    view_look(camera, (vector){0, 0, 600 * scale}, ORIGIN);
    for (int thickness = 0; thickness < 3; ++thickness) {
        cumulus_volume_desc medium =
            plain_medium(0.001 * pow(8, thickness) / scale, matrix_identity());
        const double plain = picture_opacity(picture_of(camera, grid, medium));
        medium.detail = 1.0f;
        ck_assert_double_gt(plain, LEAST_OPACITY);
        assert_near(picture_opacity(picture_of(camera, grid, medium)), plain, 0.1);
    }
}
END_TEST

/* The cell is deep in opaque cloud. */
START_TEST(one_dense_cell_changes_neither_the_rest_of_a_grid_nor_its_light) {
    view *camera = lit_view();
    cumulus_volume_desc medium = detailed_medium();
    medium.extinction = 0.1f;
    assert_alike(picture_of(camera, density_grid(HOT_CELL), medium),
                 picture_of(camera, density_grid(SOFT_PUFF), medium), 0.01);
}
END_TEST

START_TEST(sharpness_firms_up_a_nubis_field_and_leaves_densities_alone) {
    cumulus_grid grid = grid_lumps();
    cumulus_volume_desc soft = detailed_medium();
    cumulus_volume_desc sharp = detailed_medium();
    soft.sharpness = 1.0f;
    sharp.sharpness = 16.0f;
    view *camera = lit_view();
    assert_alike(picture_of(camera, grid, sharp), picture_of(camera, grid, soft), ROUNDING);
    grid.kind = CUMULUS_GRID_NUBIS;
    ck_assert_double_gt(picture_opacity(picture_of(camera, grid, sharp)),
                        1.02 * picture_opacity(picture_of(camera, grid, soft)));
}
END_TEST

START_TEST(the_grid_is_copied_before_the_call_returns) {
    const cumulus_grid grid = grid_lumps();
    view *camera = lit_view();
    const picture wanted = plain_picture_of(camera, grid);
    add_grid(grid, plain_medium(EXTINCTION, matrix_identity()));
    memset(grid_values(&grid), 0, grid_cell_count(&grid) * sizeof(float));
    assert_alike(view_settle(camera), wanted, ROUNDING);
}
END_TEST

void add_grid_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "grids");
    tcase_add_loop_test(group, a_grid_appears_where_its_transform_puts_it, 0, PLACEMENT_COUNT);
    tcase_add_test(group, local_from_grid_applies_before_the_transform);
    tcase_add_test(group, a_grid_of_one_cell_fades_linearly_to_nothing);
    tcase_add_loop_test(group, a_grid_may_have_the_longest_side_on_any_axis, 0, 3);
    tcase_add_loop_test(group, density_multiplies_extinction_below_and_above_one, 0,
                        COUNT(DENSITIES));
    tcase_add_loop_test(group, bytes_and_interleaved_densities_give_the_same_picture_as_floats, 0,
                        COUNT(LAYOUTS));
    tcase_add_loop_test(group, bytes_and_interleaved_nubis_channels_give_the_same_picture_as_floats,
                        0, COUNT(LAYOUTS));
    tcase_add_test(group, missing_nubis_channels_are_one_everywhere);
    tcase_add_test(group, density_goes_with_the_fourth_power_of_the_density_scale);
    tcase_add_loop_test(group, each_channel_view_glows_with_its_channel, 0, COUNT(CHANNEL_VIEWS));
    tcase_add_test(group, wispy_and_billowy_detail_differ);
    tcase_add_loop_test(group, detail_erodes_the_content_and_never_reaches_beyond_it,
                        CUMULUS_GRID_DENSITY, CUMULUS_GRID_NUBIS + 1);
    tcase_add_loop_test(group, detail_keeps_the_opacity_of_a_density_grid_whatever_its_peak_or_size,
                        0, DENSITY_GRID_COUNT);
    tcase_add_test(group, one_dense_cell_changes_neither_the_rest_of_a_grid_nor_its_light);
    tcase_add_test(group, sharpness_firms_up_a_nubis_field_and_leaves_densities_alone);
    tcase_add_test(group, the_grid_is_copied_before_the_call_returns);
}
