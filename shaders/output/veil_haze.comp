// Writes the haze texture that cumulus_veil_at reads: aerial perspective, light shafts and
// precipitation in a froxel grid. It stores colour and mean extinction, as
// sky/aerial_perspective.glsl describes.
#include "output/layout.h"
#include "render/camera.glsl"
#include "render/tone_map.glsl"
#include "sky/air.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba16f) writeonly uniform image3D haze_image;

// Slices are spaced exponentially, from 16 m to 2^20 m. cumulus_veil_at has the same numbers.
const float FIRST_SLICE_LOG2_M = 4.0;
const float SLICE_OCTAVES = 16.0;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec3 colour = vec3(0.0);
    vec3 extinction = vec3(0.0);
    if (planet.has_atmosphere != 0 && display.draws_haze != 0) {
        vec2 position = (vec2(texel.xy) + 0.5) * vec2(camera.viewport.zw) / float(VEIL_SIDE);
        vec3 direction = ray_at(position).direction;
        float distance_m =
            exp2(FIRST_SLICE_LOG2_M + SLICE_OCTAVES * float(texel.z) / float(VEIL_SLICES - 1));
        vec3 in_scattered;
        vec3 depth = haze_depth_along(direction, distance_m, in_scattered);
        in_scattered =
            with_shafts(in_scattered, shafts_before(ivec2(position), direction, distance_m).rgb);
        if (shaft_grid.has_precipitation != 0) {
            vec4 falling = precipitation_depth_before(ivec2(position), direction, distance_m);
            in_scattered = mix(falling.rgb, in_scattered, exp(-falling.a));
            depth += falling.a;
        }
        colour = in_scattered / max(depth * mean_transmittance(depth), 1e-30);
        extinction = depth * (EXTINCTION_UNIT_M / distance_m);
    }
    if (target.output_kind != OUTPUT_LINEAR) {
        colour =
            tone_mapped_layer(vec4(colour, 0.0), target.output_kind == OUTPUT_TONE_MAPPED_SRGB);
    }
    imageStore(haze_image, texel, rounded_to_half(vec4(min(colour, MAX_RADIANCE), 0.0)));
    imageStore(haze_image, texel + ivec3(0, 0, VEIL_SLICES),
               rounded_to_half(vec4(min(extinction, MAX_RADIANCE), 0.0)));
}
