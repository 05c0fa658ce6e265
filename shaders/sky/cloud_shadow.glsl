// The optical depth of cloud between points in the air and the sun, read from the light cache. Each
// function takes four points of one segment, so that they share the choice of what to read.
#include "field/volume_set.glsl"
#include "light/cache.glsl"
#include "light/own_depth.glsl"

// The share of that depth which dims the shafts. Cloud scatters mostly forward, and such light
// still reaches the air. Empirical.
const float BEAM_DEPTH_SHARE = 0.4;

// Removes the planet's curvature from a point, since the weather's cache is stored as if the planet
// were flat.
vec3 flattened(vec3 seen) {
    return seen + vec3(0.0, 0.5 * dot(seen.xz, seen.xz) / planet.radius_m, 0.0);
}

// Moves a point along the sun's ray until it is within a layer.
vec3 entry_into(shaft_layer_record layer, vec3 world) {
    return world + lighting.to_sun * ((clamp(world.y, layer.base_m, layer.top_m) - world.y) /
                                      max(lighting.to_sun.y, 1e-3));
}

// The finest cascade of a layer that holds the shadow on a whole segment.
int cascade_over(shaft_layer_record layer, vec3 from, vec3 to) {
    vec2 first = entry_into(layer, from).xz;
    vec2 last = entry_into(layer, to).xz;
    float farthest_m = sqrt(max(dot(first, first), dot(last, last)));
    int index = layer.finest;
    while (index < layer.coarsest && farthest_m > serving_radius_m(index)) {
        index++;
    }
    return index;
}

// At `shares` of the way between two flattened points. Only the lowest layer overhead is read,
// since its cache includes the shadows of the higher ones.
vec4 depths_under_weather(vec3 from, vec3 to, vec4 shares) {
    int lowest = 0;
    while (lowest < shaft_grid.layer_count &&
           shaft_grid.layers[lowest].top_m <= min(from.y, to.y)) {
        lowest++;
    }
    if (lowest == shaft_grid.layer_count) {
        return vec4(0.0);
    }
    shaft_layer_record layer = shaft_grid.layers[lowest];
    volume_record cascade = volumes[cascade_over(layer, from, to)];
    vec3 start = atlas_point(cascade, from);
    vec3 way = atlas_direction(cascade, to - from);
    vec3 per_rise = atlas_direction(cascade, lighting.to_sun / max(lighting.to_sun.y, 1e-3));
    vec4 heights_m = from.y + (to.y - from.y) * shares;
    vec4 rises_m = clamp(heights_m, layer.base_m, layer.top_m) - heights_m;
    vec4 depths;
    for (int i = 0; i < 4; i++) {
        depths[i] = sun_depth_at(cascade, start + way * shares[i] + per_rise * rises_m[i]);
    }
    return depths;
}

// How far a placed volume's bounding sphere is from the sun's rays through a segment. It is
// negative if the volume's shadow can fall on the segment. `along` is the nearest point's share of
// the `way`.
float gap_to_shadow(int index, vec3 from, vec3 way, out float along) {
    vec3 offset = volumes[index].centre - from;
    offset -= lighting.to_sun * dot(offset, lighting.to_sun);
    vec3 across = way - lighting.to_sun * dot(way, lighting.to_sun);
    along = saturate(dot(offset, across) / max(dot(across, across), 1e-9));
    return distance(offset, across * along) - volumes[index].radius_m;
}

// Through the volumes that choose_volumes kept, which must all be placed volumes.
vec4 depths_under_volumes(vec3 from, vec3 to, vec4 shares) {
    vec4 depths = vec4(0.0);
    for (int index = next_volume(0); index < MAX_VOLUMES; index = next_volume(index + 1)) {
        float along;
        if (gap_to_shadow(index, from, to - from, along) < 0.0) {
            volume_record volume = volumes[index];
            for (int i = 0; i < 4; i++) {
                depths[i] += depth_through(volume, mix(from, to, shares[i]));
            }
        }
    }
    return depths;
}
