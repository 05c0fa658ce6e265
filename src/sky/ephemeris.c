#include "sky/ephemeris.h"

#include "core/hooks.h"

#include <cglm/common.h>

static const double DEGREE = GLM_PI / 180.0;
static const double ARCSECOND = GLM_PI / 648000.0;
static const double DAYS_PER_CENTURY = 36525.0;
static const double ASTRONOMICAL_UNIT_M = 149597870700.0;

enum { X, Y, Z };
enum { ELONGATION, SUN_ANOMALY, MOON_ANOMALY, FROM_NODE, ARGUMENT_COUNT };

// One periodic term of the moon's motion. Its angle is a sum of multiples of the mean arguments.
typedef struct lunar_term {
    int multiples[ARGUMENT_COUNT];
    double sine_degrees;
    double cosine_km;
} lunar_term;

static const lunar_term LONGITUDE_AND_DISTANCE_TERMS[] = {
    {{0, 0, 1, 0}, 6.288774, -20905.355}, {{2, 0, -1, 0}, 1.274027, -3699.111},
    {{2, 0, 0, 0}, 0.658314, -2955.968},  {{0, 0, 2, 0}, 0.213618, -569.925},
    {{0, 1, 0, 0}, -0.185116, 48.888},    {{0, 0, 0, 2}, -0.114332, -3.149},
    {{2, 0, -2, 0}, 0.058793, 246.158},   {{2, -1, -1, 0}, 0.057066, -152.138},
    {{2, 0, 1, 0}, 0.053322, -170.733},   {{2, -1, 0, 0}, 0.045758, -204.586},
    {{0, 1, -1, 0}, -0.040923, -129.620}, {{1, 0, 0, 0}, -0.034720, 108.743},
    {{0, 1, 1, 0}, -0.030383, 104.755},   {{2, 0, 0, -2}, 0.015327, 10.321},
    {{0, 0, 1, 2}, -0.012528, 0.0},       {{0, 0, 1, -2}, 0.010980, 79.661},
    {{4, 0, -1, 0}, 0.010675, -34.782},   {{0, 0, 3, 0}, 0.010034, -23.210},
};

static const lunar_term LATITUDE_TERMS[] = {
    {{0, 0, 0, 1}, 5.128122, 0.0},  {{0, 0, 1, 1}, 0.280602, 0.0},  {{0, 0, 1, -1}, 0.277693, 0.0},
    {{2, 0, 0, -1}, 0.173237, 0.0}, {{2, 0, -1, 1}, 0.055413, 0.0}, {{2, 0, -1, -1}, 0.046271, 0.0},
    {{2, 0, 0, 1}, 0.032573, 0.0},  {{0, 0, 2, 1}, 0.017198, 0.0},  {{2, 0, 1, -1}, 0.009266, 0.0},
};

static double quadratic(double t, double constant, double linear, double square) {
    return constant + t * (linear + t * square);
}

// Anticlockwise as seen from the axis's tip.
static cml_matrix rotation(int axis, double angle) {
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    cml_matrix matrix = cml_scaling(1, 1, 1);
    matrix.at[first][first] = matrix.at[second][second] = cos(angle);
    matrix.at[second][first] = sin(angle);
    matrix.at[first][second] = -sin(angle);
    return matrix;
}

static cml_vector position_of(double longitude, double latitude, double distance) {
    const cml_vector direction = {
        {cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude)}};
    return cml_vector_scaled(direction, distance);
}

// Converts to Terrestrial Time. The Earth's rotation slows, so Delta T grows as a parabola.
static double terrestrial_centuries(double days) {
    const double since_1820 = days / DAYS_PER_CENTURY + 1.8;
    const double delta_t_s = 32.0 * since_1820 * since_1820 - 20.0;
    return (days + delta_t_s / 86400.0) / DAYS_PER_CENTURY;
}

static double sun_mean_anomaly(double centuries) {
    return quadratic(centuries, 357.52911, 35999.05029, -0.0001537) * DEGREE;
}

static cml_vector sun_position(double centuries) {
    const double aberration = -0.00569 * DEGREE;
    const double mean_longitude = quadratic(centuries, 280.46646, 36000.76983, 0.0003032) * DEGREE;
    const double e = quadratic(centuries, 0.016708634, -0.000042037, -0.0000001267);
    const double anomaly = sun_mean_anomaly(centuries);
    // The equation of the centre, to second order in the eccentricity.
    const double centre = 2.0 * e * sin(anomaly) + 1.25 * e * e * sin(2.0 * anomaly);
    const double distance = ASTRONOMICAL_UNIT_M * (1.0 - e * e) / (1.0 + e * cos(anomaly + centre));
    return position_of(mean_longitude + centre + aberration, 0.0, distance);
}

static double angle_of(const lunar_term *term, const double arguments[ARGUMENT_COUNT]) {
    double angle = 0.0;
    for (int i = 0; i < ARGUMENT_COUNT; i++) {
        angle += term->multiples[i] * arguments[i];
    }
    return angle;
}

static cml_vector moon_position(double centuries) {
    const double arguments[ARGUMENT_COUNT] = {
        [ELONGATION] = quadratic(centuries, 297.8501921, 445267.1114034, -0.0018819) * DEGREE,
        [SUN_ANOMALY] = sun_mean_anomaly(centuries),
        [MOON_ANOMALY] = quadratic(centuries, 134.9633964, 477198.8675055, 0.0087414) * DEGREE,
        [FROM_NODE] = quadratic(centuries, 93.2720950, 483202.0175233, -0.0036539) * DEGREE,
    };
    double longitude = quadratic(centuries, 218.3164477, 481267.88123421, -0.0015786);
    double distance_km = 385000.56;
    for (size_t i = 0; i < CML_COUNT(LONGITUDE_AND_DISTANCE_TERMS); i++) {
        const lunar_term *term = &LONGITUDE_AND_DISTANCE_TERMS[i];
        longitude += term->sine_degrees * sin(angle_of(term, arguments));
        distance_km += term->cosine_km * cos(angle_of(term, arguments));
    }
    double latitude = 0.0;
    for (size_t i = 0; i < CML_COUNT(LATITUDE_TERMS); i++) {
        latitude += LATITUDE_TERMS[i].sine_degrees * sin(angle_of(&LATITUDE_TERMS[i], arguments));
    }
    return position_of(longitude * DEGREE, latitude * DEGREE, distance_km * 1000.0);
}

static cml_matrix world_from_equator(double days, double latitude, double longitude) {
    const double centuries = days / DAYS_PER_CENTURY;
    const double greenwich_sidereal_time =
        (280.46061837 + 360.98564736629 * days + 0.000387933 * centuries * centuries) * DEGREE;
    // From axes that point at the equator on the observer's meridian, to the east and to the pole.
    const cml_matrix world_from_meridian = {{{0, 1, 0, 0},
                                             {cos(latitude), 0, sin(latitude), 0},
                                             {sin(latitude), 0, -cos(latitude), 0},
                                             {0, 0, 0, 1}}};
    return cml_matrix_product(world_from_meridian,
                              rotation(Z, -greenwich_sidereal_time - longitude));
}

// Precession: from the equator of J2000 to that of the date.
static cml_matrix equator_from_stars(double centuries) {
    const double scale = centuries * ARCSECOND;
    const double before = quadratic(centuries, 2306.2181, 0.30188, 0.017998) * scale;
    const double tilt = quadratic(centuries, 2004.3109, -0.42665, -0.041833) * scale;
    const double after = quadratic(centuries, 2306.2181, 1.09468, 0.018203) * scale;
    return cml_matrix_product(rotation(Z, after),
                              cml_matrix_product(rotation(Y, -tilt), rotation(Z, before)));
}

cml_ephemeris cml_ephemeris_at(double days, double latitude, double longitude) {
    const double centuries = terrestrial_centuries(days);
    const double obliquity = (23.4392911 - 0.0130042 * centuries) * DEGREE;
    const cml_matrix from_equator = world_from_equator(days, latitude, longitude);
    return (cml_ephemeris){
        .sun = sun_position(centuries),
        .moon = moon_position(centuries),
        .world_from_ecliptic = cml_matrix_product(from_equator, rotation(X, obliquity)),
        .world_from_stars = cml_matrix_product(from_equator, equator_from_stars(centuries)),
    };
}
