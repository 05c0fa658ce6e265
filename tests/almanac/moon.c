/* The moon's disc, from shaders/sky/moon.glsl. */
#include "suite.h"

#include "support/kernel.h"
#include "support/world.h"

#include <math.h>

enum { SIDE = 64 };

/* The moon is down -Z with north up. It is given the phase angle, the sun's bearing around it from
 * the right, its radius in pixels, and a shift in pixels. The result is each pixel's share of the
 * irradiance, and its coverage. */
static const char DISC[] =
    "const float radius = 0.0045;\n"
    "float angle = radius / given.z;\n"
    "vec3 ray = normalize(vec3((pixel + given.w * vec2(1.0, 0.6)) * angle, -1.0));\n"
    "vec3 to_moon = vec3(0.0, 0.0, -1.0);\n"
    "vec3 to_sun = vec3(sin(given.x) * vec2(cos(given.y), sin(given.y)), cos(given.x));\n"
    "vec3 light = moon_radiance(ray, angle, to_moon, radius, vec3(0.0, 1.0, 0.0), to_sun, 2e-6);\n"
    "return vec4(light * angle * angle / 2e-6, moon_coverage(ray, angle, to_moon, radius));\n";

static const texel *draw(double phase, double bearing, double radius, double shift) {
    const float given[4] = {(float)(phase * DEGREE), (float)(bearing * DEGREE), (float)radius,
                            (float)shift};
    return kernel_run("sky/moon.glsl", DISC, SIDE, given);
}

static double brightness_at(const texel *disc, int right, int up) {
    return texel_luminance(disc[(SIDE / 2 + up) * SIDE + SIDE / 2 + right]);
}

static const double PHASES[] = {0, 30, 60, 90, 120, 150, 165, 172, 180};

START_TEST(the_disc_integrates_to_its_irradiance_at_any_size) {
    static const double radii[] = {0.1, 0.7, 2, 4.5, 28};
    for (int i = 0; i < COUNT(radii) * 4; i++) {
        const int turn = i / COUNT(radii);
        const texel *disc = draw(PHASES[_i], 85.0 * turn, radii[i % COUNT(radii)], 0.23 * turn);
        double sum = 0.0;
        for (int at = 0; at < SIDE * SIDE; at++) {
            sum += texel_luminance(disc[at]);
        }
        ck_assert_double_eq_tol(sum, 1.0, 0.05);
    }
}
END_TEST

/* The lit share is (1 + cos phase) / 2, and the whole disc hides what is behind it. */
START_TEST(the_lit_part_has_its_area_and_faces_the_sun) {
    const double radius = 30.0;
    const double area = 180.0 * DEGREE * radius * radius;
    const double bearing = 70.0 * _i;
    const texel *disc = draw(PHASES[_i], bearing, radius, 0.0);
    double lit = 0.0;
    double hidden = 0.0;
    double right = 0.0;
    double up = 0.0;
    for (int at = 0; at < SIDE * SIDE; at++) {
        const int row = at / SIDE;
        hidden += disc[at].alpha;
        if (texel_luminance(disc[at]) > 0.05 / area) {
            lit += disc[at].alpha;
            right += at % SIDE - 0.5 * (SIDE - 1);
            up += row - 0.5 * (SIDE - 1);
        }
    }
    ck_assert_double_eq_tol(hidden / area, 1.0, 0.005);
    ck_assert_double_eq_tol(lit / area, 0.5 + 0.5 * cos(PHASES[_i] * DEGREE), 0.04);
    ck_assert_double_lt(fabs(remainder(atan2(up, right) / DEGREE - bearing, 360.0)), 5.0);
}
END_TEST

/* A matt ball would have 0.4 of its central brightness there. */
START_TEST(a_full_moon_is_bright_to_its_rim_with_maria_in_the_north_west) {
    const texel *disc = draw(0.0, 0.0, 30.0, 0.0);
    const double highlands = brightness_at(disc, 5, -12);
    ck_assert_double_eq_tol(brightness_at(disc, 10, -26) / highlands, 1.0, 0.2);
    ck_assert_double_lt(brightness_at(disc, -8, 16) / highlands, 0.65);
    ck_assert_double_lt(brightness_at(disc, -22, 3) / highlands, 0.65);
}
END_TEST

START_TEST(earthshine_shows_faintly_beside_a_crescent) {
    const texel *disc = draw(140.0, 0.0, 30.0, 0.0);
    const double share = brightness_at(disc, -5, -18) / brightness_at(disc, 27, -8);
    ck_assert_double_gt(share, 1e-4);
    ck_assert_double_lt(share, 1e-2);
}
END_TEST

START_TEST(the_shader_and_the_almanac_agree_on_the_irradiance) {
    cumulus_observer observer;
    cumulus_observer_init(&observer, sizeof observer);
    observer.day = 1 + 3 * _i;
    cumulus_almanac almanac;
    cumulus_almanac_init(&almanac, sizeof almanac);
    assert_ok(cumulus_almanac_compute(world(), &observer, &almanac));
    const texel *law = kernel_run("sky/moon.glsl", "return vec4(moon_irradiance(given.x));", 8,
                                  (float[4]){almanac.moon_phase_angle});
    const double nearness = 384400e3 / almanac.moon_distance;
    ck_assert_double_eq_tol(law->red * nearness * nearness / almanac.moon_irradiance, 1.0, 0.002);
}
END_TEST

void add_moon_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "moon");
    tcase_add_loop_test(group, the_disc_integrates_to_its_irradiance_at_any_size, 0, COUNT(PHASES));
    tcase_add_loop_test(group, the_lit_part_has_its_area_and_faces_the_sun, 1, 6);
    tcase_add_test(group, a_full_moon_is_bright_to_its_rim_with_maria_in_the_north_west);
    tcase_add_test(group, earthshine_shows_faintly_beside_a_crescent);
    tcase_add_loop_test(group, the_shader_and_the_almanac_agree_on_the_irradiance, 0, 9);
}
