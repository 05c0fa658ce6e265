#include "weather/coverage_fit.h"

#include "core/scalar.h"

#include <math.h>

const float cml_fit_thicknesses_m[CML_FIT_THICKNESSES] = {50,   200,  600,   1800,
                                                          3500, 6000, 11000, 20000};
const float cml_fit_coverages[CML_FIT_COVERAGES] = {0.1F, 0.25F, 0.5F, 0.75F, 0.9F};

float cml_plain_threshold(float coverage) {
    coverage = (float)cml_clamp(coverage, 1e-3F, 1.0F - 1e-3F);
    return logf((1.0F - coverage) / coverage) / 1.7F;
}

// The interval of a rising sequence that has the value, or the nearest one.
static int interval_of(float value, const float *knots, int count) {
    int i = 0;
    while (i + 2 < count && value > knots[i + 1]) {
        i++;
    }
    return i;
}

static float lerp(float from, float to, float share) {
    return from + share * (to - from);
}

static cml_coverage_correction correction_at(const cml_coverage_knot *knot, float coverage) {
    const float *coverages = cml_fit_coverages;
    const int last = CML_FIT_COVERAGES - 1;
    const float gain = (knot->thresholds[last] - knot->thresholds[0]) /
                       (cml_plain_threshold(coverages[last]) - cml_plain_threshold(coverages[0]));
    coverage = (float)cml_clamp(coverage, coverages[0], coverages[last]);
    const int i = interval_of(coverage, coverages, CML_FIT_COVERAGES);
    const float plain = cml_plain_threshold(coverage);
    const float start = cml_plain_threshold(coverages[i]);
    const float share = (plain - start) / (cml_plain_threshold(coverages[i + 1]) - start);
    const float threshold = lerp(knot->thresholds[i], knot->thresholds[i + 1], share);
    return (cml_coverage_correction){gain, threshold - gain * plain,
                                     knot->sink + knot->sink_slope * plain};
}

cml_coverage_correction cml_coverage_correction_for(const cumulus_layer *layer) {
    // Fog has no lobes or fringes.
    if (layer->type == CUMULUS_CLOUD_FOG) {
        return (cml_coverage_correction){.gain = 1.0F};
    }
    const cml_coverage_fit *fit = &cml_coverage_fits[layer->type];
    const float *thicknesses_m = cml_fit_thicknesses_m;
    const int i = interval_of(layer->thickness, thicknesses_m, CML_FIT_THICKNESSES);
    const float share =
        logf(layer->thickness / thicknesses_m[i]) / logf(thicknesses_m[i + 1] / thicknesses_m[i]);
    const cml_coverage_correction thin = correction_at(&fit->knots[i], layer->coverage);
    const cml_coverage_correction thick = correction_at(&fit->knots[i + 1], layer->coverage);
    const float controls = fit->size * log2f(layer->size) +
                           fit->raggedness * (layer->raggedness - 0.5F) +
                           fit->shear * (fabsf(layer->shear) - 0.25F);
    return (cml_coverage_correction){lerp(thin.gain, thick.gain, share),
                                     lerp(thin.offset, thick.offset, share) + controls,
                                     lerp(thin.sink, thick.sink, share)};
}
