// The atmosphere as the clouds' shading sees it: direct light, ambient light and aerial
// perspective. Positions are metres from the camera, and results are multiplied by the exposure.
#include "render/frame.glsl"
#include "sky/aerial_perspective.glsl"
#include "sky/shafts.glsl"
#include "sky/two_stream.glsl"

// The share of the sun's or the moon's light that gets through the air and past the planet.
// `to_body` ends with the angular radius.
vec3 beam_share(air_point here, vec4 to_body) {
    float sine = dot(here.up, to_body.xyz);
    // Above the air, a ray that points down is followed to where it enters the air. If it never
    // does, this gives a level ray at the top, which is not dimmed either.
    float rise = here.above_air_m / (air.radius_m + air.height_m);
    sine = sine < 0.0 ? -sqrt(max(sine * sine - (1.0 - sine * sine) * rise * (2.0 + rise), 0.0))
                      : sine;
    vec4 depth = depth_to_space(here.altitude_m, sine);
    return exp(-depth.rgb - daylight.haze_per_m * depth.a) *
           risen_share(here.altitude_m, sine, to_body.w);
}

// The irradiance of lighting.to_sun, after the air and the planet but before any cloud.
vec3 key_light_at(vec3 world) {
    if (planet.has_atmosphere == 0) {
        return lighting.sun_irradiance;
    }
    return lighting.sun_irradiance * beam_share(air_point_at(planet.eye_altitude_m, world),
                                                vec4(lighting.to_sun, display.key_radius));
}

// The mean radiance from above and from below. An overcast dims only `ground` here, up to the
// overcast's top, because its shadow on other cloud comes from the light cache.
void ambient_at(vec3 world, out vec3 sky, out vec3 ground) {
    if (planet.has_atmosphere == 0) {
        sky = lighting.sky;
        ground = lighting.ground;
        return;
    }
    air_point here = air_point_at(planet.eye_altitude_m, world);
    float thickness_m = daylight.overcast_top_m - daylight.overcast_base_m;
    float cover = cover_over(here.altitude_m - thickness_m);
    sky = daylight.night_glow;
    ground = daylight.night_glow * air.ground_albedo;
    for (int body = 0; body < BODY_COUNT; body++) {
        if (daylight.irradiance[body].w == 0.0) {
            continue;
        }
        vec4 to_body = daylight.to_body[body];
        float sine = dot(here.up, to_body.xyz);
        local_light open = light_in_haze(here.altitude_m, sine, to_body.w);
        local_light covered = under_overcast(open, cover, overcast_radiance(sine, to_body.w));
        sky += daylight.irradiance[body].rgb *
               (open.clear_share * skylight(here.altitude_m, sine, SKYLIGHT_FROM_ABOVE) +
                open.downward);
        ground += daylight.irradiance[body].rgb *
                  (covered.clear_share * skylight(here.altitude_m, sine, SKYLIGHT_FROM_BELOW) +
                   covered.upward);
        if (body == BODY_MOON) {
            // Until the moon is the key light, its beam is spread over the upper hemisphere.
            sky += daylight.irradiance[body].rgb * open.beam *
                   (display.ambient_moonlight / (2.0 * PI));
        }
    }
}

// Aerial perspective, with light shafts, from the eye to a point on the ray through a pixel.
// `direction` has length 1.
void haze_before(ivec2 pixel, vec3 direction, float distance_m, out vec3 in_scattered,
                 out vec3 transmittance) {
    in_scattered = vec3(0.0);
    transmittance = vec3(1.0);
    if (planet.has_atmosphere != 0 && display.draws_haze != 0) {
        haze_along(direction, distance_m, in_scattered, transmittance);
        in_scattered = with_shafts(in_scattered, shafts_before(pixel, direction, distance_m).rgb);
    }
}
