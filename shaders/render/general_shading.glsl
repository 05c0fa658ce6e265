// Shading with everything that the usual frame does without: further lights, shadow rays in place
// of the cache, and the debug views.

// A shadow ray through every volume, at the resolution of the cache.
float marched_depth(vec3 world, vec3 to_light) {
    const float step_cells = 2.0;
    const float dark_enough = 200.0;
    float depth = 0.0;
    for (int i = 0; i < frame.volume_count; i++) {
        volume_record volume = volumes[i];
        vec3 origin = atlas_point(volume, world);
        vec3 direction = atlas_direction(volume, to_light);
        vec2 span = box_span(origin, direction, volume.box_min, volume.box_max);
        // A cascade takes over where the finer one before it ends.
        if (volume.family != 0 && i > 0 && volumes[i - 1].family == volume.family) {
            volume_record finer = volumes[i - 1];
            vec2 done = box_span(atlas_point(finer, world), atlas_direction(finer, to_light), finer.box_min, finer.box_max);
            span.x = done.x < done.y ? max(span.x, done.y) : span.x;
        }
        span.x = max(span.x, 0.0);
        origin += direction * span.x;
        float cell_m = cell_length_along(direction);
        float cells = min((span.y - span.x) / cell_m, 4096.0);
        for (float at = 0.0; at < cells && depth < dark_enough;) {
            float step_length = min(step_cells, cells - at);
            vec3 p = in_box(volume, origin + direction * ((at + 0.5 * step_length) * cell_m));
            traits here = traits_at(p);
            COUNT_WORK(1u, 0u);
            depth += mean_extinction_at(volume, p, here) * step_length * cell_m;
            at += step_cells * (1.0 + floor(max(clearance(here), 0.0) / step_cells));
        }
    }
    return depth;
}

vec3 field_view(volume_record volume, vec3 p, surround around) {
    switch (frame.view) {
    case VIEW_PROFILE:
        return vec3(profile_at(p));
    case VIEW_DETAIL_TYPE:
        return vec3(traits_at(p).detail_type);
    case VIEW_DENSITY_SCALE:
        return vec3(traits_at(p).density_scale);
    default:
        return vec3(exp(-sun_depth_at(volume, p)), around.glow, around.sky_share);
    }
}

// The direct and the in-scattered light that the view shows, per unit of irradiance.
float shown_light(volume_record volume, vec3 lobes, float depth, float local_depth, surround around) {
    float in_scattered = volume.albedo * survival(volume.albedo, volume.anisotropy, around.enclosure) *
        in_scattered_light(lobes, depth, relief_of(volume, local_depth), volume.anisotropy, around.glow, around.enclosure);
    return (frame.view == VIEW_PICTURE || frame.view == VIEW_DIRECT ? direct_light(lobes, depth) : 0.0) +
           (frame.view == VIEW_PICTURE || frame.view == VIEW_IN_SCATTERING ? in_scattered : 0.0);
}

float depth_beyond(volume_record volume, vec3 p, vec3 cell_step, vec3 to_light) {
    vec3 beyond = p + cell_step * LIVE_SHADOW_CELLS.y;
    return marched_depth(transform(volume.world_from_atlas, vec4(beyond, 1.0)), to_light);
}

point_light light_at(volume_record volume, shading_point point, vec3 view_direction) {
    vec3 p = point.p;
    float depth = point.local_depth + (frame.uses_light_cache != 0 ? cached_depth(volume, point)
                                           : depth_beyond(volume, p, point.to_sun, frame.to_light[0].xyz));
    surround around = surround_with_detail(volume, p, depth, point.distance_m);
    if (frame.view >= VIEW_PROFILE) {
        return point_light(vec3(0.0), field_view(volume, p, around));
    }
    float ambient = frame.view == VIEW_PICTURE || frame.view == VIEW_AMBIENT ? survival(volume.albedo, volume.anisotropy, around.enclosure) : 0.0;
    vec3 shares = vec3(shown_light(volume, point.lobes, depth, point.local_depth, around),
                       ambient * vec2(around.sky_share, 1.0 - around.sky_share));

    vec3 radiance = vec3(0.0);
    for (int i = 1; i < frame.light_count; i++) {
        vec3 to_light = frame.to_light[i].xyz;
        vec3 direction = atlas_direction(volume, to_light);
        float cell_m = cell_length_along(direction);
        float local_depth = live_depth(volume, p, direction * cell_m, cell_m, traits_at(p), 0.0);
        depth = local_depth + depth_beyond(volume, p, direction * cell_m, to_light);
        around.glow = estimated_glow(volume, depth, around.enclosure);
        vec3 lobes = phase_lobes(dot(view_direction, to_light), volume.anisotropy);
        radiance += frame.irradiance[i].rgb * shown_light(volume, lobes, depth, local_depth, around);
    }
    return point_light(volume.albedo * shares, volume.albedo * radiance);
}
