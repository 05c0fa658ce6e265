// The noise that shapes generated clouds: a smooth displacement in RGB, billows in A.
#include "field/layout.h"
#include "field/noise.glsl"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
layout(rgba8) writeonly uniform image3D noise_image;

void main() {
    vec3 p = (vec3(gl_GlobalInvocationID) + 0.5) / float(SHAPE_NOISE_SIDE);
    vec3 displacement = 0.8 * gradient_noise(p, 4, 11u) + 0.45 * gradient_noise(p, 9, 12u);
    float billows = cellular(p, 8, 13u);
    imageStore(noise_image, ivec3(gl_GlobalInvocationID), vec4(0.5 + 0.5 * displacement, billows));
}
