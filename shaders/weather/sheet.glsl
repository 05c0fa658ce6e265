// Stratus and stratocumulus: a deck that thins to a lens at the edge of each gap.
#include "weather/column.glsl"

body sheet_at(column here) {
    float is_rim = 1.0 - smoothstep(0.0, 1.3, here.fine - here.threshold);
    float base = 0.11 - 0.008 * here.fine + 0.05 * is_rim;
    float top = clamp(0.64 + 0.08 * here.broad, 0.45, 0.85) - 0.2 * is_rim;
    // Where little is left of a deck, it is shreds too shallow to fill the gaps between wisps.
    float is_torn = 1.0 - smoothstep(0.1, 0.4, here.coverage);
    float side = side_of_thermals(here);
    side = mix(side, min(side, 0.1 + 0.08 * side), is_torn);
    return body(side, side, base, top, 0.0, 1.0, 0.075, max(mix(0.4, 0.9, is_rim), is_torn));
}
