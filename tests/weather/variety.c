/* No tile, and no seam between near and far. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>
#include <stdlib.h>

static const struct {
    cumulus_cloud_type type;
    double width;
} SURVEYS[] = {{CUMULUS_CLOUD_CUMULUS, 24e3},
               {CUMULUS_CLOUD_CUMULUS, 160e3},
               {CUMULUS_CLOUD_STRATOCUMULUS, 24e3},
               {CUMULUS_CLOUD_CIRRUS, 240e3}};

/* A tile would give nearly 1. Shifts within a fifth of the picture may still be in one cloud. */
START_TEST(no_shift_brings_the_clouds_back_onto_themselves) {
    scale_solved_light(0.0f);
    enum { PIXELS = 64, LEAST_SHIFT = PIXELS / 5, GREATEST_SHIFT = PIXELS / 2 };
    const cumulus_layer layer = still_layer(SURVEYS[_i].type, 0.45);
    add_layer(layer);
    const picture image = view_render(view_from_above(PIXELS, above(layer), SURVEYS[_i].width), 1);
    for (int y = 0; y <= GREATEST_SHIFT; ++y) {
        for (int x = -GREATEST_SHIFT; x <= GREATEST_SHIFT; ++x) {
            if (abs(x) >= LEAST_SHIFT || y >= LEAST_SHIFT) {
                const double likeness = correlation(image, image, TRANSMITTANCE, x, y);
                ck_assert_msg(likeness < 0.6, "a shift of %d, %d gives %.2f", x, y, likeness);
            }
        }
    }
}
END_TEST

/* The detail of stratus repeats after 540 m, or 8 pixels. Shifts by half a tile more or less show
 * how alike the cloud itself is at that distance. */
START_TEST(the_detail_of_a_deck_shows_no_tile) {
    scale_solved_light(0.0f);
    const cumulus_layer layer = deck(500, 500);
    add_sun((vector){0, 0.2, 1});
    add_layer(layer);
    const picture image = view_render(view_from_above(64, above(layer), 8 * 540), 1);
    const double between = 0.5 * (correlation(image, image, SUNLIGHT, 12, 0) +
                                  correlation(image, image, SUNLIGHT, 20, 0));
    ck_assert_double_lt(correlation(image, image, SUNLIGHT, 16, 0), between + 0.05);
}
END_TEST

START_TEST(another_seed_gives_other_clouds) {
    scale_solved_light(0.0f);
    const cumulus_layer layer =
        still_layer(_i ? CUMULUS_CLOUD_CIRRUS : CUMULUS_CLOUD_CUMULUS, 0.45);
    view *camera = view_from_above(32, above(layer), _i ? 240e3 : 30e3);
    cumulus_weather *weather = add_layer(layer);
    const picture first = view_render(camera, 1);
    cleanup_now(weather);
    cumulus_weather_desc desc = small_weather();
    desc.seed = 2;
    add_weather(desc, &layer, 1);
    ck_assert_double_lt(correlation(first, view_render(camera, 1), TRANSMITTANCE, 0, 0), 0.4);
}
END_TEST

/* The camera, and so the finest detail, goes west, while the lens shifts to keep the same ground.
 */
static picture view_origin_from(view *camera, vector position, double width) {
    view_look_down(camera, position);
    camera->frame.projection[12] = 2 * position.x / width;
    return view_render(camera, 1);
}

static const struct {
    cumulus_cloud_type type;
    double coverage;
} PATCHES[] = {
    {CUMULUS_CLOUD_STRATUS, 1.0}, {CUMULUS_CLOUD_STRATOCUMULUS, 0.7}, {CUMULUS_CLOUD_CUMULUS, 0.4}};

START_TEST(the_same_clouds_keep_their_opacity_and_brightness_as_the_distance_doubles) {
    double width = 12e3;
    const cumulus_layer layer = still_layer(PATCHES[_i].type, PATCHES[_i].coverage);
    add_daylight();
    add_layer(layer);
    vector position = above(layer);
    view *camera = view_from_above(24, position, width);
    picture nearer = view_render(camera, 1);
    for (int doubling = 0; doubling < 5; ++doubling) {
        /* Cells grow with the distance, and the cover of a few dozen is a matter of chance. */
        const double distance = ldexp(4e3, doubling);
        if (distance > 16e3) {
            width = distance;
            view_set_orthographic(camera, width);
            nearer = view_origin_from(camera, position, width);
        }
        position.x = -distance;
        const picture further = view_origin_from(camera, position, width);
        const double opacity = picture_opacity(further) - picture_opacity(nearer);
        const double sun = brightness(further, SUNLIGHT) / brightness(nearer, SUNLIGHT) - 1;
        const double sky = brightness(further, SKYLIGHT) / brightness(nearer, SKYLIGHT) - 1;
        ck_assert_msg(fabs(opacity) <= 0.1 && fabs(sun) <= 0.15 && fabs(sky) <= 0.15,
                      "at %g m opacity changes by %.2f, sunlight by %.0f%% and skylight by %.0f%%",
                      -position.x, opacity, 100 * sun, 100 * sky);
        nearer = further;
    }
}
END_TEST

/* A seam moves with the camera, and changes the pixels that it crosses at a stroke. */
START_TEST(nothing_pops_as_the_finest_detail_moves_over_still_clouds) {
    const double width = 12e3;
    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_CUMULUS, 0.4);
    add_daylight();
    add_layer(layer);
    vector position = above(layer);
    view *camera = view_from_above(24, position, width);
    picture before = view_render(camera, 1);
    for (int step = 1; step <= 24; ++step) {
        position.x = -25.0 * step;
        const picture after = view_origin_from(camera, position, width);
        const double worst = picture_worst_difference(after, before, TRANSMITTANCE);
        ck_assert_msg(worst <= 0.3, "in step %d a pixel's opacity changes by %.2f", step, worst);
        assert_alike(after, before, 0.03);
        before = after;
    }
}
END_TEST

void add_variety_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "variety");
    tcase_add_loop_test(group, no_shift_brings_the_clouds_back_onto_themselves, 0, COUNT(SURVEYS));
    tcase_add_test(group, the_detail_of_a_deck_shows_no_tile);
    tcase_add_loop_test(group, another_seed_gives_other_clouds, 0, 2);

    group = runner_add_group(suite, "seams");
    tcase_add_loop_test(group,
                        the_same_clouds_keep_their_opacity_and_brightness_as_the_distance_doubles,
                        0, COUNT(PATCHES));
    tcase_add_test(group, nothing_pops_as_the_finest_detail_moves_over_still_clouds);
}
