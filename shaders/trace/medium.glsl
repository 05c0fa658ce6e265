// All that the path tracer knows of the clouds: a bound on their extinction over a region, their
// extinction at a point, and how they scatter. It is the medium that queries report.
#include "field/density.glsl"
#include "field/volume_table.glsl"
#include "light/phase.glsl"
#include "render/camera.glsl"
#include "trace/path_record.h"
#include "trace/random.glsl"

// Tracking takes a step for each mean free path of the densest cloud nearby, so extinction is held
// to this optical depth in one cell. A surface is then still sharper than a hundredth of a cell.
const float MOST_DEPTH_PER_CELL = 128.0;

struct material {
    float albedo;
    particles kind;
};

// What one step finds.
struct probe {
    int collided_with; // a volume, or -1
    float clear_m;     // there is no cloud this much further along the ray
    bool has_left_region;
};

material material_of(int volume) {
    return material(
        volumes[volume].albedo,
        particles(volumes[volume].anisotropy, volumes[volume].droplets, volumes[volume].halo));
}

float majorant_of(volume_record volume) {
    return min(most_extinction(volume), MOST_DEPTH_PER_CELL / volume.cell_m);
}

// The distances from the eye between which a cascade is the weather.
vec2 ring_of(int index) {
    return vec2(volumes[index].inner_m, volumes[index].outer_m);
}

// The weather ends at sea level or, for an eye below that, at a level just under the eye.
float height_over_weather_floor(vec3 world) {
    return max(planet.eye_altitude_m, 1.0) + world.y +
           0.5 * dot(world.xz, world.xz) / planet.radius_m;
}

float distance_to_weather_floor(ray line) {
    vec2 under =
        below_zero(0.5 * dot(line.direction.xz, line.direction.xz) / planet.radius_m,
                   line.direction.y + dot(line.origin.xz, line.direction.xz) / planet.radius_m,
                   height_over_weather_floor(line.origin));
    return under.x > 0.0 ? under.x : FAR_AWAY_M;
}

vec2 span_near_eye(ray line, float radius_m) {
    return below_zero(1.0, 2.0 * dot(line.origin, line.direction),
                      dot(line.origin, line.origin) - radius_m * radius_m);
}

float past_span(float at_m, vec2 span) {
    return at_m >= span.x && at_m < span.y ? span.y : at_m;
}

// The first place from `at_m` on where a ray is in a volume, or FAR_AWAY_M.
float entry_into_volume(int index, ray line, float at_m, float floor_m) {
    volume_record volume = volumes[index];
    vec3 p = seen_point(volume, line.origin);
    vec3 direction = seen_direction(volume, line.origin, line.direction);
    if (index < field.placed_count) {
        vec2 span = box_span(p, direction, volume.box_min, volume.box_max);
        return max(at_m, span.x) < span.y ? max(at_m, span.x) : FAR_AWAY_M;
    }
    // A cascade is a curved slab, cut to a hollow ball around the eye.
    vec2 ring_m = ring_of(index);
    float bend = volume.curve * dot(line.direction.xz, line.direction.xz);
    vec2 under_top = below_zero(bend, direction.y, p.y - volume.box_max.y);
    vec2 under_base = below_zero(bend, direction.y, p.y - volume.box_min.y);
    vec2 in_ball = span_near_eye(line, ring_m.y);
    vec2 in_hollow = span_near_eye(line, ring_m.x);
    const vec3 level = vec3(1.0, 0.0, 1.0);
    vec2 within_sides =
        box_span(p * level, direction * level, vec3(volume.box_min.x, -1.0, volume.box_min.z),
                 vec3(volume.box_max.x, 1.0, volume.box_max.z));
    float entry_m = max(max(at_m, under_top.x), max(in_ball.x, within_sides.x));
    entry_m = past_span(past_span(past_span(entry_m, in_hollow), under_base), in_hollow);
    return entry_m < min(min(floor_m, under_top.y), min(in_ball.y, within_sides.y)) ? entry_m
                                                                                    : FAR_AWAY_M;
}

// No more than the distance from a point to a volume, in any direction.
float distance_to_volume(int index, vec3 world) {
    volume_record volume = volumes[index];
    vec3 p = seen_point(volume, world);
    vec3 atlas_per_m =
        vec3(length(volume.atlas_from_world[0].xyz), length(volume.atlas_from_world[1].xyz),
             length(volume.atlas_from_world[2].xyz));
    vec3 gaps_m = max(max(volume.box_min - p, p - volume.box_max), 0.0) / atlas_per_m;
    if (index < field.placed_count) {
        return max_of(gaps_m);
    }
    // A layer slopes, as the eye sees it, and so is nearer than its height over the point.
    gaps_m.y /= 1.0 + (length(world.xz) + gaps_m.y) / planet.radius_m;
    vec2 ring_m = ring_of(index);
    return max(max_of(gaps_m), max(ring_m.x - length(world), length(world) - ring_m.y));
}

// The region around a place on a ray. It ends where the ray enters another volume. Where it leaves
// one is not worked out, since a step notices that.
bound_record region_at(ray line, float at_m) {
    vec3 world = line.origin + line.direction * at_m;
    float floor_m = distance_to_weather_floor(line);
    bound_record region = bound_record(world, FAR_AWAY_M, FAR_AWAY_M, 0.0, 0, -1, ivec3(0), 0);
    for (int index = 0; index < field.volume_count; index++) {
        float entry_m = entry_into_volume(index, line, at_m, floor_m);
        if (entry_m <= at_m) {
            region.first_volume = region.volume_count == 0 ? index : region.first_volume;
            region.last_volume = index;
            region.volume_count++;
            region.majorant += majorant_of(volumes[index]);
        } else {
            region.end_m = min(region.end_m, entry_m);
            region.radius_m = min(region.radius_m, distance_to_volume(index, world));
        }
    }
    return region;
}

// Keeps a region for a new ray, which saves a search at most collisions. False if it cannot serve.
bool reuse_region(inout bound_record region, ray line) {
    region.end_m = region.radius_m - distance(line.origin, region.centre);
    return region.end_m > 0.0 && region.majorant > 0.0;
}

bool is_in_volume(int index, vec3 world, vec3 p) {
    bool is_in = is_in_box(p, volumes[index].box_min, volumes[index].box_max);
    if (is_in && index >= field.placed_count) {
        vec2 ring_m = ring_of(index);
        is_in = length(world) >= ring_m.x && length(world) < ring_m.y &&
                height_over_weather_floor(world) >= 0.0;
    }
    return is_in;
}

// One step of delta tracking: a collision here is real with the odds of extinction to majorant.
probe probe_medium(bound_record region, vec3 world, vec3 direction) {
    // Detail is as fine as queries have it, or finer where pixels are smaller than theirs.
    float footprint_m = min(QUERY_DETAIL_ANGLE * length(world),
                            camera.pixel_m + camera.pixel_angle * length(world));
    float level_jitter = random();
    float threshold = random() * region.majorant;
    probe found = probe(-1, FAR_AWAY_M, false);
    int volumes_here = 0;
    for (int index = region.first_volume; index <= region.last_volume; index++) {
        volume_record volume = volumes[index];
        vec3 p = seen_point(volume, world);
        if (is_in_volume(index, world, p)) {
            volumes_here++;
            traits here = traits_at(volume, p);
            // Over many steps, a mip level that is picked at random gives the blend of the two
            // nearest.
            float level = noise_level(volume, footprint_m, 0.5);
            level = level > 0.0 ? floor(level + level_jitter) : level;
            threshold -= min(extinction_at(volume, p, here, level), majorant_of(volume));
            found.collided_with =
                found.collided_with < 0 && threshold < 0.0 ? index : found.collided_with;
            found.clear_m =
                min(found.clear_m,
                    clearance(here) * cell_length_along(seen_direction(volume, world, direction)));
        }
    }
    found.has_left_region = volumes_here < region.volume_count;
    found.clear_m =
        found.has_left_region || settings.is_skipping == 0 ? 0.0 : max(found.clear_m, 0.0);
    return found;
}
