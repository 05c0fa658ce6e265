/* The sun's disc: where it is, how large, and how much light it holds. */
#include "suite.h"

#include "measures.h"
#include "model.h"
#include "support/host.h"
#include "support/scenes.h"

#include <math.h>

/* Between the direction and the middle of the pixels that outshine any sky, in degrees. */
static double disc_error(view *camera, vector direction) {
    const picture image = view_render(camera, 1);
    vector sum = {0, 0, 0};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const double excess = fmax(picture_at(image, x, y)[RED] - 10.0, 0.0);
            sum = vector_add(sum, vector_scale(view_ray(camera, x, y).direction, excess));
        }
    }
    return vector_length(vector_subtract(vector_normalize(sum), direction)) / DEGREE;
}

START_TEST(the_disc_is_in_the_suns_direction_even_in_an_offset_viewport) {
    cumulus_heavens heavens = plain_heavens(0, 0);
    store_direction(vector_scale(toward(25, 70), 37), heavens.to_sun);
    set_heavens(add_air(earth_air()), heavens);
    view *camera = view_of_sky(48, 48, 3);
    view_face(camera, 2, toward(25.6, 69.3));
    ck_assert_double_lt(disc_error(camera, toward(25, 70)), 0.01);

    const picture whole = view_render(camera, 1);
    view_use_target(camera, host_add_target(64, 56, GL_RGBA32F));
    camera->frame.viewport[0] = 11;
    camera->frame.viewport[1] = 5;
    camera->frame.viewport[2] = camera->frame.viewport[3] = 48;
    const picture part = view_render(camera, 1);
    assert_same_light(picture_crop(part, 11, 5, 48, 48), whole, ROUNDING);
    ck_assert_double_eq(picture_mean(picture_crop(part, 0, 0, 11, 56), BLUE), 0.0);
}
END_TEST

/* The worked example of Reda and Andreas, NREL/TP-560-34302, before refraction. */
START_TEST(an_observer_moves_the_heavens_and_leaves_their_sizes_and_light) {
    const cumulus_observer golden = {
        sizeof golden, 2003, 10, 17, 19, 30, 30, 39.742476 * DEGREE, -105.1786 * DEGREE};
    const vector published = toward(39.872046, 194.340241);
    cumulus_atmosphere *air = add_air(earth_air());
    cumulus_heavens wanted = air_heavens(air);
    assert_ok(cumulus_atmosphere_set_observer(air, &golden));
    view *camera = view_of_sky(48, 48, 3);
    view_face(camera, 2, toward(40, 195));
    ck_assert_double_lt(disc_error(camera, published), 0.02);

    cumulus_almanac almanac;
    cumulus_almanac_init(&almanac, sizeof almanac);
    assert_ok(cumulus_almanac_compute(world(), &golden, &almanac));
    for (int index = 0; index < 9; ++index) {
        wanted.to_sun[index % 3] = almanac.to_sun[index % 3];
        wanted.to_moon[index % 3] = almanac.to_moon[index % 3];
        wanted.moon_north[index % 3] = almanac.moon_north[index % 3];
        wanted.world_from_stars[index] = almanac.world_from_stars[index];
    }
    const cumulus_heavens got = air_heavens(air);
    ck_assert_mem_eq(&got, &wanted, sizeof got);
    ck_assert(air_status(air).is_current);
}
END_TEST

/* The sun's radius in pixels. At 1080p and 60 degrees it is about 4. */
static const double RADII[] = {0.1, 0.5, 1.0, 1.5, 2.0, 3.0, 4.4, 10.0};

/* Above the aerosol there is no aureole, so the sky behind the disc is even. */
START_TEST(the_disc_holds_the_suns_light_at_any_size_and_place_among_the_pixels) {
    enum { SIDE = 28 };
    const double pixel = 0.1;
    const double altitude = 20e3;
    cumulus_heavens heavens = plain_heavens(30, 0);
    heavens.sun_angular_radius = (float)(RADII[_i] * pixel * DEGREE);
    set_heavens(add_air(earth_air()), heavens);
    view *camera = view_of_sky(SIDE, SIDE, SIDE * pixel);
    camera->frame.exposure = 0.01f;
    const colour wanted = model_transmittance(altitude, toward(30, 0), TO_SPACE);
    for (int up = 0; up < 3; ++up) {
        for (int across = 0; across < 3; ++across) {
            view_face(camera, altitude, toward(30 + up * pixel / 4, across * pixel / 3.5));
            assert_colour_near(irradiance_above_sky(camera), wanted, 0.02);
        }
    }
}
END_TEST

START_TEST(the_disc_is_as_wide_as_stated_and_darker_at_its_rim) {
    add_air(earth_air());
    view *probe = probe_create();
    const double radius = 0.004675 / DEGREE;
    const double middle = probe_radiance(probe, 2, toward(45, 180)).at[GREEN];
    const double rim = probe_radiance(probe, 2, toward(45 + 0.98 * radius, 180)).at[GREEN];
    const double beside = probe_radiance(probe, 2, toward(45 + 1.02 * radius, 180)).at[GREEN];
    ck_assert(rim > 0.3 * middle && rim < 0.7 * middle);
    ck_assert_double_lt(beside, 1e-4 * middle);
}
END_TEST

START_TEST(the_planet_and_the_hosts_geometry_hide_the_disc) {
    cumulus_atmosphere *air = add_air(earth_air());
    view *probe = probe_create();
    ck_assert_double_lt(probe_haze(probe, 2, toward(45, 180), 1000).added.at[RED], 0.1);
    set_heavens(air, plain_heavens(-1, 180));
    ck_assert_double_lt(probe_radiance(probe, 2, toward(-1, 180)).at[RED], 0.1);
    ck_assert_double_gt(probe_radiance(probe, 5000, toward(-1, 180)).at[RED], 1000.0);
}
END_TEST

static const struct {
    float irradiance, exposure, radius, visibility;
    double elevation;
} GLARES[] = {{5, 1, 0.004675f, 1e7f, 30},
              {1e5f, 1, 0.004675f, 2000, 0.1},
              {1e12f, 1e12f, 1e-4f, 1e7f, 90},
              {1e12f, 1e12f, 0.1f, 10, 2}};

START_TEST(looking_at_the_sun_gives_finite_16_bit_floats) {
    cumulus_atmosphere_desc desc = earth_air();
    desc.visibility = GLARES[_i].visibility;
    cumulus_heavens heavens = plain_heavens(GLARES[_i].elevation, 0);
    heavens.sun_angular_radius = GLARES[_i].radius;
    store_direction(vector_scale((vector){1, 1, 1}, GLARES[_i].irradiance), heavens.sun_irradiance);
    set_heavens(add_air(desc), heavens);
    const vector to_sun = toward(GLARES[_i].elevation, 0);
    add_ball(vector_add(vector_scale(to_sun, 4000), (vector){50, 0, 0}), 60, 0.01);
    view *camera = view_create(15, 15, CUMULUS_QUALITY_MEDIUM);
    view_use_target(camera, host_add_target(15, 15, GL_RGBA16F));
    view_set_lens(camera, 2 * DEGREE);
    view_face(camera, 2, to_sun);
    camera->frame.exposure = GLARES[_i].exposure;
    for (int has_wall = 0; has_wall < 2; ++has_wall) {
        const picture image = view_render(camera, 3);
        ck_assert(picture_is_finite_and_not_negative(image));
        ck_assert_double_gt(picture_mean(image, RED), has_wall ? 0.01 : 10.0);
        view_set_far_wall(camera, 5000);
    }
}
END_TEST

void add_sun_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "sun");
    tcase_add_test(group, the_disc_is_in_the_suns_direction_even_in_an_offset_viewport);
    tcase_add_test(group, an_observer_moves_the_heavens_and_leaves_their_sizes_and_light);
    tcase_add_loop_test(group, the_disc_holds_the_suns_light_at_any_size_and_place_among_the_pixels,
                        0, COUNT(RADII));
    tcase_add_test(group, the_disc_is_as_wide_as_stated_and_darker_at_its_rim);
    tcase_add_test(group, the_planet_and_the_hosts_geometry_hide_the_disc);
    tcase_add_loop_test(group, looking_at_the_sun_gives_finite_16_bit_floats, 0, COUNT(GLARES));
}
