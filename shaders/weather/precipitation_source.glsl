// The precipitation that leaves a column of a layer. It follows the plan, so it comes from the
// clouds that are deep, and is drawn into streaks. The constants are set by eye.
#include "weather/fall.glsl"
#include "weather/sheet.glsl"
#include "weather/storm.glsl"

// The plan is averaged over at least this, since a shaft is smoother than its cloud.
const float SOURCE_SPACING_M = 400.0;
// A heap starts to give precipitation at the first of these depths, and gives it all at the second.
const vec2 RAINING_DEPTHS_M = vec2(500.0, 1500.0);
// The lattice of the widest streaks, 1.4 km across.
const int STREAK_SHIFT = 12;
// The standard deviation of each octave's logarithm: at the fringe of a shower, and in its core.
const vec2 STREAK_CONTRASTS = vec2(0.7, 0.2);

// No source depends on the plans beside it.
vec4 plan_beside(column here, vec3 offset_m) {
    return vec4(0.0);
}

// A log-normal field with a mean of 1.
float streaks_at(column here, float spacing_m, float contrast) {
    float exponent = 0.0;
    for (int shift = STREAK_SHIFT; shift > STREAK_SHIFT - 3; shift--) {
        float weight = contrast * resolved_share(shift, spacing_m);
        float field = random_fields(point_for(risen_position(here, 0.0), shift, 6)).x;
        exponent += weight * (field - 0.5 * weight);
    }
    return exp(exponent);
}

float rate_from(column here) {
    if (FORM == FORM_STORM) {
        return storm_cells_at(here).precipitation * smoothstep(0.0, 0.08, here.asked.coverage);
    }
    thermals found = thermals_at(here, true);
    here.threshold = threshold_for(here.asked.coverage);
    if (FORM == FORM_HEAP) {
        slab heap = heap_from_afar(here, found);
        float excess = found.broad - here.threshold;
        return layer.precipitation * smoothstep(0.15, 0.9, excess) *
               smoothstep(RAINING_DEPTHS_M.x, RAINING_DEPTHS_M.y,
                          heap.top * here.asked.thickness_m);
    }
    const float unevenness = 0.3;
    return layer.precipitation * smoothstep(0.1, 1.2, found.fine - here.threshold) *
           exp(unevenness * (found.fine - 0.5 * unevenness));
}

precipitation_source source_over(ground under, float spacing_m) {
    float smooth_m = max(spacing_m, SOURCE_SPACING_M);
    column here = column_at(under, conditions_at(under, smooth_m), smooth_m, layer.type.row_m);
    float rate = here.asked.coverage > 0.0 ? rate_from(here) : 0.0;
    if (rate > 0.0) {
        rate *= streaks_at(here, spacing_m,
                           FORM == FORM_SHEET ? STREAK_CONTRASTS.y
                                              : mix(STREAK_CONTRASTS.x, STREAK_CONTRASTS.y,
                                                    saturate(rate / layer.precipitation)));
    }
    return precipitation_source(
        rate, here.asked.base_m,
        clamp(0.3 * here.asked.thickness_m, 15.0, MOST_PRECIPITATION_FADE_M));
}
