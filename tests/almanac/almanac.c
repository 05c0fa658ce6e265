/* Positions against published figures and another program. Angles here are in degrees. */
#include "suite.h"

#include "support/refusal.h"
#include "support/world.h"

#include <math.h>

typedef struct moment {
    int year, month, day, hour, minute;
    double second, latitude, longitude;
} moment;

typedef struct bearing {
    double elevation, azimuth;
} bearing;

static cumulus_observer observer_of(moment at) {
    return (cumulus_observer){sizeof(cumulus_observer),
                              at.year,
                              at.month,
                              at.day,
                              at.hour,
                              at.minute,
                              at.second,
                              at.latitude * DEGREE,
                              at.longitude * DEGREE};
}

static cumulus_almanac almanac_at(moment at) {
    const cumulus_observer observer = observer_of(at);
    cumulus_almanac almanac;
    cumulus_almanac_init(&almanac, sizeof almanac);
    assert_ok(cumulus_almanac_compute(world(), &observer, &almanac));
    return almanac;
}

/* By the chord, so that a wrong length shows too. */
static double separation(const float a[3], const float b[3]) {
    const double chord =
        hypot(hypot((double)a[0] - b[0], (double)a[1] - b[1]), (double)a[2] - b[2]);
    return 2.0 * asin(0.5 * chord) / DEGREE;
}

static double error_of(const float direction[3], bearing wanted) {
    const double level = cos(wanted.elevation * DEGREE);
    const float expected[3] = {(float)(level * sin(wanted.azimuth * DEGREE)),
                               (float)sin(wanted.elevation * DEGREE),
                               (float)(-level * cos(wanted.azimuth * DEGREE))};
    return separation(direction, expected);
}

static double star_error(const cumulus_almanac *almanac, double right_ascension, double declination,
                         bearing wanted) {
    const double level = cos(declination * DEGREE);
    const float *axes = almanac->world_from_stars;
    float direction[3];
    for (int i = 0; i < 3; i++) {
        direction[i] = (float)(axes[i] * level * cos(right_ascension * DEGREE) +
                               axes[3 + i] * level * sin(right_ascension * DEGREE) +
                               axes[6 + i] * sin(declination * DEGREE));
    }
    return error_of(direction, wanted);
}

/* The worked example of Reda and Andreas, NREL/TP-560-34302, before refraction, as pvlib's tests
 * quote it. */
static const moment GOLDEN = {2003, 10, 17, 19, 30, 30, 39.742476, -105.1786};

START_TEST(the_sun_is_where_nrel_puts_it) {
    const cumulus_almanac almanac = almanac_at(GOLDEN);
    ck_assert_double_lt(error_of(almanac.to_sun, (bearing){39.872046, 194.340241}), 0.01);
}
END_TEST

/* The moment and place of greatest eclipse, from NASA's predictions by Fred Espenak, which are
 * rounded to 0.1 degree. Dates before 1582 are converted from the Julian calendar. */
static const struct {
    moment at;
    bearing sun;
    bool is_total;
} ECLIPSES[] = {
    {{1999, 8, 11, 11, 3, 5, 45.1, 24.3}, {59.3, 196.7}, true},
    {{2003, 5, 31, 4, 8, 17.7, 66.553, -24.5}, {2.9, 35.1}, false},
    {{2659, 8, 10, 7, 34, 42, 67.6, 146.8}, {18.5, 265.7}, false},
    {{297, 7, 6, 19, 57, 49, 78.8, -15.1}, {19.8, 288.3}, false},
    {{16, 8, 19, 3, 40, 46, 16.9, 127.1}, {85.9, 205.5}, false},
};

START_TEST(the_moon_covers_the_sun_in_an_eclipse) {
    const cumulus_almanac almanac = almanac_at(ECLIPSES[_i].at);
    ck_assert_double_lt(error_of(almanac.to_sun, ECLIPSES[_i].sun), 0.1);
    ck_assert_double_lt(separation(almanac.to_sun, almanac.to_moon), 0.1);
    ck_assert((almanac.moon_angular_radius > almanac.sun_angular_radius) == ECLIPSES[_i].is_total);
    ck_assert_float_lt(almanac.moon_lit_fraction, 1e-5f);
}
END_TEST

/* Computed by PyEphem 4.1.4 with no refraction. */
static const struct {
    moment at;
    bearing sun, moon, vega;
    double moon_radius, lit_fraction, sun_astronomical_units;
} SKIES[] = {
    {{1900, 2, 28, 9, 15, 0, 51.48, 0},
     {19.293, 132.727},
     {23.705, 149.315},
     {72.013, 231.739},
     0.2806,
     0.020,
     0.9910},
    {{1969, 7, 20, 20, 17, 0, 28.6, -80.6},
     {51.108, 267.818},
     {48.793, 140.343},
     {-0.582, 44.066},
     0.2592,
     0.330,
     1.0161},
    {{2000, 2, 29, 23, 59, 0, -33.87, 151.21},
     {50.376, 55.770},
     {61.890, 290.458},
     {11.931, 335.898},
     0.2504,
     0.246,
     0.9909},
    {{2016, 12, 21, 12, 0, 0, -89.5, 45},
     {23.783, 314.416},
     {-1.598, 229.855},
     {-38.399, 324.118},
     0.2504,
     0.460,
     0.9837},
    {{2024, 6, 21, 0, 0, 0, 69.65, 18.96},
     {4.033, 16.975},
     {-10.826, 209.567},
     {58.768, 193.896},
     0.2586,
     0.986,
     1.0162},
    {{2031, 3, 20, 5, 30, 0, 1.35, 103.82},
     {85.303, 250.331},
     {46.530, 254.347},
     {5.222, 308.857},
     0.2717,
     0.107,
     0.9957},
    {{2050, 9, 9, 21, 45, 0, -54.8, -68.3},
     {2.410, 282.130},
     {-47.464, 226.681},
     {-7.709, 25.039},
     0.2496,
     0.323,
     1.0072},
    {{2100, 3, 1, 3, 0, 0, 35.68, 139.69},
     {46.697, 182.349},
     {-40.148, 272.907},
     {40.316, 293.836},
     0.2688,
     0.735,
     0.9904},
    {{1604, 10, 9, 18, 0, 0, 50.09, 14.42},
     {-16.310, 279.441},
     {9.021, 82.231},
     {67.569, 249.205},
     0.2462,
     0.976,
     0.9966},
    {{2400, 12, 31, 6, 0, 0, 21.3, -157.86},
     {-27.245, 254.247},
     {34.642, 73.861},
     {-0.718, 313.147},
     0.2599,
     0.995,
     0.9837},
};

START_TEST(the_sky_agrees_with_pyephem) {
    const cumulus_almanac almanac = almanac_at(SKIES[_i].at);
    ck_assert_double_lt(error_of(almanac.to_sun, SKIES[_i].sun), 0.03);
    ck_assert_double_lt(error_of(almanac.to_moon, SKIES[_i].moon), 0.1);
    /* Vega itself moves by 0.01 degree a century. */
    ck_assert_double_lt(star_error(&almanac, 279.23474, 38.78369, SKIES[_i].vega), 0.06);
    ck_assert_double_eq_tol(almanac.moon_angular_radius / DEGREE, SKIES[_i].moon_radius, 0.001);
    ck_assert_double_eq_tol(almanac.moon_lit_fraction, SKIES[_i].lit_fraction, 0.01);
    ck_assert_double_eq_tol(almanac.sun_distance / 1.495978707e11, SKIES[_i].sun_astronomical_units,
                            3e-4);
}
END_TEST

/* Meeus's example 47.a, as PyMeeus quotes it: 368,409.7 km from the Earth's centre, at declination
 * 13.768. At the pole, that is its elevation but for parallax. */
START_TEST(the_moon_is_where_meeus_puts_it) {
    const cumulus_almanac almanac = almanac_at((moment){1992, 4, 12, 0, 0, -59, 90, 0});
    const double height = 368409.7e3 * sin(13.768367 * DEGREE) - 6357e3;
    const double reach = 368409.7e3 * cos(13.768367 * DEGREE);
    ck_assert_double_eq_tol(asin((double)almanac.to_moon[1]), atan2(height, reach), 0.05 * DEGREE);
    ck_assert_double_eq_tol(almanac.moon_distance, hypot(height, reach), 200e3);
}
END_TEST

/* Times from PyEphem. A full moon is 14 magnitudes fainter than the sun, and a quarter moon has
 * about a tenth of its light. */
START_TEST(the_moon_is_full_and_half_on_time) {
    const cumulus_almanac full = almanac_at((moment){2018, 7, 27, 20, 20, 20, -20, 55});
    ck_assert_float_gt(full.moon_lit_fraction, 0.9999f);
    ck_assert_double_gt(separation(full.to_sun, full.to_moon), 179.5);
    const double nearness = 384400e3 / full.moon_distance;
    ck_assert_double_eq_tol(full.moon_irradiance / (nearness * nearness), 2.5e-6, 0.1e-6);

    const cumulus_almanac half = almanac_at((moment){2025, 3, 6, 16, 31, 35, 28, 30});
    ck_assert_float_eq_tol(half.moon_lit_fraction, 0.5f, 0.005f);
    ck_assert_double_eq_tol(half.moon_phase_angle / DEGREE, 90.0, 0.5);
    ck_assert_double_eq_tol(half.moon_irradiance / 2.5e-6, 0.1, 0.02);
    /* Its orbit is tilted by 5.1 degrees, and the sun lies in the ecliptic. */
    ck_assert_double_eq_tol(separation(half.moon_north, half.to_moon), 90.0, 6.0);
    ck_assert_double_eq_tol(separation(half.moon_north, half.to_sun), 90.0, 1.6);
    ck_assert_double_eq_tol(separation(half.moon_north, &half.world_from_stars[6]), 23.44, 1.6);
}
END_TEST

/* In 2025 it is 0.63 degree from the pole. */
START_TEST(polaris_circles_the_north_at_the_latitude) {
    const double latitude = 5.0 + 10.0 * _i;
    const cumulus_almanac almanac =
        almanac_at((moment){2025, 1 + _i, 9, 3 * _i, 0, 0, latitude, 7});
    ck_assert_double_eq_tol(star_error(&almanac, 37.95451, 89.26411, (bearing){latitude, 0.0}),
                            0.63, 0.01);
}
END_TEST

START_TEST(seconds_run_on_through_the_calendar) {
    const cumulus_almanac dated = almanac_at((moment){2024, 3, 1, 6, 0, 0, 40, 10});
    const cumulus_almanac counted = almanac_at((moment){2023, 3, 1, 0, 0, 366.25 * 86400, 40, 10});
    ck_assert_double_lt(separation(dated.to_moon, counted.to_moon), 1e-4);
}
END_TEST

START_TEST(directions_use_the_hosts_axes_and_no_unit) {
    const cumulus_almanac y_up = almanac_at(GOLDEN);
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    desc.metres_per_unit = 0.01;
    world_open(&desc);
    const cumulus_almanac z_up = almanac_at(GOLDEN);
    const float *pairs[][2] = {{y_up.to_sun, z_up.to_sun},
                               {y_up.to_moon, z_up.to_moon},
                               {y_up.moon_north, z_up.moon_north},
                               {&y_up.world_from_stars[3], &z_up.world_from_stars[3]}};
    for (int i = 0; i < COUNT(pairs); i++) {
        const float *from = pairs[i][0];
        ck_assert_double_lt(separation((float[]){from[0], -from[2], from[1]}, pairs[i][1]), 1e-4);
    }
    ck_assert_double_eq(z_up.moon_distance, y_up.moon_distance);
}
END_TEST

static const struct {
    moment at;
    const char *cause;
} MISTAKES[] = {
    {{0, 1, 1, 0, 0, 0, 0, 0}, "year is 0"},
    {{3001, 1, 1, 0, 0, 0, 0, 0}, "year is 3001"},
    {{2024, 0, 1, 0, 0, 0, 0, 0}, "month is 0"},
    {{2024, 13, 1, 0, 0, 0, 0, 0}, "month is 13"},
    {{2024, 4, 31, 0, 0, 0, 0, 0}, "day is 31; it must be from 1 to 30"},
    {{1900, 2, 29, 0, 0, 0, 0, 0}, "day is 29; it must be from 1 to 28"},
    {{2024, 1, 1, 24, 0, 0, 0, 0}, "hour is 24"},
    {{2024, 1, 1, 0, -1, 0, 0, 0}, "minute is -1"},
    {{2024, 1, 1, 0, 0, NAN, 0, 0}, "second is NaN"},
    {{2024, 1, 1, 0, 0, 0, 91, 0}, "latitude (in radians)"},
    {{2024, 1, 1, 0, 0, 0, 0, INFINITY}, "longitude (in radians)"},
};

START_TEST(a_bad_observer_is_refused_and_nothing_is_written) {
    const cumulus_observer observer = observer_of(MISTAKES[_i].at);
    cumulus_almanac almanac;
    cumulus_almanac_init(&almanac, sizeof almanac);
    assert_refused(cumulus_almanac_compute(world(), &observer, &almanac),
                   CUMULUS_ERROR_INVALID_ARGUMENT, MISTAKES[_i].cause);
    ck_assert_double_eq(almanac.sun_distance, 0.0);
}
END_TEST

START_TEST(only_the_observer_may_be_missing) {
    cumulus_almanac almanac = {0};
    ck_assert_int_eq(cumulus_almanac_compute(NULL, NULL, &almanac), CUMULUS_ERROR_NULL_HANDLE);
    assert_refused(cumulus_almanac_compute(world(), NULL, NULL), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "cumulus_almanac is NULL");
    assert_refused(cumulus_almanac_compute(world(), NULL, &almanac), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "cumulus_almanac.struct_size");
    cumulus_almanac_init(&almanac, sizeof almanac);
    assert_ok(cumulus_almanac_compute(world(), NULL, &almanac));
    const cumulus_almanac noon = almanac_at((moment){2000, 1, 1, 12, 0, 0, 0, 0});
    ck_assert_double_eq(separation(almanac.to_moon, noon.to_moon), 0.0);
}
END_TEST

void add_almanac_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "almanac");
    tcase_add_test(group, the_sun_is_where_nrel_puts_it);
    tcase_add_loop_test(group, the_moon_covers_the_sun_in_an_eclipse, 0, COUNT(ECLIPSES));
    tcase_add_loop_test(group, the_sky_agrees_with_pyephem, 0, COUNT(SKIES));
    tcase_add_test(group, the_moon_is_where_meeus_puts_it);
    tcase_add_test(group, the_moon_is_full_and_half_on_time);
    tcase_add_loop_test(group, polaris_circles_the_north_at_the_latitude, 0, 8);
    tcase_add_test(group, seconds_run_on_through_the_calendar);
    tcase_add_test(group, directions_use_the_hosts_axes_and_no_unit);
    tcase_add_loop_test(group, a_bad_observer_is_refused_and_nothing_is_written, 0,
                        COUNT(MISTAKES));
    tcase_add_test(group, only_the_observer_may_be_missing);
}
