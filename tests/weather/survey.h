/* Columns of the weather, measured through queries. */
#ifndef TESTS_WEATHER_SURVEY_H
#define TESTS_WEATHER_SURVEY_H

#include "support/outputs.h"

enum { SURVEY_COLUMNS = 1024 };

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
/* The share of the columns in which the whole weather is more than half opaque. */
double survey_cover(survey area);

/* Their intersection over their union. */
double overlap(const bool *first, const bool *second, int count);

#endif
