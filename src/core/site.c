#include "core/site.h"

#include <cumulus/context.h>

// Of a centred world.
static const cml_matrix WORLD_FROM_PLANET = {
    {{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {0, 0, 0, 1}}};

cml_projection cml_anchor_projection(const cml_space *space, double radius_m) {
    const cml_ellipsoid sphere = {radius_m, 0.0};
    return cml_projection_about(space->ellipsoid == CUMULUS_ELLIPSOID_WGS84 ? CML_WGS84 : sphere,
                                space->latitude, space->longitude);
}

static void put_on_globe(cml_site *site, const cml_space *space) {
    const cml_projection map = cml_anchor_projection(space, site->radius_m);
    site->planet_from_anchor = map.planet_from_anchor;
    if (!site->is_centred) {
        site->planet_from_level = cml_projection_frame(&map, site->point);
        return;
    }
    const cml_geodetic place = cml_geodetic_of(
        map.shape, cml_affine_point(cml_affine_inverse(WORLD_FROM_PLANET), site->point));
    site->altitude_m = place.altitude_m;
    site->planet_from_level =
        cml_level_frame(map.shape, cml_level_axes(place.latitude, place.longitude));
    site->world_from_level = cml_matrix_product(WORLD_FROM_PLANET, site->planet_from_level);
}

cml_site cml_site_of(const cml_space *space, cml_vector point, double radius_m) {
    const cml_matrix level = cml_translation((cml_vector){{point.at[0], 0.0, point.at[2]}});
    cml_site site = {.point = point,
                     .altitude_m = point.at[1],
                     .radius_m = radius_m,
                     .world_from_level = level,
                     .is_on_globe = space->world != CUMULUS_WORLD_FLAT,
                     .planet_from_level = level,
                     .planet_from_anchor = cml_scaling(1, 1, 1),
                     .is_centred = space->world == CUMULUS_WORLD_CENTRED};
    if (site.is_on_globe) {
        put_on_globe(&site, space);
    }
    site.world_from_eye = cml_affine_moved_to(site.world_from_level, point);
    site.eye_from_world = cml_affine_inverse(site.world_from_eye);
    return site;
}

cml_space cml_site_space(const cml_site *site, const cml_space *space) {
    cml_space seen = *space;
    seen.world_from_axes =
        cml_matrix_product(cml_affine_linear_part(site->eye_from_world), space->world_from_axes);
    seen.world_from_host = cml_matrix_product(site->eye_from_world, space->world_from_host);
    seen.host_from_world = cml_matrix_product(space->host_from_world, site->world_from_eye);
    return seen;
}

cml_vector cml_site_flattened(const cml_site *site, cml_vector point) {
    if (!site->is_centred) {
        return point;
    }
    const cml_vector seen = cml_affine_point(site->eye_from_world, point);
    const double squared = seen.at[0] * seen.at[0] + seen.at[2] * seen.at[2];
    return cml_vector_moved(point, cml_matrix_column(site->world_from_level, 1),
                            squared / (2.0 * site->radius_m));
}

cml_vector cml_site_projected(const cml_site *site, const cml_projection *map) {
    return cml_projected(map, cml_matrix_column(site->planet_from_level, 1), site->altitude_m);
}

cml_site cml_site_at(const cml_space *space, cml_geodetic place, double radius_m) {
    const cml_projection map = cml_anchor_projection(space, radius_m);
    const cml_matrix level =
        cml_level_frame(map.shape, cml_level_axes(place.latitude, place.longitude));
    const cml_vector in_planet = cml_affine_point(level, (cml_vector){{0, place.altitude_m, 0}});
    const cml_vector point =
        space->world == CUMULUS_WORLD_CENTRED
            ? cml_affine_point(WORLD_FROM_PLANET, in_planet)
            : cml_projected(&map, cml_matrix_column(level, 1), place.altitude_m);
    return cml_site_of(space, point, radius_m);
}

cml_matrix cml_site_compass(const cml_site *site, cml_geodetic place) {
    const cml_matrix world_from_planet =
        cml_matrix_product(site->world_from_level, cml_affine_inverse(site->planet_from_level));
    return cml_matrix_product(cml_affine_linear_part(world_from_planet),
                              cml_level_axes(place.latitude, place.longitude));
}

cml_site cml_site_over(const cml_space *space, cml_vector point, double altitude_m,
                       double radius_m) {
    if (space->world == CUMULUS_WORLD_FLAT) {
        return cml_site_of(space, (cml_vector){{point.at[0], altitude_m, point.at[2]}}, radius_m);
    }
    cml_geodetic place = cml_geodetic_of(cml_anchor_projection(space, radius_m).shape, point);
    place.altitude_m = altitude_m;
    return cml_site_at(space, place, radius_m);
}

cml_vector cml_site_seen_from(const cml_site *eye, const cml_site *site) {
    cml_vector seen = cml_affine_point(
        cml_matrix_product(cml_affine_inverse(eye->planet_from_level), site->planet_from_level),
        (cml_vector){{0.0, site->altitude_m, 0.0}});
    const double squared = seen.at[0] * seen.at[0] + seen.at[2] * seen.at[2];
    seen.at[1] -= eye->altitude_m + (eye->is_on_globe ? 0.0 : 0.5 * squared / eye->radius_m);
    return seen;
}
