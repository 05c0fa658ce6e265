// The profile and traits of a mesh cloud. Surfaces that face down decay into wisps first.
#include "field/billows.glsl"

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, slot_size))) {
        return;
    }
    float depth = depth_at(cell);
    if (abs(depth) >= max_depth) {
        store_cloud(cell, depth, 0.0);
        return;
    }
    vec3 p = vec3(cell - SLOT_MARGIN) + 0.5;
    float overhang = (depth_at(cell + ivec3(0, 3, 0)) - depth_at(cell - ivec3(0, 3, 0))) / 6.0;
    float decay = patchy_decay(p, smoothstep(0.2, 0.9, overhang));
    store_cloud(cell, billowed_profile(p, depth, decay), decay);
}
