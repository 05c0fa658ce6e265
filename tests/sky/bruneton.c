/* The sky against the figures of Bruneton's own program. It is a program of its own, so that it can
 * be skipped where they are missing. It prints what it measures. */
#include "measures.h"
#include "support/cleanup.h"
#include "support/runner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { RADIANCE_ROWS = 120, IRRADIANCE_ROWS = 10, LONGEST_PATH = 4096 };
enum { ALTITUDE, SUN_ELEVATION };
enum { VIEW_ELEVATION = 2, VIEW_AZIMUTH, RADIANCE, TO_SPACE = 7, RADIANCE_COLUMNS = 10 };
enum { DIRECT_SUN = 2, SKY_ON_LEVEL = 5, IRRADIANCE_COLUMNS = 8 };

static const colour SOLAR_IRRADIANCE = {{1.474, 1.8504, 1.91198}};

typedef struct errors {
    double values[3 * RADIANCE_ROWS];
    size_t count;
} errors;

static void close_file(void *file) {
    fclose(file);
}

static const double *read_table(const char *name, size_t rows, size_t columns) {
    char text[LONGEST_PATH];
    snprintf(text, sizeof text, "%s/reference/sky/%s", runner_require_reference_folder(), name);
    FILE *file = fopen(text, "r");
    ck_assert_msg(file != NULL, "cannot open %s", text);
    cleanup_add(close_file, file);
    double *values = scratch(rows * columns, sizeof *values);
    ck_assert(fgets(text, sizeof text, file) != NULL);
    for (size_t row = 0; row < rows; ++row) {
        char *at = fgets(text, sizeof text, file);
        ck_assert(at != NULL);
        for (size_t column = 0; column < columns; ++column) {
            values[row * columns + column] = strtod(at, &at);
            ck_assert((*at++ == ',') == (column + 1 < columns));
        }
    }
    return values;
}

static void record(errors *found, colour got, const double *wanted) {
    for (int channel = RED; channel <= BLUE; ++channel) {
        const double error = relative_error(got.at[channel], wanted[channel]);
        found->values[found->count++] = isnan(error) ? INFINITY : error;
    }
}

static int compare_doubles(const void *first, const void *second) {
    const double difference = *(const double *)first - *(const double *)second;
    return (difference > 0.0) - (difference < 0.0);
}

static void assert_errors(const char *name, errors *found, double median_limit, double limit) {
    ck_assert_uint_gt(found->count, 0);
    qsort(found->values, found->count, sizeof(double), compare_doubles);
    const double median = found->values[found->count / 2];
    const double worst = found->values[found->count - 1];
    printf("%s: median %.2f%%, worst %.2f%%\n", name, 100 * median, 100 * worst);
    ck_assert_double_le(median, median_limit);
    ck_assert_double_le(worst, limit);
}

static void place_sun(cumulus_atmosphere *air, const double *row) {
    cumulus_heavens heavens = plain_heavens(row[SUN_ELEVATION], 0);
    for (int channel = RED; channel <= BLUE; ++channel) {
        heavens.sun_irradiance[channel] = (float)SOLAR_IRRADIANCE.at[channel];
    }
    set_heavens(air, heavens);
}

START_TEST(radiance_and_transmittance_are_within_the_limits) {
    const double *table = read_table("radiance.csv", RADIANCE_ROWS, RADIANCE_COLUMNS);
    cumulus_atmosphere *air = add_air(earth_air());
    view *probe = probe_create();
    const float exposure = probe->frame.exposure = 16.0f; /* clear of the least 16-bit floats */
    errors day = {0};
    errors twilight = {0};
    errors transmittance = {0};
    for (size_t index = 0; index < RADIANCE_ROWS; ++index) {
        const double *row = &table[index * RADIANCE_COLUMNS];
        const vector direction = toward(row[VIEW_ELEVATION], row[VIEW_AZIMUTH]);
        place_sun(air, row);
        record(row[SUN_ELEVATION] > 0 ? &day : &twilight,
               colour_scaled(probe_radiance(probe, row[ALTITUDE], direction), 1 / exposure),
               &row[RADIANCE]);
        record(&transmittance, probe_haze(probe, row[ALTITUDE], direction, 2e6).transmittance,
               &row[TO_SPACE]);
    }
    assert_errors("transmittance", &transmittance, 0.001, 0.004);
    assert_errors("radiance by day", &day, 0.025, 0.10);
    assert_errors("radiance at twilight", &twilight, 0.02, 0.12);
}
END_TEST

/* Over the half of the sky to one side of the sun, in rows that crowd toward the horizon. */
static colour sky_on_level(view *probe, double altitude) {
    enum { ROWS = 12, COLUMNS = 10 };
    colour sum = {{0}};
    for (int row = 0; row < ROWS; ++row) {
        const double root = (row + 0.5) / ROWS;
        const double elevation = 90 * root * root;
        const double solid_angle = cos(elevation * DEGREE) * PI * root / ROWS * 2 * PI / COLUMNS;
        for (int column = 0; column < COLUMNS; ++column) {
            const vector direction = toward(elevation, 180 * (column + 0.5) / COLUMNS);
            const colour radiance = probe_radiance(probe, altitude, direction);
            for (int channel = RED; channel <= BLUE; ++channel) {
                sum.at[channel] += radiance.at[channel] * direction.y * solid_angle;
            }
        }
    }
    return sum;
}

/* The ground shows the irradiance table, which also lights the clouds. Its albedo is 0.1. */
static colour sky_on_ground(view *probe, const double *row) {
    colour irradiance = colour_scaled(probe_radiance(probe, 1, toward(-90, 0)), PI / 0.1);
    for (int channel = RED; channel <= BLUE; ++channel) {
        irradiance.at[channel] -= row[DIRECT_SUN + channel] * sin(row[SUN_ELEVATION] * DEGREE);
    }
    return irradiance;
}

START_TEST(the_suns_and_the_skys_irradiance_are_within_the_limits) {
    const double *table = read_table("irradiance.csv", IRRADIANCE_ROWS, IRRADIANCE_COLUMNS);
    cumulus_atmosphere *air = add_air(earth_air());
    view *probe = probe_create();
    view *telescope = view_of_sky(64, 64, 0.6);
    errors sun = {0};
    errors sky[2] = {0};
    errors ground[2] = {0};
    for (size_t index = 0; index < IRRADIANCE_ROWS; ++index) {
        const double *row = &table[index * IRRADIANCE_COLUMNS];
        const bool is_twilight = row[SUN_ELEVATION] < 0;
        place_sun(air, row);
        view_face(telescope, row[ALTITUDE], toward(row[SUN_ELEVATION], 0));
        const colour direct = irradiance_above_sky(telescope);
        if (row[DIRECT_SUN] > 0) {
            record(&sun, direct, &row[DIRECT_SUN]);
        } else {
            ck_assert_double_lt(fabs(direct.at[RED]), 1e-6);
        }
        record(&sky[is_twilight], sky_on_level(probe, row[ALTITUDE]), &row[SKY_ON_LEVEL]);
        if (row[ALTITUDE] < 100) {
            record(&ground[is_twilight], sky_on_ground(probe, row), &row[SKY_ON_LEVEL]);
        }
    }
    assert_errors("sky irradiance by day", &sky[0], 0.045, 0.08);
    assert_errors("sky irradiance at twilight", &sky[1], 0.095, 0.15);
    assert_errors("skylight on the ground by day", &ground[0], 0.015, 0.02);
    assert_errors("skylight on the ground at twilight", &ground[1], 0.135, 0.165);
    assert_errors("direct sun", &sun, 0.002, 0.01);
}
END_TEST

Suite *test_suite(void) {
    runner_require_reference_folder();
    Suite *suite = suite_create("bruneton");
    TCase *group = runner_add_group(suite, "figures");
    tcase_add_test(group, radiance_and_transmittance_are_within_the_limits);
    tcase_add_test(group, the_suns_and_the_skys_irradiance_are_within_the_limits);
    return suite;
}
