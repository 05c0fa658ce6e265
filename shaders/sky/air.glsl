// The atmosphere as the clouds' shading sees it: direct light, ambient light and aerial
// perspective. Positions are metres from the camera, and results are multiplied by the exposure.
#include "render/frame.glsl"
#include "sky/aerial_perspective.glsl"
#include "sky/ambient_table.glsl"
#include "sky/precipitation.glsl"
#include "sky/terrain_shadow.glsl"
#include "sky/two_stream.glsl"

#pragma resource_set(sky)
uniform sampler2D ambient_table;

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

// The irradiance of lighting.to_sun, after the air and the planet but before any terrain or cloud.
vec3 open_light_at(vec3 world) {
    if (planet.has_atmosphere == 0) {
        return lighting.sun_irradiance;
    }
    return lighting.sun_irradiance * beam_share(air_point_at(planet.eye_altitude_m, world),
                                                vec4(lighting.to_sun, display.key_radius));
}

// The same after the terrain.
vec3 key_light_at(vec3 world) {
    return open_light_at(world) * terrain_visibility(world);
}

// In an atmosphere: that irradiance, and the mean radiance from above and from below.
mat3 light_in_air(vec3 world) {
    air_point here = air_point_at(planet.eye_altitude_m, world);
    vec2 at = ambient_uv(dot(here.up, lighting.to_sun) - lighting.to_sun.y, here.altitude_m);
    return mat3(lighting.sun_irradiance * terrain_visibility(world) *
                    beam_share(here, vec4(lighting.to_sun, display.key_radius)),
                textureLod(ambient_table, at + vec2(0.0, 0.5), 0.0).rgb,
                textureLod(ambient_table, at, 0.0).rgb);
}

// The same with or without one.
mat3 light_on_cloud(vec3 world) {
    return planet.has_atmosphere != 0 ? light_in_air(world)
                                      : mat3(key_light_at(world), lighting.sky, lighting.ground);
}

// Aerial perspective, with light shafts and precipitation, from the eye to a point on the ray
// through a pixel. `direction` has length 1.
void haze_before(ivec2 pixel, vec3 direction, float distance_m, out vec3 in_scattered,
                 out vec3 transmittance) {
    in_scattered = vec3(0.0);
    transmittance = vec3(1.0);
    if (planet.has_atmosphere != 0 && display.draws_haze != 0) {
        haze_along(direction, distance_m, in_scattered, transmittance);
        in_scattered = with_shafts(in_scattered, shafts_before(pixel, direction, distance_m).rgb);
        vec4 falling = precipitation_before(pixel, direction, distance_m);
        in_scattered = in_scattered * falling.a + falling.rgb;
        transmittance *= falling.a;
    }
}
