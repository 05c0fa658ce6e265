// Stratus and stratocumulus: a deck that thins to a lens at the edge of each gap.
#include "weather/column.glsl"

// The base rises and falls by this share of the thickness, or by the second in metres.
const vec2 SHEET_SAG = vec2(0.075, 60.0);

// Billows and detail bulge out somewhere up a thick deck's side, which adds to its cover. This many
// ramps make up for that. Fitted to the cover that queries report.
float sheet_allowance(column here) {
    float tallness = max(log(here.asked.thickness_m / (1.8 * layer.type.ramp_m)), 0.0);
    return (0.17 + 0.35 * billow_reach(here)) * (sqrt(1.0 + 2.0 * tallness) - 1.0);
}

float sheet_top(column here, float is_rim) {
    return clamp(0.6 + 0.08 * here.broad, 0.4, 0.8) - 0.2 * is_rim;
}

body sheet_at(column here) {
    float allowance = sheet_allowance(here);
    // Sparse or very thick cloud has steeper sides, or it would be all bulges with nothing under
    // them.
    float steepness = max(mix(2.5, 1.0, smoothstep(0.1, 0.35, here.asked.coverage)),
                          min(sqrt(here.asked.thickness_m / 700.0), 5.0));
    float rate = steepness * ramps_per_excess(here);
    // Billows also blur the outline, which draws the cover toward a half.
    float blur = billow_reach(here) / steepness;
    here.threshold = here.threshold * (1.0 + 0.1 * blur * blur) + allowance / rate;
    float is_rim = 1.0 - smoothstep(0.0, 1.3, here.fine - here.threshold);
    float sag = min(SHEET_SAG.x, SHEET_SAG.y / here.asked.thickness_m);
    // The middling column of a broken deck is half way to its rim, and is to have the asked base.
    float usual_rim = 0.8 * sqrt(1.0 - min(here.asked.coverage, 1.0));
    float base = sag * (0.6 * (is_rim - usual_rim) - 0.1 * (here.fine - usual_rim));
    // Where little is left of a thin deck, it is shreds too shallow to fill the gaps between wisps.
    float is_torn = (1.0 - smoothstep(0.05, 0.25, here.asked.coverage)) *
                    (1.0 - smoothstep(800.0, 2000.0, here.asked.thickness_m));
    float side = (here.fine - here.threshold) * rate;
    side = mix(side, min(side, 0.1 + 0.08 * side), is_torn);
    return body(side, side, base, sheet_top(here, is_rim), 0.0, 1.0, sag,
                max(mix(0.4, 0.9, is_rim), is_torn));
}

slab sheet_from_afar(column here) {
    float is_rim = 1.0 - smoothstep(0.0, 1.3, mean_excess(here, here.fine - here.threshold));
    return slab(thermal_cover(here), 0.0, sheet_top(here, is_rim), mix(0.75, 0.3, is_rim),
                0.15 + 0.3 * is_rim);
}
