// The light in added haze and under an overcast. Both can be far too thick for a few orders of
// scattering, and can change every frame, so they are not in the precomputed tables. They are taken
// to absorb nothing, and the light that they scatter out of the direct beam continues as one upward
// and one downward diffuse stream (Eddington's two-stream approximation).
#include "sky/tables.glsl"

// The light at a point, from a sun or moon of irradiance 1.
struct local_light {
    vec3 beam;         // irradiance
    float clear_share; // the share of the clear sky's light that remains
    vec3 downward;     // diffuse radiance
    vec3 upward;
};

// Haze of this optical depth lets 1 / (1 + resistance) of diffuse light through.
float haze_resistance(float depth) {
    return 0.75 * (1.0 - air.mie_anisotropy) * depth;
}

local_light light_in_haze(float altitude_m, float sine, float angular_radius) {
    vec4 depth = depth_to_space(altitude_m, sine);
    vec3 clear_beam = exp(-depth.rgb) * risen_share(altitude_m, sine, angular_radius);
    if (daylight.haze_per_m == 0.0) {
        return local_light(clear_beam, 1.0, vec3(0.0), vec3(0.0));
    }
    float unscattered = exp(-daylight.haze_per_m * depth.a);
    float whole_depth = daylight.haze_per_m * air.mie_height_m;
    float below = haze_resistance(whole_depth * (1.0 - densities_at(altitude_m).y));
    float passed = 1.0 / (1.0 + haze_resistance(whole_depth));
    float slant = max(sine, GRAZING_SINE);
    vec3 diffused = clear_beam * (slant * passed / PI);
    return local_light(clear_beam * unscattered, (1.0 + below) * passed,
                       diffused * ((1.0 - unscattered) * (1.0 + below)),
                       diffused * ((1.0 - exp(-whole_depth / slant)) * below));
}

// The weather reduced to one layer.
struct overcast {
    float cover;
    float base_m;
    float top_m;
    float transmittance; // of diffuse light, through the cloudy part
};

overcast overcast_over_eye() {
    return overcast(daylight.overcast_cover * daylight.overcast_share, daylight.overcast_base_m,
                    daylight.overcast_top_m, daylight.overcast_transmittance);
}

// How much of the sky it hides from an altitude.
float cover_over(overcast deck, float altitude_m) {
    return deck.cover * (1.0 - smoothstep(deck.base_m, deck.top_m, altitude_m));
}

// The radiance of its underside, with the light that goes back and forth between it and the ground.
vec3 overcast_radiance(overcast deck, float sine, float angular_radius) {
    if (deck.cover == 0.0) {
        return vec3(0.0);
    }
    float top_m = clamp(deck.top_m, 0.0, air.height_m);
    vec3 beam = exp(-depth_to_space(top_m, sine).rgb) * risen_share(top_m, sine, angular_radius);
    vec3 returned = air.ground_albedo * (deck.cover * (1.0 - deck.transmittance));
    return deck.transmittance / (PI * max(1.0 - returned, 1e-3)) *
           (beam * max(sine, GRAZING_SINE) + skylight(top_m, sine, SKYLIGHT_ON_LEVEL));
}

local_light under_overcast(local_light light, float cover, vec3 underside) {
    float open = 1.0 - cover;
    vec3 grey = underside * (cover * light.clear_share);
    return local_light(light.beam * open, light.clear_share * open, light.downward * open + grey,
                       light.upward * open + grey * air.ground_albedo);
}
