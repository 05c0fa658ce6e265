// The detail type and density scale of a generated cloud. Where it decays it is wispy, and thin
// toward its edge. Rising air goes on condensing water, so it is denser higher up.
#include "field/shape.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
uniform sampler3D profile_atlas;
layout(rgba8) writeonly uniform image3D traits_image;

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, slot_size / 2))) {
        return;
    }
    vec3 p = vec3(2 * cell + 1 - SLOT_MARGIN);
    // The air under a thick cloud is saturated, so its base frays only at the rim.
    vec3 atlas_size = vec3(textureSize(profile_atlas, 0));
    vec3 above = vec3(2 * cell + 1);
    above.y = min(above.y + 1.2 * ramp, float(slot_size.y - 1));
    float shelter = textureLod(profile_atlas, above / atlas_size, 0.0).r;
    float profile = textureLod(profile_atlas, vec3(2 * cell + 1) / atlas_size, 0.0).r;
    float decay = decay_at(p) * (1.0 - 0.6 * smoothstep(0.6, 1.0, shelter));
    float core = smoothstep(0.35, 0.85, profile);
    float type = 1.0 - 0.9 * decay * (1.0 - 0.5 * core);
    float density = mix(0.5, 1.0, saturate((p.y - base_height) / (5.0 * ramp))) *
                    (1.0 - 0.6 * decay * decay * (1.0 - core));
    imageStore(traits_image, cell, vec4(type, sqrt(sqrt(density)), 0.0, 0.0));
}
