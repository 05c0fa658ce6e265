// Where the host's geometry stops a ray that stands for several pixels.
#include "render/camera.glsl"

// The distances to the nearest and the farthest geometry in a square of pixels.
vec2 stops_in(ivec2 corner, int side, ray view) {
    if (camera.depth_kind == DEPTH_ABSENT) {
        return vec2(FAR_AWAY_M);
    }
    vec2 depths = vec2(FAR_AWAY_M, -FAR_AWAY_M);
    // Four fetches are under way at once.
    for (int y = 0; y < side; y += 2) {
        for (int x = 0; x < side; x += 2) {
            for (int i = 0; i < 4; i++) {
                vec2 sides =
                    depth_texel(corner + min(ivec2(x + (i & 1), y + (i >> 1)), side - 1)).rg;
                sides.g = target.depth_samples > 0 ? sides.g : sides.r;
                depths = vec2(min(depths.x, min(sides.r, sides.g)),
                              max(depths.y, max(sides.r, sides.g)));
            }
        }
    }
    vec2 stops = vec2(distance_at_depth(depths.x, view), distance_at_depth(depths.y, view));
    return vec2(min(stops.x, stops.y), max(stops.x, stops.y));
}
