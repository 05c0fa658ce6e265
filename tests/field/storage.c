/* What a field costs, and the precision that it is kept in. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/edits.h"
#include "support/scenes.h"

#include <math.h>

static const double FAINT = 1e-4;

static void open_world(void) {
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
}

/* A frame makes room for the light of all volumes, but works out only what it shows. */
static double stored_bytes(void) {
    view *camera = view_create(4, 4, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, 0, 9e3}, (vector){0, 0, 10e3});
    view_render(camera, 1);
    const cumulus_memory memory = world_memory();
    return (double)(memory.gpu_field_bytes + memory.gpu_light_bytes);
}

/* As docs/limits.md has it. */
static double bytes_for(int x, int y, int z) {
    return 2.5 * (x + 4) * (y + 4) * (z + 4);
}

START_TEST(a_field_of_512_by_64_by_512_cells_and_its_light_take_at_most_48_mb) {
    open_world();
    add_hidden_block(512, 64, 512);
    assert_near(stored_bytes(), bytes_for(512, 64, 512), 1e-9);
    ck_assert_double_le(stored_bytes(), 48e6);
}
END_TEST

START_TEST(shapes_that_pack_badly_take_at_most_one_and_a_half_times_their_sum) {
    static const int MIXES[][3][3] = {
        {{512, 32, 512}, {64, 256, 64}},
        {{600, 20, 20}, {20, 600, 20}, {20, 20, 600}},
        {{2044, 8, 8}, {8, 2044, 8}, {8, 8, 2044}},
        {{300, 8, 300}, {8, 300, 300}, {300, 300, 8}},
    };
    open_world();
    double sum = 0.0;
    for (int i = 0; i < 3 && MIXES[_i][i][0] > 0; ++i) {
        const int *cells = MIXES[_i][i];
        add_hidden_block(cells[0], cells[1], cells[2]);
        sum += bytes_for(cells[0], cells[1], cells[2]);
    }
    ck_assert_double_le(stored_bytes(), 1.5 * sum);
}
END_TEST

START_TEST(the_last_of_27_volumes_takes_no_more_than_it_would_alone) {
    enum { SIDE = 48 };
    open_world();
    cumulus_volume *volumes[27];
    for (int i = 0; i < COUNT(volumes); ++i) {
        volumes[i] = add_hidden_block(SIDE, SIDE, SIDE);
    }
    ck_assert_double_le(stored_bytes(), 1.5 * COUNT(volumes) * bytes_for(SIDE, SIDE, SIDE));
    for (int i = 0; i + 1 < COUNT(volumes); ++i) {
        cleanup_now(volumes[i]);
    }
    assert_near(stored_bytes(), bytes_for(SIDE, SIDE, SIDE), 1e-9);
}
END_TEST

START_TEST(a_density_grid_does_not_widen_a_field_that_fits_it_badly) {
    open_world();
    add_hidden_block(200, 40, 200);
    add_grid(grid_box((vector){400, 400, 400}, 8, 1.0f), plain_medium(0.1, matrix_identity()));
    ck_assert_double_le(stored_bytes(),
                        1.5 * (bytes_for(200, 40, 200) + 1.4 * bytes_for(52, 52, 52)));
}
END_TEST

/* With one ball the box is cropped, and with two the pages between them are left out. */
START_TEST(the_empty_cells_of_a_grid_cost_next_to_nothing) {
    open_world();
    cumulus_grid grid = grid_empty(256, 40, 256, 1);
    grid.kind = CUMULUS_GRID_NUBIS;
    grid_draw_ball(&grid, (vector){-112, 0, -112}, 15);
    cumulus_volume *volume = add_grid(grid, plain_medium(0.1, matrix_identity()));
    ck_assert_double_le(stored_bytes(), bytes_for(32, 32, 32));
    grid_draw_ball(&grid, (vector){112, 0, 112}, 15);
    assert_ok(cumulus_volume_set_grid(volume, &grid));
    /* Each has its margin, rounded up to whole pages. */
    ck_assert_double_le(stored_bytes(), 1.5 * 2 * bytes_for(48, 32, 48));
}
END_TEST

/* A cloud is at most three times as tall as the box is wide. */
START_TEST(a_generated_cloud_stores_only_the_part_of_its_box_that_it_reaches) {
    open_world();
    cumulus_shape shape = small_shape(1);
    shape.size[0] = shape.size[2] = 32 * shape.cell_size;
    shape.size[1] = 600 * shape.cell_size;
    add_shape(shape);
    ck_assert_double_le(stored_bytes(), bytes_for(32, 4 * 32, 32));
}
END_TEST

/* A slab, 128 m thick, with one cell in a corner that is far denser than the rest. */
static void add_faint_smoke(void) {
    const cumulus_grid grid = grid_box((vector){320, 320, 128}, 8, (float)FAINT);
    *grid_at(&grid, 1, 1, 1) = 1.0f;
    add_grid(grid, plain_medium(50, matrix_identity()));
}

START_TEST(faint_smoke_keeps_its_density_while_generated_clouds_come_and_go) {
    open_world();
    scale_solved_light(0.0f);
    set_green_ambient(1, 1);
    view *camera = view_create(8, 8, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, 200);
    const matrix aside = matrix_translation((vector){2000, 0, 0});
    const double opacity = 1 - exp(-50 * FAINT * 128);

    cumulus_volume *earlier = add_shape(small_shape(1));
    place_volume(earlier, aside);
    add_faint_smoke();
    assert_near(picture_opacity(view_settle(camera)), opacity, 0.01);
    cumulus_volume *later = add_shape(small_shape(2));
    place_volume(later, aside);
    cleanup_now(earlier);
    assert_near(picture_opacity(view_settle(camera)), opacity, 0.01);
}
END_TEST

START_TEST(a_carved_cloud_is_unchanged_by_smoke_elsewhere_whose_cost_goes_with_it) {
    open_world();
    add_daylight();
    add_shape(small_shape(3));
    view *camera = view_create(24, 16, CUMULUS_QUALITY_REFERENCE);
    const picture whole = fresh_frame(camera, 0);
    const uint64_t whole_bytes = world_memory().gpu_field_bytes;
    cumulus_disturber *hole =
        add_sphere(plain_disturber(matrix_translation((vector){90, 0, 0})), 90);
    const picture carved = fresh_frame(camera, 0);
    ck_assert_double_gt(picture_error(carved, whole, TRANSMITTANCE), 0.1);

    /* It is small enough that the atlas's size alone is no reason to shrink it. */
    cumulus_volume *smoke =
        add_grid(grid_ball(16, 8), plain_medium(0.1, matrix_translation((vector){0, -3000, 0})));
    assert_alike(fresh_frame(camera, 0), carved, 0.02);
    cleanup_now(hole);
    fresh_frame(camera, 0);
    assert_alike(fresh_frame(camera, 0), whole, 0.02);
    const uint64_t wide_bytes = world_memory().gpu_field_bytes;
    ck_assert_uint_gt(wide_bytes, whole_bytes * 5 / 3);
    cleanup_now(smoke);
    assert_alike(fresh_frame(camera, 0), whole, 0.01);
    /* From 2.5 bytes a cell to 1.5. */
    ck_assert_uint_le(world_memory().gpu_field_bytes, wide_bytes * 3 / 5);
}
END_TEST

void add_storage_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "storage");
    tcase_add_test(group, a_field_of_512_by_64_by_512_cells_and_its_light_take_at_most_48_mb);
    tcase_add_loop_test(group, shapes_that_pack_badly_take_at_most_one_and_a_half_times_their_sum,
                        0, 4);
    tcase_add_test(group, the_last_of_27_volumes_takes_no_more_than_it_would_alone);
    tcase_add_test(group, a_density_grid_does_not_widen_a_field_that_fits_it_badly);
    tcase_add_test(group, the_empty_cells_of_a_grid_cost_next_to_nothing);
    tcase_add_test(group, a_generated_cloud_stores_only_the_part_of_its_box_that_it_reaches);
    tcase_add_test(group, faint_smoke_keeps_its_density_while_generated_clouds_come_and_go);
    tcase_add_test(group, a_carved_cloud_is_unchanged_by_smoke_elsewhere_whose_cost_goes_with_it);
}
