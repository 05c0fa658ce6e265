// The profile of a generated cloud, for one layer of bins. It is the smooth union of the puffs,
// warped by noise so that none looks like a sphere, and cut off at the level where rising air
// condenses.
#include "field/shape.glsl"

layout(local_size_x = PUFF_BIN_SIDE, local_size_y = PUFF_BIN_SIDE, local_size_z = PUFF_BIN_SIDE) in;
layout(r8) writeonly uniform image3D profile_image;
// A bin's puffs run from its entry to the next one's.
layout(std430) readonly buffer range_table {
    uint first_puff[];
};
layout(std430) readonly buffer puff_table {
    vec4 puffs[];
};

float smooth_max(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0.0);
    return max(a, b) + overlap * overlap / (4.0 * width);
}

float profile_at(vec3 p, uint first, uint end) {
    vec4 broad = noise_at(p, 19.0);
    vec4 fine = noise_at(p.zxy, 7.3);
    vec3 displacement = 0.62 * broad.xyz + 0.22 * fine.xyz;
    vec3 warped = p + displacement * (ramp * PUFF_NOISE_REACH / max(length(displacement), 0.7));

    float depth = -4.0 * ramp;
    for (uint i = first; i < end && depth < 2.0 * ramp; i++) {
        vec4 puff = puffs[i];
        depth = smooth_max(depth, puff.w - distance(warped, puff.xyz), PUFF_FILLET * puff.w);
    }
    float body = depth / ramp + PUFF_SKIN - 0.2 * fine.a;
    // Decay adds a shallow fringe, which the detail noise erodes to wisps.
    float fringe =
        smoothstep(0.3, 1.0, decay_at(p)) * saturate(0.75 + 1.1 * broad.z + 0.6 * fine.y);
    body = max(body, FRINGE_PROFILE * fringe * min(1.0 + depth / (ramp * PUFF_FRINGE), 1.0));

    // The flat base, which noise makes a little uneven.
    float sag = 0.4 * noise_at(p.yxz, 47.0).x + 0.28 * broad.y + 0.12 * fine.x;
    float base = ((p.y - base_height) / ramp + clamp(sag, -0.6, 0.45)) * 1.2 + 0.5;
    return saturate(-smooth_max(-body, -base, 0.2));
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID) + ivec3(0, 0, layer * PUFF_BIN_SIDE);
    if (any(greaterThanEqual(cell, slot_size))) {
        return;
    }
    uint bin = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint first = first_puff[bin];
    uint end = first_puff[bin + 1u];
    vec3 p = vec3(cell - SLOT_MARGIN) + 0.5;
    float profile = 0.0;
    if (first < end && is_in_box(p, vec3(0.0), volume_size)) {
        profile = profile_at(p, first, end);
    }
    imageStore(profile_image, cell, vec4(profile));
}
