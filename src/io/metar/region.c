/* The public calls for a region, which keep its stations and ease their reports in. */
#include "io/metar/region.h"

#include "io/metar/globe.h"
#include "io/metar/report.h"
#include "io/metar/visibility.h"
#include "io/scene/host_space.h"
#include "io/text.h"

#include <math.h>
#include <stdlib.h>

/* A station's cloud eases in this many steps, so that most frames paint nothing. */
static const double CLOUD_STEPS = 128.0;
/* Beyond any place on the Earth, and within what a map's largest texels can span. */
static const double FARTHEST_STATION_M = 4e7;

cumulus_result cumulus_region_create(const cumulus_context *context, cumulus_weather *weather,
                                     cumulus_atmosphere *atmosphere, cumulus_region **region,
                                     cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, context);
    CML_IO_REQUIRE_HANDLE(call, weather);
    CML_IO_REQUIRE_ARGUMENT(call, region);
    cumulus_region *made = calloc(1, sizeof *made);
    if (!made) {
        return CML_IO_FAIL_MEMORY(call);
    }
    made->context = context;
    made->weather = weather;
    made->atmosphere = atmosphere;
    made->needs_storms = true;
    *region = made;
    return CUMULUS_OK;
}

void cumulus_region_destroy(cumulus_region *region) {
    free(region);
}

static cumulus_result forward_error(cml_io_location where, const cumulus_region *region,
                                    cumulus_result result) {
    return result == CUMULUS_OK
               ? result
               : CML_IO_FAIL(where, result, "%s", cumulus_context_error(region->context));
}

/* Finds a position of the host's, and where it lies on a weather map. */
static cumulus_result locate(cml_io_location where, const cumulus_region *region,
                             const double position[3], cumulus_place *found, double place[2]) {
    cumulus_place_init(found, sizeof *found);
    CML_IO_TRY(forward_error(where, region,
                             cumulus_place_from_position(region->context, position, found)));
    if (found->is_on_globe) {
        const cml_io_globe globe = cml_io_globe_of(region->context, region->atmosphere);
        cml_io_map_place(&globe, found, place);
        return CUMULUS_OK;
    }
    const cml_io_space space = cml_io_space_of(region->context);
    double metres[3];
    for (int axis = 0; axis < 3; axis++) {
        metres[axis] = (position[axis] + space.origin[axis]) * space.metres_per_unit;
    }
    cml_io_reorient_doubles(space.to_file, metres);
    place[0] = metres[0];
    place[1] = metres[2];
    return CUMULUS_OK;
}

/* Returns false if no station has reported a visibility. */
static bool air_at(const cumulus_region *region, const double place[2], cml_io_station_air *air) {
    cml_io_site sites[CUMULUS_MAX_REGION_STATIONS];
    const cml_io_neighbours nearest =
        cml_io_neighbours_at(sites, cml_io_list_sites(region, false, sites), place);
    cml_io_station_air sum = {0};
    for (int i = 0; i < nearest.count; i++) {
        const cml_io_station_air *part = &region->stations[nearest.indices[i]].air;
        sum.log_visibility += nearest.weights[i] * part->log_visibility;
        sum.elevation += nearest.weights[i] * part->elevation;
    }
    *air = sum;
    return nearest.count > 0;
}

static double smoothed(double share) {
    return share * share * (3.0 - 2.0 * share);
}

static void finish_easing(cumulus_region *region, cml_io_station *station) {
    station->old_cloud = station->cloud = station->latest_cloud;
    station->old_air = station->air = station->latest_air;
    station->old_storm = station->storm = station->latest_storm;
    region->needs_storms |= station->is_storm_shown;
    station->elapsed = station->duration = 0.0;
    station->needs_paint = true;
    region->maps.needs_layers = true;
}

static void ease(cumulus_region *region, cml_io_station *station, double seconds) {
    const double step_before = floor(CLOUD_STEPS * station->elapsed / station->duration);
    station->elapsed += seconds;
    if (station->elapsed >= station->duration) {
        finish_easing(region, station);
        return;
    }
    const double share = smoothed(station->elapsed / station->duration);
    const cml_io_station_air *old = &station->old_air;
    const cml_io_station_air *latest = &station->latest_air;
    station->air = (cml_io_station_air){
        old->log_visibility + share * (latest->log_visibility - old->log_visibility),
        old->elevation + share * (latest->elevation - old->elevation)};
    const double step = floor(CLOUD_STEPS * station->elapsed / station->duration);
    if (step != step_before) {
        const float weight = (float)smoothed(step / CLOUD_STEPS);
        station->cloud = cml_io_blend_columns(
            (const cml_io_column *[]){&station->old_cloud, &station->latest_cloud},
            (const float[]){1.0F - weight, weight}, 2);
        cml_io_ease_storm(station, step / CLOUD_STEPS, region->time);
        region->needs_storms |= station->is_storm_shown;
        station->needs_paint = true;
    }
}

/* A station's first cloud and first visibility ease in from what the others give at its place. */
static void take_cloud(cumulus_region *region, cml_io_station *station,
                       const cml_io_reported_sky *sky) {
    if (!station->has_cloud) {
        cml_io_site sites[CUMULUS_MAX_REGION_STATIONS];
        const cml_io_neighbours nearest =
            cml_io_neighbours_at(sites, cml_io_list_sites(region, true, sites), station->place);
        station->cloud = cml_io_cloud_among(region, &nearest);
        if (nearest.count == 0) {
            station->cloud.freezing_level = (float)sky->freezing_level;
        }
        station->latest_cloud = station->cloud;
        station->has_cloud = true;
        region->maps.needs_grid = true;
    }
    cml_io_observe_column(sky, &station->latest_cloud);
    region->maps.needs_layers = true;
}

static void take_air(const cumulus_region *region, cml_io_station *station,
                     cml_io_station_air air) {
    station->latest_air = air;
    if (!station->has_air && !air_at(region, station->place, &station->air)) {
        station->air = air;
    }
    station->has_air = true;
}

/* Returns the number of stations if there is none with that code. */
static size_t index_of(const cumulus_region *region, const char *code) {
    size_t index = 0;
    while (index < region->station_count && !cml_io_iequals(code, region->stations[index].code)) {
        index++;
    }
    return index;
}

cumulus_result cumulus_region_set_report(cumulus_region *region, const cumulus_metar *metar,
                                         const double position[3], double duration,
                                         cumulus_io_error *error) {
    static const double LEAST_MOVE_M = 1.0; /* more than a move of the origin can round */
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, region);
    CML_IO_REQUIRE_ARGUMENT(call, position);
    double place[2];
    cumulus_place field;
    CML_IO_TRY(locate(call, region, position, &field, place));
    const double elevation = field.altitude;
    cumulus_metar report;
    CML_IO_TRY(cml_io_take_metar(call, metar, elevation, duration, &report));
    if (!report.station[0] || !memchr(report.station, '\0', sizeof report.station)) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "metar->station must have 1 to 7 characters");
    }
    if (fmax(fabs(place[0]), fabs(place[1])) > FARTHEST_STATION_M) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "%s is over 40,000 km from the first origin", report.station);
    }
    const size_t index = index_of(region, report.station);
    if (index == CUMULUS_MAX_REGION_STATIONS) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_LIMIT,
                           "%s is over the limit of %d stations; remove one", report.station,
                           CUMULUS_MAX_REGION_STATIONS);
    }

    cml_io_station *station = &region->stations[index];
    if (index == region->station_count) {
        *station = (cml_io_station){.place = {place[0], place[1]}};
        memcpy(station->code, report.station, sizeof station->code);
        region->station_count++;
    } else if (hypot(place[0] - station->place[0], place[1] - station->place[1]) > LEAST_MOVE_M) {
        memcpy(station->place, place, sizeof place);
        region->maps.needs_grid |= station->has_cloud;
    }
    const cml_io_reported_sky sky = cml_io_sky_of_metar(&report, elevation);
    if (!cml_io_sets_storms(&sky) && sky.air_visibility == 0.0) {
        return CUMULUS_OK;
    }
    if (sky.cloud.is_known || sky.has_fog || station->has_cloud) {
        take_cloud(region, station, &sky);
    }
    if (cml_io_sets_storms(&sky)) {
        cml_io_take_storm(region, station, &sky, &field);
    }
    if (sky.air_visibility > 0.0) {
        take_air(region, station, (cml_io_station_air){log(sky.air_visibility), elevation});
    }
    station->old_cloud = station->cloud;
    station->old_air = station->air;
    station->old_storm = station->storm;
    station->elapsed = 0.0;
    station->duration = duration;
    if (duration == 0.0 || !region->has_updated) {
        finish_easing(region, station);
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_region_remove_station(cumulus_region *region, const char *station,
                                             cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, region);
    CML_IO_REQUIRE_ARGUMENT(call, station);
    const size_t index = index_of(region, station);
    if (index == region->station_count) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "the region has no station \"%.80s\"", station);
    }
    region->stations[index] = region->stations[--region->station_count];
    region->maps.needs_grid = true;
    region->needs_storms = true;
    return CUMULUS_OK;
}

cumulus_result cumulus_region_update(cumulus_region *region, double time, const double eye[3],
                                     cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, region);
    CML_IO_REQUIRE_ARGUMENT(call, eye);
    if (!(fabs(time) <= 1e12)) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "time is out of its range, -1e12 to 1e12");
    }
    double place[2];
    cumulus_place found;
    CML_IO_TRY(locate(call, region, eye, &found, place));
    /* If the clock is put back, a report goes on from where it was. */
    const double seconds = region->has_updated ? fmax(time - region->time, 0.0) : 0.0;
    region->time = time;
    region->has_updated = true;
    for (size_t i = 0; i < region->station_count; i++) {
        if (region->stations[i].duration > 0.0) {
            ease(region, &region->stations[i], seconds);
        }
    }
    CML_IO_TRY(forward_error(call, region, cml_io_paint_region(region, place)));
    CML_IO_TRY(forward_error(call, region, cml_io_place_region_storms(region, place)));
    cml_io_station_air air;
    return air_at(region, place, &air)
               ? forward_error(call, region,
                               cml_io_set_visibility(region->atmosphere, exp(air.log_visibility),
                                                     air.elevation))
               : CUMULUS_OK;
}
