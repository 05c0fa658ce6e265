// Lobes, lean and fringes make a form cover more or less than the share of its field that is over
// the threshold, and move its base. These corrections undo that. The "plain" threshold is the one
// that a coverage would have without them.
#ifndef CML_WEATHER_COVERAGE_FIT_H
#define CML_WEATHER_COVERAGE_FIT_H

#include <cumulus/weather.h>

enum { CML_MOST_KNOTS = 12, CML_FIT_COVERAGES = 5 };
extern const float cml_fit_coverages[CML_FIT_COVERAGES];

// The fit at one thickness.
typedef struct cml_coverage_knot {
    float thickness_m;
    float thresholds[CML_FIT_COVERAGES]; // one for each of cml_fit_coverages
    // The cloud is lowered by sink + sink_slope * the plain threshold, as a share of the thickness.
    float sink, sink_slope;
} cml_coverage_knot;

typedef struct cml_coverage_fit {
    // By rising thickness; the unused ones are zero. A type needs one wherever its base or its
    // cover changes course, as where its rows grow too tall to place a base (see describe.c).
    cml_coverage_knot knots[CML_MOST_KNOTS];
    // More threshold, for each octave or unit by which a control is over its default.
    float size, raggedness, shear;
} cml_coverage_fit;

// By cumulus_cloud_type.
extern const cml_coverage_fit cml_coverage_fits[];

// The kernels use gain * the plain threshold + offset. That equals the fit at the layer's own
// coverage, and approximates it where a map changes the coverage.
typedef struct cml_coverage_correction {
    float gain, offset;
    float sink; // the cloud is lowered by this share of the thickness
} cml_coverage_correction;

// The value that this share of a random field exceeds, as in shaders/weather/random_field.glsl.
float cml_plain_threshold(float coverage);
int cml_coverage_knot_count(const cml_coverage_fit *fit);
// Interpolates between the knots.
cml_coverage_knot cml_coverage_knot_at(const cml_coverage_fit *fit, float thickness_m);
cml_coverage_correction cml_coverage_correction_for(const cumulus_layer *layer);

#endif
