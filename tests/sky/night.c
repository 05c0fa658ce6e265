/* The stars and the moon in the picture. */
#include "suite.h"

#include "measures.h"
#include "model.h"

#include <math.h>

/* Pixels that are brighter by a fifth than those two away on each side. */
static int count_stars(picture image) {
    int count = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 2; x < image.width - 2; ++x) {
            count +=
                picture_at(image, x, y)[GREEN] > 1.2f * fmaxf(picture_at(image, x - 2, y)[GREEN],
                                                              picture_at(image, x + 2, y)[GREEN]);
        }
    }
    return count;
}

static cumulus_heavens starry(double sun_elevation) {
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    store_direction(toward(sun_elevation, 180), heavens.to_sun);
    return heavens;
}

static view *view_of_stars(double elevation) {
    view *camera = view_of_sky(96, 96, 10);
    camera->frame.exposure = 3000.0f;
    view_face(camera, 2, toward(elevation, 0));
    return camera;
}

START_TEST(stars_show_at_night_but_not_by_day_or_through_the_ground) {
    cumulus_atmosphere *air = add_air(earth_air());
    view *camera = view_of_stars(50);
    cumulus_heavens night = starry(-30);
    set_heavens(air, night);
    ck_assert_int_gt(count_stars(view_render(camera, 1)), 10);
    ck_assert_int_eq(count_stars(view_render(view_of_stars(-20), 1)), 0);

    night.star_gain = 0.0f;
    set_heavens(air, night);
    ck_assert_int_eq(count_stars(view_render(camera, 1)), 0);
    for (int elevation = 1; elevation < 40; elevation += 30) {
        set_heavens(air, starry(elevation));
        ck_assert_int_eq(count_stars(view_render(camera, 1)), 0);
    }
}
END_TEST

START_TEST(the_stars_turn_with_their_matrix) {
    cumulus_atmosphere *air = add_air(earth_air());
    view *camera = view_of_stars(50);
    cumulus_heavens night = starry(-90);
    night.glow_gain = night.moon_gain = 0.0f;
    set_heavens(air, night);
    const picture north = view_render(camera, 1);
    /* The stars' -Z, which was north, is now east. */
    store_direction((vector){0, 0, 1}, &night.world_from_stars[0]);
    store_direction((vector){-1, 0, 0}, &night.world_from_stars[6]);
    set_heavens(air, night);
    view_face(camera, 2, toward(50, 90));
    assert_same_light(view_render(camera, 1), north, 0.01);
}
END_TEST

/* The full moon is 14 magnitudes fainter than the sun, and lights the air as the sun does. */
START_TEST(the_full_moon_and_its_sky_are_a_faint_copy_of_the_day) {
    const double share = 2.5e-6;
    cumulus_atmosphere *air = add_air(earth_air());
    view *probe = probe_create();
    const colour day = probe_radiance(probe, 2, toward(20, 60));

    cumulus_heavens night = plain_heavens(-45, 0);
    store_direction(toward(45, 180), night.to_moon);
    store_direction((vector){1, 1, 1}, night.moonlight_tint);
    night.moon_gain = 1.0f;
    set_heavens(air, night);
    view *telescope = view_of_sky(32, 32, 0.8);
    probe->frame.exposure = telescope->frame.exposure = (float)(1 / share);
    assert_colour_near(view_colour(probe), day, 0.02);
    view_face(telescope, 2, toward(45, 180));
    assert_near(irradiance_above_sky(telescope).at[GREEN],
                share * model_transmittance(2, toward(45, 180), TO_SPACE).at[GREEN], 0.05);
}
END_TEST

START_TEST(a_half_moon_is_lit_on_the_suns_side) {
    cumulus_heavens night = plain_heavens(-20, 270);
    store_direction(toward(20, 188), night.to_moon);
    night.moon_gain = 40.0f;
    set_heavens(add_air(earth_air()), night);
    view *telescope = view_of_sky(32, 32, 0.6);
    telescope->frame.exposure = 100.0f;
    view_face(telescope, 2, toward(20, 188));
    const picture image = view_render(telescope, 1);
    ck_assert_double_gt(picture_mean(picture_crop(image, 16, 0, 16, 32), GREEN),
                        10 * picture_mean(picture_crop(image, 0, 0, 16, 32), GREEN));
}
END_TEST

void add_night_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "night");
    tcase_add_test(group, stars_show_at_night_but_not_by_day_or_through_the_ground);
    tcase_add_test(group, the_stars_turn_with_their_matrix);
    tcase_add_test(group, the_full_moon_and_its_sky_are_a_faint_copy_of_the_day);
    tcase_add_test(group, a_half_moon_is_lit_on_the_suns_side);
}
