// The atmosphere as the kernels see it. C (with cglm's types) and GLSL both include this.
#ifndef CML_SKY_RECORD_H
#define CML_SKY_RECORD_H

// The least sine of the sun's elevation that the plane-parallel formulas use, since a spherical
// layer is still lit by a sun on the horizon.
#define GRAZING_SINE 0.04
// The air under a closed overcast is damp, and droplets scatter all colours alike. So Rayleigh
// scattering is moved this far toward its green value there, which greys the distance and keeps the
// visibility.
#define OVERCAST_GREYING 0.85

// The map of the deck around the eye. Its middle texel is over the eye, and one that is a share u
// of the way to the edge is DECK_MAP_KNEE_M * sinh(u * DECK_MAP_RATE) from it: 300 km at most.
#define DECK_MAP_SIDE 25
#define DECK_MAP_KNEE_M 4000.0F
#define DECK_MAP_RATE 5.0F

// The size of the transmittance table: view zenith angles by altitudes.
#define DEPTH_ANGLES 256
#define DEPTH_ALTITUDES 64

// The irradiance and multiple-scattering tables have an entry for each of these altitudes and
// elevations of the sun.
#define TABLE_ALTITUDES 24
#define TABLE_SUN_ANGLES 48
// The directions over which the radiance arriving at an entry is integrated. The sky is symmetric
// about the sun's vertical plane, so they cover one side only. Half of the elevations are above the
// horizon.
#define INCIDENT_ELEVATIONS 24
#define INCIDENT_AZIMUTHS 12
// The view directions for which an entry stores its multiple scattering.
#define SCATTERED_ELEVATIONS 16
#define SCATTERED_AZIMUTHS 8
// The layers of the irradiance table: the sky's irradiance on a horizontal surface, and its mean
// radiance from above and from below the horizon.
#define SKYLIGHT_ON_LEVEL 0
#define SKYLIGHT_FROM_ABOVE 1
#define SKYLIGHT_FROM_BELOW 2
#define SKYLIGHT_LAYERS 3

// The size of the view tables (sky/view_tables.glsl). Rows start at the nadir.
#define SKY_VIEW_COLUMNS 96
#define SKY_VIEW_GROUND_ROWS 48
#define SKY_VIEW_SKY_ROWS 80
#define SKY_VIEW_ROWS (SKY_VIEW_GROUND_ROWS + SKY_VIEW_SKY_ROWS)
#define AERIAL_SLICES 32
// And of each half of the ambient table (sky/ambient_table.glsl).
#define AMBIENT_COLUMNS 80
#define AMBIENT_ROWS 120

// The froxel grid of the light shafts: slices along each ray, and the most rays across and up the
// viewport.
#define SHAFT_SLICES 16
#define SHAFT_COLUMNS 240
#define SHAFT_ROWS 136
// Where there is precipitation, its own slices follow those in the same texture.
#define PRECIPITATION_SLICES 48

// The map of the terrain's shadow around the eye.
#define TERRAIN_SHADOW_SIDE 384
#define TERRAIN_SHADOW_REACH_M 250e3F

// The pixels that a work group of sky/composite.comp draws.
#define SKY_TILE_WIDTH 32
#define SKY_TILE_HEIGHT 16

// Airglow overhead, as a share of that at the horizon. It is emitted in the upper half of the
// atmosphere, so an eye above that sees none overhead.
#define GLOW_OVERHEAD 0.5F

#define BODY_SUN 0
#define BODY_MOON 1
#define BODY_COUNT 2

// The atmosphere's composition, which is all that the precomputed tables depend on. Each
// coefficient is per metre, at the altitude where that constituent is densest.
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
    float top_tangent_m; // the length in air of a horizontal ray from the ground
    int scattering_orders;
};

// The light and the weather of one frame, by day or night: all else that the view tables depend on.
// Colours are multiplied by the exposure.
struct daylight_record {
    vec4 to_body[BODY_COUNT];    // xyz: the direction; w: the angular radius
    vec4 irradiance[BODY_COUNT]; // rgb: above the atmosphere; w: 1 if it lights the air, or 0
    vec3 night_glow;
    float haze_per_m; // at altitude 0; it thins out as the aerosol does

    vec3 fine_haze_per_m; // the part of that which scatters as widely as molecules do
    float overcast_share; // of every deck's cover that the air is shaded by

    // The deck over the eye.
    float overcast_cover;
    float overcast_base_m;
    float overcast_top_m;
    float overcast_transmittance;

    float altitude_m;  // of the eye, but above the ground
    float ground_span; // the angle from the nadir to the horizon
    float sky_span;    // the angle above the horizon in which there is air
    float key_azimuth;
};

// What the picture and the clouds' lighting need, but no table depends on.
struct display_record {
    vec4 stars_from_world[3];
    vec3 moon_north;
    float moon_share;     // its disc's irradiance over the sun's
    vec3 star_irradiance; // the sun's, times the stars' gain
    float key_radius;
    float ambient_moonlight; // the share of moonlight that is ambient and not the key light
    int has_stars;
    int draws_sky;
    int draws_haze;
};

#endif
