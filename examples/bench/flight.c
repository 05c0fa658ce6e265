#include "flight.h"

#include "complain.h"

#include <math.h>

static const double SPEED_M_PER_S = 50.0;
static const double VIOLENT_TURN_RAD_PER_S = M_PI / 2.0;
static const double PEAK_TURN_RAD_PER_S = 4.0 * M_PI / 180.0;
static const double SUN_TURN_RAD_PER_S = 2.0 * M_PI / 180.0;
/* From the camera's right toward its front, so that a short run has both kinds of motion. */
static const double FIRST_HEADING_RAD = M_PI / 4.0;

static void turn_about_y(double angle, double vector[3]) {
    const double east = vector[0];
    vector[0] = cos(angle) * east + sin(angle) * vector[2];
    vector[2] = cos(angle) * vector[2] - sin(angle) * east;
}

cumulus_scene_view flight_view(const cumulus_scene_view *start, int index) {
    const double seconds = (double)index / FRAMES_PER_SECOND;
    const double loop_rad_per_s = 2.0 * M_PI * FRAMES_PER_SECOND / FRAMES_PER_LOOP;
    const double radius = SPEED_M_PER_S / loop_rad_per_s;
    const double heading = FIRST_HEADING_RAD + loop_rad_per_s * seconds;

    double gaze[3];
    for (int axis = 0; axis < 3; ++axis) {
        gaze[axis] = start->target[axis] - start->position[axis];
    }
    /* As for a camera that looks north, then turned to match the real one. */
    double offset[3] = {radius * (sin(heading) - sin(FIRST_HEADING_RAD)), 0.0,
                        radius * (cos(heading) - cos(FIRST_HEADING_RAD))};
    turn_about_y(atan2(-gaze[0], -gaze[2]), offset);
    turn_about_y(PEAK_TURN_RAD_PER_S / loop_rad_per_s * sin(loop_rad_per_s * seconds), gaze);

    cumulus_scene_view view = *start;
    view.time += seconds;
    for (int axis = 0; axis < 3; ++axis) {
        view.position[axis] += offset[axis];
        view.target[axis] = view.position[axis] + gaze[axis];
    }
    return view;
}

cumulus_scene_view flight_straight_view(const cumulus_scene_view *start, int index) {
    double offset[3] = {0.0, 0.0, -FAST_FLIGHT_M_PER_S * (double)index / FRAMES_PER_SECOND};
    turn_about_y(
        atan2(start->position[0] - start->target[0], start->position[2] - start->target[2]),
        offset);
    cumulus_scene_view view = flight_view(start, index);
    for (int axis = 0; axis < 3; ++axis) {
        const double position = start->position[axis] + offset[axis];
        view.target[axis] += position - view.position[axis];
        view.position[axis] = position;
    }
    return view;
}

cumulus_scene_view flight_violent_view(const cumulus_scene_view *start, int index) {
    double gaze[3];
    for (int axis = 0; axis < 3; ++axis) {
        gaze[axis] = start->target[axis] - start->position[axis];
    }
    turn_about_y(-VIOLENT_TURN_RAD_PER_S * index / FRAMES_PER_SECOND, gaze);
    cumulus_scene_view view = flight_straight_view(start, index);
    for (int axis = 0; axis < 3; ++axis) {
        view.target[axis] = view.position[axis] + gaze[axis];
    }
    return view;
}

cumulus_scene_view flight_view_at(const flight *route, int index) {
    const cumulus_scene_view start = level_view_from_world(&route->ground, route->start);
    switch (route->style) {
    case FLIGHT_STRAIGHT:
        return flight_straight_view(&start, index);
    case FLIGHT_VIOLENT:
        return flight_violent_view(&start, index);
    default:
        return flight_view(&start, index);
    }
}

static float brightness(const cumulus_light_desc *light) {
    return light->irradiance[0] + light->irradiance[1] + light->irradiance[2];
}

static bool find_sun(flight *route) {
    route->atmosphere = cumulus_scene_atmosphere(route->set->scene);
    if (route->atmosphere) {
        cumulus_heavens_init(&route->first_heavens, sizeof route->first_heavens);
        return stage_check(
            route->set, cumulus_atmosphere_get_heavens(route->atmosphere, &route->first_heavens));
    }
    cumulus_light *light = NULL;
    for (size_t index = 0; (light = cumulus_scene_light(route->set->scene, index)); ++index) {
        cumulus_light_desc desc;
        cumulus_light_desc_init(&desc, sizeof desc);
        if (!stage_check(route->set, cumulus_light_get(light, &desc))) {
            return false;
        }
        if (desc.type == CUMULUS_LIGHT_DIRECTIONAL &&
            brightness(&desc) > brightness(&route->first_sun)) {
            route->sun = light;
            route->first_sun = desc;
        }
    }
    return route->sun || COMPLAIN("--moving-sun needs a scene with a sun or a directional light");
}

bool flight_plan(flight *route, const stage *set, int frames, bool moving_sun) {
    *route = (flight){.set = set,
                      .frames = frames,
                      .start = set->view,
                      .ground = level_frame_at(set->context, set->view.position)};
    return !moving_sun || find_sun(route);
}

static void turn_with_sun(const flight *route, int index, float direction[3]) {
    double turned[3] = {direction[0], direction[1], direction[2]};
    level_direction_from_world(&route->ground, turned);
    turn_about_y(SUN_TURN_RAD_PER_S * index / FRAMES_PER_SECOND, turned);
    level_direction_to_world(&route->ground, turned);
    for (int axis = 0; axis < 3; ++axis) {
        direction[axis] = (float)turned[axis];
    }
}

static bool place_sun(const flight *route, int index) {
    if (route->atmosphere) {
        cumulus_heavens heavens = route->first_heavens;
        turn_with_sun(route, index, heavens.to_sun);
        turn_with_sun(route, index, heavens.to_moon);
        return stage_check(route->set, cumulus_atmosphere_set_heavens(route->atmosphere, &heavens));
    }
    if (!route->sun) {
        return true;
    }
    cumulus_light_desc desc = route->first_sun;
    turn_with_sun(route, index, desc.to_light);
    return stage_check(route->set, cumulus_light_set(route->sun, &desc));
}

void flight_draw_scenery(const flight *route, int index, const cumulus_frame *frame) {
    const cumulus_scene_view view = flight_view_at(route, index);
    obstacles_draw(&route->scenery, &route->start, view.position, frame);
}

bool flight_begin_frame(const flight *route, int index, cumulus_frame *frame) {
    const cumulus_scene_view view =
        level_view_to_world(&route->ground, flight_view_at(route, index));
    (void)stage_play_sequences(route->set, view.time, true);
    *frame = stage_begin_frame(route->set, &view);
    flight_draw_scenery(route, index, frame);
    const double seconds = (double)index / FRAMES_PER_SECOND;
    return place_sun(route, index) && lamps_place(&route->added, route->set, seconds) &&
           traffic_place(&route->flying, route->set, seconds) &&
           (!route->change || transition_follow(route->change, route->set, seconds,
                                                (double)route->frames / FRAMES_PER_SECOND));
}

bool flight_draw(const flight *route, cumulus_pass *pass, int first, int last) {
    for (int index = first; index <= last; ++index) {
        cumulus_frame frame;
        if (!flight_begin_frame(route, index, &frame) ||
            !stage_check(route->set, cumulus_render(pass, &frame))) {
            return false;
        }
    }
    return true;
}
