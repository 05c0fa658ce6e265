#include "motion.h"

#include "pilot.h"

static const double LEAST_CLEARANCE_M = 25.0;
/* Above this, the camera's speed grows with its altitude, so that it soon reaches orbit. */
static const double FULL_SPEED_ALTITUDE_M = 5000.0;
/* A camera that climbs faster and faster must stop somewhere. This is beyond the moon. */
static const double HIGHEST_M = 1e9;

static double dot(const double first[3], const double second[3]) {
    return first[0] * second[0] + first[1] * second[1] + first[2] * second[2];
}

/* Takes a view that has moved in the level frame `from` back to the world. It follows the planet's
 * curve: the camera keeps its altitude, and its gaze turns as the vertical does. */
static cumulus_scene_view follow_planet(const stage *set, const level_frame *from,
                                        const cumulus_scene_view *moved) {
    cumulus_scene_view view = level_view_to_world(from, *moved);
    if (!level_is_centred(set->context)) {
        return view;
    }
    const level_frame to = level_frame_at(set->context, view.position);
    double gaze[3];
    double halfway[3];
    vector_step(view.target, view.position, -1.0, gaze);
    vector_step(from->axes[1], to.axes[1], 1.0, halfway);
    /* Two reflections make the least rotation from one vertical to the other. */
    vector_step(gaze, halfway, -2.0 * dot(gaze, halfway) / dot(halfway, halfway), gaze);
    vector_step(gaze, to.axes[1], -2.0 * dot(gaze, to.axes[1]), gaze);
    vector_step(to.origin, to.axes[1], moved->position[1], view.position);
    vector_step(view.position, gaze, 1.0, view.target);
    return view;
}

static void steer(viewer *app, const steering *hands, double seconds) {
    stage *set = &app->sky->set;
    const bool turns = hands->turn.elevation != 0.0 || hands->turn.azimuth != 0.0;
    const bool moves = hands->rightward != 0.0 || hands->upward != 0.0 || hands->forward != 0.0;
    if (!turns && !moves) {
        return;
    }
    const level_frame ground = level_frame_at(set->context, set->view.position);
    cumulus_scene_view view = level_view_from_world(&ground, set->view);
    if (turns) {
        const bearing way = pilot_bearing(&view);
        pilot_face(&view, (bearing){way.elevation + hands->turn.elevation,
                                    way.azimuth + hands->turn.azimuth});
    }
    if (moves) {
        const double altitude = view.position[1];
        /* Even a slow frame descends by only half of the altitude. */
        const double boost =
            fmin(altitude / FULL_SPEED_ALTITUDE_M, 0.5 * altitude / (app->camera_speed * seconds));
        const double metres =
            app->camera_speed * seconds * (altitude > 0.0 ? fmax(boost, 1.0) : 1.0);
        pilot_move(&view, metres * hands->rightward, metres * hands->upward,
                   metres * hands->forward);
        pilot_move(&view, 0.0, fmin(fmax(HIGHEST_M, altitude) - view.position[1], 0.0), 0.0);
        flight *trip = &app->sky->trip;
        trip->is_followed = trip->is_followed && trip->phase != FLIGHT_FLYING;
    }
    set->view = follow_planet(set, &ground, &view);
}

void motion_advance(viewer *app, const steering *hands, double seconds) {
    world *sky = app->sky;
    cumulus_scene_view *view = &sky->set.view;
    steer(app, hands, seconds);

    const double running_seconds = viewer_is_still(app) ? 0.0 : seconds;
    view->time += app->clock_rate * running_seconds;
    flight_advance(&sky->trip, &sky->set, running_seconds);

    const double lowest =
        land_height(&app->artist.hills.ground, view->position) + LEAST_CLEARANCE_M;
    if (sky->has_terrain && view->position[1] < lowest) {
        pilot_move(view, 0.0, lowest - view->position[1], 0.0);
    }
}
