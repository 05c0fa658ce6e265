// Each work group projects one face of the environment map onto one spherical harmonic. The CPU
// adds up the six faces.
#include "output/layout.h"

#define GROUP_SIDE 16
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;
uniform sampler3D faces;
layout(std430) writeonly buffer sum_table {
    vec4 sums[CUBE_FACES][HARMONICS];
};

// Bilinear samples along a face's edge. At the default resolution each covers 2x2 texels.
const int SAMPLES = 64;

shared vec3 terms[GROUP_SIDE * GROUP_SIDE];

// The direction through a point of a cube face (OpenGL 4.3, table 8.18). `at` runs from -1 to 1.
vec3 through_face(uint face, vec2 at) {
    float side = (face & 1u) == 0u ? 1.0 : -1.0;
    return face < 2u   ? vec3(side, -at.y, -side * at.x)
           : face < 4u ? vec3(at.x, side, side * at.y)
                       : vec3(side * at.x, -at.y, side);
}

// The real spherical harmonics of bands 0 to 2, in the order of cumulus_pass_outputs.ambient.
float harmonic(uint index, vec3 d) {
    float values[HARMONICS] =
        float[](0.282095, 0.488603 * d.y, 0.488603 * d.z, 0.488603 * d.x, 1.092548 * d.x * d.y,
                1.092548 * d.y * d.z, 0.315392 * (3.0 * d.z * d.z - 1.0), 1.092548 * d.x * d.z,
                0.546274 * (d.x * d.x - d.y * d.y));
    return values[index];
}

void main() {
    const int each = SAMPLES / GROUP_SIDE;
    uint index = gl_WorkGroupID.x;
    uint face = gl_WorkGroupID.y;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < each * each; i++) {
        vec2 uv =
            (vec2(ivec2(gl_LocalInvocationID.xy) + GROUP_SIDE * ivec2(i % each, i / each)) + 0.5) /
            float(SAMPLES);
        vec3 direction = through_face(face, 2.0 * uv - 1.0);
        float inverse_length = inversesqrt(dot(direction, direction));
        float solid_angle =
            inverse_length * inverse_length * inverse_length * (4.0 / float(SAMPLES * SAMPLES));
        vec3 radiance =
            textureLod(faces, vec3(uv, (float(face) + 0.5) / float(CUBE_FACES)), 0.0).rgb;
        sum += radiance * (harmonic(index, direction * inverse_length) * solid_angle);
    }
    uint own = gl_LocalInvocationIndex;
    terms[own] = sum;
    for (uint half_count = uint(GROUP_SIDE * GROUP_SIDE) / 2u; half_count > 0u; half_count /= 2u) {
        memoryBarrierShared();
        barrier();
        if (own < half_count) {
            terms[own] += terms[own + half_count];
        }
    }
    if (own == 0u) {
        sums[face][index] = vec4(terms[0], 0.0);
    }
}
