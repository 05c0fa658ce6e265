// The public calls of globe.h.
#include "core/check.h"
#include "core/growable.h"
#include "render/context.h"

#include <cumulus/globe.h>

#include <string.h>

static const cumulus_place NOWHERE = {0};
static const cml_growable PLACE = CML_GROWABLE(cumulus_place, NOWHERE, transform);

void cumulus_place_init(cumulus_place *place, size_t size) {
    cml_growable_init(&PLACE, place, size);
}

static cumulus_place place_of(const cml_space *space, const cml_site *site, cml_geodetic at) {
    cumulus_place place = {.is_on_globe = site->is_on_globe,
                           .latitude = at.latitude,
                           .longitude = at.longitude,
                           .altitude = at.altitude_m};
    const cml_matrix compass =
        site->is_on_globe ? cml_site_compass(site, at) : cml_scaling(1, 1, 1);
    const cml_matrix axes = cml_matrix_product(cml_affine_inverse(space->world_from_axes), compass);
    const cml_vector position = cml_affine_point(space->host_from_world, site->point);
    for (int i = 0; i < 3; i++) {
        place.position[i] = position.at[i];
        place.east[i] = axes.at[i][0];
        place.up[i] = axes.at[i][1];
        place.north[i] = -axes.at[i][2];
    }
    const cml_matrix transform =
        cml_affine_moved_to(cml_matrix_product(axes, space->world_from_axes), position);
    for (int i = 0; i < 16; i++) {
        place.transform[i] = transform.at[i % 4][i / 4];
    }
    return place;
}

cumulus_result cumulus_place_from_geodetic(const cumulus_context *context, double latitude,
                                           double longitude, double altitude,
                                           cumulus_place *place) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_hooks *hooks = cml_hooks_in(context);
    if (context->space.world == CUMULUS_WORLD_FLAT) {
        return CML_FAIL(
            hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
            "a flat world has no latitude or longitude: set cumulus_context_desc.world");
    }
    CML_TRY(cml_check_coordinates(hooks, "the ", latitude, longitude));
    CML_TRY(cml_check_range(hooks, "the altitude", altitude, -1e5, 1e12));
    const cml_geodetic at = {latitude, remainder(longitude, 2.0 * acos(-1.0)), altitude};
    const cml_site site = cml_site_at(&context->space, at, cml_sky_planet_radius(&context->sky));
    const cumulus_place found = place_of(&context->space, &site, at);
    return cml_growable_write(hooks, &PLACE, &found, place);
}

cumulus_result cumulus_place_from_position(const cumulus_context *context, const double position[3],
                                           cumulus_place *place) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_site site;
    CML_TRY(cml_context_read_position(context, position, &site));
    cml_geodetic at = site.is_on_globe
                          ? cml_geodetic_under(cml_matrix_column(site.planet_from_level, 1))
                          : (cml_geodetic){0};
    at.altitude_m = site.altitude_m;
    cumulus_place found = place_of(&context->space, &site, at);
    memcpy(found.position, position, sizeof found.position);
    memcpy(&found.transform[12], position, sizeof found.position);
    return cml_growable_write(cml_hooks_in(context), &PLACE, &found, place);
}
