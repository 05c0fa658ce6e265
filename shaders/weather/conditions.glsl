// What a layer is asked to be at one place: by its map or, with none, by the synoptic field.
#include "weather/synoptic.glsl"

#pragma resource_set(weather)
uniform sampler2D weather_map;

struct conditions {
    float coverage;
    float base_m; // an altitude
    float thickness_m;
    float density;
};

vec2 map_coordinates(ground here) {
    if (layer.map.kind == MAP_FLAT) {
        return transform(layer.map.rows, vec4(here.point, 1.0)).xy;
    }
    vec3 up = transform(layer.map.rows, vec4(here.up, 0.0));
    if (layer.map.kind == MAP_GLOBAL) {
        return 0.5 + vec2(atan(up.y, up.x + 1e-20) / (2.0 * PI), -atan(up.z, length(up.xy)) / PI);
    }
    float sine = length(up.xz);
    float arc_per_sine =
        sine < 0.1 && up.y > 0.0 ? 1.0 + sine * sine / 6.0 : atan(sine, up.y) / max(sine, 1e-6);
    return up.xz * arc_per_sine * layer.map.from_arc.xy + layer.map.from_arc.zw;
}

vec4 map_at(ground here, float spacing_m) {
    vec2 size = vec2(textureSize(weather_map, 0));
    float level = log2(spacing_m / layer.map.texel_m);
    vec2 texel = map_coordinates(here) * size - 0.5;
    // Seen from close by, the middle of each texel keeps its own value, so that a clear or a full
    // one is so.
    vec2 within = fract(texel);
    texel += saturate(-level) * (smoothstep(0.2, 0.8, within) - within) + 0.5;
    return textureLod(weather_map, texel / size, clamp(level, 0.0, layer.map.last_level));
}

// From a placed storm's foot, on the axes of the clouds' lattice.
vec3 offset_from_storm_m(int index, uvec3 position) {
    return vec3(ivec3(position) - layer.storms[index].position) / float(LATTICE_UNITS_PER_M);
}

// There is cloud only around the storms, and it has the heights of the nearest.
conditions conditions_among_storms(ground here) {
    uvec3 position = position_in(layer.clouds, here.point);
    float presence = 0.0;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < layer.storm_count; i++) {
        storm_record storm = layer.storms[i];
        float away = min(length(offset_from_storm_m(i, position)) / storm.anvil_radius_m, 1e3);
        float life = saturate(8.0 * (storm.size + storm.spread));
        presence = max(presence, life * saturate(ANVIL_REACH + 1.0 - away));
        sum += (life + 1e-3) * pow(away + 0.2, -5.0) *
               vec4(storm.base_m, storm.thickness_m, storm.density, 1.0);
    }
    sum /= max(sum.w, 1e-30);
    return conditions(layer.coverage * presence, sum.x, max(sum.y, 1.0), sum.z);
}

conditions conditions_at(ground here, float spacing_m) {
    if (FORM == FORM_STORM && layer.map.kind == MAP_STORMS) {
        return conditions_among_storms(here);
    }
    if (layer.map.kind == MAP_NONE) {
        return conditions(varied_coverage(here, spacing_m), layer.base_m, layer.thickness_m, 1.0);
    }
    vec4 texel = map_at(here, spacing_m);
    texel.gba = layer.map.has_shape != 0 ? texel.gba : vec3(0.0, 1.0, 1.0);
    // As the top comes down to the base, the cloud breaks up and goes.
    float share = texel.b - texel.g;
    return conditions(layer.coverage * texel.r * saturate(share * 255.0),
                      layer.base_m + texel.g * layer.thickness_m,
                      max(share, 1.0 / 255.0) * layer.thickness_m, texel.a);
}

// As numbers that 16-bit floats hold well.
vec4 conditions_to_texel(conditions asked) {
    return vec4(asked.coverage,
                vec2(asked.base_m - layer.base_m, asked.thickness_m) / layer.thickness_m,
                asked.density);
}

conditions conditions_from_texel(vec4 texel) {
    return conditions(texel.x, layer.base_m + texel.y * layer.thickness_m,
                      texel.z * layer.thickness_m, texel.w);
}
