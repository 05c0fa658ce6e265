/* One step of Newton's method toward src/weather/coverage_fits.c, which scripts/fit-coverage runs.
 * It surveys each type through queries, as the tests do but with other seeds, and prints its new
 * row. */
#include "support/cleanup.h"
#include "support/runner.h"
#include "support/weather.h"
#include "weather/coverage_fit.h"
#include "weather/survey.h"

#include <math.h>
#include <stdio.h>

static const survey REGION = {{0, 0, 0}, 2000e3};
static const double COVERAGES[] = {0.1, 0.3, 0.6, 0.9};
enum { SEEDS = 2, BISECTIONS = 8 };

/* As in shaders/weather/random_field.glsl. */
static double threshold_for(double coverage) {
    coverage = fmin(fmax(coverage, 2e-3), 1.0 - 2e-3);
    return log((1.0 - coverage) / coverage) / 1.7;
}

static cumulus_weather *add_seeded(cumulus_layer layer) {
    static uint32_t seed = 1000;
    cumulus_weather_desc desc = small_weather();
    desc.seed = seed++;
    cumulus_weather *weather = add_weather(desc, &layer, 1);
    stand_at((vector){0, 400e3, 0});
    return weather;
}

/* The threshold of the cover that a layer has. */
static double found_threshold(cumulus_layer layer) {
    double sum = 0.0;
    for (int i = 0; i < SEEDS; ++i) {
        cumulus_weather *weather = add_seeded(layer);
        bool is_cloudy[SURVEY_COLUMNS];
        sum += survey_layer(REGION, layer, is_cloudy);
        cleanup_now(weather);
    }
    return threshold_for(sum / SEEDS);
}

/* How far the median base is over the asked one, as a share of the thickness. */
static double found_base(cumulus_layer layer) {
    cumulus_weather *weather = add_seeded(layer);
    bool has_base[SURVEY_COLUMNS];
    survey_bases(REGION, layer, has_base);
    double middle = 0.0;
    for (int i = 0; i < BISECTIONS; ++i) {
        const double altitude = layer.base + middle * layer.thickness;
        middle +=
            ldexp(share_starting_below(REGION, layer, has_base, altitude) < 0.5 ? 1 : -1, -3 - i);
    }
    cleanup_now(weather);
    return middle;
}

/* The line through what is found against what is asked, weighted by how much the cover changes. */
static void correct_knot(cumulus_layer layer, cml_coverage_knot *knot) {
    double sums[5] = {0};
    for (int i = 0; i < COUNT(COVERAGES); ++i) {
        layer.coverage = (float)COVERAGES[i];
        const double asked = threshold_for(layer.coverage);
        const double found = found_threshold(layer);
        const double terms[5] = {1.0, asked, found, asked * asked, asked * found};
        for (int term = 0; term < 5; ++term) {
            sums[term] += COVERAGES[i] * (1.0 - COVERAGES[i]) * terms[term];
        }
    }
    const double slope = fmax(
        (sums[0] * sums[4] - sums[1] * sums[2]) / (sums[0] * sums[3] - sums[1] * sums[1]), 0.4);
    knot->gain /= (float)slope;
    knot->offset -= knot->gain * (float)((sums[2] - slope * sums[1]) / sums[0]);
    layer.coverage = 0.4F;
    knot->sink += (float)found_base(layer);
}

/* The change of the found threshold from one value of a control to another. */
static float effect_of(cumulus_layer *layer, float *control, float from, float to) {
    const float usual = *control;
    *control = from;
    const double before = found_threshold(*layer);
    *control = to;
    const double after = found_threshold(*layer);
    *control = usual;
    return (float)(after - before);
}

START_TEST(print_row) {
    cml_coverage_fit fit = cml_coverage_fits[_i];
    cumulus_layer layer = still_layer(_i, 0.4);
    const float gain = cml_coverage_knot_for(&layer).gain;
    fit.size -= gain * effect_of(&layer, &layer.size, 0.25F, 4.0F) / 4.0F;
    fit.raggedness -= gain * effect_of(&layer, &layer.raggedness, 0.0F, 1.0F);
    fit.shear -= gain * effect_of(&layer, &layer.shear, 0.0F, 1.0F);
    for (int i = 0; i < CML_COVERAGE_KNOTS; ++i) {
        layer.thickness = cml_knot_thicknesses_m[i];
        correct_knot(layer, &fit.knots[i]);
    }
    printf("    [%d] = {{", _i);
    for (int i = 0; i < CML_COVERAGE_KNOTS; ++i) {
        printf("%s{%.2fF, %.2fF, %.4fF}", i ? ", " : "", fit.knots[i].gain, fit.knots[i].offset,
               fit.knots[i].sink);
    }
    printf("}, %.2fF, %.2fF, %.2fF},\n", fit.size, fit.raggedness, fit.shear);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("fit_coverage");
    tcase_add_loop_test(runner_add_group(suite, "rows"), print_row, 0, TYPE_COUNT);
    return suite;
}
