// What a ray sees if it meets neither cloud nor the host's geometry.
#include "render/frame.glsl"
#include "sky/haze.glsl"
#include "sky/moon.glsl"
#include "sky/stars.glsl"

layout(binding = UNIT_SKY_VIEW) uniform sampler2D sky_view;

// The sun's rim is darker than its middle by this share, and more so in blue: the linear law.
const vec3 LIMB_DARKENING = vec3(0.5, 0.6, 0.72);

// The angle over which an edge is blurred.
float pixel_blur() {
    return max(frame.pixel_angle, 1e-6);
}

vec3 sun_disc(vec3 direction) {
    vec4 to_sun = daylight.to_body[BODY_SUN];
    float blur = pixel_blur();
    // A sun smaller than a pixel is spread out, so that it keeps its light and does not flicker.
    float radius = max(to_sun.w, blur);
    float off_centre = distance(direction, to_sun.xyz);
    float coverage = saturate((radius - off_centre) / blur + 0.5);
    float facing = sqrt(saturate(1.0 - off_centre * off_centre / (radius * radius)));
    vec3 limb = (1.0 - LIMB_DARKENING * (1.0 - facing)) / (1.0 - LIMB_DARKENING / 3.0);
    return daylight.irradiance[BODY_SUN].rgb * limb * (coverage / (PI * radius * radius));
}

vec3 radiance_from_space(vec3 direction) {
    vec3 radiance = sun_disc(direction);
    if (display.has_stars != 0) {
        vec3 among_stars = transform(display.stars_from_world, vec4(direction, 0.0));
        radiance += display.star_irradiance * stars_radiance(among_stars, frame.pixel_angle);
    }
    vec4 to_moon = daylight.to_body[BODY_MOON];
    if (display.moon_share > 0.0 && distance(direction, to_moon.xyz) < to_moon.w + point_spread_radius(frame.pixel_angle)) {
        radiance *= 1.0 - moon_coverage(direction, frame.pixel_angle, to_moon.xyz, to_moon.w);
        radiance += daylight.irradiance[BODY_SUN].rgb *
                    moon_radiance(direction, frame.pixel_angle, to_moon.xyz, to_moon.w, display.moon_north,
                                  daylight.to_body[BODY_SUN].xyz, display.moon_share);
    }
    return radiance;
}

vec3 backdrop(vec3 direction) {
    float above = angle_above_horizon(direction);
    vec2 at = panorama_point(direction, above);
    float sky_share = saturate(above / pixel_blur() + 0.5);
    vec3 radiance = textureLod(sky_view, at, 0.0).rgb;
    if (sky_share > 0.0 && sky_share < 1.0) {
        vec3 other_side = textureLod(sky_view, panorama_point(direction, above < 0.0 ? 0.0 : -1e-9), 0.0).rgb;
        radiance = mix(radiance, other_side, above < 0.0 ? sky_share : 1.0 - sky_share);
    }
    vec3 from_space = sky_share > 0.0 ? radiance_from_space(direction) : vec3(0.0);
    if (max_of(from_space) > 0.0) {
        vec3 extinction = textureLod(haze_extinction, vec3(1.0, panorama_point(direction, max(above, 0.0))), 0.0).rgb;
        float length_m = path_in_air(daylight.altitude_m, direction.y, false).y;
        radiance += sky_share * from_space * exp(-extinction * (length_m / EXTINCTION_UNIT_M));
    }
    // Scaled as a whole, so that a setting sun keeps its colour.
    return radiance * min(MAX_SKY_RADIANCE / max(max_of(radiance), 1.0), 1.0);
}
