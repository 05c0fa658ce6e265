/* Columns of the weather, measured through queries. */
#ifndef TESTS_WEATHER_SURVEY_H
#define TESTS_WEATHER_SURVEY_H

#include "support/outputs.h"

enum { SURVEY_COLUMNS = 1024, TYPE_COUNT = CUMULUS_CLOUD_NIMBOSTRATUS + 1 };

/* One survey's cover has a standard error of up to 0.016, which would fail some of a sweep's
 * hundreds of cases by chance. */
enum { SEEDS_OF_A_SWEEP = 4 };

/* Columns scattered over a square of a flat world. */
typedef struct survey {
    vector centre; /* its Y is ignored */
    double width;
} survey;

/* Draws one pixel, so that queries have a camera there. */
void stand_at(vector eye);

/* For each column, whether what lies between two altitudes is more opaque than `opacity`. Returns
 * the share that is. */
double survey_cloud(survey area, double from, double to, double opacity,
                    bool is_cloudy[SURVEY_COLUMNS]);
/* The mean over the columns, of the whole weather. */
double survey_opacity(survey area);
/* The opacity from which a column of that type counts as covered. */
double covering_opacity(uint32_t type);
/* survey_cloud of the whole of a layer, at that opacity. */
double survey_layer(survey area, cumulus_layer layer, bool is_cloudy[SURVEY_COLUMNS]);

enum { BASE_TOLERANCE_M = 15 };

typedef struct layer_extent {
    double cover;
    /* The shares of the cloudy columns that start below base - tolerance, and below base +
     * tolerance. */
    double below[2];
} layer_extent;

/* The means over weathers of that layer alone, each with thousands of clouds. Their seeds count up
 * from the usual one plus `first_seed`. */
layer_extent survey_extent(cumulus_layer layer, uint32_t first_seed, int seeds);

/* The share of the columns in which the whole weather is more than half opaque. */
double survey_cover(survey area);

/* Their intersection over their union. */
double overlap(const bool *first, const bool *second, int count);

#endif
