/* The distance field, and the rays that skip empty air with it. */
#include "suite.h"

#include "support/optics.h"
#include "support/random.h"
#include "support/scenes.h"

#include <math.h>

static view *view_with_skipping(uint32_t skipping) {
    view *camera = view_create(64, 48, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 28 * DEGREE);
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.skipping = skipping;
    desc.measure = CUMULUS_MEASURE_WORK;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
    return camera;
}

static void assert_skipping_only_saves_work(void) {
    view *skipping = view_with_skipping(1);
    view *stepping = view_with_skipping(0);
    assert_alike(picture_blocks(view_settle(skipping), 4), picture_blocks(view_settle(stepping), 4),
                 0.01);
    ck_assert_uint_lt(view_stats(skipping).samples, view_stats(stepping).samples);
}

START_TEST(skipping_changes_a_grids_picture_by_less_than_one_percent) {
    add_lit_lumps();
    assert_skipping_only_saves_work();
}
END_TEST

START_TEST(skipping_changes_generated_cumulus_by_less_than_one_percent) {
    add_daylight();
    add_shape(small_shape(3));
    assert_skipping_only_saves_work();
}
END_TEST

enum { CELLS = 27, SPARSE_SEEDS = 6 };

static void scatter_single_cells(const cumulus_grid *grid, uint64_t *seed) {
    for (int cell = 0; cell < 40; ++cell) {
        const int x = 1 + random_below(seed, CELLS - 2);
        const int y = 1 + random_below(seed, CELLS - 2);
        const int z = 1 + random_below(seed, CELLS - 2);
        *grid_at(grid, x, y, z) = 1.0f;
    }
}

static void scatter_thin_sheets(const cumulus_grid *grid, uint64_t *seed) {
    enum { SHEET = 8 };
    for (int normal = 0; normal < 3; ++normal) {
        int first[3];
        for (int axis = 0; axis < 3; ++axis) {
            first[axis] = 1 + random_below(seed, CELLS - 1 - SHEET);
        }
        for (int cell = 0; cell < SHEET * SHEET; ++cell) {
            int at[3] = {first[0], first[1], first[2]};
            at[(normal + 1) % 3] += cell % SHEET;
            at[(normal + 2) % 3] += cell / SHEET;
            *grid_at(grid, at[0], at[1], at[2]) = 0.5f;
        }
    }
}

static vector random_vector(uint64_t *seed, double least, double greatest) {
    const double x = random_between(seed, least, greatest);
    const double y = random_between(seed, least, greatest);
    return (vector){x, y, random_between(seed, least, greatest)};
}

/* Pixels that should show cloud clearly, and have less than half of it. */
static int count_holes(picture image, picture wanted) {
    int holes = 0;
    for (int pixel = 0; pixel < image.width * image.height; ++pixel) {
        const double opacity = 1.0 - picture_at(wanted, pixel, 0)[TRANSMITTANCE];
        holes += opacity > 0.2 && 1.0 - picture_at(image, pixel, 0)[TRANSMITTANCE] < 0.5 * opacity;
    }
    return holes;
}

START_TEST(rays_never_skip_single_cells_or_thin_sheets) {
    scale_solved_light(0.0f);
    const double extinction = 0.08;
    uint64_t seed = _i;
    const cumulus_grid grid = grid_empty(CELLS, CELLS, CELLS, 8);
    (_i % 2 ? scatter_thin_sheets : scatter_single_cells)(&grid, &seed);
    const vector axis = random_vector(&seed, -1, 1);
    const double angle = random_between(&seed, 0, 2 * PI);
    const vector scale = random_vector(&seed, 0.6, 2.5);
    add_grid(grid, plain_medium(extinction, matrix_multiply(matrix_rotation(axis, angle),
                                                            matrix_scaling(scale))));
    const matrix local_from_world =
        matrix_multiply(matrix_scaling((vector){1 / scale.x, 1 / scale.y, 1 / scale.z}),
                        matrix_rotation(axis, -angle));
    set_green_ambient(1, 1);
    view *camera = view_create(64, 64, CUMULUS_QUALITY_HIGH);
    view_set_lens(camera, 22 * DEGREE);

    const picture image = view_render(camera, 8);
    const picture wanted = expected_grid(camera, &grid, local_from_world, extinction);
    ck_assert_double_gt(picture_opacity(wanted), LEAST_OPACITY);
    ck_assert_int_eq(count_holes(image, wanted), 0);
    assert_near(picture_opacity(image), picture_opacity(wanted), 0.05);
}
END_TEST

START_TEST(cloud_far_fainter_than_the_rest_of_its_grid_is_not_skipped) {
    scale_solved_light(0.0f);
    const cumulus_grid grid = grid_box((vector){320, 320, 128}, 8, 0.01f);
    *grid_at(&grid, 1, 1, 1) = 1.0f;
    add_grid(grid, plain_medium(0.5, matrix_identity()));
    set_green_ambient(1, 1);
    view *camera = view_create(12, 12, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, 200);
    assert_near(picture_opacity(view_settle(camera)), 1 - exp(-0.5 * 0.01 * 128), 0.03);
}
END_TEST

/* One pixel is one cell. The field may be short by the size of its own coarser cells, but it must
 * never promise more room than there is. Specks in two corners keep the grid from being cropped. */
START_TEST(the_distance_view_of_a_ball_shows_how_far_each_ray_passes_from_it) {
    enum { SIDE = 64, RADIUS = 12 };
    const double cell_size = 4.0;
    const cumulus_grid grid = grid_empty(SIDE, SIDE, SIDE, cell_size);
    grid_draw_ball(&grid, ORIGIN, RADIUS * cell_size);
    *grid_at(&grid, 0, 0, 0) = *grid_at(&grid, SIDE - 1, SIDE - 1, SIDE - 1) = 1.0f;
    add_grid(grid, plain_medium(0.1, matrix_identity()));
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, SIDE * cell_size);
    view_set_debug(camera, CUMULUS_DEBUG_DISTANCE);
    camera->frame.exposure = 3.0f;
    const picture image = view_settle(camera);

    double shortest = 0.0;
    double longest = -INFINITY;
    for (int y = 0; y < SIDE; ++y) {
        for (int x = 0; x < SIDE; ++x) {
            const double shown =
                48 * picture_at(image, x, y)[RED] - 16 * picture_at(image, x, y)[BLUE];
            const double to_speck = fmin(hypot(x, y), hypot(SIDE - 1 - x, SIDE - 1 - y)) - 0.5;
            const double distance =
                ray_miss_distance(view_ray(camera, x, y), ORIGIN) / cell_size - RADIUS;
            if (to_speck < distance) {
                continue;
            }
            shortest = fmin(shortest, shown - distance);
            longest = fmax(longest, shown - (distance > 0 ? distance : distance + 3));
        }
    }
    ck_assert_double_ge(shortest, -5.0);
    ck_assert_double_le(longest, 0.0);
}
END_TEST

void add_skipping_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "skipping");
    tcase_add_test(group, skipping_changes_a_grids_picture_by_less_than_one_percent);
    tcase_add_test(group, skipping_changes_generated_cumulus_by_less_than_one_percent);
    tcase_add_loop_test(group, rays_never_skip_single_cells_or_thin_sheets, 0, 2 * SPARSE_SEEDS);
    tcase_add_test(group, cloud_far_fainter_than_the_rest_of_its_grid_is_not_skipped);
    tcase_add_test(group, the_distance_view_of_a_ball_shows_how_far_each_ray_passes_from_it);
}
