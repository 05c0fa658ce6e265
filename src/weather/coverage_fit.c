#include "weather/coverage_fit.h"

#include <math.h>

const float cml_knot_thicknesses_m[CML_COVERAGE_KNOTS] = {50, 200, 600, 1800, 6000, 20000};

cml_coverage_knot cml_coverage_knot_for(const cumulus_layer *layer) {
    // Fog has no lobes or fringes.
    if (layer->type == CUMULUS_CLOUD_FOG) {
        return (cml_coverage_knot){.gain = 1.0F};
    }
    const cml_coverage_fit *fit = &cml_coverage_fits[layer->type];
    const float *thicknesses_m = cml_knot_thicknesses_m;
    int i = 0;
    while (i + 2 < CML_COVERAGE_KNOTS && layer->thickness > thicknesses_m[i + 1]) {
        i++;
    }
    const float share =
        logf(layer->thickness / thicknesses_m[i]) / logf(thicknesses_m[i + 1] / thicknesses_m[i]);
    const cml_coverage_knot *knot = &fit->knots[i];
    const float controls = fit->size * log2f(layer->size) +
                           fit->raggedness * (layer->raggedness - 0.5F) +
                           fit->shear * (fabsf(layer->shear) - 0.25F);
    return (cml_coverage_knot){knot->gain + share * (knot[1].gain - knot->gain),
                               knot->offset + share * (knot[1].offset - knot->offset) + controls,
                               knot->sink + share * (knot[1].sink - knot->sink)};
}
