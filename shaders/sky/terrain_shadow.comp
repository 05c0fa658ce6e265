// Fills the map of sky/terrain_shadow.glsl, from the host's height map or from its shadow map.
#include "core/math.glsl"
#include "sky/sky_record.h"
#include "sky/warped_map.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
uniform sampler2D source;
layout(rg16f) writeonly uniform image2D shadow_image;
layout(std140) uniform parameters {
    // From the world to the source's texture coordinates and, for a shadow map, to its depth.
    vec4 row_u;
    vec4 row_v;
    vec4 row_depth;
    vec2 altitudes_m; // the range in which the terrain lies
    float curve;      // 1 if the host's own world curves with the planet, and 0 if it is flat
    bool is_shadow_map;
};

const int HEIGHT_STEPS = 160;
const int SEARCH_STEPS = 32;
const int HALVINGS = 6;
// The sun's angular radius, and a little more for the glow around it.
const float PENUMBRA_ANGLE = 0.006;
// Light spreads through cloud, which softens any shadow on it by about this much.
const float LEAST_PENUMBRA_M = 40.0;

// Where nothing casts a shadow, it ends well under both the terrain and the sea.
vec2 no_shadow() {
    return vec2(min(altitudes_m.x, 0.0) - 1500.0, 0.0);
}

vec3 source_point(vec4 world) {
    return vec3(dot(row_u, world), dot(row_v, world), dot(row_depth, world));
}

// The shadow's top over a place, and the distance to what casts it. Each point of the terrain
// toward the light shades everything under the light's ray through it.
vec2 shadow_of_heights(vec2 place) {
    vec2 found = no_shadow();
    float level = max(length(lighting.to_sun.xz), 1e-4);
    vec2 toward = (lighting.to_sun.xz + vec2(1e-9, 0.0)) / level;
    // The light's slope against the ground here, which falls away with the planet's curve.
    float slope = lighting.to_sun.y / level + dot(place, toward) / planet.radius_m;
    vec3 start = source_point(vec4(place.x, 0.0, place.y, 1.0));
    vec3 way = source_point(vec4(toward.x, 0.0, toward.y, 0.0));
    vec2 span = box_span(vec3(start.xy, 0.5), vec3(way.xy, 0.0), vec3(0.0), vec3(1.0));
    span = vec2(max(span.x, 0.0),
                min(span.y, below_zero(0.5 / planet.radius_m, slope, found.x - altitudes_m.y).y));
    for (int i = 0; i <= HEIGHT_STEPS && span.x < span.y; i++) {
        float distance_m = mix(span.x, span.y, float(i) / float(HEIGHT_STEPS));
        float top_m = textureLod(source, start.xy + way.xy * distance_m, 0.0).r -
                      distance_m * (slope + 0.5 * distance_m / planet.radius_m);
        found = top_m > found.x ? vec2(top_m, distance_m) : found;
    }
    return found;
}

// How far behind the host's terrain a point is, along the light. It is 0 or less where it is lit.
float metres_in_shadow(vec2 place, float altitude_m) {
    float drop_m = curve * 0.5 * dot(place, place) / planet.radius_m;
    vec3 point =
        source_point(vec4(place.x, altitude_m - planet.eye_altitude_m - drop_m, place.y, 1.0));
    if (point.xy != clamp(point.xy, 0.0, 1.0)) {
        return 0.0;
    }
    float depth = textureLod(source, point.xy, 0.0).r;
    float depth_per_m = -dot(row_depth.xyz, lighting.to_sun);
    bool is_clear = depth_per_m > 0.0 ? depth >= 1.0 : depth <= 0.0;
    return is_clear || depth_per_m == 0.0 ? 0.0 : (point.z - depth) / depth_per_m;
}

// The same from a shadow map, by a search down the column.
vec2 shadow_of_depths(vec2 place) {
    float step_m = (altitudes_m.y - altitudes_m.x) / float(SEARCH_STEPS);
    vec2 found = vec2(altitudes_m.y, 0.0);
    for (int i = 0; i < SEARCH_STEPS && !(found.y > 0.0); i++) {
        found.x -= step_m;
        found.y = metres_in_shadow(place, found.x);
    }
    if (!(found.y > 0.0)) {
        return no_shadow();
    }
    for (int i = 0; i < HALVINGS; i++) {
        step_m *= 0.5;
        float behind_m = metres_in_shadow(place, found.x + step_m);
        found = behind_m > 0.0 ? vec2(found.x + step_m, behind_m) : found;
    }
    return found;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 place =
        warped_offset_m((vec2(texel) + 0.5) / float(TERRAIN_SHADOW_SIDE), TERRAIN_SHADOW_REACH_M);
    vec2 found = is_shadow_map ? shadow_of_depths(place) : shadow_of_heights(place);
    found.y = LEAST_PENUMBRA_M + PENUMBRA_ANGLE * min(found.y, TERRAIN_SHADOW_REACH_M);
    imageStore(shadow_image, texel, rounded_to_half(vec4(min(1e-3 * found, 1e3), 0.0, 0.0)));
}
