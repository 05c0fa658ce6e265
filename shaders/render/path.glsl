// What a ray gathers on its way.
#include "render/shading.glsl"

// Up to four runs of samples, the latest first. Each is shaded once, at its mean distance.
struct segments {
    vec4 opacity;
    vec4 weighted_distance_m;
    ivec4 volume;
    float closes_at_m;
};

// All but the first two are of the stretch in hand, and are weighted by the opacity of each step.
struct path {
    float transmittance;
    float last_cloud_m;
    fine_light fine;
    segments cut;
    vec3 field_colour; // for the debug views
};

// At the start of a stretch.
path path_from(float transmittance, float last_cloud_m) {
    return path(transmittance, last_cloud_m, fine_light(0.0, 0.0, 0.0),
                segments(vec4(0.0), vec4(0.0), ivec4(0), 0.0), vec3(0.0));
}

// Moves them all along by one place.
segments shifted(segments cut) {
    return segments(vec4(0.0, cut.opacity.xyz), vec4(0.0, cut.weighted_distance_m.xyz),
                    cut.volume.xxyz, 0.0);
}

// With the nearest in the last place, which keeps neighbouring rays in step as they go through
// them.
segments nearest_last(segments cut) {
    for (int i = 0; i < 3; i++) {
        cut = cut.opacity.w == 0.0 ? shifted(cut) : cut;
    }
    return cut;
}

bool has_room(path so_far) {
    return so_far.cut.opacity.w == 0.0;
}

// The cheap term is smoother than the solved light or a lamp's.
float segment_length(volume_record volume, float transmittance, float distance_m) {
    float cells =
        distance_m < lighting.lamp_reach_m || volume.light.solved_until_m > 0.0 ? 5.0 : 24.0;
    return cells * volume.cell_m * max(settings.step_scale, 0.3) * inversesqrt(transmittance);
}

// Light scattered within one step of constant extinction, integrated exactly (Hillaire 2015), so
// that long steps do not gain energy. `distance_m` is that of the point.
void absorb(inout path so_far, volume_record volume, int index, shading_point point,
            float optical_depth, float distance_m) {
    float opacity = so_far.transmittance * (1.0 - exp(-optical_depth));
    fine_light fine = fine_light_at(volume, point);
    so_far.fine.beam += opacity * fine.beam;
    so_far.fine.depth_cue += opacity * fine.depth_cue;
    so_far.fine.crease += opacity * fine.crease;
#ifdef GENERAL_MARCH
    so_far.field_colour += opacity * field_view(volume, point.p);
#endif

    segments cut = so_far.cut;
    // Firm cloud turns opaque within one cell of the solved light.
    bool is_full = cut.opacity.x > mix(0.35, 0.7, volume.edge_sharpening) * settings.step_scale;
    if (cut.opacity.x > 0.0 && (is_full || distance_m > cut.closes_at_m || index != cut.volume.x)) {
        cut = shifted(cut);
    }
    if (cut.opacity.x == 0.0) {
        // Unless the first is cut short stochastically, they meet a lamp's cone at the same places
        // in every frame.
        float stagger = distance_m < lighting.lamp_reach_m && opacity < 0.1 && cut.opacity.y == 0.0
                            ? fract(8.0 * distance_m / volume.cell_m)
                            : 1.0;
        cut.closes_at_m =
            distance_m + stagger * segment_length(volume, so_far.transmittance, distance_m);
        cut.volume.x = index;
    }
    cut.opacity.x += opacity;
    cut.weighted_distance_m.x += opacity * distance_m;
    so_far.cut = cut;
    so_far.transmittance -= opacity;
    so_far.last_cloud_m = distance_m;
}
