// The background: what a ray sees if it meets neither cloud nor the host's geometry. That is the
// sky or the planet's ground, and through the sky the sun, the moon and the stars.
#include "sky/air.glsl"
#include "sky/moon.glsl"
#include "sky/stars.glsl"

#pragma resource_set(sky)
uniform sampler2D sky_view;

// The coefficients of the linear limb-darkening law: the sun's rim is darker than its centre by
// this share.
const vec3 LIMB_DARKENING = vec3(0.5, 0.6, 0.72);
// Over this range of its radius in pixels, the sun changes from small_disc to a plain antialiased
// disc, whose pixels then sum to its irradiance within 2%.
const vec2 SHARP_DISC_PIXELS = vec2(3.0, 4.0);

// A star that adds less than this share to its pixel is left out.
const float UNSEEN_CONTRAST = 0.01;

// The angle over which an edge is blurred.
float pixel_blur() {
    return max(camera.pixel_angle, 1e-12);
}

// Relative brightness across the sun's disc, with a mean of 1. `off_centre` is in radii.
vec3 limb_darkening(float off_centre) {
    float facing = sqrt(saturate(1.0 - off_centre * off_centre));
    return (1.0 - LIMB_DARKENING * (1.0 - facing)) / (1.0 - LIMB_DARKENING / 3.0);
}

// A sun that is only a few pixels wide, drawn as point sources on a Fibonacci spiral so that it
// keeps its energy and does not flicker. `spread` is the radius of the point-spread function.
vec3 small_disc(float off_centre, float radius, float spread) {
    const int points = 64;
    const float golden_angle = 2.39996323;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < points; i++) {
        float out_by = sqrt((float(i) + 0.5) / float(points));
        float angle = golden_angle * float(i);
        vec2 offset = radius * out_by * vec2(cos(angle), sin(angle)) - vec2(off_centre, 0.0);
        sum += limb_darkening(out_by) * point_spread(dot(offset, offset), spread);
    }
    return sum / float(points);
}

vec3 sun_disc(vec3 direction) {
    float radius = daylight.to_body[BODY_SUN].w;
    float off_centre = distance(direction, daylight.to_body[BODY_SUN].xyz);
    float spread = point_spread_radius(camera.pixel_angle);
    if (off_centre >= radius + spread) {
        return vec3(0.0);
    }
    float coverage = saturate((radius - off_centre) / pixel_blur() + 0.5);
    vec3 disc = limb_darkening(off_centre / radius) * (coverage / (PI * radius * radius));
    float sharpness = smoothstep(SHARP_DISC_PIXELS.x, SHARP_DISC_PIXELS.y, radius / pixel_blur());
    if (sharpness < 1.0) {
        disc = mix(small_disc(off_centre, radius, spread), disc, sharpness);
    }
    return daylight.irradiance[BODY_SUN].rgb * disc;
}

// What stars would not show against the light of the air, in the units of stars_radiance.
float unseen_starlight(vec3 in_scattered) {
    return UNSEEN_CONTRAST * max_of(in_scattered) / max(max_of(display.star_irradiance), 1e-30);
}

bool shows_stars(vec3 in_scattered) {
    return display.has_stars != 0 &&
           star_peak(1.0, point_spread_radius(camera.pixel_angle)) > unseen_starlight(in_scattered);
}

vec3 radiance_from_space(vec3 direction, bool has_discs, vec3 in_scattered) {
    vec3 radiance = has_discs ? sun_disc(direction) : vec3(0.0);
    if (shows_stars(in_scattered)) {
        vec3 among_stars = transform(display.stars_from_world, vec4(direction, 0.0));
        radiance += display.star_irradiance *
                    stars_radiance(among_stars, camera.pixel_angle, unseen_starlight(in_scattered));
    }
    vec4 to_moon = daylight.to_body[BODY_MOON];
    if (has_discs && display.moon_share > 0.0 &&
        distance(direction, to_moon.xyz) < to_moon.w + point_spread_radius(camera.pixel_angle)) {
        radiance *= 1.0 - moon_coverage(direction, camera.pixel_angle, to_moon.xyz, to_moon.w);
        radiance +=
            daylight.irradiance[BODY_SUN].rgb *
            moon_radiance(direction, camera.pixel_angle, to_moon.xyz, to_moon.w, display.moon_north,
                          daylight.to_body[BODY_SUN].xyz, display.moon_share);
    }
    return radiance;
}

// The change in the background that is due to the clouds' shadows, in the air and on the ground,
// and to the lamps' beams. `at` is the ray's place in the view tables.
vec3 shafts_in_background(ivec2 pixel, vec3 direction, vec2 at, bool meets_ground) {
    if (!meets_ground) {
        return shafts_before(pixel, direction, FAR_AWAY_M).rgb;
    }
    air_path path = path_from_eye(direction, true);
    float ground_m = path.start_m + path.length_m;
    vec4 difference = shafts_before(pixel, direction, ground_m);
    vec3 depth = aerial_extinction(vec3(1.0, at)) * (path.length_m / EXTINCTION_UNIT_M);
    vec3 lit = open_light_at(direction * ground_m) * air.ground_albedo *
               (max(lighting.to_sun.y, 0.0) / PI);
    return difference.rgb + difference.a * lit * exp(-depth);
}

// Corrects the brightness of a planet that is smaller than a pixel, which the antialiasing of the
// horizon would spread over that whole pixel. It is the planet's area over the integral of that
// cone-shaped filter, and 1 for a larger planet.
float planet_pixel_share() {
    float radius = min((daylight.ground_span + daylight.sky_span) / pixel_blur(), 1.0);
    return min(3.0 * radius * radius / pow(min(radius, 0.5) + 0.5, 3.0), 1.0);
}

// The precipitation on a ray, as far as the planet's ground.
vec4 precipitation_on(ivec2 pixel, vec3 direction, float above) {
    float distance_m = FAR_AWAY_M;
    if (shaft_grid.has_precipitation != 0 && above < 0.0) {
        air_path path = path_from_eye(direction, true);
        distance_m = path.start_m + path.length_m;
    }
    return precipitation_before(pixel, direction, distance_m);
}

// What a star must outshine, given the light before it: precipitation dims the star too.
vec3 glare_over_stars(ivec2 pixel, vec3 direction, vec3 in_scattered) {
    return in_scattered / max(precipitation_before(pixel, direction, FAR_AWAY_M).a, 1e-6);
}

// The light of the air and of the ground. `above` is the angle_above_horizon.
vec3 planet_radiance(ivec2 pixel, vec3 direction, float above) {
    vec2 at = sky_view_uv(direction, above);
    float sky_share = saturate(above / pixel_blur() + 0.5);
    vec3 radiance = textureLod(sky_view, at, 0.0).rgb;
    vec4 falling = precipitation_on(pixel, direction, above);
    if (sky_share > 0.0 && sky_share < 1.0) {
        float across = above < 0.0 ? 0.0 : -1e-20;
        float other_share = above < 0.0 ? sky_share : 1.0 - sky_share;
        vec3 other_side = textureLod(sky_view, sky_view_uv(direction, across), 0.0).rgb;
        radiance = mix(radiance, other_side, other_share);
        // The pixel's sky lies behind more precipitation than its ground does. Each side's
        // transmittance counts by its share of the light.
        float light_share = other_share * max_of(other_side) / max(max_of(radiance), 1e-30);
        falling = mix(falling, precipitation_on(pixel, direction, across),
                      vec4(vec3(other_share), light_share));
    }
    radiance *= planet_pixel_share();
    if (shaft_grid.size.x > 0) {
        radiance = with_shafts(radiance, shafts_in_background(pixel, direction, at, above < 0.0));
    }
    return radiance * falling.a + falling.rgb;
}

vec3 background_radiance(ivec2 pixel, vec3 direction, bool has_discs) {
    float above = angle_above_horizon(direction);
    float sky_share = saturate(above / pixel_blur() + 0.5);
    vec3 radiance = planet_radiance(pixel, direction, above);
    vec3 from_space = sky_share > 0.0
                          ? radiance_from_space(direction, has_discs,
                                                glare_over_stars(pixel, direction, radiance))
                          : vec3(0.0);
    if (max_of(from_space) > 0.0) {
        vec3 extinction = aerial_extinction(vec3(1.0, sky_view_uv(direction, max(above, 0.0))));
        float length_m = path_from_eye(direction, false).length_m;
        radiance += sky_share * precipitation_before(pixel, direction, FAR_AWAY_M).a * from_space *
                    exp(-extinction * (length_m / EXTINCTION_UNIT_M));
    }
    // Scaled as a whole, so that a setting sun keeps its colour.
    return radiance * min(MAX_RADIANCE / max(max_of(radiance), 1.0), 1.0);
}
