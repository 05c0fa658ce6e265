// The optical depth of cloud between a point in the air and the sun, read from the light cache.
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

// Moves a point along the sun's ray until it is within a layer's `heights`.
vec3 entry_into(vec2 heights, vec3 world) {
    return world + lighting.to_sun * ((clamp(world.y, heights.x, heights.y) - world.y) /
                                      max(lighting.to_sun.y, 1e-3));
}

// The one cascade whose cache gives the weather's shadow on a whole segment of air, or -1. It is
// the finest that covers the segment in the lowest layer overhead, whose cache includes the shadows
// of the higher layers.
int cascade_over(vec3 from, vec3 to) {
    int chosen = -1;
    int family = 0;
    float lowest_m = FAR_AWAY_M;
    for (int i = field.placed_count; i < field.volume_count; i++) {
        if (volumes[i].family != family) {
            family = volumes[i].family;
            vec2 heights = heights_of(i);
            if (heights.y > min(from.y, to.y) && heights.x < lowest_m) {
                lowest_m = heights.x;
                chosen = i;
            }
        }
    }
    if (chosen >= 0) {
        vec2 heights = heights_of(chosen);
        float farthest_m =
            max(length(entry_into(heights, from).xz), length(entry_into(heights, to).xz));
        while (farthest_m > volumes[chosen].outer_m && chosen + 1 < field.volume_count &&
               volumes[chosen + 1].family == volumes[chosen].family) {
            chosen++;
        }
    }
    return chosen;
}

float depth_under_weather(volume_record cascade, vec2 heights, vec3 world) {
    return sun_depth_at(cascade, atlas_point(cascade, entry_into(heights, world)));
}

// The depth through the volumes that choose_volumes kept, which must all be placed volumes.
float depth_under_volumes(vec3 world) {
    float depth = 0.0;
    for (int i = next_volume(0); i < MAX_VOLUMES; i = next_volume(i + 1)) {
        depth += depth_through(volumes[i], world);
    }
    return depth;
}
