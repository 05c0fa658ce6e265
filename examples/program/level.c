#include "level.h"

#include "camera.h"

#include <math.h>

static const level_frame WORLD = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};
/* Radians. A camera that is nearer to vertical is taken to be so, since its heading is only the
 * rounding of the turn into the frame. */
static const double VERTICAL = 1e-7;

static cumulus_context_desc desc_of(const cumulus_context *context) {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    cumulus_context_get(context, &desc);
    return desc;
}

bool level_is_centred(const cumulus_context *context) {
    return desc_of(context).world == CUMULUS_WORLD_CENTRED;
}

static level_frame frame_under(const cumulus_place *place) {
    level_frame frame;
    for (int axis = 0; axis < 3; ++axis) {
        frame.axes[0][axis] = place->east[axis];
        frame.axes[1][axis] = place->up[axis];
        frame.axes[2][axis] = -place->north[axis];
        frame.origin[axis] = place->position[axis] - place->altitude * place->up[axis];
    }
    return frame;
}

level_frame level_frame_at(const cumulus_context *context, const double position[3]) {
    cumulus_place place;
    cumulus_place_init(&place, sizeof place);
    return level_is_centred(context) &&
                   cumulus_place_from_position(context, position, &place) == CUMULUS_OK
               ? frame_under(&place)
               : WORLD;
}

level_frame level_frame_of_scene(const cumulus_context *context) {
    const cumulus_context_desc desc = desc_of(context);
    cumulus_place place;
    cumulus_place_init(&place, sizeof place);
    return level_is_centred(context) &&
                   cumulus_place_from_geodetic(context, desc.latitude, desc.longitude, 0.0,
                                               &place) == CUMULUS_OK
               ? frame_under(&place)
               : WORLD;
}

void level_direction_from_world(const level_frame *frame, double direction[3]) {
    const double given[3] = {direction[0], direction[1], direction[2]};
    for (int axis = 0; axis < 3; ++axis) {
        const double *along = frame->axes[axis];
        direction[axis] = along[0] * given[0] + along[1] * given[1] + along[2] * given[2];
    }
}

void level_direction_to_world(const level_frame *frame, double direction[3]) {
    const double given[3] = {direction[0], direction[1], direction[2]};
    for (int axis = 0; axis < 3; ++axis) {
        direction[axis] = frame->axes[0][axis] * given[0] + frame->axes[1][axis] * given[1] +
                          frame->axes[2][axis] * given[2];
    }
}

void level_point_from_world(const level_frame *frame, double point[3]) {
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] -= frame->origin[axis];
    }
    level_direction_from_world(frame, point);
}

void level_point_to_world(const level_frame *frame, double point[3]) {
    level_direction_to_world(frame, point);
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] += frame->origin[axis];
    }
}

cumulus_scene_view level_view_from_world(const level_frame *frame, cumulus_scene_view view) {
    level_point_from_world(frame, view.position);
    level_point_from_world(frame, view.target);
    return view;
}

cumulus_scene_view level_view_to_world(const level_frame *frame, cumulus_scene_view view) {
    level_point_to_world(frame, view.position);
    level_point_to_world(frame, view.target);
    return view;
}

void level_look_at(const cumulus_context *context, const cumulus_scene_view *view,
                   double view_from_world[16]) {
    if (!level_is_centred(context)) {
        camera_look_at(view->position, view->target, view_from_world);
        return;
    }
    const level_frame frame = level_frame_at(context, view->position);
    const double *eye = view->position;
    double gaze[3] = {view->target[0] - eye[0], view->target[1] - eye[1], view->target[2] - eye[2]};
    level_direction_from_world(&frame, gaze);
    if (hypot(gaze[0], gaze[2]) < VERTICAL * fabs(gaze[1])) {
        gaze[0] = gaze[2] = 0.0;
    }
    camera_look_at(WORLD.origin, gaze, view_from_world);
    for (int row = 0; row < 3; ++row) {
        double *elements = &view_from_world[row];
        double axis[3] = {elements[0], elements[4], elements[8]};
        level_direction_to_world(&frame, axis);
        elements[0] = axis[0];
        elements[4] = axis[1];
        elements[8] = axis[2];
        elements[12] = -(axis[0] * eye[0] + axis[1] * eye[1] + axis[2] * eye[2]);
    }
}
