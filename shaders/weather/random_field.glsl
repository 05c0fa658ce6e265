// Random fields with mean 0 and variance 1 at every point. They are three-dimensional, so that a
// plane or a sphere can be cut from them with no seam.
#include "core/hash.glsl"
#include "core/math.glsl"
#include "field/layout.h"

#pragma resource_set(weather)
uniform sampler3D white_noise;

// Where a position lies in a lattice of cubes 2^shift units wide.
struct lattice_point {
    uvec3 cube;
    vec3 within;
    uint mask; // cubes wrap with the positions
    uint seed;
};

lattice_point lattice_point_at(uvec3 position, int shift, uint seed) {
    seed = scrambled(seed);
    position += seed * uvec3(1u, 0x9e3779b1u, 0x85ebca6bu);
    return lattice_point(position >> shift,
                         vec3(position & ((1u << shift) - 1u)) / float(1 << shift),
                         0xffffffffu >> shift, seed);
}

uint corner_bits(lattice_point at, ivec3 corner) {
    uvec3 parts =
        ((at.cube + uvec3(corner)) & at.mask) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    return scrambled(parts.x + parts.y + parts.z + at.seed);
}

// From -1 to 1 on each axis, out of the lowest 18 bits.
vec3 vector_of(uint bits) {
    return vec3((uvec3(bits) >> uvec3(0u, 6u, 12u)) & 63u) / 31.5 - 1.0;
}

// Four numbers from 0 to 1, which take less time than those of corner_bits.
vec4 random_corner(lattice_point at, ivec3 corner) {
    return texelFetch(white_noise, ivec3((at.cube + uvec3(corner)) % uint(WHITE_NOISE_SIDE)), 0);
}

// The root mean square of a random field's gradient along a plane, for cubes of side 1.
const float FIELD_GRADIENT = 2.6;

// Four independent fields: value noise, from one filtered fetch. A field that changes in time is
// their dot product with a unit vector that turns.
vec4 random_fields(lattice_point at) {
    vec3 far = at.within * at.within * (3.0 - 2.0 * at.within);
    vec3 variances = far * far + (1.0 - far) * (1.0 - far);
    vec3 texel = vec3(at.cube % uint(WHITE_NOISE_SIDE)) + far + 0.5;
    return (textureLod(white_noise, texel / float(WHITE_NOISE_SIDE), 0.0) - 0.5) *
           inversesqrt(variances.x * variances.y * variances.z / 12.0);
}

// In cycles. It goes round about `pace` times as `phase` goes from 0 to 1.
float cycle_of(uint bits, float phase, float pace) {
    // The last term keeps it off whole numbers, which drivers might round apart.
    float turns = floor(pace * (0.7 + 0.6 / 63.0 * float((bits >> 18u) & 63u)) + 0.003);
    return fract(turns * phase) + float(bits >> 24u) / 256.0;
}

// A wave's frequency, in cycles for each side of a cube, is up to `spread` on each axis, plus
// `axis` times a number within `band` of 1.
struct wave_shape {
    float spread;
    vec3 axis;
    float band;
};

// A field with a grain. Each corner of the lattice has a plane wave, and the eight around a point
// are blended: a Gabor noise (Lagae et al. 2009).
float waves(lattice_point at, wave_shape shape, float phase, float pace) {
    vec3 far = at.within * at.within * (3.0 - 2.0 * at.within);
    vec3 near = 1.0 - far;
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        uint bits = corner_bits(at, corner);
        vec3 random = vector_of(bits);
        vec3 frequency = shape.spread * random + shape.axis * (1.0 + shape.band * random.x);
        vec3 weights = mix(near, far, equal(corner, ivec3(1)));
        sum += weights.x * weights.y * weights.z *
               sin(2.0 * PI *
                   (dot(frequency, at.within - vec3(corner)) + cycle_of(bits, phase, pace)));
    }
    vec3 variances = near * near + far * far;
    return sum * inversesqrt(0.5 * variances.x * variances.y * variances.z);
}

// The way, in sides, to the one random point in the `index`th of the 27 cubes around a position.
vec3 offset_to_point(lattice_point at, int index, out uint bits) {
    ivec3 side = ivec3(index % 3, index / 3 % 3, index / 9) - 1;
    bits = corner_bits(at, side);
    return vec3(side) + 0.5 + 0.35 * vector_of(bits) - at.within;
}

// The share of a standard normal field that is below a value, by the logistic curve that fits it.
float share_below(float value) {
    return 1.0 / (1.0 + exp(clamp(-1.7 * value, -30.0, 30.0)));
}

// The value that a share `coverage` of that field exceeds. Toward 0 and 1 it runs on, so that
// nothing is left, or no gap.
float threshold_for(float coverage) {
    float c = clamp(coverage, 1e-3, 1.0 - 1e-3);
    return log((1.0 - c) / c) / 1.7 +
           4.0 * (saturate(1.0 - 200.0 * coverage) - saturate(200.0 * coverage - 199.0));
}
