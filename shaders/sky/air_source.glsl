// The in-scattering and the optical depth of a short segment of air, from the precomputed tables.
#include "sky/deck_map.glsl"
#include "sky/scattering_table.glsl"
#include "sky/view_tables.glsl"

struct air_segment {
    vec3 radiance;
    vec3 depth;
};

// The range of BODY_ indices that light the air: from x up to, but not including, y.
ivec2 shining_bodies() {
    return ivec2(daylight.irradiance[BODY_SUN].w != 0.0 ? BODY_SUN : BODY_MOON,
                 daylight.irradiance[BODY_MOON].w != 0.0 ? BODY_COUNT : BODY_MOON);
}

overcast overcast_over(air_point here) {
    return overcast_at(air.radius_m * here.up.xz);
}

local_light light_at(air_point here, overcast deck, vec4 to_body) {
    float sine = dot(here.up, to_body.xyz);
    local_light light = light_in_haze(here.altitude_m, sine, to_body.w);
    float cover = cover_over(deck, here.altitude_m);
    return cover > 0.0 ? under_overcast(light, cover, overcast_radiance(deck, sine, to_body.w))
                       : light;
}

air_segment step_through(air_point here, vec3 direction, float length_m) {
    vec3 columns_m = densities_at(here.altitude_m) * length_m;
    overcast deck = overcast_over(here);
    float dampness = OVERCAST_GREYING * smoothstep(0.5, 1.0, cover_over(deck, here.altitude_m));
    vec3 greying = (air.rayleigh_scattering.g - air.rayleigh_scattering) * (dampness * columns_m.x);
    vec3 molecules = air.rayleigh_scattering * columns_m.x + greying;
    vec3 aerosol = (air.mie_scattering + daylight.haze_per_m) * columns_m.y;
    molecules +=
        mix(daylight.fine_haze_per_m, daylight.fine_haze_per_m.ggg, dampness) * columns_m.y;
    aerosol -= daylight.fine_haze_per_m.g * columns_m.y;
    vec3 source = (molecules + aerosol) * daylight.night_glow;
    for (int body = shining_bodies().x; body < shining_bodies().y; body++) {
        vec4 to_body = daylight.to_body[body];
        float cosine = dot(direction, to_body.xyz);
        local_light light = light_at(here, deck, to_body);
        // Droplets scatter forward, so a ray that looks up sees more of the downward stream.
        float looking_up = 0.5 + 0.5 * air.mie_anisotropy * dot(direction, here.up);
        vec3 diffuse = light.clear_share * multiple_scattering(here, direction, to_body.xyz) +
                       mix(light.upward, light.downward, looking_up);
        source += daylight.irradiance[body].rgb *
                  (light.beam * (molecules * rayleigh_phase(cosine) + aerosol * mie_phase(cosine)) +
                   diffuse * (molecules + aerosol));
    }
    vec3 depth = extinction_with_haze(columns_m) + greying;
    return air_segment(source * mean_transmittance(depth), depth);
}
