/* The host's atlas, and the place and the size of a quad. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"

#include <math.h>
#include <string.h>

START_TEST(alpha_is_opacity_over_the_billboards_own_rectangle) {
    cumulus_billboard card = card_at((vector){30, 0, 0}, 100);
    card.stretch = 0.5f;
    card.opacity = 0.5f;
    cumulus_billboards *set = add_card(card, 0, 0, 204);
    cumulus_billboards_desc desc = still_set();
    desc.opacity = 0.75f;
    assert_ok(cumulus_billboards_set(set, &desc));

    view *camera = flat_view(37, 23, 7);
    const picture image = view_render(camera, 1);
    assert_near(covered_pixels(image), 0.8 * 0.5 * 0.75 * 100 * 50 / (7 * 7), QUANTISED);
    ck_assert_double_eq_tol(centroid_of(image).x, 30 / 7.0, 0.05);
    ck_assert_double_eq_tol(centroid_of(image).y, -25 / 7.0, 0.05);

    desc.visible = 0;
    assert_ok(cumulus_billboards_set(set, &desc));
    ck_assert_double_eq(covered_pixels(view_render(camera, 1)), 0);
}
END_TEST

START_TEST(a_billboard_faces_the_eye_from_every_side) {
    static const vector EYES[] = {{0, 0, 1}, {1, 0, 0}, {-1, 1, -1}, {0, -1, 0}, {0, 1, 0}};
    add_card(card_at(ORIGIN, 200), 0, 0, 255);
    view *camera = dark_view(48, 48, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, vector_scale(vector_normalize(EYES[_i]), 600), ORIGIN);
    const double side = 200 / (2 * 600 * tan(20 * DEGREE)) * 48;
    assert_near(covered_pixels(view_render(camera, 1)), side * side, QUANTISED);
}
END_TEST

START_TEST(a_quad_that_reaches_behind_the_eye_is_still_drawn_where_it_is_ahead) {
    add_card(card_at((vector){500, 0, 300}, 1200), 0, 0, 255);
    view *camera = dark_view(32, 32, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 90 * DEGREE);
    const picture image = view_render(camera, 1);
    /* Its centre is 59 degrees to the right, and its half width spans 45.8 degrees. */
    const double edge = tan(atan2(500, 300) - atan2(600, hypot(500, 300)));
    assert_near(covered_pixels(picture_crop(image, 0, 16, 32, 1)), 16 * (1 - edge), 0.03);
}
END_TEST

START_TEST(pictures_count_from_the_top_left_and_stand_upright) {
    /* Two by two pictures, each with one opaque texel in another corner. */
    texel texels[4][4] = {{{0}}};
    texels[0][0][ALPHA] = texels[0][3][ALPHA] = texels[3][0][ALPHA] = texels[3][3][ALPHA] = 255;
    cumulus_billboard_atlas atlas = atlas_of(texels, 4, 4);
    atlas.columns = atlas.rows = 2;
    cumulus_billboards *set = add_set(still_set());
    cumulus_billboard card = card_at(ORIGIN, 160);
    card.picture = (uint32_t)_i;
    card.mirrored = _i >= 4;
    assert_ok(cumulus_billboards_place(set, &card, 1));
    assert_ok(cumulus_billboards_set_atlas(set, &atlas));

    const vector centre = centroid_of(view_render(flat_view(16, 16, 10), 1));
    ck_assert_double_gt(centre.x * (_i % 2 ? 1 : -1) * (card.mirrored ? -1 : 1), 3);
    ck_assert_double_gt(centre.y * (_i % 4 < 2 ? 1 : -1), 3);
}
END_TEST

/* The cells have odd sides, and the middle one is half clear, in stripes, among opaque ones. The
 * clear texels are dark, and the others are not. */
START_TEST(a_distant_picture_keeps_its_mean_and_takes_nothing_from_its_neighbours) {
    enum { CELL_WIDTH = 50, CELL_HEIGHT = 25, WIDTH = 3 * CELL_WIDTH, HEIGHT = 3 * CELL_HEIGHT };
    texel *texels = scratch((size_t)WIDTH * HEIGHT, sizeof *texels);
    for (int i = 0; i < WIDTH * HEIGHT; ++i) {
        const bool is_inside = i % WIDTH / CELL_WIDTH == 1 && i / WIDTH / CELL_HEIGHT == 1;
        texels[i][ALPHA] = is_inside && i % 2 ? 0 : 255;
        texels[i][RED] = is_inside && i % 2 == 0 ? 0 : 255;
    }
    cumulus_billboard_atlas atlas = atlas_of(texels, WIDTH, HEIGHT);
    atlas.columns = atlas.rows = 3;
    cumulus_billboards *set = add_set(still_set());
    assert_ok(cumulus_billboards_set_atlas(set, &atlas));
    add_sun((vector){1, 0, 0});
    view *camera = flat_view(24, 24, 1);
    for (int step = 0; step < 12; ++step) {
        const double width = 16 * pow(0.75, step);
        cumulus_billboard card = card_at((vector){0.37 * step, 0, 0}, width);
        card.picture = 4;
        assert_ok(cumulus_billboards_place(set, &card, 1));
        const picture image = view_render(camera, 1);
        assert_near(covered_pixels(image), 0.5 * width * width / 2, 0.03);
        assert_near(picture_mean(image, SUNLIGHT), picture_opacity(image) / PI, 0.02);
    }
}
END_TEST

START_TEST(each_set_keeps_its_pictures_as_the_others_come_and_go) {
    cumulus_billboards *first = add_card(card_at((vector){-100, 0, 0}, 80), 0, 0, 51);
    cumulus_billboards *second = add_card(card_at(ORIGIN, 80), 0, 0, 102);
    add_card(card_at((vector){100, 0, 0}, 80), 0, 0, 153);
    cleanup_now(first);
    const cumulus_billboard_atlas clear = atlas_of(scratch(70, sizeof(texel)), 7, 10);
    assert_ok(cumulus_billboards_set_atlas(second, &clear));
    add_card(card_at((vector){-100, 0, 0}, 80), 0, 0, 204);

    const picture image = view_render(flat_view(30, 10, 10), 1);
    assert_near(picture_at(image, 5, 5)[TRANSMITTANCE], 0.2, ROUNDING);
    assert_near(picture_at(image, 15, 5)[TRANSMITTANCE], 1.0, ROUNDING);
    assert_near(picture_at(image, 25, 5)[TRANSMITTANCE], 0.4, ROUNDING);
}
END_TEST

/* Its mip levels cannot lie under each other, and each rounds its cells up. */
START_TEST(the_widest_and_lowest_atlas_fits_a_texture) {
    enum { COLUMNS = 63, WIDTH = 65 * COLUMNS };
    texel *texels = scratch(WIDTH, sizeof *texels);
    memset(texels, 255, WIDTH * sizeof *texels);
    cumulus_billboard_atlas atlas = atlas_of(texels, WIDTH, 1);
    atlas.columns = COLUMNS;
    atlas.side_light = atlas.texels;
    cumulus_billboard card = card_at(ORIGIN, 20);
    card.stretch = 65.0f;
    assert_ok(cumulus_billboards_set_atlas(add_card(card, 0, 0, 0), &atlas));
    assert_near(covered_pixels(view_render(flat_view(8, 8, 10), 1)), 4, QUANTISED);
}
END_TEST

START_TEST(the_most_billboards_all_count_in_a_wide_viewport) {
    enum { SIDE = 128, WIDTH = 17 * SIDE };
    cumulus_billboard *cards = scratch(CUMULUS_MAX_BILLBOARDS, sizeof *cards);
    for (int i = 0; i < CUMULUS_MAX_BILLBOARDS; ++i) {
        const int layer = i / SIDE;
        cards[i] = card_at((vector){17.0 * (i % SIDE) + 9 - 0.5 * WIDTH, 0, -layer}, 2);
    }
    cumulus_billboards *set = add_card(cards[0], 0, 0, 2);
    assert_ok(cumulus_billboards_place(set, cards, CUMULUS_MAX_BILLBOARDS));
    const int layers = CUMULUS_MAX_BILLBOARDS / SIDE;
    assert_near(covered_pixels(view_render(flat_view(WIDTH, 2, 1), 1)),
                SIDE * 4 * (1 - pow(1 - 2 / 255.0, layers)), QUANTISED);
}
END_TEST

void add_picture_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "pictures");
    tcase_add_test(group, alpha_is_opacity_over_the_billboards_own_rectangle);
    tcase_add_loop_test(group, a_billboard_faces_the_eye_from_every_side, 0, 5);
    tcase_add_test(group, a_quad_that_reaches_behind_the_eye_is_still_drawn_where_it_is_ahead);
    tcase_add_loop_test(group, pictures_count_from_the_top_left_and_stand_upright, 0, 8);
    tcase_add_test(group, a_distant_picture_keeps_its_mean_and_takes_nothing_from_its_neighbours);
    tcase_add_test(group, each_set_keeps_its_pictures_as_the_others_come_and_go);
    tcase_add_test(group, the_widest_and_lowest_atlas_fits_a_texture);
    tcase_add_test(group, the_most_billboards_all_count_in_a_wide_viewport);
}
