// A level map around the eye whose texels grow with their distance from it, out to `reach_m`.
#include "render/frame.glsl"

// The last texel is cosh of this times as wide as the middle one.
const float MAP_WARP = 4.2;

vec2 warped_uv(vec2 offset_m, float reach_m) {
    vec2 stretched = min(abs(offset_m) / reach_m, 1.0) * sinh(MAP_WARP);
    return 0.5 + sign(offset_m) * asinh(stretched) * (0.5 / MAP_WARP);
}

vec2 warped_offset_m(vec2 uv, float reach_m) {
    return sinh((2.0 * uv - 1.0) * MAP_WARP) * (reach_m / sinh(MAP_WARP));
}

// The longer side of the texel there, in a map of `side` texels.
float warped_texel_m(vec2 offset_m, float reach_m, int side) {
    return length(vec2(max(abs(offset_m.x), abs(offset_m.y)), reach_m / sinh(MAP_WARP))) *
           (2.0 * MAP_WARP / float(side));
}

// It takes the planet for a paraboloid, as the weather's cascades do.
float altitude_near_eye(vec3 world) {
    return planet.eye_altitude_m + world.y + 0.5 * dot(world.xz, world.xz) / planet.radius_m;
}
