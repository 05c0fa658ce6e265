// How a layer's cascades give way to its shell. `handover_m` has the distances at which that starts
// and ends. Opaque cloud is drawn by both for a while, or the ground would show through each half.
#include "core/math.glsl"

float handover_share(vec2 handover_m, float distance_m) {
    return saturate((distance_m - handover_m.x) / max(handover_m.y - handover_m.x, 1e-3));
}

float cascades_share(vec2 handover_m, float distance_m, bool is_ice) {
    return saturate((is_ice ? 1.0 : 1.6) * (1.0 - handover_share(handover_m, distance_m)));
}

float shells_share(vec2 handover_m, float distance_m, bool is_ice) {
    return saturate((is_ice ? 1.0 : 1.6) * handover_share(handover_m, distance_m));
}
