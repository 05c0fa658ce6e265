// Each work group projects one strip of one face of the environment map onto the spherical
// harmonics. The CPU adds up the strips.
#include "output/layout.h"

// Bilinear samples along a face's edge. At the default resolution each covers 2x2 texels.
#define SAMPLES 64
#define STRIP_ROWS 8 // SAMPLES / FACE_STRIPS
layout(local_size_x = SAMPLES, local_size_y = STRIP_ROWS) in;
uniform sampler3D faces;
layout(std430) writeonly buffer sum_table {
    vec4 sums[CUBE_FACES * FACE_STRIPS][HARMONICS];
};

shared vec3 directions[STRIP_ROWS][SAMPLES];
shared vec3 irradiances[STRIP_ROWS][SAMPLES]; // the radiance times the solid angle
shared vec3 column_sums[SAMPLES][HARMONICS];

// The direction through a point of a cube face (OpenGL 4.3, table 8.18). `at` runs from -1 to 1.
vec3 through_face(uint face, vec2 at) {
    float side = (face & 1u) == 0u ? 1.0 : -1.0;
    return face < 2u   ? vec3(side, -at.y, -side * at.x)
           : face < 4u ? vec3(at.x, side, side * at.y)
                       : vec3(side * at.x, -at.y, side);
}

// The real spherical harmonics of bands 0 to 2, in the order of cumulus_pass_outputs.ambient.
// They are picked by a mask, since indexing an array by a variable can send it to memory.
float harmonic(uint index, vec3 d) {
    mat3 values =
        mat3(0.282095, 0.488603 * d.y, 0.488603 * d.z, 0.488603 * d.x, 1.092548 * d.x * d.y,
             1.092548 * d.y * d.z, 0.315392 * (3.0 * d.z * d.z - 1.0), 1.092548 * d.x * d.z,
             0.546274 * (d.x * d.x - d.y * d.y));
    const uvec3 places = uvec3(0u, 1u, 2u);
    return dot(values * vec3(equal(places, uvec3(index / 3u))),
               vec3(equal(places, uvec3(index % 3u))));
}

void main() {
    uvec2 own = gl_LocalInvocationID.xy;
    uint face = gl_WorkGroupID.z;
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / float(SAMPLES);
    vec3 direction = through_face(face, 2.0 * uv - 1.0);
    float inverse_length = inversesqrt(dot(direction, direction));
    float solid_angle =
        inverse_length * inverse_length * inverse_length * (4.0 / float(SAMPLES * SAMPLES));
    vec3 radiance = textureLod(faces, vec3(uv, (float(face) + 0.5) / float(CUBE_FACES)), 0.0).rgb;
    directions[own.y][own.x] = direction * inverse_length;
    irradiances[own.y][own.x] = radiance * solid_angle;
    memoryBarrierShared();
    barrier();

    for (uint index = own.y; index < uint(HARMONICS); index += uint(STRIP_ROWS)) {
        vec3 sum = vec3(0.0);
        for (int row = 0; row < STRIP_ROWS; row++) {
            sum += irradiances[row][own.x] * harmonic(index, directions[row][own.x]);
        }
        column_sums[own.x][index] = sum;
    }
    memoryBarrierShared();
    barrier();

    uint index = gl_LocalInvocationIndex;
    if (index < uint(HARMONICS)) {
        vec3 sum = vec3(0.0);
        for (int column = 0; column < SAMPLES; column++) {
            sum += column_sums[column][index];
        }
        sums[face * uint(FACE_STRIPS) + gl_WorkGroupID.y][index] = vec4(sum, 0.0);
    }
}
