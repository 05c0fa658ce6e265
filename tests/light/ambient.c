/* Light from the sky above and the ground below. */
#include "suite.h"

#include "support/scenes.h"
#include "support/view.h"

enum { SIDE = 24 };

/* Cloud that absorbs nothing cannot be told from the uniform light around it. */
START_TEST(white_cloud_in_uniform_light_gives_back_what_it_hides) {
    static const double EXTINCTIONS[] = {0.002, 0.1};
    set_green_ambient(1, 1);
    add_grid(grid_lumps(), plain_medium(EXTINCTIONS[_i / QUALITY_COUNT], matrix_identity()));
    const picture image = view_settle(view_create(SIDE, SIDE, _i % QUALITY_COUNT));
    assert_channel_alike(image, picture_glowing(image, SKYLIGHT, 1.0), SKYLIGHT, 0.01);
}
END_TEST

static double top_over_base(double sky, double ground) {
    enum { THIRD = SIDE / 3 };
    set_green_ambient(sky, ground);
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, 210);
    const picture image = view_settle(camera);
    return picture_mean(picture_crop(image, 0, 2 * THIRD, SIDE, THIRD), SKYLIGHT) /
           picture_mean(picture_crop(image, 0, 0, SIDE, THIRD), SKYLIGHT);
}

static const double TURNS[] = {0, 90 * DEGREE, 180 * DEGREE};

START_TEST(the_sky_lights_tops_and_the_ground_lights_bases_however_a_volume_is_turned) {
    place_volume(add_ball(ORIGIN, 100, 0.1), matrix_rotation((vector){0, 0, 1}, TURNS[_i]));
    ck_assert_double_gt(top_over_base(1, 0), 1.5);
    ck_assert_double_lt(top_over_base(0, 1), 1 / 1.5);
}
END_TEST

START_TEST(very_thin_cloud_that_scatters_evenly_sees_half_sky_and_half_ground) {
    set_green_ambient(1, 0);
    cumulus_volume_desc medium = plain_medium(0.0002, matrix_identity());
    medium.anisotropy = 0.0f;
    add_grid(grid_ball(200, 12.5), medium);
    const picture image = view_settle(view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE));
    assert_channel_alike(image, picture_glowing(image, SKYLIGHT, 0.5), SKYLIGHT, 0.10);
}
END_TEST

START_TEST(the_cache_view_shows_the_skys_share_of_ambient_light_in_blue) {
    add_sun((vector){0, 1, 0});
    set_green_ambient(1, 0);
    add_ball(ORIGIN, 150, 0.05);
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    const picture lit = view_settle(camera);
    camera->background[BLUE] = 0.0f;
    view_set_debug(camera, CUMULUS_DEBUG_LIGHT_CACHE);
    const picture shown = view_settle(camera);
    for (int pixel = 0; pixel < SIDE * SIDE; ++pixel) {
        picture_at(shown, pixel, 0)[SKYLIGHT] = picture_at(shown, pixel, 0)[BLUE];
    }
    assert_channel_alike(shown, lit, SKYLIGHT, 0.05);
}
END_TEST

void add_ambient_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "ambient");
    tcase_add_loop_test(group, white_cloud_in_uniform_light_gives_back_what_it_hides, 0,
                        2 * QUALITY_COUNT);
    tcase_add_loop_test(group,
                        the_sky_lights_tops_and_the_ground_lights_bases_however_a_volume_is_turned,
                        0, COUNT(TURNS));
    tcase_add_test(group, very_thin_cloud_that_scatters_evenly_sees_half_sky_and_half_ground);
    tcase_add_test(group, the_cache_view_shows_the_skys_share_of_ambient_light_in_blue);
}
