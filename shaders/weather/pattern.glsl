// Where the air is rising: a random field over the plane that never repeats, and changes as each of
// its thermals swells and fades.
#include "core/math.glsl"
#include "field/noise.glsl"

// The way, in squares of 2^shift units, to the one random point in the `index`th of the nine
// squares around a position. It keeps to the middle share `scatter` of its square.
vec2 offset_to_point(uvec2 position, ivec2 shift, int index, uint seed, float scatter,
                     out vec3 random) {
    uvec2 home = position >> shift;
    vec2 within = vec2(position - (home << shift)) / vec2(ivec2(1) << shift);
    ivec2 side = ivec2(index % 3, index / 3) - 1;
    random = random_of(uvec3((home + uvec2(side)) & (uvec2(0xffffffffu) >> uvec2(shift)), seed));
    return vec2(side) + 0.5 + scatter * (random.xy - 0.5) - within;
}

// From -1 to 1 and back, about `pace` times in a cycle of `phase`.
float swing_of(vec3 random, float phase, float pace) {
    float swings = floor(pace * (0.7 + 0.6 * fract(64.0 * random.x)));
    return sin(2.0 * PI * fract(swings * phase + random.z));
}

// Smooth, with mean 0 and variance 1: a bump in each square of 2^shift units, whose height swings.
float thermals(uvec2 position, ivec2 shift, uint seed, float phase, float pace) {
    float sum = 0.0;
    for (int i = 0; i < 9; i++) {
        vec3 random;
        vec2 offset = offset_to_point(position, shift, i, seed, 1.0, random);
        float bump = max(1.0 - dot(offset, offset), 0.0);
        sum += bump * bump * swing_of(random, phase, pace);
    }
    // The bump's square integrates to pi / 5, and the sine's to a half.
    return sum / sqrt(PI / 10.0);
}

// The value that a share `coverage` of a standard normal field exceeds, by the logistic curve that
// fits it. Toward 0 and 1 it runs on, so that nothing is left, or no gap.
float threshold_for(float coverage) {
    float c = clamp(coverage, 1e-3, 1.0 - 1e-3);
    return log((1.0 - c) / c) / 1.7 +
           4.0 * (saturate(1.0 - 200.0 * coverage) - saturate(200.0 * coverage - 199.0));
}
