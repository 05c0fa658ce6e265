// Marching a stretch of a ray over which the set of volumes does not change.
#include "render/camera.glsl"
#include "render/shading.glsl"

// What a ray has gathered so far.
struct path {
    vec3 radiance;
    float transmittance;
    float weighted_distance_m; // by the opacity that each step added
    float last_cloud_m;
};

// A ray this opaque is finished. What it would still gather is under 1% of the picture.
const float OPAQUE_BELOW = 0.008;
// Behind this much cloud, a sample makes do with the live shadow of the one before it.
const float LIVE_SHADOWS_ABOVE = 0.15;
// Far more than the largest volume needs; it only ends a ray whose numbers have overflowed.
const int MAX_STEPS = 60000;

#ifdef GENERAL_MARCH
uvec2 work = uvec2(0u); // samples, and those in cloud
vec2 least_distance = vec2(FAR_AWAY_M, 0.0); // in cells, and where along the ray
#define COUNT_WORK(samples, lit) work += uvec2(samples, lit)
#define NOTE_DISTANCE(here, at_m) \
    least_distance = 2.0 * here.distance < least_distance.x ? vec2(2.0 * here.distance, at_m) : least_distance
#else
#define COUNT_WORK(samples, lit)
#define NOTE_DISTANCE(here, at_m)
#endif

float footprint_at(float distance_m) {
    return frame.pixel_m + frame.pixel_angle * distance_m;
}

// Steps grow with the root of the pixel's footprint (as in Nubis, but in cells, so at any scale),
// and as the ray turns opaque and what is left of it matters less. Neither thin cloud nor air that
// the last sample found well short of cloud needs short ones.
float step_length(float cell_m, float extinction_per_m, float distance_m, float transmittance,
                  float shortfall) {
    float cells = max(2.0 * sqrt(footprint_at(distance_m) / cell_m), 0.25);
    cells = max(cells, min(max(4.0 * shortfall, 0.1 / (extinction_per_m * cell_m)), 1.0));
    return frame.step_scale * cell_m * min(cells * (3.0 - 2.0 * sqrt(transmittance)), 1.25);
}

// Whole steps, so that skipping leaves the samples beyond where they would have been.
float stride(float step_m, float clearance_m) {
    return frame.is_skipping != 0 ? step_m * (1.0 + floor(max(clearance_m, 0.0) / step_m)) : step_m;
}

// Light scattered within one step of constant extinction, integrated exactly (Hillaire 2015), so
// that long steps do not gain energy.
void absorb(inout path so_far, vec3 radiance, float optical_depth, float distance_m) {
    float opacity = so_far.transmittance * (1.0 - exp(-optical_depth));
    so_far.radiance += radiance * opacity;
    so_far.weighted_distance_m += distance_m * opacity;
    so_far.transmittance -= opacity;
    so_far.last_cloud_m = distance_m;
}

// Most of a thick step's light comes from its front, so shading it where its density was sampled
// would come out dark. This moves the point, in steps, to where light is as likely to come from.
float shading_shift(float optical_depth, float jitter) {
    return optical_depth < 0.01 ? 0.0 : -log(1.0 - jitter * (1.0 - exp(-optical_depth))) / optical_depth - jitter;
}

float cell_length_along(vec3 atlas_direction) {
    return 1.0 / length(atlas_direction * frame.atlas_size);
}

void march_one(inout path so_far, ray view, vec2 span, float jitter, int index) {
    volume_record volume = volumes[index];
    vec3 origin = atlas_point(volume, view.origin + view.direction * span.x);
    vec3 direction = atlas_direction(volume, view.direction);
    vec3 to_sun = atlas_direction(volume, frame.to_light[0].xyz) * volume.cell_m;
    vec3 lobes = phase_lobes(dot(view.direction, frame.to_light[0].xyz), volume.anisotropy);
    float cell_m = cell_length_along(direction);
    float length_m = span.y - span.x;

    float at = 0.0;
    float shortfall = 0.0;
    float local_depth = -1.0; // none yet
    for (int i = 0; i < MAX_STEPS && at < length_m && so_far.transmittance > OPAQUE_BELOW; i++) {
        float full_step = step_length(cell_m, volume.extinction_per_m, span.x + at, so_far.transmittance, shortfall);
        float step_m = min(full_step, length_m - at);
        float sample_m = at + jitter * step_m;
        vec3 p = in_box(volume, origin + direction * sample_m);
        traits here = traits_at(p);
        COUNT_WORK(1u, 0u);
        NOTE_DISTANCE(here, span.x + sample_m);
        at += stride(full_step, clearance(here) * cell_m);
        if (clearance(here) > 0.0 && frame.is_skipping != 0) {
            shortfall = 1.0;
            continue;
        }
        float level = noise_level(volume, footprint_at(span.x + sample_m), jitter);
        float extinction = extinction_at(volume, p, here, level, shortfall);
        if (extinction > 0.0) {
            COUNT_WORK(0u, 1u);
            p = in_box(volume, p + direction * (step_m * shading_shift(extinction * step_m, jitter)));
            if (so_far.transmittance > LIVE_SHADOWS_ABOVE || local_depth < 0.0) {
                local_depth = live_depth(volume, p, to_sun, volume.cell_m, here, level);
            }
            absorb(so_far, radiance_at(volume, p, to_sun, local_depth, lobes, view.direction),
                   extinction * step_m, span.x + sample_m);
        }
    }
}

// The volumes from `first` to `last` that hold a point add their extinction there. The densest
// lends its material and its cache, which has the shadows of all.
void march_overlap(inout path so_far, ray view, vec2 span, float jitter, int first, int last,
                   float finest_cell_m, float most_extinction) {
    vec3 origin = view.origin + view.direction * span.x;
    float length_m = span.y - span.x;

    float at = 0.0;
    for (int i = 0; i < MAX_STEPS && at < length_m && so_far.transmittance > OPAQUE_BELOW; i++) {
        float full_step = step_length(finest_cell_m, most_extinction, span.x + at, so_far.transmittance, 0.0);
        float step_m = min(full_step, length_m - at);
        float sample_m = at + jitter * step_m;
        vec3 world = origin + view.direction * sample_m;
        float footprint_m = footprint_at(span.x + sample_m);

        float clearance_m = FAR_AWAY_M;
        float extinction = 0.0;
        float densest_extinction = 0.0;
        int densest = first;
        for (int index = first; index <= last; index = next_volume(index + 1)) {
            volume_record volume = volumes[index];
            vec3 p = atlas_point(volume, world);
            if (is_in_box(p, volume.box_min, volume.box_max)) {
                traits here = traits_at(p);
                COUNT_WORK(1u, 0u);
                NOTE_DISTANCE(here, span.x + sample_m);
                float cell_m = cell_length_along(atlas_direction(volume, view.direction));
                clearance_m = min(clearance_m, clearance(here) * cell_m);
                float part = extinction_at(volume, p, here, noise_level(volume, footprint_m, jitter));
                extinction += part;
                densest = part > densest_extinction ? index : densest;
                densest_extinction = max(part, densest_extinction);
            } else {
                // Rounding can put a point on a box's face outside it.
                vec2 ahead = box_span(p, atlas_direction(volume, view.direction), volume.box_min, volume.box_max);
                clearance_m = ahead.x < ahead.y && ahead.y > 0.0 ? min(clearance_m, ahead.x) : clearance_m;
            }
        }
        at += stride(full_step, min(clearance_m, length_m));
        if (extinction <= 0.0) {
            continue;
        }

        COUNT_WORK(0u, 1u);
        world += view.direction * (step_m * shading_shift(extinction * step_m, jitter));
        float cell_m = volumes[densest].cell_m;
        vec3 sun_step = frame.to_light[0].xyz * cell_m;
        float local_depth = 0.0;
        for (int index = first; index <= last; index = next_volume(index + 1)) {
            volume_record volume = volumes[index];
            vec3 p = atlas_point(volume, world);
            if (is_in_box(p, volume.box_min, volume.box_max)) {
                local_depth += live_depth(volume, p, atlas_direction(volume, sun_step), cell_m,
                                          traits_at(p), noise_level(volume, footprint_m, jitter));
            }
        }
        volume_record volume = volumes[densest];
        vec3 lobes = phase_lobes(dot(view.direction, frame.to_light[0].xyz), volume.anisotropy);
        vec3 radiance = radiance_at(volume, atlas_point(volume, world), atlas_direction(volume, sun_step),
                                    local_depth, lobes, view.direction);
        absorb(so_far, radiance, extinction * step_m, span.x + sample_m);
    }
}
