#include "flight.h"

#include "complain.h"
#include "pilot.h"

/* From behind, a little above and to one side. */
static const double CHASE_M = 34.0;
static const bearing CHASE_BEARING = {-0.14, 0.3};

bool flight_create(flight *trip, const stage *set) {
    static const double NOSE[3] = {0.0, 0.0, -3.0};
    static const double TAIL[3] = {0.0, 0.0, 3.0};
    *trip = (flight){.speed = 140.0f, .is_followed = true};
    cumulus_disturber_desc_init(&trip->desc, sizeof trip->desc);
    trip->desc.enabled = 0;
    trip->desc.margin = 30.0f;
    trip->desc.heal_time = 60.0f;
    return stage_check(set, cumulus_query_create(set->context, &trip->seeker.query)) &&
           stage_check(set,
                       cumulus_disturber_create(set->context, &trip->desc, &trip->disturber)) &&
           stage_check(set, cumulus_disturber_set_capsule(trip->disturber, NOSE, TAIL, 6.0));
}

void flight_toggle(flight *trip, const stage *set) {
    if (level_is_centred(set->context)) {
        complain("the jet flies only in a flat or an anchored world");
        return;
    }
    const bool is_starting = trip->phase == FLIGHT_PARKED && scout_ask(&trip->seeker, set);
    trip->phase = is_starting ? FLIGHT_SCOUTING : FLIGHT_PARKED;
}

static void take_off_when_told(flight *trip, cumulus_scene_view *view) {
    const scout_news news = scout_read(&trip->seeker, trip->way.goal);
    if (news == SCOUT_WAITING) {
        return;
    }
    trip->has_found_cloud = news == SCOUT_FOUND_CLOUD;
    trip->way.azimuth = bearing_between(trip->seeker.view.position, trip->way.goal).azimuth;
    trip->metres = 0.0;
    trip->phase = FLIGHT_FLYING;
    trip->desc.has_jumped = 1;
    if (trip->is_followed) {
        pilot_face(view,
                   (bearing){CHASE_BEARING.elevation, trip->way.azimuth + CHASE_BEARING.azimuth});
    }
}

bool flight_advance(flight *trip, stage *set, double seconds) {
    trip->desc.has_jumped = 0;
    if (trip->phase == FLIGHT_SCOUTING) {
        take_off_when_told(trip, &set->view);
    }
    if (trip->phase == FLIGHT_FLYING) {
        trip->metres += trip->speed * seconds;
        route_pose(&trip->way, trip->metres, trip->desc.transform);
        if (trip->is_followed) {
            pilot_place(&set->view, flight_position(trip));
            pilot_move(&set->view, 0.0, 4.5, -CHASE_M);
        }
        trip->phase = trip->metres < ROUTE_LENGTH_M ? FLIGHT_FLYING : FLIGHT_PARKED;
    }
    trip->desc.enabled = trip->phase == FLIGHT_FLYING;
    return stage_check(set, cumulus_disturber_set(trip->disturber, &trip->desc));
}

const double *flight_position(const flight *trip) {
    return &trip->desc.transform[12];
}
