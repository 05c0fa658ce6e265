/* The public calls for one report. */
#include "io/metar/globe.h"
#include "io/metar/report.h"
#include "io/metar/sky.h"
#include "io/metar/visibility.h"
#include "io/scene/host_space.h"
#include "io/structs.h"

static const cml_growable METAR = CML_IO_STRUCT(cumulus_metar, clouds);

void cumulus_metar_init(cumulus_metar *metar, size_t size) {
    static const cumulus_metar defaults;
    cml_growable_init(&(cml_growable){.defaults = &defaults, .size = sizeof defaults}, metar, size);
}

cumulus_result cumulus_metar_parse(const char *text, cumulus_metar *metar,
                                   cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_ARGUMENT(call, text);
    cumulus_metar parsed;
    CML_IO_TRY(cml_io_as_argument_error(cml_io_parse_metar(call, text, &parsed)));
    return CML_IO_WRITE_STRUCT(call, &METAR, &parsed, metar);
}

typedef struct range_check {
    const char *name;
    double value, least, most;
    const char *range;
} range_check;

#define RANGE(value, least, most) \
    { #value, (double)(value), least, most, #least " to " #most }

static cumulus_result check_ranges(cml_io_location where, const range_check *checks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(checks[i].value >= checks[i].least && checks[i].value <= checks[i].most)) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT, "%s is out of its range, %s",
                               checks[i].name, checks[i].range);
        }
    }
    return CUMULUS_OK;
}

static cumulus_result check_cloud(cml_io_location where, const cumulus_metar_cloud *cloud) {
    const range_check checks[] = {
        RANGE(cloud->cover, 0, 5),
        RANGE(cloud->convection, 0, 2),
        RANGE(cloud->has_height, 0, 1),
        RANGE(cloud->height, 0, 31000),
    };
    return check_ranges(where, checks, sizeof checks / sizeof *checks);
}

cumulus_result cml_io_take_metar(cml_io_location where, const cumulus_metar *theirs,
                                 double elevation, double duration, cumulus_metar *metar) {
    cumulus_metar_init(metar, sizeof *metar);
    CML_IO_TRY(CML_IO_READ_STRUCT(where, &METAR, theirs, metar));
    _Static_assert(CUMULUS_METAR_WEATHER_GROUPS == 8 && CUMULUS_METAR_CLOUD_GROUPS == 8, "below");
    const range_check checks[] = {
        RANGE(elevation, -500, 9000),
        RANGE(duration, 0, 1e9),
        RANGE(metar->has_wind_speed, 0, 1),
        RANGE(metar->has_wind_direction, 0, 1),
        RANGE(metar->wind_direction, 0, 6.2832),
        RANGE(metar->wind_speed, 0, 1000),
        RANGE(metar->gust_speed, 0, 1000),
        RANGE(metar->visibility_reading, 0, 3),
        RANGE(metar->visibility, 0, 1e7),
        RANGE(metar->has_temperature, 0, 1),
        RANGE(metar->has_dew_point, 0, 1),
        RANGE(metar->temperature, -100, 100),
        RANGE(metar->dew_point, -100, 100),
        RANGE(metar->weather_count, 0, 8),
        RANGE(metar->is_clear, 0, 1),
        RANGE(metar->cloud_count, 0, 8),
    };
    CML_IO_TRY(check_ranges(where, checks, sizeof checks / sizeof *checks));
    for (uint32_t i = 0; i < metar->cloud_count; i++) {
        CML_IO_TRY(check_cloud(where, &metar->clouds[i]));
    }
    return CUMULUS_OK;
}

/* Takes the cloud or the fog that the report did not observe from the weather. With a visibility
 * and no precipitation reported, the cloud is dry. Returns the number of layers. */
static size_t merge_layers(const cumulus_context *context, const cumulus_weather *weather,
                           cml_io_reported_sky sky, cumulus_layer layers[CUMULUS_MAX_LAYERS]) {
    const cml_io_space space = cml_io_space_of(context);
    for (size_t i = 0; i < cumulus_weather_layer_count(weather); i++) {
        cumulus_layer layer;
        cumulus_layer_init(&layer, sizeof layer);
        cumulus_weather_get_layer(weather, i, &layer);
        cml_io_reorient_doubles(space.to_file, layer.wind);
        if (layer.type == CUMULUS_CLOUD_FOG && sky.air_visibility == 0.0) {
            sky.has_fog = true;
            sky.fog = layer;
        } else if (layer.type != CUMULUS_CLOUD_FOG && !sky.cloud.is_known) {
            layer.precipitation = 0.0F;
            sky.cloud.layers[sky.cloud.count++] = layer;
        }
    }
    const size_t count = cml_io_list_layers(&sky, layers);
    for (size_t i = 0; i < count; i++) {
        cml_io_reorient_doubles(space.to_host, layers[i].wind);
    }
    return count;
}

static cumulus_result set_weather(const cumulus_context *context, cumulus_weather *weather,
                                  const cml_io_reported_sky *sky, const cumulus_place *field,
                                  double duration) {
    cumulus_layer layers[CUMULUS_MAX_LAYERS];
    const size_t count = merge_layers(context, weather, *sky, layers);
    if (!cml_io_sets_storms(sky)) {
        return sky->air_visibility > 0.0
                   ? cumulus_weather_set_layers(weather, layers, count, duration)
                   : CUMULUS_OK;
    }
    cumulus_storm old_storms[CUMULUS_MAX_STORMS];
    const size_t old_count = cumulus_weather_storm_count(weather);
    for (size_t i = 0; i < old_count; i++) {
        cumulus_storm_init(&old_storms[i], sizeof *old_storms);
        cumulus_weather_get_storm(weather, i, &old_storms[i]);
    }
    /* Only a first storm needs memory. So one is placed before the layers, which can fail too, and
     * storms are removed after them. */
    if (sky->has_storm) {
        const cumulus_storm storm = cml_io_storm_at(context, sky, field);
        CML_IO_TRY(cumulus_weather_set_storms(weather, &storm, 1));
    }
    const cumulus_result result = cumulus_weather_set_layers(weather, layers, count, duration);
    if (result != CUMULUS_OK) {
        cumulus_weather_set_storms(weather, old_storms, old_count);
        return result;
    }
    CML_IO_TRY(sky->has_storm ? CUMULUS_OK : cumulus_weather_set_storms(weather, NULL, 0));
    return cumulus_weather_set_freezing_level(weather, sky->freezing_level);
}

static void give_winds_at_anchor(const cml_io_globe *globe, const cumulus_place *field,
                                 cml_io_reported_sky *sky) {
    double place[2];
    cml_io_map_place(globe, field, place);
    cml_io_wind_to_anchor(globe, place, sky->fog.wind);
    for (size_t i = 0; i < sky->cloud.count; i++) {
        cml_io_wind_to_anchor(globe, place, sky->cloud.layers[i].wind);
    }
}

cumulus_result cumulus_metar_apply(const cumulus_context *context, cumulus_weather *weather,
                                   cumulus_atmosphere *atmosphere, const cumulus_metar *metar,
                                   const double position[3], double duration,
                                   cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, context);
    CML_IO_REQUIRE_ARGUMENT(call, position);
    cumulus_place field;
    cumulus_place_init(&field, sizeof field);
    cumulus_result result = cumulus_place_from_position(context, position, &field);
    if (result == CUMULUS_OK) {
        cumulus_metar report;
        CML_IO_TRY(cml_io_take_metar(call, metar, field.altitude, duration, &report));
        cml_io_reported_sky sky = cml_io_sky_of_metar(&report, field.altitude);
        const cml_io_globe globe = cml_io_globe_of(context, atmosphere);
        give_winds_at_anchor(&globe, &field, &sky);
        result = weather ? set_weather(context, weather, &sky, &field, duration) : CUMULUS_OK;
        if (result == CUMULUS_OK) {
            result = cml_io_set_visibility(atmosphere, sky.air_visibility, field.altitude);
        }
    }
    return result == CUMULUS_OK ? result
                                : CML_IO_FAIL(call, result, "%s", cumulus_context_error(context));
}
