// The march keeps up to four points on each ray, and render/lamp_light.comp then lights them with
// the lamps. Inside the march, that code would take so many registers as to triple its time.
#include "field/volume_record.h"

layout(rgba32f) uniform image2D point_distances;
layout(rgba32f) uniform image2D point_weights;

// The latest first. A weight is the opacity that a point stands for; its low bits hold its volume.
struct lamp_points {
    vec4 distance_m;
    vec4 weight;
};

const uint VOLUME_BITS = 0x7ffu;
// The following are tuned, not derived.
// A point of more opacity than this absorbs the segments within MERGE_CELLS behind it.
const float MERGING_OPACITY = 0.1;
const float MERGE_CELLS = 4.0;
// Two points that must be joined become their mean if they are this close.
const float TOUCHING_CELLS = 7.0;
// The roulette applies to points below this weight, as the ray's opacity goes through this range.
const float ROULETTE_WEIGHT = 0.15;
const vec2 ROULETTE_OPACITIES = vec2(0.5, 0.9);
// Less would be a subnormal number, which a store may flush.
const float LEAST_WEIGHT = 1e-20;

float weight_with_volume(float weight, int volume) {
    return uintBitsToFloat((floatBitsToUint(max(weight, LEAST_WEIGHT)) & ~VOLUME_BITS) |
                           uint(volume));
}

int volume_of(float weight) {
    return int(floatBitsToUint(weight) & VOLUME_BITS);
}

// Adds a point. If all four are in use, the two neighbours of least weight are merged: to their
// mean if they are within `touching_m`, and otherwise to one of them, chosen by the random number
// `dice`.
lamp_points with_point(lamp_points points, float distance_m, float weight, float touching_m,
                       float random) {
    vec4 nearer_m = points.distance_m;
    vec4 nearer = points.weight;
    vec4 farther_m = vec4(distance_m, nearer_m.xyz);
    vec4 farther = vec4(weight, nearer.xyz);
    if (nearer.w == 0.0) {
        return lamp_points(farther_m, farther);
    }
    vec4 pairs = nearer + farther;
    float least = min(min(pairs.x, pairs.y), min(pairs.z, pairs.w));
    ivec4 joined = ivec4(pairs.x == least ? 0 : pairs.y == least ? 1 : pairs.z == least ? 2 : 3);
    const ivec4 places = ivec4(0, 1, 2, 3);
    // Before the pair, the farther moves up; after it, the nearer stays.
    vec4 chance = mix(vec4(lessThan(places, joined)), farther / pairs, equal(places, joined));
    bvec4 takes_farther = lessThan(vec4(random), chance);
    vec4 kept = mix(nearer, farther, takes_farther);
    uvec4 sum = (floatBitsToUint(pairs) & ~VOLUME_BITS) | (floatBitsToUint(kept) & VOLUME_BITS);
    vec4 kept_m = mix(mix(nearer_m, farther_m, takes_farther), mix(nearer_m, farther_m, chance),
                      lessThan(farther_m - nearer_m, vec4(touching_m)));
    return lamp_points(kept_m, mix(kept, uintBitsToFloat(sum), equal(places, joined)));
}

// A segment close behind a point only moves that point. Faint points stay apart, or thin cloud
// would be left with too few to find the edges of a cone.
void note_segment(inout lamp_points points, int volume, float cell_m, float distance_m,
                  float opacity, float random) {
    float held = points.weight.x;
    if (held > MERGING_OPACITY && volume_of(held) == volume &&
        distance_m - points.distance_m.x < MERGE_CELLS * cell_m) {
        points.distance_m.x = mix(points.distance_m.x, distance_m, opacity / (held + opacity));
        points.weight.x = weight_with_volume(held + opacity, volume);
    } else {
        points = with_point(points, distance_m, weight_with_volume(opacity, volume),
                            TOUCHING_CELLS * cell_m, random);
    }
}

// Drops faint points at random and reweights the rest (Russian roulette), so most rays have few.
lamp_points after_roulette(lamp_points points, float random) {
    // Thin cloud needs all of its points to find the edges of a cone.
    float faint = ROULETTE_WEIGHT * smoothstep(ROULETTE_OPACITIES.x, ROULETTE_OPACITIES.y,
                                               dot(points.weight, vec4(1.0)));
    lamp_points kept = lamp_points(vec4(0.0), vec4(0.0));
    for (int i = 3; i >= 0; i--) {
        float weight = points.weight[i];
        if (weight > faint * fract(random + 0.382 * float(i))) {
            kept = lamp_points(
                vec4(points.distance_m[i], kept.distance_m.xyz),
                vec4(weight_with_volume(max(weight, faint), volume_of(weight)), kept.weight.xyz));
        }
    }
    return kept;
}
