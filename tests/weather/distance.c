/* The weather is the same from anywhere: for queries, in a climb, and through a long lens. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/weather.h"
#include "survey.h"

#include <math.h>

static cumulus_layer heaps(void) {
    return still_layer(CUMULUS_CLOUD_CUMULUS, 0.4);
}

/* So that any patch of a few kilometres has both cloud and gaps. */
static cumulus_layer evenly_spread(cumulus_layer layer) {
    layer.size = 0.5f;
    layer.clustering = 0;
    return layer;
}

/* From nearby, all of the columns are within the finest cascade. */
START_TEST(queries_find_the_same_columns_cloudy_from_any_distance) {
    static const vector EYES[] = {
        {0, 400e3, 3000e3}, {25e3, 2, 0}, {-50e3, 9e3, 50e3}, {4e3, 2, 0}};
    const cumulus_layer layer =
        evenly_spread(still_layer(_i ? CUMULUS_CLOUD_STRATOCUMULUS : CUMULUS_CLOUD_CUMULUS, 0.4));
    add_at_resolution(layer, 256);
    const survey area = {ORIGIN, 4000};
    stand_at((vector){0, layer.base, 0});
    bool nearby[SURVEY_COLUMNS];
    const double cover = survey_cloud(area, 0, 5000, 0.5, nearby);
    ck_assert(cover > 0.15 && cover < 0.7);
    for (int i = 0; i < runner_repetitions(2, COUNT(EYES)); ++i) {
        stand_at(EYES[i]);
        bool afar[SURVEY_COLUMNS];
        survey_cloud(area, 0, 5000, 0.5, afar);
        const double shared = overlap(nearby, afar, SURVEY_COLUMNS);
        ck_assert_msg(shared >= 0.9, "from eye %d they overlap by %.2f", i, shared);
    }
}
END_TEST

/* The blocks are the size of the coarse cells there, or of a pixel of the shell. */
START_TEST(from_afar_a_picture_has_the_same_clouds_filtered) {
    enum { PIXELS = 48, BLOCK = 4 };
    const double width = 16e3;
    scale_solved_light(0.0f);
    add_at_resolution(heaps(), 256);
    view *camera = view_from_above(PIXELS, above(heaps()), width);
    const picture nearby = picture_blocks(view_render(camera, 1), BLOCK);
    for (int is_high = 0; is_high < 2; ++is_high) {
        view_look_down(camera, (vector){0, is_high ? 300e3 : 30e3, 0});
        const picture afar = picture_blocks(view_render(camera, 1), BLOCK);
        ck_assert_double_gt(correlation(nearby, afar, TRANSMITTANCE, 0, 0), 0.85);
        ck_assert_double_eq_tol(picture_opacity(afar), picture_opacity(nearby), 0.05);
    }
}
END_TEST

/* Parallel rays keep to the same ground, out to where each cascade and the shell take over. Each
 * step is a fortieth of the altitude, which is many frames of the fastest climb. */
START_TEST(nothing_pops_on_a_climb_to_orbit) {
    add_daylight();
    add_layer(heaps());
    view *camera = view_from_above(24, above(heaps()), 300e3);
    const int steps = runner_repetitions(60, 200);
    const double factor = pow(400e3 / 3e3, 1.0 / steps);
    picture before = view_render(camera, 1);
    for (int step = 1; step <= steps; ++step) {
        const double altitude = 3e3 * pow(factor, step);
        view_look_down(camera, (vector){0, altitude, 0});
        const picture after = view_render(camera, 1);
        const double light = picture_mean(after, SUNLIGHT) / picture_mean(before, SUNLIGHT);
        ck_assert_msg(change(before, after) < log(factor) && fabs(log(light)) < 1.5 * log(factor),
                      "at %.0f m, opacity changes by %.3f and light by a factor of %.3f", altitude,
                      change(before, after), light);
        before = after;
    }
}
END_TEST

/* The rings of pixels are at distances from within the cascades to far beyond them. */
START_TEST(a_deck_shows_no_ring_where_the_shell_takes_over) {
    enum { PIXELS = 64 };
    add_sun((vector){0, 1, 1});
    add_layer(deck(1000, 500));
    view *camera = view_from_above(PIXELS, (vector){0, 20e3, 0}, 600e3);
    const picture image = view_render(camera, 1);
    double before = 0;
    for (int x = PIXELS / 2 + 4; x < PIXELS - 1; x += 2) {
        const picture part = picture_crop(image, x, PIXELS / 2 - 4, 2, 8);
        const double light = picture_mean(part, SUNLIGHT);
        ck_assert_double_gt(picture_opacity(part), 0.95);
        ck_assert_msg(before == 0 || fabs(light / before - 1) < 0.15,
                      "at pixel %d it goes from %g to %g", x, before, light);
        before = light;
    }
}
END_TEST

/* The mean difference between neighbours, which a blur lowers. */
static double sharpness(picture image) {
    const picture left = picture_crop(image, 0, 0, image.width - 1, image.height);
    return change(left, picture_crop(image, 1, 0, image.width - 1, image.height));
}

static picture look_down_from(view *camera, double distance, double width) {
    view_set_lens(camera, 2 * atan(0.5 * width / distance));
    view_look_down(camera, (vector){0, heaps().base + distance, 0});
    return view_render(camera, 1);
}

/* The same 1,500 m of cloud, through 2 degrees from 43 km and with parallel rays from close by. */
START_TEST(a_long_lens_shows_distant_cloud_as_it_is_from_nearby) {
    const double width = 1500;
    scale_solved_light(0.0f);
    add_at_resolution(evenly_spread(heaps()), 256);
    view *camera = view_from_above(48, above(heaps()), width);
    const picture nearby = view_render(camera, 1);
    ck_assert(picture_opacity(nearby) > 0.1 && picture_opacity(nearby) < 0.9);
    const picture afar = look_down_from(camera, 43e3, width);
    ck_assert_double_gt(correlation(nearby, afar, TRANSMITTANCE, 0, 0), 0.95);
    assert_near(sharpness(afar), sharpness(nearby), 0.15);
}
END_TEST

/* The view turns and dips by many of its own widths, over insets that come and go. */
START_TEST(a_long_lens_that_pans_ends_on_the_picture_that_a_cut_gives) {
    scale_solved_light(0.0f);
    const vector eye = {0, 6000, 0};
    view *camera = view_create(24, 24, CUMULUS_QUALITY_REFERENCE);
    view_set_lens(camera, 2 * DEGREE);
    view_look(camera, eye, (vector){6000, 1500, -8000});
    cumulus_weather *weather = add_layer(heaps());
    const picture wanted = view_render(camera, 1);
    cleanup_now(weather);

    add_layer(heaps());
    for (int left = 12; left > 0; --left) {
        view_look(camera, eye, (vector){6000 - 700 * left, 1500, -8000 - 500 * left});
        view_render(camera, 1);
    }
    view_look(camera, eye, (vector){6000, 1500, -8000});
    assert_channel_alike(view_render(camera, 1), wanted, TRANSMITTANCE, 0.1);
}
END_TEST

START_TEST(a_long_lens_gives_its_memory_back) {
    scale_solved_light(0.0f);
    add_layer(heaps());
    view *camera = view_create(4, 4, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, 2, 0}, (vector){0, 1500, -9000});
    view_render(camera, 1);
    const uint64_t wide = world_memory().gpu_field_bytes;
    view_set_lens(camera, 2 * DEGREE);
    view_render(camera, 1);
    ck_assert_uint_gt(world_memory().gpu_field_bytes, wide);
    ck_assert_uint_lt(world_memory().gpu_field_bytes, 4 * wide);
    view_set_lens(camera, 40 * DEGREE);
    view_render(camera, 125);
    ck_assert_uint_le(world_memory().gpu_field_bytes, wide + wide / 2);
}
END_TEST

void add_distance_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "distance");
    tcase_add_loop_test(group, queries_find_the_same_columns_cloudy_from_any_distance, 0, 2);
    tcase_add_test(group, from_afar_a_picture_has_the_same_clouds_filtered);
    tcase_add_test(group, nothing_pops_on_a_climb_to_orbit);
    tcase_add_test(group, a_deck_shows_no_ring_where_the_shell_takes_over);

    group = runner_add_group(suite, "lens");
    tcase_add_test(group, a_long_lens_shows_distant_cloud_as_it_is_from_nearby);
    tcase_add_test(group, a_long_lens_that_pans_ends_on_the_picture_that_a_cut_gives);
    tcase_add_test(group, a_long_lens_gives_its_memory_back);
}
