// Noise functions that repeat every `period` lattice cells over the unit cube.

// Three numbers of 24 bits, by the pcg3d hash (Jarzynski and Olano 2020).
uvec3 random_bits(uvec3 v) {
    v = v * 1664525u + 1013904223u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v ^= v >> 16u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return v >> 8u;
}

// Three numbers from 0 to 1.
vec3 random_of(uvec3 v) {
    return vec3(random_bits(v)) / 16777216.0; // 2^24
}

vec3 random_at(ivec3 cell, int period, uint seed) {
    // Callers go at most one period out, and a software renderer is slow to take a remainder.
    cell +=
        period * (ivec3(lessThan(cell, ivec3(0))) - ivec3(greaterThanEqual(cell, ivec3(period))));
    return random_of(uvec3(cell) + seed * uvec3(101u, 211u, 307u));
}

// The squared distance to the nearest of one random point in each cell (Worley 1996). Squaring
// rounds the summits and leaves the creases between them sharp, as on a cloud.
float cellular(vec3 position, int period, uint seed) {
    vec3 p = fract(position) * float(period);
    ivec3 base_cell = ivec3(p);
    float nearest = 1.0;
    for (int z = -1; z <= 1; z++) {
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                ivec3 cell = base_cell + ivec3(x, y, z);
                vec3 offset = vec3(cell) + random_at(cell, period, seed) - p;
                nearest = min(nearest, dot(offset, offset));
            }
        }
    }
    return nearest;
}

// Three smooth fields between -1 and 1: gradient noise (Perlin 2002), with each corner's gradient
// permuted from one field to the next.
vec3 gradient_noise(vec3 position, int period, uint seed) {
    vec3 p = fract(position) * float(period);
    ivec3 base_cell = ivec3(p);
    vec3 f = p - vec3(base_cell);
    vec3 fade = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 gradient = random_at(base_cell + corner, period, seed) * 2.0 - 1.0;
        vec3 offset = f - vec3(corner);
        vec3 weight = mix(1.0 - fade, fade, vec3(corner));
        sum += weight.x * weight.y * weight.z *
               vec3(dot(gradient, offset), dot(gradient.yzx, offset), dot(gradient.zxy, offset));
    }
    return sum * 1.5;
}
