#include "io/scene/schema.h"

#include "io/image/image_reader.h"
#include "io/text.h"

#include <string.h>

#define FIELD(key, member, field_type) \
    .name = (key), .offset = offsetof(cml_io_values, member), .type = (field_type)
#define FROM(low, high) .min = (low), .max = (high), .range = #low " to " #high

#define FLOATS(key, member, length) FIELD(key, member, CML_IO_FLOATS), .count = (length)
#define DOUBLES(key, member, length) FIELD(key, member, CML_IO_DOUBLES), .count = (length)
#define INTEGERS(key, member, length) FIELD(key, member, CML_IO_INTEGERS), .count = (length)
#define CHOICE(key, member, list) FIELD(key, member, CML_IO_CHOICE), .choices = (list)
#define COLOUR(key, member) FLOATS(key, member, 3), .broadcast = true, FROM(0, 1e12)
#define PER_METRE(key, member) FLOATS(key, member, 3), .broadcast = true, FROM(0, 0.001)

static const cml_io_choice flags[] = {
    {"true", 1}, {"false", 0}, {"yes", 1}, {"no", 0}, {"on", 1},
    {"off", 0},  {"1", 1},     {"0", 0},   {0},
};

static const cml_io_choice light_types[] = {
    {"directional", CUMULUS_LIGHT_DIRECTIONAL},
    {"point", CUMULUS_LIGHT_POINT},
    {"spot", CUMULUS_LIGHT_SPOT},
    {"area", CUMULUS_LIGHT_AREA},
    {0},
};

static const cml_io_choice qualities[] = {
    {"low", CUMULUS_QUALITY_LOW},
    {"medium", CUMULUS_QUALITY_MEDIUM},
    {"high", CUMULUS_QUALITY_HIGH},
    {"reference", CUMULUS_QUALITY_REFERENCE},
    {"path_traced", CUMULUS_QUALITY_PATH_TRACED},
    {0},
};

static const cml_io_choice debug_views[] = {
    {"none", CUMULUS_DEBUG_NONE},
    {"direct", CUMULUS_DEBUG_DIRECT},
    {"in_scattering", CUMULUS_DEBUG_IN_SCATTERING},
    {"ambient", CUMULUS_DEBUG_AMBIENT},
    {"distance", CUMULUS_DEBUG_DISTANCE},
    {"profile", CUMULUS_DEBUG_PROFILE},
    {"detail_type", CUMULUS_DEBUG_DETAIL_TYPE},
    {"density_scale", CUMULUS_DEBUG_DENSITY_SCALE},
    {"light_cache", CUMULUS_DEBUG_LIGHT_CACHE},
    {0},
};

static const cml_io_choice measures[] = {
    {"nothing", CUMULUS_MEASURE_NOTHING},
    {"time", CUMULUS_MEASURE_TIME},
    {"work", CUMULUS_MEASURE_WORK},
    {0},
};

static const cml_io_choice colours[] = {
    {"srgb", CUMULUS_COLOUR_SPACE_SRGB},
    {"wavelengths", CUMULUS_COLOUR_SPACE_WAVELENGTHS},
    {0},
};

static const cml_io_choice phases[] = {
    {"droplets", CUMULUS_PHASE_DROPLETS},
    {"henyey_greenstein", CUMULUS_PHASE_HENYEY_GREENSTEIN},
    {0},
};

static const cml_io_choice generators[] = {
    {"cumulus", CML_IO_CUMULUS},
    {"automaton", CML_IO_AUTOMATON},
    {0},
};

static const cml_io_key scene_keys[] = {
    {INTEGERS("version", scene.version, 1), FROM(1, 4294967295)},
    {COLOUR("background", scene.background)},
    {FIELD("exposure", scene.exposure, CML_IO_AUTOMATIC), .count = 1, FROM(0, 1e12)},
    {DOUBLES("time", scene.time, 1), FROM(-1e12, 1e12)},
    {0},
};

static const cml_io_choice worlds[] = {
    {"centred", CUMULUS_WORLD_CENTRED},
    {"anchored", CUMULUS_WORLD_ANCHORED},
    {0},
};

static const cml_io_choice ellipsoids[] = {
    {"sphere", CUMULUS_ELLIPSOID_SPHERE},
    {"wgs84", CUMULUS_ELLIPSOID_WGS84},
    {0},
};

static const cml_io_key globe_keys[] = {
    {CHOICE("world", globe.world, worlds)},
    {CHOICE("ellipsoid", globe.ellipsoid, ellipsoids)},
    {DOUBLES("latitude", globe.latitude, 1), FROM(-90, 90)},
    {DOUBLES("longitude", globe.longitude, 1), FROM(-360, 360)},
    {0},
};

static const cml_io_key camera_keys[] = {
    {DOUBLES("position", camera.position, 3), FROM(-1e12, 1e12)},
    {DOUBLES("target", camera.target, 3), FROM(-1e12, 1e12)},
    {DOUBLES("fov_y", camera.fov_y, 1), FROM(0.001, 179)},
    {DOUBLES("latitude", camera.latitude, 1), FROM(-90, 90)},
    {DOUBLES("longitude", camera.longitude, 1), FROM(-360, 360)},
    {DOUBLES("altitude", camera.altitude, 1), FROM(-1e5, 1e11)},
    {DOUBLES("heading", camera.heading, 1), FROM(-360, 360)},
    {DOUBLES("pitch", camera.pitch, 1), FROM(-90, 90)},
    {0},
};

static const cml_io_key atmosphere_keys[] = {
    {CHOICE("enabled", atmosphere.enabled, flags)},
    {CHOICE("sky", atmosphere.air.draw_sky, flags)},
    {CHOICE("haze", atmosphere.air.draw_haze, flags)},
    {FLOATS("visibility", atmosphere.air.visibility, 1), FROM(10, 1e7)},
    {FLOATS("weather_haze", atmosphere.air.weather_haze, 1), FROM(0, 10)},
    {CHOICE("colour_space", atmosphere.air.colour_space, colours)},
    {INTEGERS("scattering_orders", atmosphere.air.scattering_orders, 1), FROM(2, 16)},
    {FLOATS("planet_radius", atmosphere.air.planet_radius, 1), FROM(1e5, 1e8)},
    {FLOATS("height", atmosphere.air.height, 1), FROM(1000, 1e6)},
    {FLOATS("ground_albedo", atmosphere.air.ground_albedo, 3), .broadcast = true, FROM(0, 1)},
    {PER_METRE("rayleigh_scattering", atmosphere.air.rayleigh_scattering)},
    {FLOATS("rayleigh_scale_height", atmosphere.air.rayleigh_scale_height, 1), FROM(100, 1e6)},
    {PER_METRE("mie_scattering", atmosphere.air.mie_scattering)},
    {PER_METRE("mie_absorption", atmosphere.air.mie_absorption)},
    {FLOATS("mie_scale_height", atmosphere.air.mie_scale_height, 1), FROM(100, 1e6)},
    {FLOATS("mie_anisotropy", atmosphere.air.mie_anisotropy, 1), FROM(0, 0.95)},
    {PER_METRE("ozone_absorption", atmosphere.air.ozone_absorption)},
    {FLOATS("ozone_altitude", atmosphere.air.ozone_altitude, 1), FROM(0, 1e6)},
    {FLOATS("ozone_thickness", atmosphere.air.ozone_thickness, 1), FROM(100, 1e6)},
    {0},
};

static const cml_io_key sun_keys[] = {
    {DOUBLES("elevation", sun.direction.elevation, 1), FROM(-90, 90)},
    {DOUBLES("azimuth", sun.direction.azimuth, 1), FROM(-360, 360)},
    {FLOATS("to_sun", sun.direction.vector, 3), FROM(-1e12, 1e12)},
    {COLOUR("irradiance", sun.irradiance)},
    {DOUBLES("diameter", sun.diameter, 1), FROM(0.011459156, 11.459156)},
    {0},
};

static const cml_io_key moon_keys[] = {
    {DOUBLES("elevation", moon.direction.elevation, 1), FROM(-90, 90)},
    {DOUBLES("azimuth", moon.direction.azimuth, 1), FROM(-360, 360)},
    {FLOATS("to_moon", moon.direction.vector, 3), FROM(-1e12, 1e12)},
    {DOUBLES("diameter", moon.diameter, 1), FROM(0.011459156, 11.459156)},
    {FLOATS("north", moon.north, 3), FROM(-1e12, 1e12)},
    {FLOATS("gain", moon.gain, 1), FROM(0, 1e6)},
    {FLOATS("tint", moon.tint, 3), .broadcast = true, FROM(0, 100)},
    {0},
};

static const cml_io_key night_keys[] = {
    {FLOATS("star_gain", night.star_gain, 1), FROM(0, 1e6)},
    {FLOATS("glow_gain", night.glow_gain, 1), FROM(0, 1e6)},
    {FLOATS("world_from_stars", night.world_from_stars, 9), FROM(-1.001, 1.001)},
    {0},
};

static const cml_io_key observer_keys[] = {
    {FIELD("date", observer.date, CML_IO_DATE)},
    {FIELD("time", observer.time, CML_IO_TIME)},
    {DOUBLES("utc_offset", observer.utc_offset, 1), FROM(-14, 14)},
    {DOUBLES("latitude", observer.latitude, 1), FROM(-90, 90)},
    {DOUBLES("longitude", observer.longitude, 1), FROM(-360, 360)},
    {0},
};

static const cml_io_key ambient_keys[] = {
    {COLOUR("sky", ambient.sky)},
    {COLOUR("ground", ambient.ground)},
    {0},
};

static const cml_io_key gains_keys[] = {
    {FLOATS("direct", gains.direct, 1), FROM(0, 100)},
    {FLOATS("in_scattering", gains.in_scattering, 1), FROM(0, 100)},
    {FLOATS("ambient", gains.ambient, 1), FROM(0, 100)},
    {FLOATS("shafts", gains.shafts, 1), FROM(0, 100)},
    {FLOATS("lit_tint", gains.lit_tint, 3), .broadcast = true, FROM(0, 100)},
    {FLOATS("shade_tint", gains.shade_tint, 3), .broadcast = true, FROM(0, 100)},
    {FLOATS("fade_distance", gains.fade_distance, 1), FROM(0, 1e9)},
    {0},
};

static const cml_io_key light_keys[] = {
    {CHOICE("type", light.desc.type, light_types)},
    {FLOATS("to_light", light.desc.to_light, 3), FROM(-1e12, 1e12)},
    {COLOUR("irradiance", light.desc.irradiance)},
    {DOUBLES("position", light.desc.position, 3), FROM(-1e12, 1e12)},
    {FLOATS("intensity", light.desc.intensity, 3), .broadcast = true, FROM(0, 1e24)},
    {FLOATS("range", light.desc.range, 1), FROM(0.001, 1e12)},
    {FLOATS("direction", light.desc.direction, 3), FROM(-1e12, 1e12)},
    {DOUBLES("outer_angle", light.outer_angle, 1), FROM(0.005729578, 180)},
    {DOUBLES("inner_angle", light.inner_angle, 1), FROM(0, 180)},
    {FLOATS("size", light.desc.size, 2), .broadcast = true, FROM(0.001, 1e6)},
    {FLOATS("width_direction", light.desc.width_direction, 3), FROM(-1e12, 1e12)},
    {0},
};

static const cml_io_key render_keys[] = {
    {CHOICE("quality", render.quality, qualities)},
    {CHOICE("debug_view", render.debug_view, debug_views)},
    {CHOICE("skipping", render.skipping, flags)},
    {CHOICE("light_cache", render.light_cache, flags)},
    {CHOICE("measure", render.measure, measures)},
    {CHOICE("keep_textures", render.keep_textures, flags)},
    {INTEGERS("shadow_resolution", render.shadow_resolution, 1), FROM(16, 4096)},
    {FLOATS("shadow_range", render.shadow_range, 1), FROM(1, 1e6)},
    {INTEGERS("environment_resolution", render.environment_resolution, 1), FROM(4, 1024)},
    {INTEGERS("faces_per_frame", render.faces_per_frame, 1), FROM(1, 6)},
    {FLOATS("time_budget", render.time_budget, 1), FROM(0, 10)},
    {INTEGERS("paths_per_frame", render.paths_per_frame, 1), FROM(1, 1024)},
    {CHOICE("particles", render.draw_particles, flags)},
    {0},
};

static const cml_io_key cloud_keys[] = {
    {FIELD("file", cloud.file, CML_IO_PATH)},
    {FIELD("grid", cloud.grid, CML_IO_NAME)},
    {INTEGERS("cells", cloud.cells, 3), FROM(1, 2044)},
    {INTEGERS("columns", cloud.columns, 1), FROM(1, 2044)},
    {INTEGERS("rows", cloud.rows, 1), FROM(1, 2044)},
    {DOUBLES("frame_rate", cloud.frame_rate, 1), FROM(0.001, 1000)},
    {DOUBLES("voxel_size", cloud.voxel_size, 1), FROM(1e-6, 1e6)},
    {CHOICE("shape", cloud.generator, generators)},
    {INTEGERS("seed", cloud.shape.seed, 1), FROM(0, 4294967295)},
    {FLOATS("size", cloud.shape.size, 3), FROM(0.001, 1e9)},
    {FLOATS("coverage", cloud.shape.coverage, 1), FROM(0, 1)},
    {FLOATS("wispiness", cloud.shape.wispiness, 1), FROM(0, 1)},
    {FLOATS("initial_vapour", cloud.automaton.initial_vapour, 1), FROM(0, 1)},
    {FLOATS("vapour", cloud.automaton.vapour, 1), FROM(0, 1)},
    {FLOATS("transition", cloud.automaton.transition, 1), FROM(0, 1)},
    {FLOATS("evaporation", cloud.automaton.evaporation, 1), FROM(0, 1)},
    {CHOICE("repeats", cloud.automaton.repeats, flags)},
    {FLOATS("lifetime", cloud.automaton.lifetime, 1), FROM(0.01, 1e9)},
    {DOUBLES("start_time", cloud.automaton.start_time, 1), FROM(-1e12, 1e12)},
    {FIELD("mesh", cloud.mesh, CML_IO_PATH)},
    {DOUBLES("mesh_size", cloud.mesh_size, 1), FROM(0.001, 1e9)},
    {FLOATS("softness", cloud.mesh_cloud.softness, 1), FROM(2, 8)},
    {FLOATS("billow_size", cloud.mesh_cloud.billow_size, 1), FROM(0, 20)},
    {CHOICE("visible", cloud.volume.visible, flags)},
    {FLOATS("extinction", cloud.volume.extinction, 1), FROM(0, 1000)},
    {FLOATS("albedo", cloud.volume.albedo, 1), FROM(0, 1)},
    {FLOATS("anisotropy", cloud.volume.anisotropy, 1), FROM(-0.99, 0.99)},
    {CHOICE("phase", cloud.volume.phase, phases)},
    {FLOATS("detail", cloud.volume.detail, 1), FROM(0, 1)},
    {FLOATS("detail_size", cloud.volume.detail_size, 1), FROM(0.001, 1e6)},
    {FLOATS("sharpness", cloud.volume.sharpness, 1), FROM(1, 16)},
    {DOUBLES("wind", cloud.volume.wind, 3), FROM(-1e4, 1e4)},
    {DOUBLES("position", cloud.placement.position, 3), FROM(-1e12, 1e12)},
    {DOUBLES("rotation", cloud.placement.rotation, 3), FROM(-360, 360)},
    {DOUBLES("scale", cloud.placement.scale, 3), .broadcast = true, FROM(-1e6, 1e6)},
    {DOUBLES("transform", cloud.volume.transform, 16), FROM(-1e12, 1e12)},
    {0},
};

static const cml_io_key disturber_keys[] = {
    {FIELD("mesh", disturber.mesh, CML_IO_PATH)},
    {DOUBLES("radius", disturber.radius, 1), FROM(0.001, 1e6)},
    {DOUBLES("from", disturber.from, 3), FROM(-1e6, 1e6)},
    {DOUBLES("to", disturber.to, 3), FROM(-1e6, 1e6)},
    {CHOICE("enabled", disturber.desc.enabled, flags)},
    {FLOATS("heal_time", disturber.desc.heal_time, 1), FROM(0, 3600)},
    {FLOATS("margin", disturber.desc.margin, 1), FROM(0, 1e4)},
    {FLOATS("raggedness", disturber.desc.raggedness, 1), FROM(0, 1)},
    {FLOATS("rim", disturber.desc.rim, 1), FROM(0, 1)},
    {DOUBLES("position", disturber.placement.position, 3), FROM(-1e12, 1e12)},
    {DOUBLES("rotation", disturber.placement.rotation, 3), FROM(-360, 360)},
    {DOUBLES("scale", disturber.placement.scale, 3), .broadcast = true, FROM(-1e6, 1e6)},
    {DOUBLES("transform", disturber.desc.transform, 16), FROM(-1e12, 1e12)},
    {DOUBLES("velocity", disturber.desc.velocity, 3), FROM(-1e4, 1e4)},
    {DOUBLES("start_time", disturber.desc.start_time, 1), FROM(-1e12, 1e12)},
    {0},
};

static const cml_io_key ripple_keys[] = {
    {DOUBLES("position", ripple.position, 3), FROM(-1e12, 1e12)},
    {DOUBLES("start_time", ripple.start_time, 1), FROM(-1e12, 1e12)},
    {FLOATS("speed", ripple.speed, 1), FROM(0.001, 1e5)},
    {FLOATS("wavelength", ripple.wavelength, 1), FROM(0.001, 1e6)},
    {FLOATS("waves", ripple.waves, 1), FROM(1, 1000)},
    {FLOATS("range", ripple.range, 1), FROM(0.001, 1e6)},
    {FLOATS("push", ripple.push, 1), FROM(-1e4, 1e4)},
    {FLOATS("lift", ripple.lift, 1), FROM(-1e4, 1e4)},
    {0},
};

static const cml_io_choice presets[] = {
    {"clear", CUMULUS_PRESET_CLEAR},       {"fair", CUMULUS_PRESET_FAIR},
    {"cloudy", CUMULUS_PRESET_CLOUDY},     {"showers", CUMULUS_PRESET_SHOWERS},
    {"overcast", CUMULUS_PRESET_OVERCAST}, {"storm", CUMULUS_PRESET_STORM},
    {"mackerel", CUMULUS_PRESET_MACKEREL}, {"halo", CUMULUS_PRESET_HALO},
    {"veiled", CUMULUS_PRESET_VEILED},     {"gloomy", CUMULUS_PRESET_GLOOMY},
    {"rain", CUMULUS_PRESET_RAIN},         {0},
};

static const cml_io_choice channels[] = {
    {"red", CML_IO_RED},
    {"green", CML_IO_GREEN},
    {"blue", CML_IO_BLUE},
    {"alpha", CML_IO_ALPHA},
    {0},
};

static const cml_io_choice projections[] = {
    {"level", CUMULUS_MAP_LEVEL},
    {"global", CUMULUS_MAP_GLOBAL},
    {0},
};

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): `owner` is part of a member's name. */
#define MAP_KEYS(owner)                                                          \
    {FIELD("map", owner.map.files[0], CML_IO_PATH)},                             \
    {CHOICE("map_channel", owner.map.channels[0], channels)},                    \
    {FIELD("map_base", owner.map.files[1], CML_IO_PATH)},                        \
    {CHOICE("map_base_channel", owner.map.channels[1], channels)},               \
    {FIELD("map_top", owner.map.files[2], CML_IO_PATH)},                         \
    {CHOICE("map_top_channel", owner.map.channels[2], channels)},                \
    {FIELD("map_density", owner.map.files[3], CML_IO_PATH)},                     \
    {CHOICE("map_density_channel", owner.map.channels[3], channels)},            \
    {CHOICE("map_projection", owner.map.placement.projection, projections)},     \
    {DOUBLES("map_texel_size", owner.map.placement.texel_size, 1), FROM(1, 1e6)}, \
    {DOUBLES("map_corner", owner.map.placement.corner, 2), FROM(-1e12, 1e12)},   \
    {CHOICE("map_repeats", owner.map.placement.repeats, flags)},                 \
    {CHOICE("map_drifts", owner.map.placement.drifts, flags)}
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

static const cml_io_key weather_keys[] = {
    {CHOICE("preset", weather.desc.preset, presets)},
    {INTEGERS("seed", weather.desc.seed, 1), FROM(0, 4294967295)},
    {INTEGERS("resolution", weather.desc.resolution, 1), FROM(64, 1024)},
    {DOUBLES("evolution", weather.desc.evolution, 1), FROM(0, 1000)},
    {DOUBLES("variety", weather.desc.variety, 1), FROM(0, 1)},
    {FIELD("metar", weather.metar, CML_IO_NAME)},
    {DOUBLES("elevation", weather.elevation, 1), FROM(-500, 9000)},
    {DOUBLES("freezing_level", weather.desc.freezing_level, 1), FROM(-10000, 50000)},
    MAP_KEYS(weather),
    {0},
};

static const cml_io_choice cloud_types[] = {
    {"stratus", CUMULUS_CLOUD_STRATUS},
    {"stratocumulus", CUMULUS_CLOUD_STRATOCUMULUS},
    {"cumulus", CUMULUS_CLOUD_CUMULUS},
    {"towering_cumulus", CUMULUS_CLOUD_TOWERING_CUMULUS},
    {"cumulonimbus", CUMULUS_CLOUD_CUMULONIMBUS},
    {"cirrus", CUMULUS_CLOUD_CIRRUS},
    {"altocumulus", CUMULUS_CLOUD_ALTOCUMULUS},
    {"altostratus", CUMULUS_CLOUD_ALTOSTRATUS},
    {"cirrocumulus", CUMULUS_CLOUD_CIRROCUMULUS},
    {"cirrostratus", CUMULUS_CLOUD_CIRROSTRATUS},
    {"nimbostratus", CUMULUS_CLOUD_NIMBOSTRATUS},
    {"fog", CUMULUS_CLOUD_FOG},
    {0},
};

static const cml_io_key layer_keys[] = {
    {CHOICE("type", layer.target.type, cloud_types)},
    {INTEGERS("ordinal", layer.stage.ordinal, 1), FROM(0, 7)},
    {DOUBLES("until", layer.stage.until, 1), FROM(-1e13, 1e13)},
    {FLOATS("coverage", layer.target.coverage, 1), FROM(0, 1)},
    {FLOATS("base", layer.target.base, 1), FROM(-1000, 50000)},
    {FLOATS("thickness", layer.target.thickness, 1), FROM(50, 20000)},
    {FLOATS("density", layer.target.density, 1), FROM(0.01, 10)},
    {DOUBLES("wind", layer.target.wind, 3), FROM(-1000, 1000)},
    {FLOATS("size", layer.target.size, 1), FROM(0.25, 4)},
    {FLOATS("clustering", layer.target.clustering, 1), FROM(0, 1)},
    {FLOATS("raggedness", layer.target.raggedness, 1), FROM(0, 1)},
    {FLOATS("shear", layer.target.shear, 1), FROM(-1, 1)},
    {FLOATS("precipitation", layer.target.precipitation, 1), FROM(0, 500)},
    {FLOATS("evaporation", layer.target.evaporation, 1), FROM(0, 10)},
    {DOUBLES("change_start", layer.stage.start_time, 1), FROM(-1e13, 1e13)},
    {DOUBLES("change_duration", layer.stage.duration, 1), FROM(0, 1e9)},
    {DOUBLES("from_coverage", layer.from[0], 1), FROM(0, 1)},
    {DOUBLES("from_base", layer.from[1], 1), FROM(-1000, 50000)},
    {DOUBLES("from_thickness", layer.from[2], 1), FROM(50, 20000)},
    /* The least density that a layer can have is a float, which is just under 0.01. */
    {DOUBLES("from_density", layer.from[3], 1), .min = (float)0.01, .max = 10,
     .range = "0.01 to 10"},
    {DOUBLES("from_size", layer.from[4], 1), FROM(0.25, 4)},
    {DOUBLES("from_clustering", layer.from[5], 1), FROM(0, 1)},
    {DOUBLES("from_raggedness", layer.from[6], 1), FROM(0, 1)},
    {DOUBLES("from_shear", layer.from[7], 1), FROM(-1, 1)},
    {DOUBLES("from_precipitation", layer.from[8], 1), FROM(0, 500)},
    {DOUBLES("from_evaporation", layer.from[9], 1), FROM(0, 10)},
    {DOUBLES("pace_coverage", layer.paces[0], 1), FROM(0, 3)},
    {DOUBLES("pace_base", layer.paces[1], 1), FROM(0, 3)},
    {DOUBLES("pace_thickness", layer.paces[2], 1), FROM(0, 3)},
    {DOUBLES("pace_density", layer.paces[3], 1), FROM(0, 3)},
    {DOUBLES("pace_size", layer.paces[4], 1), FROM(0, 3)},
    {DOUBLES("pace_clustering", layer.paces[5], 1), FROM(0, 3)},
    {DOUBLES("pace_raggedness", layer.paces[6], 1), FROM(0, 3)},
    {DOUBLES("pace_shear", layer.paces[7], 1), FROM(0, 3)},
    {DOUBLES("pace_precipitation", layer.paces[8], 1), FROM(0, 3)},
    {DOUBLES("pace_evaporation", layer.paces[9], 1), FROM(0, 3)},
    {DOUBLES("offset", layer.stage.offset, 3), FROM(-1e18, 1e18)},
    {DOUBLES("offset_time", layer.stage.offset_time, 1), FROM(-1e13, 1e13)},
    {DOUBLES("calm_angle", layer.calm_angle, 1), FROM(-180, 180)},
    {DOUBLES("turn", layer.turn, 1), FROM(-180, 180)},
    {DOUBLES("turn_start", layer.stage.turn_start, 1), FROM(-1e13, 1e13)},
    {DOUBLES("turn_duration", layer.stage.turn_duration, 1), FROM(0, 1e9)},
    {DOUBLES("turn_pace", layer.stage.turn_pace, 1), FROM(0, 3)},
    MAP_KEYS(layer),
    {0},
};

static const cml_io_key storm_keys[] = {
    {DOUBLES("position", storm.given.position, 3), FROM(-1e12, 1e12)},
    {DOUBLES("velocity", storm.given.velocity, 3), FROM(-1000, 1000)},
    {DOUBLES("start_time", storm.given.start_time, 1), FROM(-1e12, 1e12)},
    {DOUBLES("duration", storm.given.duration, 1), FROM(0, 1e9)},
    {FLOATS("radius", storm.given.radius, 1), FROM(1000, 50000)},
    {FLOATS("base", storm.given.base, 1), FROM(-1000, 8000)},
    {FLOATS("thickness", storm.given.thickness, 1), FROM(3000, 18000)},
    {FLOATS("strength", storm.given.strength, 1), FROM(0, 1)},
    {FLOATS("precipitation", storm.given.precipitation, 1), FROM(0, 500)},
    {FLOATS("lightning", storm.given.lightning, 1), FROM(0, 120)},
    {INTEGERS("seed", storm.given.seed, 1), FROM(0, 4294967295)},
    {0},
};

static const cml_io_choice strike_kinds[] = {
    {"ground", CUMULUS_STRIKE_GROUND},
    {"cloud", CUMULUS_STRIKE_CLOUD},
    {0},
};

static const cml_io_key strike_keys[] = {
    {CHOICE("kind", strike.kind, strike_kinds)},
    {DOUBLES("time", strike.time, 1), FROM(-1e12, 1e12)},
    {DOUBLES("from", strike.from, 3), FROM(-1e12, 1e12)},
    {DOUBLES("to", strike.to, 3), FROM(-1e12, 1e12)},
    {INTEGERS("seed", strike.seed, 1), FROM(0, 4294967295)},
    {FLOATS("brightness", strike.brightness, 1), FROM(0, 1000)},
    {0},
};

static const cml_io_key terrain_keys[] = {
    {FIELD("heights", terrain.heights, CML_IO_PATH)},
    {FLOATS("altitude_range", terrain.altitude_range, 2), FROM(-20000, 50000)},
    {DOUBLES("texel_size", terrain.placement.texel_size, 1), FROM(1, 1e6)},
    {DOUBLES("corner", terrain.placement.corner, 2), FROM(-1e12, 1e12)},
    {0},
};

static const cml_io_key billboards_keys[] = {
    {CHOICE("visible", billboards.desc.visible, flags)},
    {CHOICE("curved", billboards.desc.curved, flags)},
    {FLOATS("opacity", billboards.desc.opacity, 1), FROM(0, 1)},
    {FLOATS("darkening", billboards.desc.darkening, 1), FROM(0, 1)},
    {FLOATS("rim", billboards.desc.rim, 1), FROM(0, 100)},
    {DOUBLES("wind", billboards.desc.wind, 3), FROM(-1000, 1000)},
    {FIELD("atlas", billboards.atlas_file, CML_IO_PATH)},
    {FIELD("side_light", billboards.side_light_file, CML_IO_PATH)},
    {INTEGERS("columns", billboards.atlas.columns, 1), FROM(1, 64)},
    {INTEGERS("rows", billboards.atlas.rows, 1), FROM(1, 64)},
    {FIELD("clouds", billboards.clouds, CML_IO_NAME)},
    {INTEGERS("pictures", billboards.bake.count, 1), FROM(1, 32)},
    {INTEGERS("picture_seed", billboards.bake.seed, 1), FROM(0, 4294967295)},
    {INTEGERS("resolution", billboards.bake.resolution, 1), FROM(16, 512)},
    {INTEGERS("seed", billboards.scatter.seed, 1), FROM(0, 4294967295)},
    {INTEGERS("count", billboards.scatter.count, 1), FROM(0, 16384)},
    {FLOATS("base", billboards.scatter.base, 1), FROM(-1000, 50000)},
    {FLOATS("least_width", billboards.scatter.least_width, 1), FROM(1, 1e6)},
    {FLOATS("greatest_width", billboards.scatter.greatest_width, 1), FROM(1, 1e6)},
    {FLOATS("range", billboards.scatter.range, 1), FROM(1000, 1e7)},
    {0},
};

static const cml_io_key billboard_keys[] = {
    {FIELD("set", billboard.set, CML_IO_NAME)},
    {INTEGERS("picture", billboard.placed.picture, 1), FROM(0, 4294967295)},
    {DOUBLES("position", billboard.placed.position, 3), FROM(-1e12, 1e12)},
    {FLOATS("width", billboard.placed.width, 1), FROM(0.001, 1e6)},
    {FLOATS("stretch", billboard.placed.stretch, 1), FROM(0.01, 100)},
    {FLOATS("range", billboard.placed.range, 1), FROM(1, 1e12)},
    {FLOATS("opacity", billboard.placed.opacity, 1), FROM(0, 1)},
    {CHOICE("mirrored", billboard.placed.mirrored, flags)},
    {0},
};

_Static_assert(CUMULUS_MAX_CELLS_SIDE == 2044, "the range of cells must follow the limit");
_Static_assert(CUMULUS_MAX_SHADOW_SIDE == 4096 && CUMULUS_MAX_ENVIRONMENT_SIDE == 1024,
               "and so must those of the resolutions");
_Static_assert(sizeof cloud_keys / sizeof *cloud_keys <= CML_IO_MAX_KEYS &&
                   sizeof layer_keys / sizeof *layer_keys <= CML_IO_MAX_KEYS,
               "the longest lists");

_Static_assert(CUMULUS_MAX_LAYERS == 8, "the range of a layer's ordinal");

enum { MAX_PLACED_BILLBOARDS = 1024 };

static const cml_io_schema schemas[CML_IO_KIND_COUNT] = {
    [CML_IO_SCENE] = {"scene", scene_keys, 1},
    [CML_IO_GLOBE] = {"globe", globe_keys, 1},
    [CML_IO_CAMERA] = {"camera", camera_keys, 1},
    [CML_IO_ATMOSPHERE] = {"atmosphere", atmosphere_keys, 1},
    [CML_IO_SUN] = {"sun", sun_keys, 1},
    [CML_IO_MOON] = {"moon", moon_keys, 1},
    [CML_IO_NIGHT] = {"night", night_keys, 1},
    [CML_IO_OBSERVER] = {"observer", observer_keys, 1},
    [CML_IO_AMBIENT] = {"ambient", ambient_keys, 1},
    [CML_IO_GAINS] = {"gains", gains_keys, 1},
    [CML_IO_LIGHT] = {"light", light_keys, CUMULUS_MAX_LIGHTS},
    [CML_IO_RENDER] = {"render", render_keys, 1},
    [CML_IO_CLOUD] = {"cloud", cloud_keys, CUMULUS_MAX_VOLUMES},
    [CML_IO_WEATHER] = {"weather", weather_keys, 1},
    [CML_IO_LAYER] = {"layer", layer_keys, CUMULUS_MAX_LAYERS},
    [CML_IO_FORMER_LAYER] = {"former_layer", layer_keys, CUMULUS_MAX_STAGES},
    [CML_IO_STORM] = {"storm", storm_keys, CUMULUS_MAX_STORMS},
    [CML_IO_STRIKE] = {"strike", strike_keys, CUMULUS_MAX_CALLED_STRIKES},
    [CML_IO_TERRAIN] = {"terrain", terrain_keys, 1},
    [CML_IO_DISTURBER] = {"disturber", disturber_keys, CUMULUS_MAX_DISTURBERS},
    [CML_IO_RIPPLE] = {"ripple", ripple_keys, CUMULUS_MAX_RIPPLES},
    [CML_IO_BILLBOARDS] = {"billboards", billboards_keys, CUMULUS_MAX_BILLBOARD_SETS},
    [CML_IO_BILLBOARD] = {"billboard", billboard_keys, MAX_PLACED_BILLBOARDS},
};

const cml_io_schema *cml_io_schema_of(cml_io_kind kind) {
    return &schemas[kind];
}

int cml_io_schema_find_key(const cml_io_schema *schema, const char *name) {
    for (int index = 0; schema->keys[index].name; index++) {
        if (cml_io_iequals(name, schema->keys[index].name)) {
            return index;
        }
    }
    return -1;
}

const cml_io_key *cml_io_schema_key(cml_io_kind kind, const char *name) {
    return &schemas[kind].keys[cml_io_schema_find_key(&schemas[kind], name)];
}

cml_io_kind cml_io_schema_find_kind(const char *name, size_t length) {
    cml_io_kind kind = 0;
    while (kind < CML_IO_KIND_COUNT && !cml_io_iequals_n(name, length, schemas[kind].name)) {
        kind++;
    }
    return kind;
}

static cml_io_map no_map(void) {
    cml_io_map map = {
        .channels = {CML_IO_RED, CML_IO_NO_CHANNEL, CML_IO_NO_CHANNEL, CML_IO_NO_CHANNEL}};
    cumulus_weather_map_init(&map.placement, sizeof map.placement);
    return map;
}

#define INIT(type, member) type##_init(&values.member, sizeof values.member)

cml_io_values cml_io_schema_defaults(cml_io_kind kind) {
    cml_io_values values;
    memset(&values, 0, sizeof values);
    cumulus_light_desc light;
    cumulus_heavens heavens;
    switch (kind) {
    case CML_IO_SCENE:
        return (cml_io_values){.scene = {.version = CML_IO_SCENE_VERSION, .exposure.number = 1.0}};
    case CML_IO_GLOBE:
        return (cml_io_values){.globe = {.world = CUMULUS_WORLD_CENTRED}};
    case CML_IO_CAMERA:
        return (cml_io_values){.camera = {.fov_y = 60.0}};
    case CML_IO_OBSERVER:
        return (cml_io_values){.observer = {.date = {2000, 1, 1}, .time = {12, 0, 0}}};
    case CML_IO_AMBIENT:
        return (cml_io_values){.ambient = {.struct_size = sizeof values.ambient}};
    case CML_IO_ATMOSPHERE:
        values.atmosphere.enabled = 1;
        INIT(cumulus_atmosphere_desc, atmosphere.air);
        break;
    case CML_IO_SUN: /* the default light's direction, to the nearest degree */
        cumulus_light_desc_init(&light, sizeof light);
        values = (cml_io_values){
            .sun = {.direction = {.elevation = 45.0, .azimuth = 135.0}, .diameter = 0.5357}};
        memcpy(values.sun.irradiance, light.irradiance, sizeof values.sun.irradiance);
        break;
    case CML_IO_MOON:
        cumulus_heavens_init(&heavens, sizeof heavens);
        values = (cml_io_values){
            .moon = {.direction.elevation = 30.0, .diameter = 0.518, .gain = heavens.moon_gain}};
        memcpy(values.moon.north, heavens.moon_north, sizeof values.moon.north);
        memcpy(values.moon.tint, heavens.moonlight_tint, sizeof values.moon.tint);
        break;
    case CML_IO_NIGHT:
        INIT(cumulus_heavens, night);
        break;
    case CML_IO_GAINS:
        INIT(cumulus_gains, gains);
        break;
    case CML_IO_LIGHT:
        values.light.outer_angle = 12.0;
        INIT(cumulus_light_desc, light.desc);
        break;
    case CML_IO_RENDER:
        INIT(cumulus_pass_desc, render);
        break;
    case CML_IO_CLOUD:
        values.cloud.placement = (cml_io_placement){.scale = {1.0, 1.0, 1.0}};
        INIT(cumulus_volume_desc, cloud.volume);
        INIT(cumulus_shape, cloud.shape);
        INIT(cumulus_automaton, cloud.automaton);
        INIT(cumulus_mesh_cloud, cloud.mesh_cloud);
        values.cloud.voxel_size = values.cloud.shape.cell_size;
        break;
    case CML_IO_DISTURBER:
        values.disturber.placement = (cml_io_placement){.scale = {1.0, 1.0, 1.0}};
        INIT(cumulus_disturber_desc, disturber.desc);
        break;
    case CML_IO_RIPPLE:
        INIT(cumulus_ripple_desc, ripple);
        break;
    case CML_IO_WEATHER:
        INIT(cumulus_weather_desc, weather.desc);
        values.weather.map = no_map();
        break;
    case CML_IO_LAYER:
    case CML_IO_FORMER_LAYER:
        INIT(cumulus_layer, layer.target);
        INIT(cumulus_layer_stage, layer.stage);
        values.layer.map = no_map();
        break;
    case CML_IO_STORM:
        INIT(cumulus_storm, storm.given);
        break;
    case CML_IO_STRIKE:
        INIT(cumulus_strike, strike);
        break;
    case CML_IO_TERRAIN:
        values.terrain.altitude_range[1] = 1000.0F;
        INIT(cumulus_terrain, terrain.placement);
        break;
    case CML_IO_BILLBOARDS:
        INIT(cumulus_billboards_desc, billboards.desc);
        INIT(cumulus_billboard_atlas, billboards.atlas);
        INIT(cumulus_billboard_bake, billboards.bake);
        INIT(cumulus_billboard_scatter, billboards.scatter);
        break;
    default:
        INIT(cumulus_billboard, billboard.placed);
    }
    return values;
}
