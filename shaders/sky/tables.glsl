// The parameterisation of the precomputed tables (Bruneton and Neyret 2008), and their look-ups.
// They are for a sun of irradiance 1, and so serve the moon too. Light is stored as its logarithm:
// at twilight it falls threefold with each degree, and linear interpolation would show every entry.
// A "unit" coordinate runs from 0 at an axis's first texel to 1 at its last.
#include "sky/medium.glsl"

#pragma resource_set(sky)
// The transmittance table. RGB is the optical depth to space. Alpha is the aerosol on that path, in
// metres at ground-level density, from which the depth of added haze follows.
uniform sampler2D air_depth_table;
uniform sampler3D air_irradiance_table;

// The sun's axis is the sine of its elevation, from LOWEST_SUN (the end of all twilight) to 1.
// Entries are closest, about half a degree apart, at FINEST_SUN, just after sunset. SUN_SPREAD sets
// how quickly they thin out from there.
const float LOWEST_SUN = -0.45;
const float FINEST_SUN = -0.04;
const float SUN_SPREAD = 0.35;

// The least light that is stored, so that the logarithm is finite. It is far below starlight.
const float NO_LIGHT = 1e-16;

// The texture coordinate of a unit coordinate.
float texel_centre(float unit, int texels) {
    return (0.5 + saturate(unit) * float(texels - 1)) / float(texels);
}

float unit_of_texel(int texel, int texels) {
    return float(texel) / float(texels - 1);
}

float altitude_unit(float altitude_m) {
    return sqrt(horizon_squared(altitude_m)) / air.top_tangent_m;
}

float altitude_of_unit(float unit) {
    return altitude_with_horizon(unit * unit * air.top_tangent_m * air.top_tangent_m);
}

float warped_sun(float sine) {
    return (sine - FINEST_SUN) / (abs(sine - FINEST_SUN) + SUN_SPREAD);
}

float sun_unit(float sine) {
    return (warped_sun(sine) - warped_sun(LOWEST_SUN)) / (warped_sun(1.0) - warped_sun(LOWEST_SUN));
}

float sun_of_unit(float unit) {
    float warped = mix(warped_sun(LOWEST_SUN), warped_sun(1.0), unit);
    return min(FINEST_SUN + SUN_SPREAD * warped / (1.0 - abs(warped)), 1.0);
}

// The shortest and the longest distance from an altitude to the top of the atmosphere.
vec2 exit_distances(float altitude_m) {
    return vec2(air.height_m - altitude_m, sqrt(horizon_squared(altitude_m)) + air.top_tangent_m);
}

vec4 depth_to_space(float altitude_m, float sine) {
    vec2 exits = exit_distances(altitude_m);
    float unit = (length_in_air(altitude_m, sine, false) - exits.x) / (exits.y - exits.x);
    vec2 at = vec2(texel_centre(unit, DEPTH_ANGLES),
                   texel_centre(altitude_unit(altitude_m), DEPTH_ALTITUDES));
    return textureLod(air_depth_table, at, 0.0);
}

// The share of the sun's or the moon's disc that is above the horizon.
float risen_share(float altitude_m, float sine, float angular_radius) {
    return smoothstep(-angular_radius, angular_radius, sine - horizon_sine(altitude_m));
}

vec4 table_entry(vec3 light) {
    return vec4(log2(max(light, NO_LIGHT)), 0.0);
}

// `layer` is SKYLIGHT_ON_LEVEL for an irradiance, or one of the two mean radiances.
vec3 skylight(float altitude_m, float sun_sine, int layer) {
    vec3 at = vec3(texel_centre(sun_unit(sun_sine), TABLE_SUN_ANGLES),
                   texel_centre(altitude_unit(altitude_m), TABLE_ALTITUDES),
                   (float(layer) + 0.5) / float(SKYLIGHT_LAYERS));
    return exp2(textureLod(air_irradiance_table, at, 0.0).rgb);
}
