// The share of the sun's beam that gets through the clouds to a point in the air.
#include "field/volume_set.glsl"
#include "light/cache.glsl"
#include "light/own_depth.glsl"

// Light that is only nudged onward still counts.
const float BEAM_DEPTH_SHARE = 0.4;

// The weather's cache is kept as if the planet were flat.
vec3 unbent(vec3 seen) {
    return seen + vec3(0.0, 0.5 * dot(seen.xz, seen.xz) / planet.radius_m, 0.0);
}

// Along the sun's ray, to the nearest point within a layer's heights.
vec3 entry_into(vec2 heights, vec3 world) {
    return world + lighting.to_sun * ((clamp(world.y, heights.x, heights.y) - world.y) /
                                      max(lighting.to_sun.y, 1e-3));
}

// The cascade whose cache answers for all of a straight piece of air, or -1. That of the lowest
// layer over it holds the shadows of the higher ones too.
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

// Of the chosen volumes, which must all be placed ones.
float depth_under_volumes(vec3 world) {
    float depth = 0.0;
    for (int i = next_volume(0); i < MAX_VOLUMES; i = next_volume(i + 1)) {
        depth += depth_through(volumes[i], world);
    }
    return depth;
}
