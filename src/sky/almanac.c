#include "sky/almanac.h"

#include "sky/ephemeris.h"
#include "sky/moon.h"

#include <math.h>

static const double EARTH_RADIUS_M = 6371e3;
static const double MOON_RADIUS_M = 1737.4e3;
static const double SUN_RADIUS_M = 696e6;

int cml_days_in_month(int year, int month) {
    static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool is_leap_year = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return lengths[month - 1] + (month == 2 && is_leap_year ? 1 : 0);
}

// From 1 January of the year 1.
static int day_number(const cumulus_observer *date) {
    const int years = date->year - 1;
    int days = years * 365 + years / 4 - years / 100 + years / 400 + date->day - 1;
    for (int month = 1; month < date->month; month++) {
        days += cml_days_in_month(date->year, month);
    }
    return days;
}

static double days_since_j2000(const cumulus_observer *observer) {
    const double seconds =
        (observer->hour - 12) * 3600.0 + observer->minute * 60.0 + observer->second;
    const cumulus_observer epoch = {.year = 2000, .month = 1, .day = 1};
    return day_number(observer) - day_number(&epoch) + seconds / 86400.0;
}

// Adds the parallax of an observer on the surface, which moves the moon by up to a degree.
static cml_vector seen_from_surface(const cml_ephemeris *sky, cml_vector position) {
    return cml_vector_difference(cml_affine_direction(sky->world_from_ecliptic, position),
                                 (cml_vector){{0.0, EARTH_RADIUS_M, 0.0}});
}

static cumulus_almanac almanac_of(const cml_space *space, const cml_ephemeris *sky) {
    const cml_vector sun = seen_from_surface(sky, sky->sun);
    const cml_vector moon = seen_from_surface(sky, sky->moon);
    const double moon_radius = asin(MOON_RADIUS_M / cml_vector_length(moon));
    const double nearness = moon_radius / CML_MOON_ANGULAR_RADIUS;
    const double phase_angle = cml_moon_phase_angle(moon, cml_vector_difference(sun, moon));
    cumulus_almanac almanac = {
        .sun_angular_radius = (float)asin(SUN_RADIUS_M / cml_vector_length(sun)),
        .moon_angular_radius = (float)moon_radius,
        .moon_phase_angle = (float)phase_angle,
        .moon_lit_fraction = (float)(0.5 + 0.5 * cos(phase_angle)),
        .moon_irradiance = (float)(cml_moon_irradiance(phase_angle) * nearness * nearness),
        .sun_distance = cml_vector_length(sun),
        .moon_distance = cml_vector_length(moon),
    };
    cml_space_store_direction(space, sun, almanac.to_sun);
    cml_space_store_direction(space, moon, almanac.to_moon);
    // The moon's axis stays 1.5 degrees from the ecliptic's.
    cml_space_store_direction(space, cml_matrix_column(sky->world_from_ecliptic, 2),
                              almanac.moon_north);
    for (size_t column = 0; column < 3; column++) {
        cml_space_store_direction(space, cml_matrix_column(sky->world_from_stars, (int)column),
                                  &almanac.world_from_stars[3 * column]);
    }
    return almanac;
}

cumulus_almanac cml_almanac_for(const cml_space *space, const cumulus_observer *observer) {
    const cml_ephemeris sky =
        cml_ephemeris_at(days_since_j2000(observer), observer->latitude, observer->longitude);
    return almanac_of(space, &sky);
}
