// What the kernels of a generated cloud share. Lengths are in cells of the volume. Their noise
// periods, weights and thresholds are artistic choices, not physical measurements.
#include "core/math.glsl"
#include "field/layout.h"

uniform sampler3D shape_noise;
layout(std140) uniform parameters {
    ivec3 slot_size;
    int layer; // the z layer of bins that this dispatch of shape_profile.comp covers
    vec3 volume_size;
    float base_height; // of the clouds' common base
    vec3 noise_offset; // where the seed puts the noise
    float ramp;        // the depth over which the profile rises to 1
    float wispiness;
};

// Noise that repeats after `period` ramps: RGB from -1 to 1, and billows.
vec4 noise_at(vec3 p, float period) {
    vec4 noise = textureLod(shape_noise, p / (period * ramp) + noise_offset, 0.0);
    return vec4(noise.rgb * 2.0 - 1.0, noise.a);
}

// The decay: 0 where the cloud is still rising, and so solid and billowy; 1 where it is evaporating
// into wisps, as it does around its base and in older patches.
float decay_at(vec3 p) {
    float height = (p.y - base_height) / ramp;
    vec4 patches = noise_at(p.yzx, 31.0);
    float risen = smoothstep(0.0, 0.8 + 4.0 * wispiness, height + 2.0 * patches.x);
    float aged = smoothstep(0.0, 0.45, patches.y + 1.4 * wispiness - 0.58);
    return 1.0 - risen * (1.0 - aged);
}
