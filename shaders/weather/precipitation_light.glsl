// The diffuse light on rain and snow.
#include "sky/air.glsl"
#include "sky/deck_map.glsl"

// The radiance that a white scatterer has from the sky, the clouds' bases and the ground. It is
// what the air has there, so that a curtain of rain meets the haze without an edge.
vec3 diffuse_radiance_at(vec3 world, vec3 direction) {
    mat3 light = light_on_cloud(world);
    float looking_up = 0.5 + 0.35 * direction.y;
    vec3 clear = mix(light[2], light[1], looking_up);
    if (planet.has_atmosphere == 0) {
        return clear;
    }
    overcast deck = overcast_at(world.xz);
    vec3 underside =
        lighting.sun_irradiance * overcast_radiance(deck, lighting.to_sun.y, display.key_radius);
    vec3 grey = underside * mix(air.ground_albedo, vec3(1.0), looking_up) + daylight.night_glow;
    return mix(clear, grey, cover_over(deck, altitude_near_eye(world)));
}
