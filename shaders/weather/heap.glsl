// Cumulus: cloud stands on a level base where the thermals exceed the threshold. Only broad ones
// heap it up, so small clouds are flat and torn.
#include "weather/column.glsl"

// The height of the least cloud, as a share of the thickness.
const float LEAST_HEAP = 0.12;
// A cloud no taller than this is all wisps.
const float TORN_BELOW_M = 140.0;
// The threshold is lowered by this for the rims that are too thin to hide the ground.
const float RIM_ALLOWANCE = 0.2;

body heap_at(column here) {
    here.threshold -= RIM_ALLOWANCE;
    // As clouds merge they stop growing, or a full sky would be one block.
    float vigour = max(here.broad - max(here.threshold, 0.1 * here.threshold - 0.3), 0.0);
    float rise = cascade.growth * vigour * (0.7 + 0.2 * vigour);
    float least = LEAST_HEAP * saturate(0.4 + 0.4 * (here.fine - here.threshold));
    float top = LEVEL_BASE + max(least + rise, 2.2 / float(cascade.cells.y));

    float is_small =
        1.0 - smoothstep(TORN_BELOW_M, 3.0 * TORN_BELOW_M, (least + rise) * cascade.thickness_m);
    float is_evaporating = smoothstep(0.4, 1.6, -here.cluster);
    // The broad field changes by 1 over about this distance.
    float broad_slope_m = 0.17 * metres_of(cascade.cloud_shift);
    float steep = cascade.growth * cascade.thickness_m / broad_slope_m;
    float core = (mix(here.broad, here.fine, 0.25) - here.threshold - 0.2) *
                 max(0.6 * broad_slope_m / side_ramp_m(), 0.8);
    return body(side_of_thermals(here), core, LEVEL_BASE, top, steep, mix(1.0, 0.45, is_small),
                0.008, max(is_small, 0.5 * is_evaporating));
}
