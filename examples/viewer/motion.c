#include "motion.h"

#include "pilot.h"

static const double LEAST_CLEARANCE_M = 25.0;

void motion_advance(viewer *app, const steering *hands, double seconds) {
    world *sky = app->sky;
    cumulus_scene_view *view = &sky->set.view;
    if (hands->turn.elevation != 0.0 || hands->turn.azimuth != 0.0) {
        const bearing way = pilot_bearing(view);
        pilot_face(view, (bearing){way.elevation + hands->turn.elevation,
                                   way.azimuth + hands->turn.azimuth});
    }
    if (hands->rightward != 0.0 || hands->upward != 0.0 || hands->forward != 0.0) {
        const double metres = app->camera_speed * seconds;
        pilot_move(view, metres * hands->rightward, metres * hands->upward,
                   metres * hands->forward);
        sky->trip.is_followed = sky->trip.is_followed && sky->trip.phase != FLIGHT_FLYING;
    }

    const double running_seconds = viewer_is_still(app) ? 0.0 : seconds;
    view->time += app->clock_rate * running_seconds;
    flight_advance(&sky->trip, &sky->set, running_seconds);

    const double lowest =
        land_height(&app->artist.hills.ground, view->position) + LEAST_CLEARANCE_M;
    if (sky->has_terrain && view->position[1] < lowest) {
        pilot_move(view, 0.0, lowest - view->position[1], 0.0);
    }
}
