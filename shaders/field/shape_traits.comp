// The detail type and density scale of a generated cloud. Its tops are still rising, so they are
// firm and billowy; its base and its older patches are evaporating, so they are thin and torn.
#include "field/shape.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(binding = IMAGE_OUTPUT, rgba8) writeonly uniform image3D traits_atlas;

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, slot_size / 2))) {
        return;
    }
    vec3 p = vec3(2 * cell + 1 - SLOT_MARGIN);
    float wispiness = shape_style.y;
    float height = (p.y - shape_box.w) / shape_style.x;
    vec4 patches = noise_at(p.yzx, 37.0);

    float risen = smoothstep(-0.5, 1.0 + 5.0 * wispiness, height + 2.0 * patches.x);
    float aged = smoothstep(0.0, 0.6, patches.y + 1.3 * wispiness - 0.45);
    float type = mix(0.3, 1.0, risen) * (1.0 - 0.7 * aged);
    float scale = mix(0.8, 1.0, type);
    imageStore(traits_atlas, slot_origin / 2 + cell, vec4(type, scale, 0.0, 0.0));
}
