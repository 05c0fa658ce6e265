/* The storms of a region's stations, which grow and decay as their reports ease in. */
#include "io/error.h"
#include "io/metar/region.h"

#include <math.h>

/* A storm is held at one age by a life so long that it hardly moves on. It grows and decays for
 * this share of it. */
static const double LIFE_S = 1e9;
static const double GROWING_SHARE = 0.3;
static const double EARLIEST_START = -1e12;

void cml_io_take_storm(const cumulus_region *region, cml_io_station *station,
                       const cml_io_reported_sky *sky, const cumulus_place *field) {
    cml_io_station_storm *latest = &station->latest_storm;
    *latest = (cml_io_station_storm){station->storm.settings, sky->has_storm ? 1.0 : 0.0};
    if (!sky->has_storm) {
        return;
    }
    double origin[3];
    cumulus_context_get_origin(region->context, origin);
    latest->settings = cml_io_storm_at(region->context, sky, field);
    for (int axis = 0; axis < 3; axis++) {
        latest->settings.position[axis] += origin[axis];
    }
    if (station->storm.maturity == 0.0) {
        station->storm.settings = latest->settings;
    }
}

void cml_io_ease_storm(cml_io_station *station, double share, double time) {
    const cml_io_station_storm *old = &station->old_storm;
    const cml_io_station_storm *latest = &station->latest_storm;
    cml_io_station_storm *now = &station->storm;
    *now = *latest;
#define MIX(type, member) now->member = (type)(old->member + share * (latest->member - old->member))
    MIX(double, maturity);
    for (int axis = 0; axis < 3; axis++) {
        MIX(double, settings.position[axis]);
    }
    MIX(float, settings.radius);
    MIX(float, settings.base);
    MIX(float, settings.thickness);
    MIX(float, settings.strength);
    MIX(float, settings.precipitation);
    MIX(float, settings.lightning);
#undef MIX
    const double grown = GROWING_SHARE * now->maturity;
    const double age = latest->maturity > 0.0 ? grown : 1.0 - grown;
    now->settings.duration = now->maturity < 1.0 ? LIFE_S : 0.0;
    now->settings.start_time = fmax(time - age * LIFE_S, EARLIEST_START);
}

static double square_distance(const cml_io_station *station, const double place[2]) {
    const double east = station->place[0] - place[0];
    const double south = station->place[1] - place[1];
    return east * east + south * south;
}

static bool is_among_nearest(const cumulus_region *region, const cml_io_station *station,
                             const double eye[2]) {
    const double own = square_distance(station, eye);
    int nearer = 0;
    for (const cml_io_station *other = region->stations;
         other < region->stations + region->station_count; other++) {
        const double theirs = square_distance(other, eye);
        nearer +=
            other->storm.maturity > 0.0 && (theirs < own || (theirs == own && other < station));
    }
    return nearer < CUMULUS_MAX_STORMS;
}

cumulus_result cml_io_place_region_storms(cumulus_region *region, const double eye[2]) {
    double origin[3];
    cumulus_context_get_origin(region->context, origin);
    cumulus_storm storms[CUMULUS_MAX_STORMS];
    size_t count = 0;
    for (size_t i = 0; i < region->station_count; i++) {
        cml_io_station *station = &region->stations[i];
        const bool is_shown =
            station->storm.maturity > 0.0 && is_among_nearest(region, station, eye);
        region->needs_storms |= is_shown != station->is_storm_shown;
        station->is_storm_shown = is_shown;
        if (is_shown) {
            storms[count] = station->storm.settings;
            for (int axis = 0; axis < 3; axis++) {
                storms[count].position[axis] -= origin[axis];
            }
            count++;
        }
    }
    CML_IO_TRY(region->needs_storms ? cumulus_weather_set_storms(region->weather, storms, count)
                                    : CUMULUS_OK);
    region->needs_storms = false;
    return CUMULUS_OK;
}
