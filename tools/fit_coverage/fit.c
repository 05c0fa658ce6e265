/* One step of Newton's method toward src/weather/coverage_fits.c, which scripts/fit-coverage runs.
 * It surveys each type through queries, as the tests do but with other seeds, and prints its new
 * row. If CUMULUS_FIT_KNOTS lists pairs of a type and a thickness, it fits only those knots, and
 * adds any that are new. */
#include "support/runner.h"
#include "support/weather.h"
#include "weather/coverage_fit.h"
#include "weather/survey.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 8 };

static layer_extent survey_new_seeds(cumulus_layer layer) {
    static uint32_t seed = 1000;
    seed += SEEDS;
    return survey_extent(layer, seed, SEEDS);
}

static float threshold_of(layer_extent found) {
    return cml_plain_threshold((float)found.cover);
}

/* Each slope is taken between the neighbouring coverages, and bounded against noise. */
static void correct_thresholds(const layer_extent found[CML_FIT_COVERAGES],
                               cml_coverage_knot *knot) {
    const cml_coverage_knot old = *knot;
    for (int i = 0; i < CML_FIT_COVERAGES; ++i) {
        const int from = i > 0 ? i - 1 : i;
        const int to = i + 1 < CML_FIT_COVERAGES ? i + 1 : i;
        const float slope = (old.thresholds[to] - old.thresholds[from]) /
                            (threshold_of(found[to]) - threshold_of(found[from]));
        knot->thresholds[i] += fminf(fmaxf(slope, 0.7F), 2.5F) *
                               (cml_plain_threshold(cml_fit_coverages[i]) - threshold_of(found[i]));
    }
}

/* A line through the median base's errors. They count alike, since each coverage has the same
 * tolerance, and sparse cloud strays the furthest. */
static void correct_sink(const layer_extent found[CML_FIT_COVERAGES], double thickness_m,
                         cml_coverage_knot *knot) {
    double sums[5] = {0};
    for (int i = 0; i < CML_FIT_COVERAGES; ++i) {
        const double *below = found[i].below;
        const double error = (1.0 - below[0] - below[1]) / fmax(below[1] - below[0], 0.1) *
                             BASE_TOLERANCE_M / thickness_m;
        const double plain = cml_plain_threshold(cml_fit_coverages[i]);
        const double terms[5] = {1.0, plain, error, plain * plain, plain * error};
        for (int term = 0; term < 5; ++term) {
            sums[term] += terms[term];
        }
    }
    const double slope =
        (sums[0] * sums[4] - sums[1] * sums[2]) / (sums[0] * sums[3] - sums[1] * sums[1]);
    knot->sink_slope += (float)slope;
    knot->sink += (float)((sums[2] - slope * sums[1]) / sums[0]);
}

/* The change of the found threshold from one value of a control to another. */
static float effect_of(cumulus_layer *layer, float *control, float from, float to) {
    const float usual = *control;
    *control = from;
    const float before = threshold_of(survey_new_seeds(*layer));
    *control = to;
    const float after = threshold_of(survey_new_seeds(*layer));
    *control = usual;
    return after - before;
}

static void print_fit(int type, const cml_coverage_fit *fit) {
    printf("    [%d] = {{", type);
    for (int i = 0; i < cml_coverage_knot_count(fit); ++i) {
        const cml_coverage_knot *knot = &fit->knots[i];
        printf("%s{%.0f, {", i ? ", " : "", knot->thickness_m);
        for (int j = 0; j < CML_FIT_COVERAGES; ++j) {
            printf("%s%.2fF", j ? ", " : "", knot->thresholds[j]);
        }
        printf("}, %.4fF, %.4fF}", knot->sink, knot->sink_slope);
    }
    printf("}, %.2fF, %.2fF, %.2fF},\n", fit->size, fit->raggedness, fit->shear);
}

static void fit_knot(int type, cml_coverage_knot *knot) {
    cumulus_layer layer = still_layer(type, 0);
    layer.thickness = knot->thickness_m;
    layer_extent found[CML_FIT_COVERAGES];
    for (int i = 0; i < CML_FIT_COVERAGES; ++i) {
        layer.coverage = cml_fit_coverages[i];
        found[i] = survey_new_seeds(layer);
    }
    correct_thresholds(found, knot);
    correct_sink(found, layer.thickness, knot);
}

static void fit_type(int type, cml_coverage_fit *fit) {
    cumulus_layer layer = still_layer(type, 0.4);
    const float gain = cml_coverage_correction_for(&layer).gain;
    fit->size -= gain * effect_of(&layer, &layer.size, 0.25F, 4.0F) / 4.0F;
    fit->raggedness -= gain * effect_of(&layer, &layer.raggedness, 0.0F, 1.0F);
    fit->shear -= gain * effect_of(&layer, &layer.shear, 0.0F, 1.0F);
    for (int i = 0; i < cml_coverage_knot_count(fit); ++i) {
        fit_knot(type, &fit->knots[i]);
    }
}

/* A new one starts from what the library, which is surveyed, interpolates there. */
static cml_coverage_knot *find_or_add_knot(int type, cml_coverage_fit *fit, float thickness_m) {
    const int count = cml_coverage_knot_count(fit);
    int i = 0;
    while (i < count && fit->knots[i].thickness_m < thickness_m) {
        ++i;
    }
    if (i == count || fit->knots[i].thickness_m > thickness_m) {
        ck_assert_msg(count < CML_MOST_KNOTS, "type %d has no room for another knot", type);
        memmove(&fit->knots[i + 1], &fit->knots[i], (size_t)(count - i) * sizeof *fit->knots);
        fit->knots[i] = cml_coverage_knot_at(&cml_coverage_fits[type], thickness_m);
    }
    return &fit->knots[i];
}

static void fit_listed_knots(int type, cml_coverage_fit *fit, const char *list) {
    for (char *end = NULL; *list != '\0'; list = end) {
        const long listed_type = strtol(list, &end, 10);
        const long thickness_m = strtol(end, &end, 10);
        ck_assert_msg(listed_type >= 0 && listed_type < TYPE_COUNT && thickness_m > 0,
                      "'%s' does not start with a type's number and a thickness", list);
        if (listed_type == type) {
            fit_knot(type, find_or_add_knot(type, fit, (float)thickness_m));
        }
    }
}

START_TEST(print_row) {
    cml_coverage_fit fit = cml_coverage_fits[_i];
    const char *list = getenv("CUMULUS_FIT_KNOTS");
    if (list != NULL && *list != '\0') {
        fit_listed_knots(_i, &fit, list);
    } else {
        fit_type(_i, &fit);
    }
    print_fit(_i, &fit);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("fit_coverage");
    tcase_add_loop_test(runner_add_group(suite, "rows"), print_row, 0, TYPE_COUNT);
    return suite;
}
