// Turns the depth below a surface with buds into a profile and traits: solid billows, and wisps
// where the cloud is decaying. Lengths are in cells, and `p` is measured from the volume's corner.
// The weights and thresholds here are artistic choices, not physical measurements.
#include "core/math.glsl"
#include "field/billow_layout.h"
#include "field/layout.h"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
#pragma resource_set(billow)
uniform sampler3D depths;
uniform sampler3D shape_noise;
layout(r8) writeonly uniform image3D profile_image;
layout(rgba8) writeonly uniform image3D traits_image;
layout(std140) uniform parameters {
    ivec3 slot_size;
    float ramp; // the depth over which the profile rises to 1
    ivec3 volume_cells;
    float wispiness;
    vec3 noise_corner;    // where the volume's corner is in the noise
    float noise_per_cell; // in periods
    float max_depth;      // the body's depths are clamped to this
};

float depth_at(ivec3 cell) {
    return texelFetch(depths, clamp(cell, ivec3(0), slot_size - 1), 0).r;
}

// Three channels of noise from -1 to 1. The frequency is an integer, so that nothing moves when
// noise_corner wraps.
vec3 smooth_noise_at(vec3 p, int frequency) {
    vec3 q = (p * noise_per_cell + noise_corner) * float(frequency);
    return textureLod(shape_noise, q, 0.0).rgb * 2.0 - 1.0;
}

// The decay: 0 where the cloud is solid, and 1 in the patches that `wispiness` has made evaporate.
// A higher `exposure`, from 0 to 1, makes a point decay at a lower wispiness.
float patchy_decay(vec3 p, float exposure) {
    float age = smooth_noise_at(p, 1).y + wispiness * (1.4 + 2.0 * exposure) - 0.62;
    return smoothstep(0.0, 0.5, age) * saturate(8.0 * wispiness);
}

// The profile before clamping. Decay adds a shallow fringe, which the detail noise erodes to wisps.
float billowed_profile(vec3 p, float depth, float decay) {
    vec3 noise = smooth_noise_at(p, 4);
    float ramps = depth / ramp;
    float fringe = smoothstep(0.3, 1.0, decay) * saturate(0.7 + 1.3 * noise.z);
    float body = ramps + BILLOW_SKIN - (0.05 + 0.5 * decay) * saturate(0.4 + noise.x);
    return max(body, FRINGE_PROFILE * fringe * min(1.0 + ramps / BILLOW_FRINGE, 1.0));
}

// Stores a cell's profile, which fades toward the box's faces so that they do not cut the cloud.
// One cell in eight also stores the traits: decaying cloud is wispy, and thinner toward its edge.
void store_cloud(ivec3 cell, float profile, float decay) {
    ivec3 to_face = min(cell - SLOT_MARGIN, volume_cells + SLOT_MARGIN - 1 - cell);
    profile = saturate(min(profile, min_of(vec3(to_face)) * 1.5 / ramp));
    imageStore(profile_image, cell, vec4(profile));
    if ((cell & 1) == ivec3(0)) {
        float core = smoothstep(0.35, 0.85, profile);
        float type = 1.0 - 0.9 * decay * (1.0 - 0.5 * core);
        float scale = 1.0 - 0.68 * decay * decay * (1.0 - core);
        imageStore(traits_image, cell / 2, vec4(type, scale, 0.0, 0.0));
    }
}
