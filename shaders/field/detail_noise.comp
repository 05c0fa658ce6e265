// The noise that erodes a profile: coarse and fine wisps in RG, coarse and fine billows in BA
// (Schneider, "Nubis, Cubed", 2023). Higher values erode more.
#include "field/layout.h"
#include "field/noise.glsl"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
layout(rgba8) writeonly uniform image3D noise_image;

void main() {
    vec3 p = (vec3(gl_GlobalInvocationID) + 0.5) / float(DETAIL_NOISE_SIDE);

    // Wisps: four octaves of gradient noise, swirled by the cross product of two smooth fields,
    // which draws them out into shreds.
    vec3 broad = gradient_noise(p, 4, 1u);
    vec3 fine = gradient_noise(p, 9, 2u);
    vec3 swirled = p + 0.06 * broad + 0.07 * cross(broad, fine) + 0.022 * fine;
    vec4 octaves = vec4(gradient_noise(swirled, 4, 3u).x, gradient_noise(swirled, 9, 4u).x,
                        gradient_noise(swirled, 19, 8u).x, gradient_noise(swirled, 37, 9u).x);
    vec2 wisps = 0.45 + vec2(dot(octaves, vec4(0.38, 0.34, 0.27, 0.2)),
                             dot(octaves, vec4(0.38, 0.3, 0.2, 0.12)));

    // Billows: three octaves of cellular noise.
    vec3 nudged = p + 0.012 * fine;
    vec3 cells = vec3(cellular(nudged, 5, 5u), cellular(nudged, 12, 6u), cellular(p, 27, 7u));
    vec2 billows =
        vec2(dot(cells, vec3(1.05, 0.55, 0.25)), dot(cells, vec3(0.95, 0.6, 0.33))) - 0.12;

    imageStore(noise_image, ivec3(gl_GlobalInvocationID), vec4(wisps, billows));
}
