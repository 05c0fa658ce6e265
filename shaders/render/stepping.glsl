// Marching a stretch of a ray over which the set of volumes does not change.
#include "render/camera.glsl"
#include "render/path.glsl"
#include "render/spans.glsl"

// A ray this opaque is finished. What it would still gather is under 1% of the picture.
const float OPAQUE_BELOW = 0.008;
// Behind this much cloud, a sample makes do with the live shadow of the one before it.
const float LIVE_SHADOWS_ABOVE = 0.15;
// Far more than the largest volume needs; it only ends a ray whose numbers have overflowed.
const int MAX_STEPS = 1 << 18;

float footprint_at(float distance_m) {
    return frame.pixel_m + frame.pixel_angle * distance_m;
}

// Steps grow with the root of the pixel's footprint (as in Nubis, but in cells, so at any scale),
// and as the ray turns opaque and what is left of it matters less. Neither thin cloud nor air that
// the last sample found well short of cloud needs short ones. Weather has nothing as thin as a cell.
float step_length(float cell_m, float extinction_per_m, float distance_m, float transmittance,
                  float shortfall, bool is_weather) {
    float cells = max(2.0 * sqrt(footprint_at(distance_m) / cell_m), 0.25);
    cells = max(cells, min(max(4.0 * shortfall, 0.1 / (extinction_per_m * cell_m)), is_weather ? 1.6 : 1.0));
    return frame.step_scale * cell_m * min(cells * (3.0 - 2.0 * sqrt(transmittance)), is_weather ? 1.6 : 1.25);
}

// Whole steps of the length that empty air gets, so that skipping leaves the samples beyond where they
// would have been.
float skipped(float empty_step_m, float clearance_m) {
    return frame.is_skipping != 0 ? empty_step_m * floor(max(clearance_m, 0.0) / empty_step_m) : 0.0;
}

// Most of a thick step's light comes from its front, so shading it where its density was sampled
// would come out dark. This moves the point, in steps, to where light is as likely to come from.
float shading_shift(float optical_depth, float jitter) {
    return optical_depth < 0.01 ? 0.0 : -log(1.0 - jitter * (1.0 - exp(-optical_depth))) / optical_depth - jitter;
}

// The same for a sample that may be the first in cloud. A thick step would then be shaded before the
// surface or behind it, by lot, which shows as grain. So the surface is found between the last two
// samples' shortfalls, and the point goes a typical depth behind that.
float entering_shift(float firming, vec2 shortfalls, float optical_depth, float jitter) {
    // No erosion is known where the profile is 0, and this is about its mean.
    float outside = min(shortfalls.x, 0.35);
    float sureness = outside > 0.0 ? firming * saturate(optical_depth) : 0.0;
    float surface = shortfalls.y / max(outside - shortfalls.y, 1e-6);
    float dice = mix(jitter, 0.55, sureness);
    return shading_shift(optical_depth, dice) + dice + mix(-jitter, surface, sureness);
}

// Far from the eye a float may not resolve a short way, but the ray must still get on.
float end_of(path so_far, vec2 span, float marched_m) {
    return has_room(so_far) ? span.y : clamp(span.x + marched_m, min(span.x * 1.000001, span.y), span.y);
}

// Both marches return how far they got, which is short of the span's end if the segments ran out.
float march_one(inout path so_far, ray view, vec2 span, float jitter, int index, float cell_m) {
    volume_record volume = volumes[index];
    vec3 start = view.origin + view.direction * span.x;
    vec3 origin = seen_point(volume, start);
    vec3 direction = seen_direction(volume, start, view.direction);
    float bend = volume.curve * dot(view.direction.xz, view.direction.xz);
    float length_m = span.y - span.x;

    shading_point point;
    point.to_sun = atlas_direction(volume, frame.to_sun);
    float sun_cell_m = min(cell_length_along(point.to_sun), volume.cell_m);
    point.to_sun *= sun_cell_m;
    point.lobes = gained_lobes(volume, dot(view.direction, frame.to_sun));
    point.local_depth = -1.0; // none yet

    float at = 0.0;
    float shortfall = 0.0;
    for (int i = 0; i < MAX_STEPS && at < length_m && so_far.transmittance > OPAQUE_BELOW && has_room(so_far); i++) {
        float full_step = step_length(cell_m, volume.extinction_per_m, span.x + at, so_far.transmittance, shortfall, volume.family != 0);
        float step_m = min(full_step, length_m - at);
        float sample_m = at + jitter * step_m;
        vec3 p = in_box(volume, origin + (direction + vec3(0.0, bend * sample_m, 0.0)) * sample_m);
        float distance_m = span.x + sample_m;
        traits here = traits_at(p);
        COUNT_WORK(1u, 0u);
        NOTE_DISTANCE(here, distance_m);
        at += full_step;
        if (clearance(here) > 0.0 && frame.is_skipping != 0) {
            shortfall = 1.0;
            at += skipped(step_length(cell_m, volume.extinction_per_m, distance_m, so_far.transmittance, shortfall, volume.family != 0),
                          clearance(here) * cell_m);
            continue;
        }
        float level = noise_level(volume, footprint_at(distance_m), jitter);
        float before = shortfall;
        float extinction = extinction_at(volume, p, here, level, shortfall);
        if (extinction > 0.0) {
            COUNT_WORK(0u, 1u);
            float shift_m = step_m * entering_shift(volume.firming, vec2(before, shortfall), extinction * step_m, jitter);
            point.p = in_box(volume, p + direction * shift_m);
            if (so_far.transmittance > LIVE_SHADOWS_ABOVE || point.local_depth < 0.0) {
                point.local_depth = live_depth(volume, point.p, point.to_sun, sun_cell_m, here, level);
            }
            absorb(so_far, volume, index, point, extinction * step_m, distance_m + shift_m);
        }
    }
    return end_of(so_far, span, at);
}

// The volumes of a stretch add their extinction. The densest lends its material and its cache,
// which has the shadows of all.
float march_overlap(inout path so_far, ray view, vec2 span, float jitter, stretch held) {
    vec3 origin = view.origin + view.direction * span.x;
    float length_m = span.y - span.x;
    float ring_m = ring_distance(view, 0.5 * (span.x + span.y), jitter);

    float at = 0.0;
    bool is_weather = held.first >= frame.placed_count;
    float least_shortfall = 0.0;
    for (int i = 0; i < MAX_STEPS && at < length_m && so_far.transmittance > OPAQUE_BELOW && has_room(so_far); i++) {
        float full_step = step_length(held.finest_cell_m, held.most_extinction, span.x + at, so_far.transmittance, least_shortfall, is_weather);
        float step_m = min(full_step, length_m - at);
        float sample_m = at + jitter * step_m;
        vec3 world = origin + view.direction * sample_m;
        float footprint_m = footprint_at(span.x + sample_m);

        float clearance_cells = FAR_AWAY_M;
        float extinction = 0.0;
        float densest_extinction = 0.0;
        int densest = held.first;
        least_shortfall = 1.0;
        for (int index = held.first; index <= held.last; index = next_volume(index + 1)) {
            if (!is_in_ring(index, ring_m)) {
                continue;
            }
            volume_record volume = volumes[index];
            vec3 p = seen_point(volume, world);
            // Rounding can put a point on a box's face outside it, so the test is a little wide.
            vec3 slack = 0.25 / frame.atlas_size;
            if (!is_in_box(p, volume.box_min - slack, volume.box_max + slack)) {
                continue;
            }
            p = in_box(volume, p);
            traits here = traits_at(p);
            COUNT_WORK(1u, 0u);
            NOTE_DISTANCE(here, span.x + sample_m);
            clearance_cells = min(clearance_cells, clearance(here));
            float shortfall;
            float part = extinction_at(volume, p, here, noise_level(volume, footprint_m, jitter), shortfall);
            least_shortfall = min(least_shortfall, shortfall);
            extinction += part;
            densest = part > densest_extinction ? index : densest;
            densest_extinction = max(part, densest_extinction);
        }
        at += full_step;
        if (extinction <= 0.0) {
            at += skipped(step_length(held.finest_cell_m, held.most_extinction, span.x + at, so_far.transmittance, 1.0, is_weather),
                          clearance_cells < FAR_AWAY_M ? clearance_cells * held.finest_cell_m : 0.0);
            continue;
        }

        COUNT_WORK(0u, 1u);
        float shift_m = step_m * shading_shift(extinction * step_m, jitter);
        world += view.direction * shift_m;
        vec3 to_sun = frame.to_sun;
        float sun_cell_m = min(cell_length_along(atlas_direction(volumes[densest], to_sun)), volumes[densest].cell_m);
        float local_depth = 0.0;
        for (int index = held.first; index <= held.last; index = next_volume(index + 1)) {
            volume_record volume = volumes[index];
            vec3 p = seen_point(volume, world);
            if (is_in_ring(index, ring_m) && is_in_box(p, volume.box_min, volume.box_max)) {
                local_depth += live_depth(volume, p, atlas_direction(volume, to_sun) * sun_cell_m, sun_cell_m,
                                          traits_at(p), noise_level(volume, footprint_m, jitter));
            }
        }
        volume_record volume = volumes[densest];
        shading_point point = shading_point(
            in_box(volume, seen_point(volume, world)), atlas_direction(volume, to_sun) * sun_cell_m, local_depth,
            gained_lobes(volume, dot(view.direction, to_sun)));
        absorb(so_far, volume, densest, point, extinction * step_m, span.x + sample_m + shift_m);
    }
    return end_of(so_far, span, at);
}
