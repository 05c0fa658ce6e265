#include "course.h"

#include <math.h>

enum { POINTS_ON_A_COURSE = 64, COURSES = 33, FRAMES_TO_BUILD_WEATHER = 4 };
static const double COURSE_SPACING_M = 200.0;
/* A good course has at least this share in cloud, and as much in clear air. */
static const double LEAST_SHARE = 0.2;
/* How far over its base a layer is flown through: a quarter of its thickness, up to this. */
static const double HIGHEST_OVER_BASE_M = 300.0;

static bool find_height(const stage *set, double *height) {
    const cumulus_weather *weather = cumulus_scene_weather(set->scene);
    const size_t layer_count = weather ? cumulus_weather_layer_count(weather) : 0;
    *height = layer_count > 0 ? INFINITY : set->view.target[1];
    for (size_t index = 0; index < layer_count; ++index) {
        cumulus_layer layer;
        cumulus_layer_init(&layer, sizeof layer);
        if (!stage_check(set, cumulus_weather_get_layer(weather, index, &layer))) {
            return false;
        }
        *height = fmin(*height, layer.base + fmin(0.25 * layer.thickness, HIGHEST_OVER_BASE_M));
    }
    return true;
}

/* Course 0 is the middle one, and the rest lie to its right and left in turn. */
static cumulus_scene_view start_of(const flight *route, double height, int course) {
    const cumulus_scene_view *view = &route->set->view;
    const double heading =
        atan2(view->target[0] - view->position[0], view->target[2] - view->position[2]);
    const double forward[3] = {sin(heading), 0.0, cos(heading)};
    const int steps_aside = (course + 1) / 2 * (course % 2 == 1 ? 1 : -1);
    const double right_m = COURSE_SPACING_M * steps_aside;
    const double back_m = 0.5 * FAST_FLIGHT_M_PER_S * route->frames / FRAMES_PER_SECOND;

    cumulus_scene_view start = *view;
    start.position[0] = view->target[0] - back_m * forward[0] - right_m * forward[2];
    start.position[1] = height;
    start.position[2] = view->target[2] - back_m * forward[2] + right_m * forward[0];
    for (int axis = 0; axis < 3; ++axis) {
        start.target[axis] = start.position[axis] + FAST_FLIGHT_M_PER_S * forward[axis];
    }
    return start;
}

/* Queries see the clouds of the latest frame, so this draws the middle of the flight. */
static bool build_clouds(const flight *route) {
    const stage *set = route->set;
    const cumulus_scene_view view = flight_violent_view(&route->start, route->frames / 2);
    cumulus_pass *pass = NULL;
    bool drawn = stage_check(set, cumulus_pass_create(set->context, NULL, &pass));
    for (int index = 0; drawn && index < FRAMES_TO_BUILD_WEATHER; ++index) {
        const cumulus_frame frame = stage_begin_frame(set, &view);
        drawn = stage_play_sequences(set, frame.time, true) &&
                stage_check(set, cumulus_render(pass, &frame));
    }
    cumulus_pass_destroy(pass);
    return drawn;
}

static bool measure_share(const flight *route, cumulus_query *query,
                          const cumulus_scene_view *start, double *share) {
    double points[POINTS_ON_A_COURSE][3];
    for (int index = 0; index < POINTS_ON_A_COURSE; ++index) {
        const cumulus_scene_view view =
            flight_violent_view(start, index * route->frames / POINTS_ON_A_COURSE);
        for (int axis = 0; axis < 3; ++axis) {
            points[index][axis] = view.position[axis];
        }
    }
    if (!stage_check(route->set, cumulus_query_ask(query, points[0], NULL, POINTS_ON_A_COURSE))) {
        return false;
    }
    glFinish();
    cumulus_answers answers;
    cumulus_answers_init(&answers, sizeof answers);
    if (!stage_check(route->set, cumulus_query_read(query, &answers))) {
        return false;
    }
    *share = 0.0;
    for (uint32_t index = 0; index < answers.count; ++index) {
        *share += answers.extinctions[index] > 0.0f ? 1.0 / POINTS_ON_A_COURSE : 0.0;
    }
    return true;
}

/* Highest for a good course. Of the rest, any cloud is better than none. */
static double merit(double share) {
    return share > 0.0 ? fmin(fmin(share, 1.0 - share), LEAST_SHARE) : -1.0;
}

static bool choose_course(flight *route, cumulus_query *query, double height, double *best_share) {
    *best_share = 0.0;
    for (int course = 0; course < COURSES && merit(*best_share) < LEAST_SHARE; ++course) {
        const cumulus_scene_view start = start_of(route, height, course);
        double share = 0.0;
        if (!measure_share(route, query, &start, &share)) {
            return false;
        }
        if (merit(share) > merit(*best_share)) {
            route->start = start;
            *best_share = share;
        }
    }
    return true;
}

bool course_find(flight *route, double *share_in_cloud) {
    const stage *set = route->set;
    double height = 0.0;
    if (!find_height(set, &height)) {
        return false;
    }
    route->start = start_of(route, height, 0);
    cumulus_query *query = NULL;
    const bool found = build_clouds(route) &&
                       stage_check(set, cumulus_query_create(set->context, &query)) &&
                       choose_course(route, query, height, share_in_cloud);
    cumulus_query_destroy(query);
    return found;
}
