// Lobes, lean and fringes make a form cover more or less than the share of its field that is over
// the threshold, and move its base. These corrections undo that.
#ifndef CML_WEATHER_COVERAGE_FIT_H
#define CML_WEATHER_COVERAGE_FIT_H

#include <cumulus/weather.h>

typedef struct cml_coverage_knot {
    float gain, offset; // of the threshold
    float sink;         // the cloud is lowered by this share of the thickness
} cml_coverage_knot;

enum { CML_COVERAGE_KNOTS = 6 };
extern const float cml_knot_thicknesses_m[CML_COVERAGE_KNOTS];

typedef struct cml_coverage_fit {
    cml_coverage_knot knots[CML_COVERAGE_KNOTS];
    // More offset, for each octave or unit by which a control is over its default.
    float size, raggedness, shear;
} cml_coverage_fit;

// By cumulus_cloud_type.
extern const cml_coverage_fit cml_coverage_fits[];

cml_coverage_knot cml_coverage_knot_for(const cumulus_layer *layer);

#endif
