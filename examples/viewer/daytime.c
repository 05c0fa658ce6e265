#include "daytime.h"

/* On 22 April 2024, in degrees. On a globe, the latitude is the camera's. */
static const double LATITUDE = 45.0;
static const double SUN_DECLINATION = 12.4;

static cumulus_heavens heavens_of(const stage *set) {
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    cumulus_atmosphere_get_heavens(cumulus_scene_atmosphere(set->scene), &heavens);
    return heavens;
}

static cumulus_place place_of(const stage *set) {
    cumulus_place place;
    cumulus_place_init(&place, sizeof place);
    cumulus_place_from_position(set->context, set->view.position, &place);
    place.latitude = place.is_on_globe ? place.latitude : LATITUDE * DEGREE;
    return place;
}

bearing daytime_sun(const stage *set) {
    const cumulus_heavens heavens = heavens_of(set);
    const level_frame ground = level_frame_at(set->context, set->view.position);
    double to_sun[3] = {heavens.to_sun[0], heavens.to_sun[1], heavens.to_sun[2]};
    level_direction_from_world(&ground, to_sun);
    return bearing_of(to_sun[0], to_sun[1], to_sun[2]);
}

/* Moves the exposure by as much as the suggested one has moved. */
static bool adapt(stage *set, double suggested_before, cumulus_result result) {
    double suggested = 1.0;
    if (!stage_check(set, result) || !stage_suggest_exposure(set, &suggested)) {
        return false;
    }
    set->view.exposure = fmin(set->view.exposure * suggested / suggested_before, 1e12);
    return true;
}

bool daytime_set_sun(stage *set, bearing sun) {
    double before = 1.0;
    cumulus_heavens heavens = heavens_of(set);
    const level_frame ground = level_frame_at(set->context, set->view.position);
    double to_sun[3];
    bearing_to_vector(sun, to_sun);
    level_direction_to_world(&ground, to_sun);
    for (int axis = 0; axis < 3; ++axis) {
        heavens.to_sun[axis] = (float)to_sun[axis];
    }
    return stage_suggest_exposure(set, &before) &&
           adapt(set, before,
                 cumulus_atmosphere_set_heavens(cumulus_scene_atmosphere(set->scene), &heavens));
}

double daytime_hour(const stage *set) {
    const bearing sun = daytime_sun(set);
    const double latitude = place_of(set).latitude;
    const double cosine = (sin(sun.elevation) - sin(latitude) * sin(SUN_DECLINATION * DEGREE)) /
                          (cos(latitude) * cos(SUN_DECLINATION * DEGREE));
    return 12.0 - copysign(acos(fmin(fmax(cosine, -1.0), 1.0)), sun.azimuth) * 12.0 / M_PI;
}

bool daytime_set_hour(stage *set, double hour) {
    double before = 1.0;
    cumulus_observer observer;
    cumulus_observer_init(&observer, sizeof observer);
    observer.year = 2024;
    observer.month = 4;
    observer.day = 22;
    observer.hour = 0;
    const cumulus_place place = place_of(set);
    observer.second = 3600.0 * (hour - place.longitude * 12.0 / M_PI);
    observer.latitude = place.latitude;
    observer.longitude = place.longitude;
    return stage_suggest_exposure(set, &before) &&
           adapt(set, before,
                 cumulus_atmosphere_set_observer(cumulus_scene_atmosphere(set->scene), &observer));
}
