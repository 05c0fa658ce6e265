/* Where the light that falls on a cloud goes, for any albedo and anisotropy. */
#include "suite.h"

#include "support/scenes.h"
#include "support/view.h"

#include <math.h>

enum { SIDE = 16 };
static const double THICKNESS = 160;

/* Level, and so wide that nothing is lost through its sides near the middle. */
static void add_deck(double optical_depth, double anisotropy) {
    cumulus_volume_desc medium = plain_medium(optical_depth / THICKNESS, matrix_identity());
    medium.anisotropy = (float)anisotropy;
    add_grid(grid_box((vector){5.5 * THICKNESS, THICKNESS, 5.5 * THICKNESS}, 10, 1), medium);
}

typedef struct exitance {
    double sun;
    double ambient;
} exitance;

/* Of the top (side 1) or the base (-1), in light that is the same from every azimuth: the integral
 * of 2 pi radiance cosine over the cosine, by Gauss and Legendre's rule. */
static exitance exitance_of(double side) {
    static const double RULE[][2] = {
        {0.069432, 0.173927}, {0.330009, 0.326073}, {0.669991, 0.326073}, {0.930568, 0.173927}};
    const vector face = {0, 0.5 * side * THICKNESS, 0};
    view *camera = view_create(8, 8, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, 16);
    exitance sum = {0, 0};
    for (int node = 0; node < COUNT(RULE); ++node) {
        const double cosine = RULE[node][0];
        const vector outward = {0, side * cosine, sqrt(1 - cosine * cosine)};
        view_look(camera, vector_add(face, vector_scale(outward, 1000)), face);
        camera->frame.camera_cut = 1;
        const picture image = view_render(camera, 4);
        sum.sun += 2 * PI * cosine * RULE[node][1] * picture_mean(image, SUNLIGHT);
        sum.ambient += 2 * PI * cosine * RULE[node][1] * picture_mean(image, SKYLIGHT);
    }
    return sum;
}

static const struct {
    double optical_depth, anisotropy;
} DECKS[] = {{15, 0.86}, {50, 0.86}, {8, 0.0}};

/* Eddington's two-stream transmittance of a thick layer that absorbs nothing (Shettle and Weinman
 * 1970) under a sun overhead. */
START_TEST(a_deck_reflects_or_transmits_all_light_as_two_streams_do) {
    const double resistance = 4 + 3 * (1 - DECKS[_i].anisotropy) * DECKS[_i].optical_depth;
    add_deck(DECKS[_i].optical_depth, DECKS[_i].anisotropy);
    add_sun((vector){0, 1, 0});
    set_green_ambient(1 / PI, 0);
    const exitance top = exitance_of(1);
    const exitance base = exitance_of(-1);
    assert_near(top.sun + base.sun, 1, 0.15);
    assert_near(base.sun, 5 / resistance, 0.25);
    assert_near(top.ambient + base.ambient, 1, 0.05);
}
END_TEST

START_TEST(the_base_of_a_thick_deck_shows_the_ground_and_its_top_the_sky) {
    add_deck(100, 0.86);
    set_green_ambient(1 / PI, 0);
    ck_assert_double_gt(exitance_of(1).ambient, 2.5 * exitance_of(-1).ambient);
    set_green_ambient(0, 1 / PI);
    ck_assert_double_gt(exitance_of(-1).ambient, 2.5 * exitance_of(1).ambient);
}
END_TEST

static picture ball_of(cumulus_volume *volume, view *camera, double albedo, double anisotropy) {
    cumulus_volume_desc medium = volume_desc_of(volume);
    medium.albedo = (float)albedo;
    medium.anisotropy = (float)anisotropy;
    assert_ok(cumulus_volume_set(volume, &medium));
    camera->frame.camera_cut = 1;
    const picture image = view_render(camera, 4);
    ck_assert(picture_is_finite_and_not_negative(image));
    return image;
}

static cumulus_volume *add_small_ball(void) {
    return add_grid(grid_ball(100, 11), plain_medium(0.05, matrix_identity()));
}

static view *view_of_ball(cumulus_quality quality) {
    view *camera = view_create(SIDE, SIDE, quality);
    view_set_orthographic(camera, 220);
    return camera;
}

static const double ANISOTROPIES[] = {-0.99, -0.5, 0, 0.5, 0.86, 0.99};

START_TEST(cloud_grows_brighter_with_its_albedo_until_it_matches_an_even_sky) {
    static const double ALBEDOS[] = {0, 0.3, 0.7, 0.9, 0.99, 1};
    const double anisotropy = ANISOTROPIES[_i / 2];
    add_sun((vector){1, 1, 0.5});
    set_green_ambient(1, 1);
    cumulus_volume *volume = add_small_ball();
    view *camera = view_of_ball(_i % 2 ? CUMULUS_QUALITY_MEDIUM : CUMULUS_QUALITY_LOW);
    picture darker = ball_of(volume, camera, ALBEDOS[0], anisotropy);
    for (int step = 1; step < COUNT(ALBEDOS); ++step) {
        const picture image = ball_of(volume, camera, ALBEDOS[step], anisotropy);
        ck_assert_double_gt(picture_mean(image, SUNLIGHT), picture_mean(darker, SUNLIGHT));
        ck_assert_double_gt(picture_mean(image, SKYLIGHT), picture_mean(darker, SKYLIGHT));
        darker = image;
    }
    assert_channel_alike(darker, picture_glowing(darker, SKYLIGHT, 1.0), SKYLIGHT, 0.01);
}
END_TEST

/* The more a cloud scatters onward, the less it sends back, and the more gets through it. */
START_TEST(anisotropy_moves_light_from_the_front_of_a_cloud_to_its_back) {
    cumulus_light *sun = add_sun((vector){0, 1, 0});
    cumulus_volume *volume = add_small_ball();
    view *camera = view_of_ball(_i ? CUMULUS_QUALITY_MEDIUM : CUMULUS_QUALITY_LOW);
    double front[COUNT(ANISOTROPIES)];
    double back[COUNT(ANISOTROPIES)];
    for (int step = 0; step < COUNT(ANISOTROPIES); ++step) {
        move_sun(sun, (vector){0, 0.05, 1});
        front[step] = picture_mean(ball_of(volume, camera, 1, ANISOTROPIES[step]), SUNLIGHT);
        move_sun(sun, (vector){0, 0.05, -1});
        back[step] = picture_mean(ball_of(volume, camera, 1, ANISOTROPIES[step]), SUNLIGHT);
        if (step > 0) {
            ck_assert_double_lt(front[step], front[step - 1]);
            ck_assert_double_gt(back[step], back[step - 1]);
        }
    }
}
END_TEST

static const vector SUNS[] = {{0.3, 0.5, 1}, {1, 0.5, 0}, {0.3, 0.6, -1}};

START_TEST(thick_cloud_at_low_quality_is_about_as_bright_as_the_default) {
    cumulus_light *sun = add_daylight();
    cumulus_volume_desc medium = plain_medium(0.1, matrix_identity());
    medium.anisotropy = 0.86f;
    add_grid(grid_lumps(), medium);
    for (int index = 0; index < COUNT(SUNS); ++index) {
        move_sun(sun, SUNS[index]);
        const picture wanted = view_render(view_create(36, 36, CUMULUS_QUALITY_MEDIUM), 8);
        const picture image = view_render(view_create(36, 36, CUMULUS_QUALITY_LOW), 18);
        assert_near(picture_mean(image, SKYLIGHT), picture_mean(wanted, SKYLIGHT), 0.05);
        assert_near(picture_mean(image, SUNLIGHT), picture_mean(wanted, SUNLIGHT), 0.1);
    }
}
END_TEST

void add_energy_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "energy");
    tcase_add_loop_test(group, a_deck_reflects_or_transmits_all_light_as_two_streams_do, 0,
                        COUNT(DECKS));
    tcase_add_test(group, the_base_of_a_thick_deck_shows_the_ground_and_its_top_the_sky);
    tcase_add_loop_test(group, cloud_grows_brighter_with_its_albedo_until_it_matches_an_even_sky, 0,
                        2 * COUNT(ANISOTROPIES));
    tcase_add_loop_test(group, anisotropy_moves_light_from_the_front_of_a_cloud_to_its_back, 0, 2);
    tcase_add_test(group, thick_cloud_at_low_quality_is_about_as_bright_as_the_default);
}
