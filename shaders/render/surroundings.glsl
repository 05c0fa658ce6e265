// What the shading samples around a point of cloud, for the key light and the ambient light.
#include "light/cache.glsl"
#include "light/live_shadow.glsl"
#include "light/shadow_ray.glsl"
#include "light/solved_light.glsl"

#ifdef GENERAL_MARCH
#include "render/general_shading.glsl"
#else
float depth_beyond(volume_record volume, vec3 p) {
    return sun_depth_at(volume, p);
}
#endif

// About a cell in some direction: the offset in the atlas, and its length.
struct cell_step {
    vec3 offset;
    float length_m;
};

cell_step cell_step_toward(volume_record volume, vec3 direction) {
    vec3 per_m = atlas_direction(volume, direction);
    float length_m = min(cell_length_along(per_m), volume.cell_m);
    return cell_step(per_m * length_m, length_m);
}

// The optical depths of the two live steps toward the sun, and of the point's own cell.
vec3 local_depths_at(volume_record volume, vec3 p, float footprint_m, float jitter) {
    cell_step sunward = cell_step_toward(volume, lighting.to_sun);
    traits here = traits_at(volume, p);
    float own = mean_extinction_at(volume, p, here) * volume.cell_m;
    return vec3(live_depths(volume, p, sunward.offset, sunward.length_m, here, footprint_m, jitter),
                own);
}

struct surroundings {
    vec2 live_depths;
    float cell_depth; // of the point's own cell, averaged over the noise
    float sun_depth;  // with the shadow bias
    // Cached depths to the sun: from the end of the live steps, from further toward it, from behind
    // the point and from before it. The last two show which way the surface faces.
    vec4 cached_depths;
    float chord;   // the same from downstream, which is about the depth right through the cloud
    vec4 profiles; // at the point, behind it, toward the sun and above it; 1 at most
    float solved;  // the share of the light that is
    solved_light light;
};

surroundings surroundings_at(volume_record volume, vec3 p, vec3 direction, float distance_m,
                             vec3 local_depths) {
    surroundings found;
    found.live_depths = local_depths.xy;
    found.cell_depth = local_depths.z;
    vec3 sunward = cell_step_toward(volume, lighting.to_sun).offset;
    vec3 onward = cell_step_toward(volume, direction).offset;
    vec3 upward = cell_step_toward(volume, vec3(0.0, 1.0, 0.0)).offset;
    // Six transport mean free paths, or 24 cells in thin cloud.
    float downstream_m =
        min(6.0 / (medium_of(volume).transport * volume.extinction_per_m), 24.0 * volume.cell_m);
    found.cached_depths =
        vec4(depth_beyond(volume, p + LIVE_SHADOW_CELLS.y * sunward),
             sun_depth_at(volume, p + 12.0 * sunward), sun_depth_at(volume, p + 2.0 * onward),
             sun_depth_at(volume, p - 2.0 * onward));
    found.chord = sun_depth_at(volume, p - atlas_direction(volume, lighting.to_sun) * downstream_m);
    found.profiles =
        min(vec4(profile_at(volume, p), profile_at(volume, in_box(volume, p + 1.5 * onward)),
                 profile_at(volume, in_box(volume, p + LIVE_SAMPLE_CELLS.y * sunward)),
                 profile_at(volume, in_box(volume, p + 1.5 * upward))),
            1.0);

    found.sun_depth = biased_depth(volume, traits_at(volume, p),
                                   local_depths.x + local_depths.y + found.cached_depths.x);

    // The solved light comes last, when the volume's record no longer fills the registers.
    found.solved = solved_share(volume, distance_m);
    found.light = solved_light(NO_DIFFUSE_LIGHT, NO_DIFFUSE_LIGHT);
    if (found.solved > 0.0) {
        found.light = solved_light_at(volume, p, direction, KEY_SOLVE);
    }
    return found;
}
