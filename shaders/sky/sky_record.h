// The atmosphere as the kernels see it. C (with cglm's types) and GLSL both include this.
#ifndef CML_SKY_RECORD_H
#define CML_SKY_RECORD_H

// The optical depth table: angles by altitudes.
#define DEPTH_ANGLES 256
#define DEPTH_ALTITUDES 64

// The other tables have an entry for each of these altitudes and angles of the sun.
#define TABLE_ALTITUDES 24
#define TABLE_SUN_ANGLES 48
// Directions in which an entry's radiance is found, over the half of the sphere to one side of the
// sun. Half of the elevations are above the horizon.
#define INCIDENT_ELEVATIONS 24
#define INCIDENT_AZIMUTHS 12
// Directions for which an entry keeps its multiple scattering.
#define SCATTERED_ELEVATIONS 16
#define SCATTERED_AZIMUTHS 8
// Layers of the irradiance table.
#define SKYLIGHT_ON_LEVEL 0
#define SKYLIGHT_FROM_ABOVE 1
#define SKYLIGHT_FROM_BELOW 2
#define SKYLIGHT_LAYERS 3

// The panorama around the eye. Its rows start at the nadir.
#define PANORAMA_COLUMNS 96
#define PANORAMA_GROUND_ROWS 48
#define PANORAMA_SKY_ROWS 80
#define PANORAMA_ROWS (PANORAMA_GROUND_ROWS + PANORAMA_SKY_ROWS)
#define PANORAMA_SLICES 32

// The shafts: slices of each ray, and the most rays across the viewport.
#define SHAFT_SLICES 16
#define SHAFT_COLUMNS 240
#define SHAFT_ROWS 136

// The share of the night's glow that is seen overhead; the air brings it to 1 at the horizon. It
// comes from the upper half of the air, so there is none above that.
#define GLOW_OVERHEAD 0.5F

#define BODY_SUN 0
#define BODY_MOON 1
#define BODY_COUNT 2

// All that the tables depend on. Coefficients are per metre, where each kind of matter is densest.
struct air_record {
    vec3 rayleigh_scattering;
    float rayleigh_height_m;
    vec3 mie_scattering;
    float mie_height_m;
    vec3 mie_extinction;
    float mie_anisotropy;
    vec3 ozone_absorption;
    float ozone_altitude_m;
    vec3 ground_albedo;
    float ozone_half_width_m;
    float radius_m;
    float height_m;
    float top_tangent_m; // from the ground, along the level, to the top of the air
    int scattering_orders;
};

// All else that the panorama depends on. Colours are exposed.
struct daylight_record {
    vec4 to_body[BODY_COUNT];    // and the angular radius
    vec4 irradiance[BODY_COUNT]; // above the air; and 1 if it is enough to light the air
    vec3 night_glow;
    float haze_per_m; // at altitude 0; it thins out as the aerosol does

    float overcast_cover;
    float overcast_base_m;
    float overcast_top_m;
    float overcast_transmittance;

    float altitude_m;  // of the eye, but above the ground
    float ground_span; // the angle from the nadir to the horizon
    float sky_span;    // the angle above the horizon in which there is air
    float key_azimuth;
};

// What only the picture and the clouds depend on.
struct display_record {
    vec4 stars_from_world[3];
    vec3 moon_north;
    float moon_share;     // its disc's irradiance over the sun's
    vec3 star_irradiance; // the sun's, times the stars' gain
    float key_radius;
    float ambient_moonlight; // the share of it that the key light leaves out
    int has_stars;
    int draws_sky;
    int draws_haze;
};

#endif
