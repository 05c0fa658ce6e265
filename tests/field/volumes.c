/* Several volumes in one world. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/optics.h"
#include "support/random.h"
#include "support/scenes.h"

#include <math.h>

enum { SIDE = 24 };

static cumulus_volume *add_sheet(double z, double thickness, double extinction) {
    return add_grid(grid_box((vector){96, 96, thickness}, 8, 1),
                    plain_medium(extinction, matrix_translation((vector){0, 0, z})));
}

static view *view_through_sheets(cumulus_quality quality) {
    set_green_ambient(1, 1);
    view *camera = view_create(6, 6, quality);
    view_set_orthographic(camera, 60);
    return camera;
}

START_TEST(overlapping_volumes_add_their_densities) {
    scale_solved_light(0.0f);
    add_sheet(0, 128, 0.004);
    add_sheet(50, 96, 0.006);
    add_sheet(-10, 32, 0.01);
    assert_near(picture_mean(view_settle(view_through_sheets(_i)), TRANSMITTANCE),
                exp(-(128 * 0.004 + 96 * 0.006 + 32 * 0.01)), 0.01);
}
END_TEST

/* They are nested, so along the ray every number of them from one to five overlaps. The thinnest
 * takes 9% of the light. */
START_TEST(each_of_five_volumes_that_overlap_counts) {
    scale_solved_light(0.0f);
    double depth = 0.0;
    for (int sheet = 1; sheet <= 5; ++sheet) {
        add_sheet(0, 32 * sheet, 0.003);
        depth += 32 * sheet * 0.003;
    }
    assert_near(
        picture_mean(view_settle(view_through_sheets(CUMULUS_QUALITY_MEDIUM)), TRANSMITTANCE),
        exp(-depth), 0.02);
}
END_TEST

START_TEST(a_ray_counts_all_of_forty_volumes_in_a_row) {
    scale_solved_light(0.0f);
    for (int sheet = 0; sheet < 40; ++sheet) {
        add_sheet(-60.0 * (sheet * 7 % 40), 32, 0.001);
    }
    assert_near(
        picture_mean(view_settle(view_through_sheets(CUMULUS_QUALITY_MEDIUM)), TRANSMITTANCE),
        exp(-40 * 32 * 0.001), 0.01);
}
END_TEST

START_TEST(a_ray_counts_all_of_twenty_volumes_in_one_place) {
    scale_solved_light(0.0f);
    for (int sheet = 0; sheet < 20; ++sheet) {
        add_sheet(sheet, 64, 0.001);
    }
    assert_near(
        picture_mean(view_settle(view_through_sheets(CUMULUS_QUALITY_MEDIUM)), TRANSMITTANCE),
        exp(-20 * 64 * 0.001), 0.01);
}
END_TEST

START_TEST(two_half_clouds_in_one_place_are_lit_like_one_whole) {
    cumulus_volume *whole = add_lit_lumps();
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    const picture wanted = view_settle(camera);
    const cumulus_volume_desc half =
        plain_medium(volume_desc_of(whole).extinction / 2, matrix_identity());
    assert_ok(cumulus_volume_set(whole, &half));
    add_grid(grid_lumps(), half);
    const picture image = view_settle(camera);
    assert_channel_alike(image, wanted, TRANSMITTANCE, 0.01);
    assert_alike(image, wanted, 0.10);
}
END_TEST

START_TEST(the_nearer_volume_hides_the_farther_whichever_came_first) {
    const double z[2] = {_i ? 150 : -150, _i ? -150 : 150};
    add_sheet(z[0], 64, 0.015);
    cumulus_volume *black = add_sheet(z[1], 64, 0.03);
    cumulus_volume_desc desc = volume_desc_of(black);
    desc.albedo = 0.0f;
    assert_ok(cumulus_volume_set(black, &desc));
    const double through_black = z[1] > z[0] ? exp(-64 * 0.03) : 1.0;
    assert_near(picture_mean(view_settle(view_through_sheets(CUMULUS_QUALITY_REFERENCE)), SKYLIGHT),
                (1 - exp(-64 * 0.015)) * through_black, 0.10);
}
END_TEST

START_TEST(each_of_144_volumes_shows_its_own_content) {
    scale_solved_light(0.0f);
    enum { ROW = 12, PIXELS = 6 };
    const double spacing = 96.0;
    set_green_ambient(1, 1);
    add_sun((vector){1, 2, 1});
    view *camera = view_create(ROW * PIXELS, ROW * PIXELS, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, ROW * spacing);
    const picture wanted = picture_create(ROW, ROW);
    for (int y = 0; y < ROW; ++y) {
        for (int x = 0; x < ROW; ++x) {
            const vector size = {64, 64, 16.0 + 8 * ((x + 2 * y) % 7)};
            const float density = 0.3f + 0.1f * (float)((3 * x + y) % 8);
            const vector centre = {(x + 0.5 - 0.5 * ROW) * spacing, (y + 0.5 - 0.5 * ROW) * spacing,
                                   20.0 * x};
            add_grid(grid_box(size, 8, density), plain_medium(0.02, matrix_translation(centre)));
            picture_at(wanted, x, y)[TRANSMITTANCE] = (float)exp(-0.02 * density * size.z);
        }
    }
    const picture image = view_settle(camera);
    const picture middles = picture_create(ROW, ROW);
    for (int y = 0; y < ROW; ++y) {
        for (int x = 0; x < ROW; ++x) {
            picture_at(middles, x, y)[TRANSMITTANCE] =
                picture_at(image, x * PIXELS + PIXELS / 2, y * PIXELS + PIXELS / 2)[TRANSMITTANCE];
        }
    }
    ck_assert_double_le(picture_worst_difference(middles, wanted, TRANSMITTANCE), 0.02);
}
END_TEST

/* Dense to its very edge, so that it would show if it bled into a neighbour in memory. */
static cumulus_grid random_solid_grid(uint64_t *seed) {
    const int width = 1 + random_below(seed, 70);
    const int height = 1 + random_below(seed, 40);
    const cumulus_grid grid = grid_empty(width, height, 1 + random_below(seed, 70), 2);
    for (size_t cell = 0; cell < grid_cell_count(&grid); ++cell) {
        grid_values(&grid)[cell] = 1.0f;
    }
    return grid;
}

static void add_replace_or_destroy(cumulus_volume **volume, uint64_t *seed) {
    const vector out_of_sight_and_light = {9000, 0, random_between(seed, 2000, 9000)};
    const int action = random_below(seed, 4);
    if (*volume == NULL) {
        *volume = add_grid(random_solid_grid(seed),
                           plain_medium(0.1, matrix_translation(out_of_sight_and_light)));
    } else if (action == 0) {
        const cumulus_grid grid = random_solid_grid(seed);
        assert_ok(cumulus_volume_set_grid(*volume, &grid));
    } else if (action == 1) {
        const cumulus_shape shape = small_shape(random_below(seed, 100));
        assert_ok(cumulus_volume_set_shape(*volume, &shape));
    } else {
        cleanup_now(*volume);
        *volume = NULL;
    }
}

START_TEST(adding_replacing_and_destroying_volumes_never_alters_the_rest) {
    uint64_t seed = 100 + _i;
    cumulus_volume *others[8] = {0};
    add_replace_or_destroy(&others[0], &seed);
    add_lit_lumps();
    add_replace_or_destroy(&others[1], &seed);
    place_volume(add_shape(small_shape(5)), matrix_translation((vector){100, -200, -400}));
    const view *camera = view_create(16, 16, CUMULUS_QUALITY_REFERENCE);
    const picture wanted = view_reference(camera);
    for (int round = 0; round < 8; ++round) {
        for (int change = 0; change < 3; ++change) {
            add_replace_or_destroy(&others[random_below(&seed, COUNT(others))], &seed);
        }
        assert_alike(view_reference(camera), wanted, 0.005);
    }
}
END_TEST

START_TEST(new_content_leaves_nothing_of_the_old) {
    add_daylight();
    cumulus_volume *fresh = add_grid(grid_ball(80, 8), plain_medium(0.02, matrix_identity()));
    const view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    const picture wanted = view_reference(camera);

    const cumulus_shape shape = small_shape(1);
    const cumulus_grid contents[] = {grid_box((vector){320, 320, 320}, 8, 50), grid_ball(80, 8)};
    assert_ok(cumulus_volume_set_shape(fresh, &shape));
    for (int content = 0; content < COUNT(contents); ++content) {
        ck_assert_double_gt(picture_error(view_reference(camera), wanted, TRANSMITTANCE), 0.1);
        assert_ok(cumulus_volume_set_grid(fresh, &contents[content]));
    }
    assert_alike(view_reference(camera), wanted, ROUNDING);
}
END_TEST

START_TEST(a_hidden_volume_keeps_its_content) {
    cumulus_volume *lumps = add_lit_lumps();
    const view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    const picture wanted = view_reference(camera);
    cumulus_volume_desc desc = volume_desc_of(lumps);
    desc.visible = 0;
    assert_ok(cumulus_volume_set(lumps, &desc));
    ck_assert_double_eq(picture_opacity(view_reference(camera)), 0);
    desc.visible = 1;
    assert_ok(cumulus_volume_set(lumps, &desc));
    assert_alike(view_reference(camera), wanted, ROUNDING);
}
END_TEST

void add_volume_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "volumes");
    tcase_add_loop_test(group, overlapping_volumes_add_their_densities, 0, QUALITY_COUNT);
    tcase_add_test(group, each_of_five_volumes_that_overlap_counts);
    tcase_add_test(group, a_ray_counts_all_of_forty_volumes_in_a_row);
    tcase_add_test(group, a_ray_counts_all_of_twenty_volumes_in_one_place);
    tcase_add_test(group, two_half_clouds_in_one_place_are_lit_like_one_whole);
    tcase_add_loop_test(group, the_nearer_volume_hides_the_farther_whichever_came_first, 0, 2);
    tcase_add_test(group, each_of_144_volumes_shows_its_own_content);
    tcase_add_loop_test(group, adding_replacing_and_destroying_volumes_never_alters_the_rest, 0, 2);
    tcase_add_test(group, new_content_leaves_nothing_of_the_old);
    tcase_add_test(group, a_hidden_volume_keeps_its_content);
}
