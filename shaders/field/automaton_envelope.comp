// Draws a generation's envelope from the puffs of a generated cumulus, one puff to a work group. It
// opens at the bottom of its thickest part and spreads up and out; it closes from the rim and the
// top.
#include "field/automaton.glsl"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
layout(std140) uniform parameters {
    ivec3 box; // in cells of the automaton
    int parity;
    vec3 noise_offset;
    int first_puff;
    ivec2 is_mirrored; // in x and in z
    float base_height;
    float top_height;
    float largest_radius;
};
uniform sampler3D shape_noise;
layout(r32ui) uniform uimage3D envelope;
layout(std430) readonly buffer puff_table {
    vec4 puffs[];
};

// Closing by this age leaves time for the last cloud to evaporate and leave the history.
const float LATEST_CLOSE = float(AUTOMATON_LIFE - AUTOMATON_FADE - AUTOMATON_HISTORY);

// The ages at which the envelope opens and closes at a point `depth` inside a puff. The numbers are
// steps, chosen by eye. The noise keeps neighbouring towers from growing in unison.
ivec2 ages_at(vec3 p, float depth) {
    float height = (p.y - base_height) / (top_height - base_height);
    float core = min(depth / largest_radius, 1.0);
    vec3 q = p * vec3(1.0, 0.6, 1.0) / (13.0 * largest_radius) + noise_offset;
    vec2 delay = textureLod(shape_noise, q, 0.0).rg * 2.0 - 1.0;
    float opens = 40.0 * height + 26.0 * (1.0 - core) + 22.0 * delay.x - 8.0;
    float closes = 77.0 + 21.0 * core - 14.0 * height * height + 26.0 * delay.y;
    return ivec2(clamp(vec2(opens, closes), 1.0, LATEST_CLOSE));
}

void main() {
    vec4 puff = puffs[first_puff + int(gl_WorkGroupID.x)];
    puff.xz = mix(puff.xz, vec2(box.xz) - puff.xz, notEqual(is_mirrored, ivec2(0)));
    ivec3 first = max(ivec3(puff.xyz - puff.w), ivec3(0, int(base_height), 0));
    ivec3 last = min(ivec3(puff.xyz + puff.w), box - 1);
    first += ivec3(gl_LocalInvocationID);
    for (int z = first.z; z <= last.z; z += 4) {
        for (int y = first.y; y <= last.y; y += 8) {
            for (int x = first.x; x <= last.x; x += 8) {
                vec3 p = vec3(x, y, z) + 0.5;
                float depth = puff.w - distance(p, puff.xyz);
                if (depth > 0.0) {
                    imageAtomicMax(envelope, envelope_texel(box, ivec3(x, y, z), parity),
                                   pack_envelope(ages_at(p, depth)));
                }
            }
        }
    }
}
