// Cuts gullies of one width, which run downhill. Finer ones follow the walls of these, and so
// branch.
#include "examples/viewer/shaders/land_kernel.glsl"

uniform int width_texels;

const float TURN = 6.2831853;

// Stripes across `across`, from -1 to 1. Each cell has a phase of its own, so they fork and end.
float stripes(vec2 across, float cells) {
    vec2 corner = floor(place() * cells);
    vec2 inside = place() * cells - corner;
    vec2 wave = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 side = vec2(i & 1, i >> 1);
        vec2 weights = smoothstep(0.0, 1.0, 1.0 - abs(inside - side));
        float phase = TURN * (dot(inside - side, across) + random_pair(corner + side, cells, 7u).x);
        wave += weights.x * weights.y * vec2(cos(phase), sin(phase));
    }
    float triangle = 1.0 - 4.0 / TURN * abs(atan(wave.y, wave.x + 1e-9));
    return triangle * smoothstep(0.0, 0.7, length(wave));
}

void main() {
    vec2 slope = slope_over(max(width_texels / 3, 1));
    float steepness = length(slope);
    vec2 across = vec2(slope.y, -slope.x) / max(steepness, 0.08);
    float depth_m = 0.16 * LAND_TEXEL_M * float(width_texels) * min(steepness, 0.55);
    float cut_m = depth_m * stripes(across, float(LAND_TEXELS / width_texels));
    imageStore(result, texel(), vec4(height_beside(0, 0) + cut_m));
}
