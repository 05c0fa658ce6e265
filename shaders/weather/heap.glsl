// Cumulus: cloud stands on a level base where the thermals exceed the threshold. Only broad ones
// heap it up, so small clouds are flat and torn.
#include "weather/column.glsl"

// The least cloud has this share of the thickness. In a thin layer it has the second in metres, or
// else the third share, so that it still hides the ground.
const vec3 LEAST_HEAP = vec3(0.12, 180.0, 0.75);
// A cloud no taller than this is all wisps, unless the whole layer is that thin.
const float TORN_BELOW_M = 140.0;

// Billows and detail bulge out somewhere up a tall cloud's side, which adds to its cover. This much
// more threshold makes up for that. Fitted to the cover that queries report.
float heap_allowance(column here) {
    float tallness = max(log(here.asked.thickness_m / 1800.0), 0.0);
    return (0.12 + 0.15 * billow_reach(here)) * tallness / ramps_per_excess(here);
}

// From the excess of `fine` over the threshold, and the value of `broad`.
float heap_height(column here, float excess, float broad) {
    // As clouds merge they stop growing, or a full sky would be one block.
    float vigour = max(broad + 0.2 - max(here.threshold, 0.1 * here.threshold - 0.1), 0.0);
    float least = clamp(LEAST_HEAP.y / here.asked.thickness_m, LEAST_HEAP.x, LEAST_HEAP.z);
    return least * saturate(0.4 + 0.4 * excess) + layer.type.growth * vigour * (0.7 + 0.2 * vigour);
}

body heap_at(column here) {
    // Less of it is taken off the base, so that the bulges have cloud under them.
    float allowance = heap_allowance(here);
    here.threshold = 1.04 * here.threshold + 0.03 + 1.25 * allowance;
    float thickness_m = here.asked.thickness_m;
    float height = heap_height(here, here.fine - here.threshold, here.broad);
    float torn_m = min(TORN_BELOW_M, 0.1 * thickness_m);
    float is_small = 1.0 - smoothstep(torn_m, 3.0 * torn_m, height * thickness_m);
    float is_evaporating = smoothstep(0.4, 1.6, -here.cluster);
    // The broad field changes by 1 over about this distance.
    float broad_slope_m = 0.13 * metres_of(layer.type.cloud_shift);
    float steep = layer.type.growth * thickness_m / broad_slope_m;
    float core = (mix(here.broad, here.fine, 0.25) - here.threshold - 0.1) *
                 max(0.6 * broad_slope_m / side_ramp_m(here), 0.8);
    float side = (here.fine - here.threshold + 0.8 * allowance) * ramps_per_excess(here);
    // A thin layer has no room for cores to narrow in.
    core = mix(side, core, smoothstep(200.0, 1000.0, thickness_m));
    return body(side, core, 0.0, max(height, 2.2 / here.rows), steep, mix(1.0, 0.45, is_small),
                0.008, max(is_small, 0.5 * is_evaporating));
}

slab heap_from_afar(column here) {
    float excess = mean_excess(here, here.fine - here.threshold);
    float broad = here.threshold + mean_excess(here, here.broad - here.threshold);
    return slab(thermal_cover(here), 0.0, min(heap_height(here, excess, broad), 0.93),
                0.25 + 0.35 * saturate(excess), 1.0 - 0.6 * here.asked.coverage);
}
