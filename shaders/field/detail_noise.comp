// The noise that erodes a profile: coarse and fine wisps in RG, coarse and fine billows in BA
// (Schneider, "Nubis, Cubed", 2023). Higher values erode more.
#include "field/layout.h"
#include "field/noise.glsl"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
layout(rgba8) writeonly uniform image3D noise_image;

void main() {
    vec3 p = (vec3(gl_GlobalInvocationID) + 0.5) / float(DETAIL_NOISE_SIDE);

    // Wisps: cellular noise, warped by the cross product of two smooth fields, which draws it out
    // into strands.
    vec3 broad = gradient_noise(p, 4, 1u);
    vec3 fine = gradient_noise(p, 11, 2u);
    vec3 swirled = p + 0.09 * broad + 0.1 * cross(broad, fine) + 0.02 * fine;
    float strands = sqrt(cellular(swirled, 6, 3u));
    float threads = sqrt(cellular(swirled, 17, 4u));
    vec2 wisps = vec2(1.0 - 0.75 * strands - 0.35 * threads + 0.25 * broad.x,
                      1.0 - 0.35 * strands - 0.75 * threads + 0.25 * fine.y);

    // Billows: three octaves of cellular noise.
    vec3 nudged = p + 0.012 * fine;
    vec3 cells = vec3(cellular(nudged, 5, 5u), cellular(nudged, 12, 6u), cellular(p, 27, 7u));
    vec2 billows =
        vec2(dot(cells, vec3(1.05, 0.55, 0.25)), dot(cells, vec3(0.95, 0.6, 0.33))) - 0.12;

    imageStore(noise_image, ivec3(gl_GlobalInvocationID), vec4(wisps, billows));
}
