// The moon's disc. Directions have length 1, and angles are in radians.
#include "core/math.glsl"
#include "sky/point_spread.glsl"
#include "sky/sine_noise.glsl"

// Moonlight over sunlight in linear sRGB, with a luminance of 1: the soil is slightly brown.
const vec3 MOON_TINT = vec3(1.09, 0.99, 0.84);
// Light from a full Earth makes the moon about this share as bright as the sun does.
const float EARTHSHINE_SHARE = 1e-4;
const float MARE_ALBEDO = 0.52; // relative to the highlands

// The main maria as round patches: the centre on the disc, with north up, and the radius.
const int MARE_COUNT = 15;
const vec3 MARIA[MARE_COUNT] = vec3[](vec3(-0.23, 0.55, 0.30),  // Imbrium
                                      vec3(0.27, 0.47, 0.19),   // Serenitatis
                                      vec3(0.50, 0.15, 0.22),   // Tranquillitatis
                                      vec3(0.82, 0.29, 0.15),   // Crisium
                                      vec3(0.77, -0.12, 0.17),  // Fecunditatis
                                      vec3(0.55, -0.26, 0.10),  // Nectaris
                                      vec3(-0.25, -0.36, 0.18), // Nubium
                                      vec3(-0.57, -0.41, 0.12), // Humorum
                                      vec3(-0.39, -0.15, 0.15), // Cognitum
                                      vec3(-0.76, 0.38, 0.33),  // Procellarum, north
                                      vec3(-0.71, 0.02, 0.27),  // Procellarum, south
                                      vec3(-0.25, 0.11, 0.17),  // Insularum
                                      vec3(0.06, 0.22, 0.11),   // Vaporum
                                      vec3(-0.16, 0.86, 0.11),  // Frigoris, west
                                      vec3(0.13, 0.84, 0.11));  // Frigoris, east

// The bright young craters, likewise: Tycho, Copernicus and Kepler.
const int CRATER_COUNT = 3;
const vec3 CRATERS[CRATER_COUNT] =
    vec3[](vec3(-0.14, -0.69, 0.16), vec3(-0.34, 0.17, 0.08), vec3(-0.61, 0.14, 0.05));

// These shape the face, and are empirical. Widths are in radii of the moon.
const float MARE_EDGE_WIDTH = 0.07;
const float MARE_EDGE_ROUGHNESS = 0.08;
const float CRATER_ALBEDO = 0.3;
const float ALBEDO_ROUGHNESS = 0.09;
const float NOISE_FREQUENCY = 9.0;

// 0 when the moon is full and pi when it is new.
float moon_phase_angle(vec3 to_moon, vec3 to_sun) {
    return 2.0 * atan(length(to_sun + to_moon), length(to_sun - to_moon));
}

// Per unit of the sun's irradiance, at the moon's mean distance: Allen's fit to the measured phase
// curve, as in src/sky/moon.c.
float moon_irradiance(float phase_angle) {
    float angle = degrees(phase_angle);
    float magnitudes_below_sun = 14.01 + 0.026 * angle + 4e-9 * angle * angle * angle * angle;
    return pow(10.0, -0.4 * magnitudes_below_sun);
}

vec3 moon_surface_at(vec2 on_disc) {
    return vec3(on_disc, sqrt(max(1.0 - dot(on_disc, on_disc), 0.0)));
}

// The albedo relative to the highlands, blurred over `blur` radii. `roughness` is noise that makes
// the maria's edges irregular.
float moon_albedo(vec2 on_disc, float blur, float roughness) {
    vec3 surface = moon_surface_at(on_disc);
    float shore = MARE_EDGE_WIDTH + 0.5 * blur;
    float highland = 1.0;
    for (int i = 0; i < MARE_COUNT; i++) {
        float outside = distance(surface, moon_surface_at(MARIA[i].xy)) - MARIA[i].z;
        highland *= smoothstep(-shore, shore, outside + MARE_EDGE_ROUGHNESS * roughness);
    }
    float albedo = mix(MARE_ALBEDO, 1.0, highland);
    for (int i = 0; i < CRATER_COUNT; i++) {
        vec3 offset = (surface - moon_surface_at(CRATERS[i].xy)) / (CRATERS[i].z + 0.5 * blur);
        float dilution = CRATERS[i].z / (CRATERS[i].z + 0.5 * blur);
        albedo += CRATER_ALBEDO * dilution * dilution * exp(-2.0 * dot(offset, offset));
    }
    return albedo * (1.0 + ALBEDO_ROUGHNESS * roughness);
}

// The functions below work on a disc of radius 1 with the sun toward +X. `sun` is the sine and the
// cosine of the phase angle.

// The Lommel-Seeliger law of a dark, porous surface: a full moon is as bright at its rim as at its
// centre.
float lunar_reflectance(vec2 on_disc, vec2 sun) {
    vec3 normal = moon_surface_at(on_disc);
    float incidence = max(dot(normal.xz, sun), 0.0);
    return incidence / max(incidence + normal.z, 1e-6);
}

// Where the row at height `y` is lit, from the terminator to the rim.
vec2 lit_span(float y, vec2 sun) {
    return vec2(-sun.y, 1.0) * sqrt(max(1.0 - y * y, 0.0));
}

// Returns the reflectance integrated under a pixel's filter in z, and its centroid in xy. Samples
// are placed only where the filter overlaps the lit part, so even the thinnest crescent is found.
vec3 filtered_lunar_reflectance(vec2 pixel, float filter_radius, vec2 sun) {
    const int side = 6;
    vec2 rows = clamp(pixel.y + vec2(-filter_radius, filter_radius), -1.0, 1.0);
    vec3 sum = vec3(0.0);
    for (int row = 0; row < side; row++) {
        float y = mix(rows.x, rows.y, (float(row) + 0.5) / float(side));
        vec2 lit = lit_span(y, sun);
        vec2 span = clamp(pixel.x + vec2(-filter_radius, filter_radius), lit.x, lit.y);
        for (int column = 0; column < side; column++) {
            vec2 point = vec2(mix(span.x, span.y, (float(column) + 0.5) / float(side)), y);
            float weight = point_spread(dot(point - pixel, point - pixel), filter_radius);
            sum += vec3(point, 1.0) * weight * lunar_reflectance(point, sun) * (span.y - span.x);
        }
    }
    return vec3(sum.xy / max(sum.z, 1e-30), sum.z * (rows.y - rows.x) / float(side * side));
}

// The reflectance integrated over the disc: with the albedo in x, and without it in y.
vec2 lunar_brightness(vec2 sun, mat2 map_from_disc, float blur) {
    const int side = 7;
    vec2 sum = vec2(0.0);
    for (int row = 0; row < side; row++) {
        float y = 2.0 * (float(row) + 0.5) / float(side) - 1.0;
        vec2 lit = lit_span(y, sun);
        for (int column = 0; column < side; column++) {
            vec2 point = vec2(mix(lit.x, lit.y, (float(column) + 0.5) / float(side)), y);
            sum += vec2(moon_albedo(map_from_disc * point, max(blur, 0.12), 0.0), 1.0) *
                   lunar_reflectance(point, sun) * (lit.y - lit.x);
        }
    }
    return sum * 2.0 / float(side * side);
}

// One pixel of the disc under one light (the sun or the Earth), normalised so that the whole disc
// integrates to 1.
float lunar_picture(vec2 pixel, float filter_radius, vec2 sun, mat2 map_from_disc) {
    vec3 lit = filtered_lunar_reflectance(pixel, filter_radius, sun);
    if (lit.z <= 0.0) {
        return 0.0;
    }
    vec2 on_map = map_from_disc * lit.xy;
    float blur = min(filter_radius, 1.0);
    float roughness =
        sine_noise(moon_surface_at(on_map) * NOISE_FREQUENCY, blur * NOISE_FREQUENCY, 6);
    vec2 pictures = lit.z * vec2(moon_albedo(on_map, blur, roughness), 1.0) /
                    lunar_brightness(sun, map_from_disc, blur);
    // One sample of the albedo cannot stand for a pixel that holds much of the disc.
    return mix(pictures.x, pictures.y, smoothstep(0.3, 1.0, blur));
}

// The unit vector perpendicular to `sight` that is closest to `toward`, or any perpendicular if the
// two are parallel.
vec3 across_toward(vec3 sight, vec3 toward) {
    vec3 side = cross(sight, toward);
    if (dot(side, side) < 1e-10) {
        side = cross(sight, abs(sight.y) < 0.5 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0));
    }
    return normalize(cross(side, sight));
}

// The share of a pixel that the disc hides, lit or not: for the stars and the sun behind it.
float moon_coverage(vec3 direction, float pixel_angle, vec3 to_moon, float angular_radius) {
    float inside = angular_radius - distance(direction, to_moon);
    return saturate(0.5 + inside / max(pixel_angle, 1e-6));
}

// Radiance that integrates over the sky to `irradiance` (in luminance, within 5%), whatever the
// phase and the pixel's size. `north` turns the face, and need not be square to `to_moon`.
vec3 moon_radiance(vec3 direction, float pixel_angle, vec3 to_moon, float angular_radius,
                   vec3 north, vec3 to_sun, float irradiance) {
    vec3 offset = (direction - to_moon) / angular_radius;
    float filter_radius = point_spread_radius(pixel_angle) / angular_radius;
    if (length(offset) >= 1.0 + filter_radius) {
        return vec3(0.0);
    }
    vec3 sunward = across_toward(to_moon, to_sun);
    mat2x3 disc_axes = mat2x3(sunward, cross(sunward, to_moon));
    vec3 up = across_toward(to_moon, north);
    mat2 map_from_disc = transpose(mat2x3(cross(to_moon, up), up)) * disc_axes;
    vec2 pixel = offset * disc_axes;

    // From the moon, the Earth is full when the moon is new. Within about 7 degrees of the sun,
    // the shadows of mountains swallow the crescent, and only earthshine is left.
    float phase = moon_phase_angle(to_moon, to_sun);
    float earth_lit = 0.5 - 0.5 * cos(phase);
    float earthshine =
        EARTHSHINE_SHARE * earth_lit * earth_lit * moon_irradiance(0.0) / moon_irradiance(phase);
    earthshine = mix(earthshine, 1.0, smoothstep(radians(168.0), radians(175.0), phase));

    float picture = earthshine * lunar_picture(pixel, filter_radius, vec2(0.0, 1.0), map_from_disc);
    if (earthshine < 1.0) {
        vec2 sun = vec2(sin(phase), cos(phase));
        picture += (1.0 - earthshine) * lunar_picture(pixel, filter_radius, sun, map_from_disc);
    }
    return MOON_TINT * (picture * irradiance / (angular_radius * angular_radius));
}
