#include "fields.h"

#include "support/geometry.h"

#include <cumulus/cumulus.h>

#include <float.h>

#define FIELD(type, owner, name, least, most)                                                    \
    {                                                                                            \
#name, offsetof(cumulus_##owner, name), sizeof((cumulus_##owner *)0)->name, type, least, \
            most                                                                                 \
    }
#define WHOLE(...) FIELD(FIELD_WHOLE, __VA_ARGS__)
#define FLOAT(...) FIELD(FIELD_FLOAT, __VA_ARGS__)
#define DOUBLE(...) FIELD(FIELD_DOUBLE, __VA_ARGS__)
/* One that is listed twice is changed twice as often. */
#define MATRIX(...) FIELD(FIELD_MATRIX, __VA_ARGS__, 0, 0)

const field FRAME_FIELDS[] = {
    WHOLE(frame, viewport, 0, 12),
    WHOLE(frame, depth_convention, 0, 2),
    MATRIX(frame, view),
    MATRIX(frame, view),
    MATRIX(frame, projection),
    MATRIX(frame, projection),
    DOUBLE(frame, time, -1e12, 1e12),
    FLOAT(frame, exposure, 0, 1e12),
    FLOAT(frame, logarithmic_far, 1e-3, 1e30),
    WHOLE(frame, tone_map, 0, 1),
    WHOLE(frame, camera_cut, 0, 1),
    DOUBLE(frame, ray_start, -1, 1e12),
    WHOLE(frame, write_motion, 0, 1),
    FLOAT(frame, jitter, -16, 16),
    FLOAT(frame, motion_scale, -1e3, 1e3),
    {0},
};

const field PASS_FIELDS[] = {
    WHOLE(pass_desc, quality, 0, 4),
    WHOLE(pass_desc, debug_view, 0, 8),
    WHOLE(pass_desc, measure, 0, 2),
    WHOLE(pass_desc, skipping, 0, 1),
    WHOLE(pass_desc, light_cache, 0, 1),
    WHOLE(pass_desc, keep_textures, 0, 1),
    WHOLE(pass_desc, shadow_resolution, 16, 24),
    FLOAT(pass_desc, shadow_range, 1, 1e6),
    WHOLE(pass_desc, environment_resolution, 4, 4),
    WHOLE(pass_desc, faces_per_frame, 1, 6),
    FLOAT(pass_desc, time_budget, 0, 10),
    WHOLE(pass_desc, paths_per_frame, 1, 2),
    {0},
};

const field VOLUME_FIELDS[] = {
    WHOLE(volume_desc, visible, 0, 1),
    FLOAT(volume_desc, extinction, 0, 1000),
    FLOAT(volume_desc, albedo, 0, 1),
    FLOAT(volume_desc, anisotropy, -0.99, 0.99),
    WHOLE(volume_desc, phase, 0, 1),
    FLOAT(volume_desc, detail, 0, 1),
    FLOAT(volume_desc, detail_size, 1e-3, 1e6),
    FLOAT(volume_desc, sharpness, 1, 16),
    DOUBLE(volume_desc, wind, -1e4, 1e4),
    MATRIX(volume_desc, transform),
    MATRIX(volume_desc, transform),
    MATRIX(volume_desc, transform),
    {0},
};

const field GRID_FIELDS[] = {
    WHOLE(grid, kind, 0, 1),          WHOLE(grid, format, 0, 1),
    WHOLE(grid, cells, 1, GRID_SIDE), DOUBLE(grid, cell_size, 1e-6, 1e6),
    MATRIX(grid, local_from_grid),    {0},
};

const field SHAPE_FIELDS[] = {
    WHOLE(shape, seed, 0, 1e9),   FLOAT(shape, size, 128, 400),  FLOAT(shape, cell_size, 16, 1e5),
    FLOAT(shape, coverage, 0, 1), FLOAT(shape, wispiness, 0, 1), {0},
};

const field MESH_FIELDS[] = {
    WHOLE(mesh, index_format, 0, 1),
    MATRIX(mesh, local_from_mesh),
    {0},
};

const field MESH_CLOUD_FIELDS[] = {
    WHOLE(mesh_cloud, seed, 0, 1e9),    FLOAT(mesh_cloud, cell_size, 20, 1e5),
    FLOAT(mesh_cloud, softness, 2, 8),  FLOAT(mesh_cloud, billow_size, 0, 20),
    FLOAT(mesh_cloud, wispiness, 0, 1), {0},
};

const field AUTOMATON_FIELDS[] = {
    WHOLE(automaton, seed, 0, 1e9),
    FLOAT(automaton, size, 256, 400),
    FLOAT(automaton, coverage, 0, 1),
    FLOAT(automaton, wispiness, 0, 1),
    FLOAT(automaton, initial_vapour, 0, 1),
    FLOAT(automaton, vapour, 0, 1),
    FLOAT(automaton, transition, 0, 1),
    FLOAT(automaton, evaporation, 0, 1),
    WHOLE(automaton, repeats, 0, 1),
    FLOAT(automaton, lifetime, 0.01, 1e9),
    DOUBLE(automaton, start_time, -1e12, 1e12),
    {0},
};

const field LIGHT_FIELDS[] = {
    FLOAT(light_desc, to_light, -FLT_MAX, FLT_MAX),
    FLOAT(light_desc, irradiance, 0, 1e12),
    DOUBLE(light_desc, position, -1e12, 1e12),
    FLOAT(light_desc, intensity, 0, 1e24),
    FLOAT(light_desc, range, 1e-3, 1e12),
    FLOAT(light_desc, direction, -FLT_MAX, FLT_MAX),
    FLOAT(light_desc, inner_angle, 1e-4, PI),
    FLOAT(light_desc, outer_angle, 1e-4, PI),
    FLOAT(light_desc, size, 1e-3, 1e6),
    FLOAT(light_desc, width_direction, -FLT_MAX, FLT_MAX),
    {0},
};

const field AMBIENT_FIELDS[] = {
    FLOAT(ambient, sky, 0, 1e12),
    FLOAT(ambient, ground, 0, 1e12),
    {0},
};

const field GAINS_FIELDS[] = {
    FLOAT(gains, direct, 0, 100),        FLOAT(gains, in_scattering, 0, 100),
    FLOAT(gains, ambient, 0, 100),       FLOAT(gains, shafts, 0, 100),
    FLOAT(gains, lit_tint, 0, 100),      FLOAT(gains, shade_tint, 0, 100),
    FLOAT(gains, fade_distance, 0, 1e9), {0},
};

const field DISTURBER_FIELDS[] = {
    WHOLE(disturber_desc, enabled, 0, 1),
    WHOLE(disturber_desc, has_jumped, 0, 1),
    FLOAT(disturber_desc, heal_time, 0, 3600),
    FLOAT(disturber_desc, margin, 0, 1e4),
    FLOAT(disturber_desc, raggedness, 0, 1),
    FLOAT(disturber_desc, rim, 0, 1),
    MATRIX(disturber_desc, transform),
    MATRIX(disturber_desc, transform),
    DOUBLE(disturber_desc, velocity, -1e4, 1e4),
    DOUBLE(disturber_desc, start_time, -1e12, 1e12),
    {0},
};

const field RIPPLE_FIELDS[] = {
    FLOAT(ripple_desc, waves, 1, 1000),
    DOUBLE(ripple_desc, start_time, -1e12, 1e12),
    DOUBLE(ripple_desc, position, -1e12, 1e12),
    FLOAT(ripple_desc, speed, 1e-3, 1e5),
    FLOAT(ripple_desc, wavelength, 1e-3, 1e6),
    FLOAT(ripple_desc, range, 1e-3, 1e6),
    FLOAT(ripple_desc, push, -1e4, 1e4),
    FLOAT(ripple_desc, lift, -1e4, 1e4),
    {0},
};

const field BILLBOARDS_FIELDS[] = {
    WHOLE(billboards_desc, visible, 0, 1),
    WHOLE(billboards_desc, curved, 0, 1),
    FLOAT(billboards_desc, opacity, 0, 1),
    FLOAT(billboards_desc, darkening, 0, 1),
    FLOAT(billboards_desc, rim, 0, 100),
    DOUBLE(billboards_desc, wind, -1000, 1000),
    {0},
};

const field BILLBOARD_FIELDS[] = {
    WHOLE(billboard, picture, 0, 1e9),
    DOUBLE(billboard, position, -1e12, 1e12),
    FLOAT(billboard, width, 1e-3, 1e6),
    FLOAT(billboard, stretch, 0.01, 100),
    FLOAT(billboard, range, 1, 1e12),
    FLOAT(billboard, opacity, 0, 1),
    WHOLE(billboard, mirrored, 0, 1),
    WHOLE(billboard, from_time_zero, 0, 1),
    {0},
};

const field SCATTER_FIELDS[] = {
    WHOLE(billboard_scatter, seed, 0, 1e9),
    WHOLE(billboard_scatter, count, 0, 50),
    FLOAT(billboard_scatter, base, -1000, 5e4),
    FLOAT(billboard_scatter, least_width, 1, 1e6),
    FLOAT(billboard_scatter, greatest_width, 1, 1e6),
    FLOAT(billboard_scatter, range, 1e3, 1e7),
    {0},
};

const field WEATHER_FIELDS[] = {
    WHOLE(weather_desc, seed, 0, 1e9),
    WHOLE(weather_desc, resolution, 64, 70),
    DOUBLE(weather_desc, evolution, 0, 1000),
    DOUBLE(weather_desc, variety, 0, 1),
    DOUBLE(weather_desc, freezing_level, -1e4, 5e4),
    {0},
};

const field LAYER_FIELDS[] = {
    FLOAT(layer, coverage, 0, 1),        FLOAT(layer, base, -1000, 5e4),
    FLOAT(layer, thickness, 50, 2e4),    FLOAT(layer, density, 0.01, 10),
    FLOAT(layer, size, 0.25, 4),         FLOAT(layer, clustering, 0, 1),
    FLOAT(layer, raggedness, 0, 1),      FLOAT(layer, shear, -1, 1),
    FLOAT(layer, precipitation, 0, 500), FLOAT(layer, evaporation, 0, 10),
    DOUBLE(layer, wind, -1000, 1000),    {0},
};

const field STORM_FIELDS[] = {
    DOUBLE(storm, position, -1e12, 1e12),
    DOUBLE(storm, velocity, -1000, 1000),
    DOUBLE(storm, start_time, -1e12, 1e12),
    DOUBLE(storm, duration, 0, 1e9),
    FLOAT(storm, radius, 1000, 5e4),
    FLOAT(storm, base, -1000, 8000),
    FLOAT(storm, thickness, 3000, 18000),
    FLOAT(storm, strength, 0, 1),
    FLOAT(storm, precipitation, 0, 500),
    FLOAT(storm, lightning, 0, 120),
    {0},
};

const field STRIKE_FIELDS[] = {
    WHOLE(strike, kind, 0, 1),
    DOUBLE(strike, from, -5e4, 5e4),
    DOUBLE(strike, to, -5e4, 5e4),
    FLOAT(strike, brightness, 0, 1000),
    {0},
};

const field TERRAIN_FIELDS[] = {
    DOUBLE(terrain, texel_size, 1, 1e6),
    DOUBLE(terrain, corner, -1e12, 1e12),
    {0},
};

const field MAP_FIELDS[] = {
    WHOLE(weather_map, drifts, 0, 1),         DOUBLE(weather_map, texel_size, 1, 1e6),
    DOUBLE(weather_map, corner, -1e12, 1e12), WHOLE(weather_map, repeats, 0, 1),
    WHOLE(weather_map, projection, 0, 1),     {0},
};

const field CHANGE_FIELDS[] = {
    DOUBLE(weather_change, start_time, -1e12, 1e12),
    DOUBLE(weather_change, duration, 0, 1e9),
    {0},
};

const field STAGE_FIELDS[] = {
    DOUBLE(layer_stage, start_time, -1e13, 1e13),  DOUBLE(layer_stage, duration, 0, 1e9),
    DOUBLE(layer_stage, coverage.from, 0, 1),      DOUBLE(layer_stage, coverage.pace, 0, 3),
    DOUBLE(layer_stage, thickness.from, 50, 2e4),  DOUBLE(layer_stage, offset, -1e18, 1e18),
    DOUBLE(layer_stage, offset_time, -1e13, 1e13), DOUBLE(layer_stage, turn, -1.57, 1.57),
    DOUBLE(layer_stage, turn_duration, 0, 1e9),    {0},
};

const field AIR_FIELDS[] = {
    WHOLE(atmosphere_desc, colour_space, 0, 1),
    FLOAT(atmosphere_desc, planet_radius, 1e5, 1e8),
    FLOAT(atmosphere_desc, height, 1e3, 1e6),
    FLOAT(atmosphere_desc, ground_albedo, 0, 1),
    FLOAT(atmosphere_desc, rayleigh_scattering, 0, 1e-3),
    FLOAT(atmosphere_desc, rayleigh_scale_height, 100, 1e6),
    FLOAT(atmosphere_desc, mie_scattering, 0, 1e-3),
    FLOAT(atmosphere_desc, mie_absorption, 0, 1e-3),
    FLOAT(atmosphere_desc, mie_scale_height, 100, 1e6),
    FLOAT(atmosphere_desc, mie_anisotropy, 0, 0.95),
    FLOAT(atmosphere_desc, ozone_absorption, 0, 1e-3),
    FLOAT(atmosphere_desc, ozone_altitude, 0, 1e6),
    FLOAT(atmosphere_desc, ozone_thickness, 100, 1e6),
    FLOAT(atmosphere_desc, weather_haze, 0, 10),
    {0},
};

const field HAZE_FIELDS[] = {
    WHOLE(atmosphere_desc, draw_sky, 0, 1),
    WHOLE(atmosphere_desc, draw_haze, 0, 1),
    FLOAT(atmosphere_desc, visibility, 10, 1e7),
    {0},
};

const field HEAVENS_FIELDS[] = {
    FLOAT(heavens, to_sun, -FLT_MAX, FLT_MAX),
    FLOAT(heavens, sun_irradiance, 0, 1e12),
    FLOAT(heavens, sun_angular_radius, 1e-4, 0.1),
    FLOAT(heavens, to_moon, -FLT_MAX, FLT_MAX),
    FLOAT(heavens, moon_north, -FLT_MAX, FLT_MAX),
    FLOAT(heavens, moon_angular_radius, 1e-4, 0.1),
    FLOAT(heavens, world_from_stars, -1, 1),
    FLOAT(heavens, moon_gain, 0, 1e6),
    FLOAT(heavens, star_gain, 0, 1e6),
    FLOAT(heavens, glow_gain, 0, 1e6),
    FLOAT(heavens, moonlight_tint, 0, 100),
    {0},
};

const field OBSERVER_FIELDS[] = {
    WHOLE(observer, year, 1, 3000),
    WHOLE(observer, month, 1, 12),
    WHOLE(observer, day, 1, 31),
    WHOLE(observer, hour, 0, 23),
    WHOLE(observer, minute, 0, 59),
    DOUBLE(observer, second, -1e10, 1e10),
    DOUBLE(observer, latitude, -PI / 2, PI / 2),
    DOUBLE(observer, longitude, -2 * PI, 2 * PI),
    {0},
};
