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

conditions conditions_at(ground here, float spacing_m) {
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
