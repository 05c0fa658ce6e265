/* Places on the planet, and the almanac there. */
#include "suite.h"

#include "support/air.h"
#include "support/globe.h"
#include "support/refusal.h"

#include <math.h>

#define INVALID CUMULUS_ERROR_INVALID_ARGUMENT
#define assert_close(got, wanted, tolerance) \
    ck_assert_double_le(vector_length(vector_subtract(got, wanted)), tolerance)

static const double LATITUDES[] = {-90, -89.99999, -47.5, -12, 0, 47.5, 80, 90};
static const double LONGITUDES[] = {-171.5, -90, 0, 8.5, 179.9};
static const double ALTITUDES[] = {-11000, 0, 3000, 35786e3, 4e8};

/* The axes of WGS 84, and the worked example of EPSG Guidance Note 7-2, method 9602. */
START_TEST(a_centred_world_with_z_up_is_ecef) {
    open_globe(CUMULUS_WORLD_CENTRED, 10, 20);
    assert_close(vector_of(place_at(0, 0, 0).position), ((vector){6378137, 0, 0}), 1e-6);
    assert_close(vector_of(place_at(90, 0, 0).position), ((vector){0, 0, 6356752.3142}), 1e-4);
    const cumulus_place found = place_of((vector){3771793.968, 140253.342, 5124304.349});
    ck_assert_double_eq_tol(found.latitude / DEGREE, 53 + 48 / 60.0 + 33.820 / 3600, 1e-7);
    ck_assert_double_eq_tol(found.longitude / DEGREE, 2 + 7 / 60.0 + 46.380 / 3600, 1e-7);
    ck_assert_double_eq_tol(found.altitude, 73.0, 0.002);
    ck_assert(isfinite(place_of((vector){0, 0, 0}).altitude));
}
END_TEST

/* The places include both poles, the anchor and its antipode. */
START_TEST(a_place_converts_to_a_position_and_back) {
    cumulus_context_desc desc =
        globe_desc(_i % 2 ? CUMULUS_WORLD_CENTRED : CUMULUS_WORLD_ANCHORED, 47.5, 8.5);
    if (_i >= 2) {
        desc.ellipsoid = CUMULUS_ELLIPSOID_SPHERE;
        desc.up_axis = CUMULUS_UP_Y;
        desc.metres_per_unit = 0.3048;
    }
    assert_ok(cumulus_context_set_origin(world_open(&desc), (const double[]){1e6, -2e6, 3e6}));
    for (int i = 0; i < COUNT(LATITUDES) * COUNT(LONGITUDES) * COUNT(ALTITUDES); ++i) {
        const double latitude = LATITUDES[i % COUNT(LATITUDES)];
        const double longitude = LONGITUDES[i / COUNT(LATITUDES) % COUNT(LONGITUDES)];
        const double altitude = ALTITUDES[i / COUNT(LATITUDES) / COUNT(LONGITUDES)];
        const cumulus_place back =
            place_of(vector_of(place_at(latitude, longitude, altitude).position));
        ck_assert_double_eq_tol(back.latitude, latitude * DEGREE, 1e-12);
        ck_assert_double_eq_tol((back.longitude - longitude * DEGREE) * cos(back.latitude), 0,
                                1e-12);
        ck_assert_double_eq_tol(back.altitude, altitude, 1e-6);
    }
}
END_TEST

static vector way_to(const cumulus_place *from, cumulus_place to) {
    return vector_normalize(vector_subtract(vector_of(to.position), vector_of(from->position)));
}

START_TEST(the_axes_point_where_the_coordinates_grow) {
    open_globe(CUMULUS_WORLD_CENTRED, 0, 0);
    const cumulus_place here = place_at(-33, 151, 500);
    assert_close(way_to(&here, place_at(-33, 151.0001, 500)), vector_of(here.east), 1e-5);
    assert_close(way_to(&here, place_at(-32.9999, 151, 500)), vector_of(here.north), 1e-5);
    assert_close(way_to(&here, place_at(-33, 151, 9000)), vector_of(here.up), 1e-9);
    const vector corner = vector_add(vector_add(vector_of(here.position), vector_of(here.east)),
                                     vector_scale(vector_of(here.up), 2));
    assert_close(matrix_apply(matrix_load(here.transform), (vector){1, 0, 2}), corner, 1e-6);
}
END_TEST

/* From 45 north, the pole is an eighth of a circle away, and the equator at 90 east a quarter, due
 * east. That great circle crosses the equator heading south-east. */
START_TEST(an_anchored_world_keeps_distances_and_bearings_from_the_anchor) {
    cumulus_context_desc desc = globe_desc(CUMULUS_WORLD_ANCHORED, 45, 0);
    desc.ellipsoid = CUMULUS_ELLIPSOID_SPHERE;
    world_open(&desc);
    cumulus_atmosphere_desc air = quick_air();
    air.planet_radius = 3e6f;
    add_bare_air(&air);
    assert_close(vector_of(place_at(90, 0, 70).position), ((vector){0, 3e6 * PI / 4, 70}), 1e-6);
    const cumulus_place far = place_at(0, 90, 0);
    assert_close(vector_of(far.position), ((vector){3e6 * PI / 2, 0, 0}), 1e-6);
    assert_close(vector_of(far.north), ((vector){-sqrt(0.5), sqrt(0.5), 0}), 1e-12);
    assert_close(vector_of(far.up), ((vector){0, 0, 1}), 1e-12);
}
END_TEST

/* The meridian's length is the integral of its radius of curvature. It departs most at 45 degrees.
 */
START_TEST(on_wgs84_an_anchored_world_is_within_10_m_at_100_km) {
    open_globe(CUMULUS_WORLD_ANCHORED, 45, 0);
    const double eccentricity_squared = 6.69437999014e-3;
    const double degrees = 0.9;
    const double sine = sin((45 + 0.5 * degrees) * DEGREE);
    const double arc = degrees * DEGREE * 6378137 * (1 - eccentricity_squared) /
                       pow(1 - eccentricity_squared * sine * sine, 1.5);
    ck_assert_double_eq_tol(place_at(45 + degrees, 0, 0).position[1], arc, 10);
}
END_TEST

static vector sun_for(double latitude, double longitude) {
    cumulus_observer observer;
    cumulus_observer_init(&observer, sizeof observer);
    observer.latitude = latitude * DEGREE;
    observer.longitude = longitude * DEGREE;
    cumulus_almanac almanac;
    cumulus_almanac_init(&almanac, sizeof almanac);
    assert_ok(cumulus_almanac_compute(world(), &observer, &almanac));
    return (vector){almanac.to_sun[0], almanac.to_sun[1], almanac.to_sun[2]};
}

/* At noon on 1 January 2000 the sun was over 23.03 south, 0.82 east. */
START_TEST(in_a_centred_world_every_observer_has_the_same_sun) {
    open_globe(CUMULUS_WORLD_CENTRED, 10, 20);
    for (int i = 0; i < COUNT(LATITUDES); ++i) {
        assert_close(sun_for(LATITUDES[i], LONGITUDES[i % COUNT(LONGITUDES)]),
                     vector_of(place_at(-23.03, 0.82, 0).up), 0.03 * DEGREE);
    }
}
END_TEST

START_TEST(in_an_anchored_world_the_sun_has_its_true_bearing_at_the_observer) {
    const vector flat = sun_for(20, 75);
    open_globe(CUMULUS_WORLD_ANCHORED, 60, -10);
    const cumulus_place here = place_at(20, 75, 0);
    const vector sun = sun_for(20, 75);
    ck_assert_double_lt(here.north[1], 0.7);
    assert_close(
        ((vector){vector_dot(sun, vector_of(here.east)), vector_dot(sun, vector_of(here.up)),
                  -vector_dot(sun, vector_of(here.north))}),
        flat, 1e-6);
}
END_TEST

START_TEST(a_bad_globe_is_refused) {
    cumulus_context_desc desc = globe_desc(CUMULUS_WORLD_CENTRED, 91, 0);
    assert_creation_refused(&desc, INVALID, "cumulus_context_desc.latitude (in radians)");
    desc = globe_desc(CUMULUS_WORLD_ANCHORED, 0, NAN);
    assert_creation_refused(&desc, INVALID, "cumulus_context_desc.longitude");
    desc = globe_desc(CUMULUS_WORLD_CENTRED, 0, 0);
    desc.ellipsoid = 2;
    assert_creation_refused(&desc, INVALID, "cumulus_context_desc.ellipsoid");
    desc.world = 3;
    assert_creation_refused(&desc, INVALID, "cumulus_context_desc.world");
}
END_TEST

START_TEST(bad_coordinates_are_refused_and_change_nothing) {
    cumulus_place place = place_of((vector){1, 2, 3});
    ck_assert(!place.is_on_globe && place.altitude == 2 && place.north[2] == -1);
    assert_refused(cumulus_place_from_geodetic(world(), 0, 0, 0, &place), INVALID, "flat world");
    open_globe(CUMULUS_WORLD_CENTRED, 0, 0);
    assert_refused(cumulus_place_from_geodetic(world(), 47, 0, 0, &place), INVALID,
                   "latitude (in radians)");
    assert_refused(cumulus_place_from_geodetic(world(), 0, 7, 0, &place), INVALID, "longitude");
    assert_refused(cumulus_place_from_geodetic(world(), 0, 0, NAN, &place), INVALID, "altitude");
    assert_refused(cumulus_place_from_geodetic(world(), 0, 0, 0, NULL), INVALID, "cumulus_place");
    assert_refused(cumulus_place_from_position(world(), NULL, &place), INVALID, "position");
    assert_refused(cumulus_place_from_position(world(), (double[]){0, INFINITY, 0}, &place),
                   INVALID, "position");
    ck_assert_int_eq(cumulus_place_from_geodetic(NULL, 0, 0, 0, &place), CUMULUS_ERROR_NULL_HANDLE);
    ck_assert_int_eq(cumulus_place_from_position(NULL, place.up, &place),
                     CUMULUS_ERROR_NULL_HANDLE);
    ck_assert(!place.is_on_globe && place.altitude == 2);
}
END_TEST

void add_globe_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "globe");
    tcase_add_test(group, a_centred_world_with_z_up_is_ecef);
    tcase_add_loop_test(group, a_place_converts_to_a_position_and_back, 0, 4);
    tcase_add_test(group, the_axes_point_where_the_coordinates_grow);
    tcase_add_test(group, an_anchored_world_keeps_distances_and_bearings_from_the_anchor);
    tcase_add_test(group, on_wgs84_an_anchored_world_is_within_10_m_at_100_km);
    tcase_add_test(group, in_a_centred_world_every_observer_has_the_same_sun);
    tcase_add_test(group, in_an_anchored_world_the_sun_has_its_true_bearing_at_the_observer);
    tcase_add_test(group, a_bad_globe_is_refused);
    tcase_add_test(group, bad_coordinates_are_refused_and_change_nothing);
}
