// Marching a stretch of a ray over which the set of volumes does not change.
#include "render/camera.glsl"
#include "render/path.glsl"
#include "render/spans.glsl"

// Far more than the largest volume needs; it only ends a ray whose numbers have overflowed.
const int MAX_STEPS = 1 << 18;

float footprint_at(float distance_m) {
    return camera.pixel_m + camera.pixel_angle * distance_m;
}

// What the length of a step depends on that is the same all along a stretch, in cells.
struct pace {
    float growth;  // for each root of the footprint
    float least;   // thin cloud needs no short steps
    float outside; // nor does air that is well short of cloud
    float most;
    float opaque_growth; // what is added to that in a ray that is nearly opaque, as a share of it
};

// Weather has nothing as thin as a cell, and cirrus, which covers nothing, has no surface at all. A
// density grid, with no `edge_sharpening`, may have hard edges anywhere.
pace pace_of(float cell_m, float extinction_per_m, float edge_sharpening, bool is_weather,
             bool is_cirrus) {
    float outside = is_cirrus ? 2.6 : is_weather ? 1.6 : 1.0;
    float least = is_cirrus ? outside : clamp(0.1 / (extinction_per_m * cell_m), 0.25, outside);
    return pace(is_weather ? 2.0 : 2.0 + 0.8 * edge_sharpening, least, outside, max(outside, 1.25),
                2.0 * edge_sharpening);
}

// Steps grow with the root of the pixel's footprint (as in Nubis, but in cells, so at any scale),
// and as the ray turns opaque and what is left of it matters less. The first is for the shortfall
// of the last sample, and the second for empty air.
vec2 step_lengths(pace usual, float cell_m, float distance_m, float transmittance,
                  float shortfall) {
    float cells = usual.growth * sqrt(footprint_at(distance_m) / cell_m);
    vec2 both =
        max(vec2(cells), vec2(clamp(4.0 * shortfall, usual.least, usual.outside), usual.outside));
    float opaque_growth = 1.0 + usual.opaque_growth * saturate(1.0 - 5.0 * transmittance);
    return settings.step_scale * cell_m * opaque_growth *
           min(both * (3.0 - 2.0 * sqrt(transmittance)), usual.most);
}

// Whole steps of the length that empty air gets, so that skipping leaves the samples beyond where
// they would have been.
float skipped(float empty_step_m, float clearance_m) {
    return settings.is_skipping != 0 ? empty_step_m * floor(max(clearance_m, 0.0) / empty_step_m)
                                     : 0.0;
}

// Most of a thick step's light comes from its front, so shading it where its density was sampled
// would come out dark. This moves the point, in steps, to where light is as likely to come from.
float shading_shift(float optical_depth, float jitter) {
    return optical_depth < 0.01
               ? 0.0
               : -log(1.0 - jitter * (1.0 - exp(-optical_depth))) / optical_depth - jitter;
}

// Whether a ray looks into the forward peak of the key light's phase function: within 4 to 7
// degrees of it, dithered so that no ring shows.
bool faces_key_light(ray view, float jitter) {
    return dot(view.direction, lighting.to_sun) > mix(0.9925, 0.9976, fract(13.0 * jitter));
}

// What to give shading_shift for its jitter. Toward the light, the beam grows along a step as fast
// as the view fades, so the rare point at the back of a thick step would be a firefly. Those rays
// take the one point that gives the step's exact single scattering, to which this is a close fit.
float shading_jitter(bool is_facing_light, float optical_depth, float jitter) {
    return is_facing_light ? 1.0 - inversesqrt(optical_depth * optical_depth + 4.0) : jitter;
}

// The same shift for a sample that may be the first in cloud. A thick step would then be shaded
// before the surface or behind it, at random, which shows as grain. So the surface is found between
// the last two samples' shortfalls, and the point goes a typical depth behind that.
float entering_shift(float edge_sharpening, vec2 shortfalls, float optical_depth, float jitter,
                     bool is_facing_light) {
    // No erosion is known where the profile is 0, and this is about its mean.
    float outside = min(shortfalls.x, 0.35);
    float sureness = outside > 0.0 ? edge_sharpening * saturate(optical_depth) : 0.0;
    float surface = shortfalls.y / max(outside - shortfalls.y, 1e-6);
    float dice = mix(shading_jitter(is_facing_light, optical_depth, jitter), 0.55, sureness);
    return shading_shift(optical_depth, dice) + dice + mix(-jitter, surface, sureness);
}

// Far from the eye a float may not resolve a short way, but the ray must still get on.
float end_of(path so_far, vec2 span, float marched_m) {
    return has_room(so_far) ? span.y
                            : clamp(span.x + marched_m, min(span.x * 1.000001, span.y), span.y);
}

// Both marches return how far they got, which is short of the span's end if the segments ran out.
float march_one(inout path so_far, ray view, vec2 span, float jitter, int index, float cell_m) {
    volume_record volume = volumes[index];
    vec3 start = view.origin + view.direction * span.x;
    vec3 origin = in_box(volume, seen_point(volume, start));
    vec3 direction = seen_direction(volume, start, view.direction);
    float bend = volume.curve * dot(view.direction.xz, view.direction.xz);
    float length_m = span.y - span.x;
    pace usual = pace_of(cell_m, volume.extinction_per_m, volume.edge_sharpening,
                         volume.family != 0, volume.family != 0 && volume.cover == 0.0);

    shading_point point;
    point.to_sun = atlas_direction(volume, lighting.to_sun);
    float sun_cell_m = min(cell_length_along(point.to_sun), volume.cell_m);
    point.to_sun *= sun_cell_m;
    point.lobes = gained_lobes(volume, dot(view.direction, lighting.to_sun));
    bool is_facing_light = faces_key_light(view, jitter);
    // The last of such a ray gathers as much of the beam as the first.
    usual.opaque_growth = is_facing_light ? 0.0 : usual.opaque_growth;

    float at = 0.0;
    float shortfall = 0.0;
    for (int i = 0; i < MAX_STEPS && at < length_m; i++) {
        vec2 steps_m = step_lengths(usual, cell_m, span.x + at, so_far.transmittance, shortfall);
        float step_m = min(steps_m.x, length_m - at);
        float sample_m = at + jitter * step_m;
        vec3 p = origin + (direction + vec3(0.0, bend * sample_m, 0.0)) * sample_m;
        float distance_m = span.x + sample_m;
        traits here = traits_at(volume, p);
        float profile = profile_at(volume, p);
        COUNT_WORK(1u, 0u);
        NOTE_DISTANCE(here, distance_m);
        at += steps_m.x;
        float before = shortfall;
        if (profile <= least_erosion(volume)) {
            shortfall = 1.0;
            at += skipped(steps_m.y, (clearance(volume, here) +
                                      settings.skip_bias_cells * volume.edge_sharpening) *
                                         cell_m);
            continue;
        }
        float level = noise_level(volume, footprint_at(distance_m), jitter);
        float erosion = erosion_of(volume, profile, here, noise_at(volume, p, here, level));
        shortfall = erosion - profile;
        if (shortfall < 0.0) {
            COUNT_WORK(0u, 1u);
            float depth = eroded_extinction(volume, profile, here, erosion) * step_m;
            float shift_m = step_m * entering_shift(volume.edge_sharpening, vec2(before, shortfall),
                                                    depth, jitter, is_facing_light);
            point.p = in_box(volume, p + direction * shift_m);
            point.local_depth = live_depth(volume, point.p, point.to_sun, sun_cell_m, here, level);
            absorb(so_far, volume, index, point, depth, distance_m + shift_m);
            if (so_far.transmittance <= settings.opaque_below || !has_room(so_far)) {
                break;
            }
        }
    }
    return end_of(so_far, span, at);
}

// The volumes of a stretch add their extinction. The densest lends its material and its cache,
// which has the shadows of all.
float march_overlap(inout path so_far, ray view, vec2 span, float jitter, stretch held) {
    vec3 origin = view.origin + view.direction * span.x;
    float length_m = span.y - span.x;
    float ring_m = ring_distance(view, 0.5 * (span.x + span.y));

    float at = 0.0;
    bool is_weather = held.first >= field.placed_count;
    pace usual =
        pace_of(held.finest_cell_m, held.most_extinction, float(is_weather), is_weather, false);
    bool is_facing_light = faces_key_light(view, jitter);
    usual.opaque_growth = is_facing_light ? 0.0 : usual.opaque_growth;
    float least_shortfall = 0.0;
    for (int i = 0; i < MAX_STEPS && at < length_m &&
                    so_far.transmittance > settings.opaque_below && has_room(so_far);
         i++) {
        vec2 steps_m = step_lengths(usual, held.finest_cell_m, span.x + at, so_far.transmittance,
                                    least_shortfall);
        float step_m = min(steps_m.x, length_m - at);
        float sample_m = at + jitter * step_m;
        vec3 world = origin + view.direction * sample_m;
        float footprint_m = footprint_at(span.x + sample_m);

        float clearance_cells = FAR_AWAY_M;
        float extinction = 0.0;
        float densest_extinction = 0.0;
        int densest = held.first;
        least_shortfall = 1.0;
        for (int index = held.first; index <= held.last; index = next_within(index, held.last)) {
            if (index != held.first && index != held.last && !is_in_ring(index, ring_m)) {
                continue;
            }
            volume_record volume = volumes[index];
            vec3 p = seen_point(volume, world);
            // Rounding can put a point on a box's face outside it, so the test is a little wide.
            vec3 slack = 0.25 / field.atlas_size;
            if (!is_in_box(p, volume.box_min - slack, volume.box_max + slack)) {
                continue;
            }
            p = in_box(volume, p);
            traits here = traits_at(volume, p);
            COUNT_WORK(1u, 0u);
            NOTE_DISTANCE(here, span.x + sample_m);
            clearance_cells =
                min(clearance_cells,
                    clearance(volume, here) + settings.skip_bias_cells * volume.edge_sharpening);
            float shortfall;
            float part =
                extinction_at(volume, p, here, noise_level(volume, footprint_m, jitter), shortfall);
            least_shortfall = min(least_shortfall, shortfall);
            extinction += part;
            densest = part > densest_extinction ? index : densest;
            densest_extinction = max(part, densest_extinction);
        }
        at += steps_m.x;
        if (extinction <= 0.0) {
            at +=
                skipped(steps_m.y,
                        clearance_cells < FAR_AWAY_M ? clearance_cells * held.finest_cell_m : 0.0);
            continue;
        }

        COUNT_WORK(0u, 1u);
        float dice = shading_jitter(is_facing_light, extinction * step_m, jitter);
        float shift_m = step_m * (shading_shift(extinction * step_m, dice) + dice - jitter);
        world += view.direction * shift_m;
        vec3 to_sun = lighting.to_sun;
        float sun_cell_m = min(cell_length_along(atlas_direction(volumes[densest], to_sun)),
                               volumes[densest].cell_m);
        float local_depth = 0.0;
        // Layers of weather seldom have cloud at the same place.
        ivec2 shading = is_weather ? ivec2(densest) : ivec2(held.first, held.last);
        for (int index = shading.x; index <= shading.y; index = next_within(index, shading.y)) {
            volume_record volume = volumes[index];
            vec3 p = seen_point(volume, world);
            if (is_in_ring(index, ring_m) && is_in_box(p, volume.box_min, volume.box_max)) {
                local_depth +=
                    live_depth(volume, p, atlas_direction(volume, to_sun) * sun_cell_m, sun_cell_m,
                               traits_at(volume, p), noise_level(volume, footprint_m, jitter));
            }
        }
        volume_record volume = volumes[densest];
        shading_point point = shading_point(
            in_box(volume, seen_point(volume, world)), atlas_direction(volume, to_sun) * sun_cell_m,
            local_depth, gained_lobes(volume, dot(view.direction, to_sun)));
        absorb(so_far, volume, densest, point, extinction * step_m, span.x + sample_m + shift_m);
    }
    return end_of(so_far, span, at);
}
