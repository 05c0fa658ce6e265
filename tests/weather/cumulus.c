/* Fair cumulus against measurements of real ones, through queries. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/random.h"
#include "support/weather.h"
#include "survey.h"

#include <math.h>
#include <stdlib.h>

/* A picture from above, in pixels like those of a satellite. It lies within the finest cascade,
 * where queries are quickest. */
enum { SIDE = 112, PIXELS = SIDE * SIDE, RESOLUTION = 320 };
static const double PIXEL_M = 55.0;

static cumulus_layer fair_cumulus(void) {
    return still_layer(CUMULUS_CLOUD_CUMULUS, 0.3);
}

static cumulus_weather *add_fair_cumulus(uint32_t seed) {
    const cumulus_layer layer = fair_cumulus();
    cumulus_weather_desc desc = small_weather();
    desc.seed = seed;
    desc.resolution = RESOLUTION;
    cumulus_weather *weather = add_weather(desc, &layer, 1);
    stand_at((vector){0, layer.base + 500, 0});
    return weather;
}

static void find_cloudy_pixels(bool is_cloudy[PIXELS]) {
    static vector starts[PIXELS];
    static vector ends[PIXELS];
    const cumulus_layer layer = fair_cumulus();
    for (int i = 0; i < PIXELS; ++i) {
        const int row = i / SIDE;
        starts[i] = (vector){(i % SIDE - 0.5 * SIDE) * PIXEL_M, layer.base - 100,
                             (row - 0.5 * SIDE) * PIXEL_M};
        ends[i] = (vector){starts[i].x, layer.base + layer.thickness, starts[i].z};
    }
    cumulus_query *query = add_query();
    const cumulus_answers answers = ask_and_wait(query, starts, ends, PIXELS);
    for (int i = 0; i < PIXELS; ++i) {
        is_cloudy[i] = answers.transmittances[i] < 0.5f;
    }
    cleanup_now(query);
}

/* In pixels. */
typedef struct outline {
    int area;
    int perimeter;
} outline;

/* Of the cloud that has that pixel, which it marks as seen. */
static outline trace_cloud(const bool *is_cloudy, bool *is_seen, int first) {
    static int waiting[PIXELS];
    outline found = {1, 0};
    waiting[0] = first;
    is_seen[first] = true;
    for (int next = 0; next < found.area; ++next) {
        for (int side = 0; side < 4; ++side) {
            const int x = waiting[next] % SIDE + (side == 0) - (side == 1);
            const int y = waiting[next] / SIDE + (side == 2) - (side == 3);
            const int pixel = y * SIDE + x;
            if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || !is_cloudy[pixel]) {
                found.perimeter++;
            } else if (!is_seen[pixel]) {
                is_seen[pixel] = true;
                waiting[found.area++] = pixel;
            }
        }
    }
    return found;
}

/* Sums over clouds of the logarithms of their diameters and perimeters. */
typedef struct census {
    double count, diameter, perimeter, squared_diameter, product;
} census;

/* The pixels themselves set the outlines of smaller clouds. */
enum { LEAST_AREA = 3 };

static void count_clouds(census *sums) {
    bool is_cloudy[PIXELS];
    bool is_seen[PIXELS] = {false};
    find_cloudy_pixels(is_cloudy);
    for (int i = 0; i < PIXELS; ++i) {
        const outline cloud =
            is_cloudy[i] && !is_seen[i] ? trace_cloud(is_cloudy, is_seen, i) : (outline){0};
        if (cloud.area >= LEAST_AREA) {
            const double diameter = 0.5 * log(cloud.area / (LEAST_AREA - 0.5));
            const double perimeter = log(cloud.perimeter);
            *sums = (census){
                sums->count + 1, sums->diameter + diameter, sums->perimeter + perimeter,
                sums->squared_diameter + diameter * diameter, sums->product + diameter * perimeter};
        }
    }
}

/* The mean extinctions of cells 30 m wide, at heights from `low` to `high` over the base. Appends
 * those of the cloudy ones to `found`, and returns how many that then has. */
static int sample_cells(double low, double high, double *found, int count) {
    static vector starts[SURVEY_COLUMNS];
    static vector ends[SURVEY_COLUMNS];
    const double cell = 30.0;
    const double reach = 0.5 * SIDE * PIXEL_M;
    uint64_t seed = 7;
    for (int i = 0; i < SURVEY_COLUMNS; ++i) {
        starts[i].x = random_between(&seed, -reach, reach);
        starts[i].y = fair_cumulus().base + random_between(&seed, low, high);
        starts[i].z = random_between(&seed, -reach, reach);
        ends[i] = (vector){starts[i].x + cell, starts[i].y, starts[i].z};
    }
    cumulus_query *query = add_query();
    const cumulus_answers answers = ask_and_wait(query, starts, ends, SURVEY_COLUMNS);
    for (int i = 0; i < SURVEY_COLUMNS; ++i) {
        found[count] = -log(fmax(answers.transmittances[i], 1e-30)) / cell;
        count += found[count] > 1e-4;
    }
    cleanup_now(query);
    return count;
}

static int compare_doubles(const void *left, const void *right) {
    const double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

static double percentile(double *values, int count, double share) {
    ck_assert_int_gt(count, 100);
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[(int)(share * count)];
}

static void assert_between(const char *name, double value, double least, double most) {
    ck_assert_msg(value >= least && value <= most, "%s is %g, not %g to %g", name, value, least,
                  most);
}

/* Sizes are from Zhao and Di Girolamo (2007), and extinctions from the RICO and BOMEX simulations.
 */
START_TEST(fair_cumulus_has_the_sizes_the_outlines_and_the_extinction_of_real_ones) {
    enum { MOST_SEEDS = 32, ALL = 0, AT_BASE, ALOFT, KINDS };
    static const double HEIGHTS[KINDS][2] = {{0, 1500}, {0, 50}, {325, 375}};
    static double extinctions[KINDS][MOST_SEEDS * SURVEY_COLUMNS];
    int counts[KINDS] = {0};
    census sums = {0};
    for (int seed = 1; seed <= runner_repetitions(4, MOST_SEEDS); ++seed) {
        cumulus_weather *weather = add_fair_cumulus((uint32_t)seed);
        count_clouds(&sums);
        for (int i = 0; i < KINDS; ++i) {
            counts[i] = sample_cells(HEIGHTS[i][0], HEIGHTS[i][1], extinctions[i], counts[i]);
        }
        cleanup_now(weather);
    }
    ck_assert_double_gt(sums.count, 80);
    /* The maximum likelihood estimate of a power law (Clauset et al. 2009). */
    assert_between("the size exponent", 1 + sums.count / sums.diameter, 2, 3);
    assert_between("the area-perimeter dimension",
                   (sums.count * sums.product - sums.diameter * sums.perimeter) /
                       (sums.count * sums.squared_diameter - sums.diameter * sums.diameter),
                   1.2, 1.4);
    assert_between("the median extinction", percentile(extinctions[ALL], counts[ALL], 0.5), 0.012,
                   0.035);
    assert_between("its 90th percentile", percentile(extinctions[ALL], counts[ALL], 0.9), 0.04,
                   0.1);
    assert_between("its rise over 350 m",
                   percentile(extinctions[ALOFT], counts[ALOFT], 0.5) /
                       percentile(extinctions[AT_BASE], counts[AT_BASE], 0.5),
                   4, 6);
}
END_TEST

void add_cumulus_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "cumulus");
    tcase_add_test(group, fair_cumulus_has_the_sizes_the_outlines_and_the_extinction_of_real_ones);
}
