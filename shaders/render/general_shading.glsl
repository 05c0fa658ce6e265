// Shading that only the general march has: shadow rays in place of the cache, and debug views.

float depth_beyond(volume_record volume, vec3 p) {
    if (settings.uses_light_cache != 0) {
        return sun_depth_at(volume, p);
    }
    vec3 world = transform(volume.world_from_atlas, vec4(p, 1.0));
    return marched_depth(shadow_ray(world, lighting.to_sun, FAR_AWAY_M, 0.0, 200.0), -1);
}

vec3 field_view(volume_record volume, vec3 p, float sky_share) {
    switch (settings.debug_view) {
    case VIEW_PROFILE:
        return vec3(profile_at(volume, p));
    case VIEW_DETAIL_TYPE:
        return vec3(traits_at(volume, p).detail_type);
    case VIEW_DENSITY_SCALE:
        return vec3(traits_at(volume, p).density_scale);
    case VIEW_LIGHT_CACHE:
        float fluence =
            volume.light.solved_until_m > 0.0 ? diffuse_at(volume, p, KEY_SOLVE).fluence.x : 0.0;
        return vec3(exp(-sun_depth_at(volume, p)), fluence / (4.0 * PI), sky_share);
    default:
        return vec3(0.0);
    }
}
