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
        span.x = max(span.x, 0.0);
        origin += direction * span.x;
        float cell_m = 1.0 / length(direction * frame.atlas_size);
        float cells = min((span.y - span.x) / cell_m, 4096.0);
        for (float at = 0.0; at < cells && depth < dark_enough;) {
            float step_length = min(step_cells, cells - at);
            vec3 p = in_box(volume, origin + direction * ((at + 0.5 * step_length) * cell_m));
            traits here = traits_at(p);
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

vec3 radiance_at(volume_record volume, vec3 p, vec3 to_sun, float local_depth, vec3 lobes,
                 vec3 view_direction) {
    surround around = surround_with_detail(volume, p);
    if (frame.view >= VIEW_PROFILE) {
        return field_view(volume, p, around);
    }
    vec3 direct = vec3(0.0);
    vec3 in_scattered = vec3(0.0);
    for (int i = 0; i < frame.light_count; i++) {
        vec3 to_light = frame.to_light[i].xyz;
        vec3 beyond = p + to_sun * LIVE_SHADOW_CELLS.y;
        float depth = local_depth;
        if (i > 0) {
            vec3 cell_step = atlas_direction(volume, to_light) * volume.cell_m;
            beyond = p + cell_step * LIVE_SHADOW_CELLS.y;
            depth = live_depth(volume, p, cell_step, volume.cell_m, traits_at(p), 0.0);
            lobes = phase_lobes(dot(view_direction, to_light), volume.anisotropy);
        }
        float relief = relief_of(volume, depth);
        if (i == 0 && frame.uses_light_cache != 0) {
            depth += sun_depth_at(volume, beyond);
        } else {
            depth += marched_depth(transform(volume.world_from_atlas, vec4(beyond, 1.0)), to_light);
        }
        // Only the sun has a cached glow. For another light, the cloud around is taken to be as
        // deep in shadow as this point, and one scattering further in.
        float glow = i == 0 ? around.glow
                            : around.enclosure * retention(3.0 * around.enclosure) *
                                  diffuse_sunlight(transport_share(volume.anisotropy) * depth + around.enclosure);
        direct += frame.irradiance[i].rgb * direct_light(lobes, depth);
        in_scattered += frame.irradiance[i].rgb *
                        in_scattered_light(lobes, depth, relief, volume.anisotropy, glow, around.enclosure);
    }
    float survives = survival(volume.albedo, volume.anisotropy, around.enclosure);
    mat3 terms = mat3(direct, in_scattered * (volume.albedo * survives), ambient_light(around) * survives);
    vec3 shown = frame.view == VIEW_PICTURE
                     ? vec3(1.0)
                     : vec3(equal(ivec3(frame.view), ivec3(VIEW_DIRECT, VIEW_IN_SCATTERING, VIEW_AMBIENT)));
    return volume.albedo * (terms * shown);
}
