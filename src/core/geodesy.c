#include "core/geodesy.h"

#include <math.h>

// Radians, and under a millimetre on the Earth. Nearer to a pole, the longitude is rounding error,
// and would spin the level axes of a camera that stands still.
static const double AT_POLE = 1e-10;
// Bowring's (1976) iteration reaches the precision of doubles in this many rounds, at any altitude.
enum { BOWRING_ROUNDS = 2 };

static double eccentricity_squared(cml_ellipsoid shape) {
    return shape.flattening * (2.0 - shape.flattening);
}

// The radius of curvature from east to west, where the latitude has that sine.
static double prime_vertical_m(cml_ellipsoid shape, double sine) {
    return shape.equator_m / sqrt(1.0 - eccentricity_squared(shape) * sine * sine);
}

static cml_vector sea_level_at(cml_ellipsoid shape, cml_vector up) {
    cml_vector point = cml_vector_scaled(up, prime_vertical_m(shape, up.at[2]));
    point.at[2] *= 1.0 - eccentricity_squared(shape);
    return point;
}

cml_matrix cml_level_axes(double latitude, double longitude) {
    const double sine = sin(latitude);
    const double cosine = cos(latitude);
    const double x = cos(longitude);
    const double y = sin(longitude);
    return (cml_matrix){{{-y, cosine * x, sine * x, 0},
                         {x, cosine * y, sine * y, 0},
                         {0, sine, -cosine, 0},
                         {0, 0, 0, 1}}};
}

cml_geodetic cml_geodetic_under(cml_vector up) {
    const double across = hypot(up.at[0], up.at[1]);
    const bool is_pole = across <= AT_POLE * fabs(up.at[2]);
    return (cml_geodetic){.latitude = atan2(up.at[2], is_pole ? 0.0 : across),
                          .longitude = is_pole ? 0.0 : atan2(up.at[1], up.at[0])};
}

cml_matrix cml_level_frame(cml_ellipsoid shape, cml_matrix axes) {
    return cml_affine_moved_to(axes, sea_level_at(shape, cml_matrix_column(axes, 1)));
}

cml_geodetic cml_geodetic_of(cml_ellipsoid shape, cml_vector point) {
    const double ratio = 1.0 - shape.flattening;
    const double offset_m = eccentricity_squared(shape) * shape.equator_m;
    const double across = hypot(point.at[0], point.at[1]);
    cml_geodetic place = cml_geodetic_under(point);
    double reduced = atan2(point.at[2], ratio * across);
    for (int round = 0; round < BOWRING_ROUNDS; round++) {
        // Close to the planet's centre a point has several verticals, and any will do.
        place.latitude = atan2(point.at[2] + offset_m / ratio * pow(sin(reduced), 3.0),
                               fmax(across - offset_m * pow(cos(reduced), 3.0), 0.0));
        reduced = atan2(ratio * sin(place.latitude), cos(place.latitude));
    }
    const cml_vector up = cml_matrix_column(cml_level_axes(place.latitude, place.longitude), 1);
    place.altitude_m = cml_vector_dot(cml_vector_difference(point, sea_level_at(shape, up)), up);
    return place;
}

cml_matrix cml_tilt(double toward_x, double toward_z) {
    const double angle = hypot(toward_x, toward_z);
    const double x = angle > 0.0 ? toward_x / angle : 0.0;
    const double z = angle > 0.0 ? toward_z / angle : 0.0;
    const double sine = sin(angle);
    const double drop = cos(angle) - 1.0;
    return (cml_matrix){{{1.0 + drop * x * x, sine * x, drop * x * z, 0},
                         {-sine * x, 1.0 + drop, -sine * z, 0},
                         {drop * x * z, sine * z, 1.0 + drop * z * z, 0},
                         {0, 0, 0, 1}}};
}

cml_projection cml_projection_about(cml_ellipsoid shape, double latitude, double longitude) {
    const double east_radius_m = prime_vertical_m(shape, sin(latitude));
    const double stretch = east_radius_m / shape.equator_m;
    return (cml_projection){
        .shape = shape,
        .planet_from_anchor = cml_level_frame(shape, cml_level_axes(latitude, longitude)),
        .east_radius_m = east_radius_m,
        .north_radius_m = east_radius_m * stretch * stretch * (1.0 - eccentricity_squared(shape)),
    };
}

cml_matrix cml_projection_frame(const cml_projection *map, cml_vector point) {
    const cml_matrix tilt =
        cml_tilt(point.at[0] / map->east_radius_m, point.at[2] / map->north_radius_m);
    return cml_level_frame(map->shape, cml_matrix_product(map->planet_from_anchor, tilt));
}

cml_vector cml_projected(const cml_projection *map, cml_vector up, double altitude_m) {
    const double east = cml_vector_dot(up, cml_matrix_column(map->planet_from_anchor, 0));
    const double above = cml_vector_dot(up, cml_matrix_column(map->planet_from_anchor, 1));
    const double south = cml_vector_dot(up, cml_matrix_column(map->planet_from_anchor, 2));
    const double angle = atan2(hypot(east, south), above);
    const double bearing = atan2(south, east);
    return (cml_vector){{angle * cos(bearing) * map->east_radius_m, altitude_m,
                         angle * sin(bearing) * map->north_radius_m}};
}
