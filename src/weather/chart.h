// Cascades are laid out on a plane that the wind carries with their layer. In a flat world that is
// the layer's own. On a globe it rolls on the sphere without slipping, and touches it under the
// eye, so cascades scroll by whole cells wherever the eye goes, and a pole is like any other place.
#ifndef CML_WEATHER_CHART_H
#define CML_WEATHER_CHART_H

#include "weather/describe.h"

// All zero at first.
typedef struct cml_chart {
    double foot[2];              // the point under the eye, in metres along its X and Z
    cml_matrix layer_from_chart; // a level frame at that point, with the chart's axes
} cml_chart;

// The same chart, moved to under another eye.
cml_chart cml_chart_moved(const cml_chart *chart, const cml_mapped_layer *mapped,
                          const cml_site *site);

#endif
