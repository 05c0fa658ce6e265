// Where the air is rising: a random field over the plane that never repeats, and changes as each of
// its thermals swells and fades.
#include "core/math.glsl"
#include "field/noise.glsl"

// Smooth, with mean 0 and variance 1: a bump in each square of 2^shift units, whose height swings
// a few times `pace` in a cycle of `phase`.
float thermals(uvec2 position, ivec2 shift, uint seed, float phase, float pace) {
    uvec2 home = position >> shift;
    vec2 within = vec2(position - (home << shift)) / vec2(ivec2(1) << shift);
    float sum = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 side = ivec2(i % 3, i / 3) - 1;
        vec3 random = random_of(uvec3((home + uvec2(side)) & (uvec2(0xffffffffu) >> uvec2(shift)), seed));
        vec2 offset = vec2(side) + random.xy - within;
        float bump = max(1.0 - dot(offset, offset), 0.0);
        float swings = floor(pace * (0.7 + 0.6 * fract(64.0 * random.x)));
        sum += bump * bump * sin(2.0 * PI * fract(swings * phase + random.z));
    }
    // The bump's square integrates to pi / 5, and the sine's to a half.
    return sum / sqrt(PI / 10.0);
}

// The value that a share `coverage` of a standard normal field exceeds, by the logistic curve that
// fits it. Toward 0 and 1 it runs on, so that nothing is left, or no gap.
float threshold_for(float coverage) {
    float c = clamp(coverage, 1e-3, 1.0 - 1e-3);
    return log((1.0 - c) / c) / 1.7 + 4.0 * (saturate(1.0 - 200.0 * coverage) - saturate(200.0 * coverage - 199.0));
}
