// The profile and traits of a grown cloud, cut off below at the level where rising air condenses.
#include "field/automaton_layout.h"
#include "field/billows.glsl"

uniform sampler3D smoothed;

// 1 for a small scrap of cloud with no thick core within 8 cells, which is drawn as wisps; else 0.
float isolation(ivec3 cell, float depth) {
    const ivec2 e = ivec2(8, 0);
    vec3 core = max(vec3(depth_at(cell + e.xyy), depth_at(cell + e.yxy), depth_at(cell + e.yyx)),
                    vec3(depth_at(cell - e.xyy), depth_at(cell - e.yxy), depth_at(cell - e.yyx)));
    return 1.0 - smoothstep(0.5, 4.5, max(max_of(core), depth) - min(depth, 0.0));
}

void write_cell(ivec3 cell) {
    float depth = depth_at(cell);
    if (depth <= -min(max_depth, 2.0 * ramp)) {
        store_cloud(cell, 0.0, 0.0);
        return;
    }
    vec3 p = vec3(cell - SLOT_MARGIN) + 0.5;
    // The height above the base, in ramps. Noise makes the base uneven.
    float sag = 0.5 * smooth_noise_at(p, 1).z + 0.4 * smooth_noise_at(p, 3).x;
    float height = (p.y - float(AUTOMATON_BASE * AUTOMATON_CELL)) / ramp + clamp(sag, -0.6, 0.45);
    // The air under a thick cloud is saturated, so its base frays only at the rim.
    float shelter = smoothstep(0.3, 1.3, depth / ramp);
    float exposure = (1.0 - smoothstep(0.3, 3.0, height)) * (1.0 - 0.55 * shelter);
    vec2 fractions = textureLod(smoothed, p / vec3(volume_cells), 0.0).rg;
    float thinness = max(fractions.y / (fractions.x + 1e-4), isolation(cell, depth));
    float decay = max(patchy_decay(p, exposure), thinness);
    // Thin cloud is made shallow throughout, so that it fades as it shrinks.
    depth -= 0.88 * smoothstep(0.2, 0.9, thinness) * max(depth, 0.0);
    store_cloud(cell, smooth_min(billowed_profile(p, depth, decay), 1.2 * height + 0.5, 0.4),
                decay);
}

void main() {
    ivec3 first = ivec3(gl_GlobalInvocationID) * ivec3(1, 1, AUTOMATON_ROW_CELLS);
    if (all(lessThan(first, slot_size))) {
        for (int i = 0; i < AUTOMATON_ROW_CELLS; i++) {
            write_cell(first + ivec3(0, 0, i));
        }
    }
}
