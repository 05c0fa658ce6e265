#include "weather/coverage_fit.h"

#include "core/scalar.h"

#include <math.h>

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

int cml_coverage_knot_count(const cml_coverage_fit *fit) {
    int count = 0;
    while (count < CML_MOST_KNOTS && fit->knots[count].thickness_m > 0.0F) {
        count++;
    }
    return count;
}

cml_coverage_knot cml_coverage_knot_at(const cml_coverage_fit *fit, float thickness_m) {
    const cml_coverage_knot *last = &fit->knots[cml_coverage_knot_count(fit) - 1];
    const cml_coverage_knot *thick = &fit->knots[1];
    while (thick < last && thickness_m > thick->thickness_m) {
        thick++;
    }
    const cml_coverage_knot *thin = thick - 1;
    const float share =
        logf(thickness_m / thin->thickness_m) / logf(thick->thickness_m / thin->thickness_m);
    cml_coverage_knot knot = {.thickness_m = thickness_m,
                              .sink = lerp(thin->sink, thick->sink, share),
                              .sink_slope = lerp(thin->sink_slope, thick->sink_slope, share)};
    for (int i = 0; i < CML_FIT_COVERAGES; i++) {
        knot.thresholds[i] = lerp(thin->thresholds[i], thick->thresholds[i], share);
    }
    return knot;
}

cml_coverage_correction cml_coverage_correction_for(const cumulus_layer *layer) {
    // Fog has no lobes or fringes.
    if (layer->type == CUMULUS_CLOUD_FOG) {
        return (cml_coverage_correction){.gain = 1.0F};
    }
    const cml_coverage_fit *fit = &cml_coverage_fits[layer->type];
    const cml_coverage_knot knot = cml_coverage_knot_at(fit, layer->thickness);
    cml_coverage_correction correction = correction_at(&knot, layer->coverage);
    correction.offset += fit->size * log2f(layer->size) +
                         fit->raggedness * (layer->raggedness - 0.5F) +
                         fit->shear * (fabsf(layer->shear) - 0.25F);
    return correction;
}
