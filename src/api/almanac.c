// The public calls of almanac.h.
#include "sky/almanac.h"
#include "core/check.h"
#include "core/growable.h"
#include "render/context.h"

static const cumulus_observer DEFAULT_OBSERVER = {.year = 2000, .month = 1, .day = 1, .hour = 12};
static const cml_growable OBSERVER = CML_GROWABLE(cumulus_observer, DEFAULT_OBSERVER, longitude);

static const cumulus_almanac NO_ALMANAC = {0};
static const cml_growable ALMANAC = CML_GROWABLE(cumulus_almanac, NO_ALMANAC, moon_distance);

void cumulus_observer_init(cumulus_observer *observer, size_t size) {
    cml_growable_init(&OBSERVER, observer, size);
}

void cumulus_almanac_init(cumulus_almanac *almanac, size_t size) {
    cml_growable_init(&ALMANAC, almanac, size);
}

static cumulus_result check_observer(cml_hooks *hooks, const cumulus_observer *observer) {
    CML_TRY(cml_check_range(hooks, "cumulus_observer.year", observer->year, 1, 3000));
    CML_TRY(cml_check_range(hooks, "cumulus_observer.month", observer->month, 1, 12));
    CML_TRY(cml_check_range(hooks, "cumulus_observer.day", observer->day, 1,
                            cml_days_in_month(observer->year, observer->month)));
    CML_TRY(cml_check_range(hooks, "cumulus_observer.hour", observer->hour, 0, 23));
    CML_TRY(cml_check_range(hooks, "cumulus_observer.minute", observer->minute, 0, 59));
    CML_TRY(cml_check_range(hooks, "cumulus_observer.second", observer->second, -1e10, 1e10));
    return cml_check_coordinates(hooks, "cumulus_observer.", observer->latitude,
                                 observer->longitude);
}

// The host's space, with the observer's east, up and south for the world's axes.
static cml_space space_around(const cumulus_context *context, const cumulus_observer *observer) {
    cml_space space = context->space;
    if (space.world != CUMULUS_WORLD_FLAT) {
        const cml_geodetic place = {observer->latitude, observer->longitude, 0.0};
        const cml_site site = cml_site_at(&space, place, cml_sky_planet_radius(&context->sky));
        space.host_from_world =
            cml_matrix_product(space.host_from_world, cml_site_compass(&site, place));
    }
    return space;
}

cumulus_result cumulus_almanac_compute(const cumulus_context *context,
                                       const cumulus_observer *observer, cumulus_almanac *almanac) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_observer known;
    CML_TRY(cml_growable_read(cml_hooks_in(context), &OBSERVER, observer, false, &known));
    CML_TRY(check_observer(cml_hooks_in(context), &known));
    const cml_space space = space_around(context, &known);
    const cumulus_almanac computed = cml_almanac_for(&space, &known);
    return cml_growable_write(cml_hooks_in(context), &ALMANAC, &computed, almanac);
}
