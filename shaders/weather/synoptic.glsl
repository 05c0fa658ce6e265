// The weather's own variation over hundreds of kilometres: bands of cloud, wound up by cyclones.
// All layers share it. src/weather/synoptic.c has the same function for the CPU.
#include "weather/layer.glsl"

// Turns a point about the centre of each cyclone near it, the more the nearer it is.
vec3 wound_up(ground here) {
    lattice_point at = lattice_point_at(position_in(layer.synoptic, here.point), CYCLONE_SHIFT,
                                        uint(layer.synoptic.seed));
    vec3 up = direction_in(layer.synoptic, here.up);
    // They turn the other way south of the equator, and none is on it.
    float sense = layer.is_on_globe != 0 ? clamp(4.0 * dot(here.up, layer.north), -1.0, 1.0) : 1.0;
    vec3 moved = vec3(0.0);
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 offset = at.within - vec3(corner) - 0.25 * vector_of(corner_bits(at, corner));
        vec3 level = offset - up * dot(offset, up);
        float nearness =
            saturate(1.0 - length(level) / 0.6) * saturate(2.0 - 4.5 * abs(dot(offset, up)));
        if (nearness > 0.0) {
            float angle = -sense * CYCLONE_TWIST * nearness * nearness;
            moved += level * (cos(angle) - 1.0) + cross(up, level) * sin(angle);
        }
    }
    return moved * float(1 << CYCLONE_SHIFT);
}

// It has mean 0 and variance 1, less that of the octaves that are left out, which is the second.
// The third is its FRINGE_OCTAVE alone.
vec3 synoptic_at(ground here, float spacing_m) {
    uvec3 position = position_in(layer.synoptic, here.point) + uvec3(ivec3(wound_up(here)));
    float weight =
        sqrt((1.0 - FRONT_WEIGHT * FRONT_WEIGHT) * (1.0 - SYNOPTIC_FALLOFF * SYNOPTIC_FALLOFF));
    vec3 sum = vec3(0.0, 1.0, 0.0);
    for (int i = 0; i < SYNOPTIC_OCTAVES; i++) {
        float kept = resolved_share(SYNOPTIC_SHIFT - i, spacing_m);
        if (kept == 0.0) {
            break;
        }
        float value = dot(random_fields(lattice_point_at(position, SYNOPTIC_SHIFT - i,
                                                         uint(layer.synoptic.seed + 1 + i))),
                          layer.synoptic_turned[i]);
        if (i == 0) {
            // Fronts lie where two air masses meet. This has mean 0 and variance 1.
            float front = (exp(-value * value / (FRONT_WIDTH * FRONT_WIDTH)) - 0.27) / 0.35;
            sum.xy += vec2(front, -FRONT_WEIGHT * kept) * (FRONT_WEIGHT * kept);
        }
        sum.xy += vec2(value, -weight * kept) * (weight * kept);
        sum.z = i == FRINGE_OCTAVE ? value * kept : sum.z;
        weight *= SYNOPTIC_FALLOFF;
    }
    return sum;
}

// The coverage there. Its mean over the planet is the layer's own.
float varied_coverage(ground here, float spacing_m) {
    float beyond_m = distance(here.point, layer.anchor) - AS_ASKED_M;
    if (beyond_m <= 0.0 || layer.variety == 0.0 || layer.coverage <= 0.0 || layer.coverage >= 1.0) {
        return layer.coverage;
    }
    vec3 field = synoptic_at(here, spacing_m);
    float strength = SYNOPTIC_STRENGTH * layer.variety *
                     smoothstep(0.0, FRINGE_M, beyond_m * exp(FRINGE_UNEVENNESS * field.z));
    float asked = log(layer.coverage / (1.0 - layer.coverage)) / 1.7;
    return share_below((asked * sqrt(1.0 + strength * strength) + strength * field.x) *
                       inversesqrt(1.0 + strength * strength * max(field.y, 0.0)));
}
