// Fills the table of the ambient light on clouds.
#include "sky/ambient_table.glsl"
#include "sky/two_stream.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(rgba32f) writeonly uniform image2D ambient_image;
layout(std140) uniform parameters {
    float key_sine; // of its elevation at the eye
};

// The mean radiance from above and from below. An overcast dims only `ground` here, up to the
// overcast's top, because its shadow on other cloud comes from the light cache.
void find_ambient(air_point here, out vec3 sky, out vec3 ground) {
    overcast deck = overcast_over_eye();
    float cover = cover_over(deck, here.altitude_m - (deck.top_m - deck.base_m));
    sky = daylight.night_glow;
    ground = daylight.night_glow * air.ground_albedo;
    for (int body = 0; body < BODY_COUNT; body++) {
        if (daylight.irradiance[body].w == 0.0) {
            continue;
        }
        vec4 to_body = daylight.to_body[body];
        float sine = dot(here.up, to_body.xyz);
        local_light open = light_in_haze(here.altitude_m, sine, to_body.w);
        local_light covered = under_overcast(open, cover, overcast_radiance(deck, sine, to_body.w));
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

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 unit = vec2(texel) / vec2(AMBIENT_COLUMNS - 1, AMBIENT_ROWS - 1);
    // The place on the great circle toward the key light at which it has that elevation.
    float sine = clamp(key_sine + ambient_sine_change(2.0 * unit.x - 1.0), -1.0, 1.0);
    vec2 cosines = sqrt(max(1.0 - vec2(sine * sine, key_sine * key_sine), 0.0));
    float toward = sine * cosines.y - cosines.x * key_sine;
    vec3 up = vec3(toward * cos(daylight.key_azimuth), cosines.x * cosines.y + sine * key_sine,
                   toward * sin(daylight.key_azimuth));
    vec3 sky;
    vec3 ground;
    find_ambient(air_point(unit.y * unit.y * air.height_m, 0.0, up), sky, ground);
    imageStore(ambient_image, texel, vec4(ground, 0.0));
    imageStore(ambient_image, texel + ivec2(0, AMBIENT_ROWS), vec4(sky, 0.0));
}
