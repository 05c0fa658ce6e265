// What the kernels of a generated cloud share. Lengths are in cells of the volume.
#include "core/math.glsl"
#include "field/slot.glsl"

layout(binding = UNIT_NOISE) uniform sampler3D shape_noise;
// The volume's size, and the height of the clouds' common base.
layout(location = LOCATION_SHAPE_BOX) uniform vec4 shape_box;
// The ramp, and wispiness.
layout(location = LOCATION_SHAPE_STYLE) uniform vec4 shape_style;
// Where the seed puts the noise.
layout(location = LOCATION_SHAPE_NOISE) uniform vec4 noise_offset;

// Noise that repeats after `period` ramps: RGB from -1 to 1, and billows.
vec4 noise_at(vec3 p, float period) {
    vec4 noise = textureLod(shape_noise, p / (period * shape_style.x) + noise_offset.xyz, 0.0);
    return vec4(noise.rgb * 2.0 - 1.0, noise.a);
}

// 0 where the cloud is still rising, and so firm and billowy; 1 where it is evaporating into
// shreds, as it does around its base and in older patches.
float decay_at(vec3 p) {
    float wispiness = shape_style.y;
    float height = (p.y - shape_box.w) / shape_style.x;
    vec4 patches = noise_at(p.yzx, 31.0);
    float risen = smoothstep(0.0, 0.8 + 4.0 * wispiness, height + 2.0 * patches.x);
    float aged = smoothstep(0.0, 0.45, patches.y + 1.4 * wispiness - 0.58);
    return 1.0 - risen * (1.0 - aged);
}
