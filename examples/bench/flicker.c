#include "flicker.h"

#include "camera.h"
#include "difference.h"

#include <math.h>

/* Takes a direction from one camera's axes to those of the camera before it. */
static void find_turn(const cumulus_scene_view *before, const cumulus_scene_view *now,
                      double turn[3][3]) {
    double before_from_world[16];
    double now_from_world[16];
    camera_look_at(before->position, before->target, before_from_world);
    camera_look_at(now->position, now->target, now_from_world);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            turn[row][column] = 0.0;
            for (int axis = 0; axis < 3; ++axis) {
                turn[row][column] +=
                    before_from_world[4 * axis + row] * now_from_world[4 * axis + column];
            }
        }
    }
}

/* The pixel in which a camera sees a direction, or NULL. `focal_length` is in pixels. */
static const float *pixel_toward(const picture *image, double focal_length, const double way[3]) {
    const double column = 0.5 * (double)image->width - focal_length * way[0] / way[2];
    const double row = 0.5 * (double)image->height - focal_length * way[1] / way[2];
    const bool is_seen = way[2] < 0.0 && column >= 0.0 && column < (double)image->width &&
                         row >= 0.0 && row < (double)image->height;
    return is_seen ? image->pixels[(size_t)row * image->width + (size_t)column] : NULL;
}

static void add_change(flicker *sums, const float before[4], const float now[4]) {
    if (before[ERROR_HAS_CLOUD] == 0.0f && now[ERROR_HAS_CLOUD] == 0.0f) {
        return;
    }
    for (int channel = 0; channel < 3; ++channel) {
        const double change = now[channel] - before[channel];
        sums->compared_values += 1.0;
        sums->squared_change += change * change;
    }
}

void flicker_add(flicker *sums, const picture *errors_before, const cumulus_scene_view *view_before,
                 const picture *errors, const cumulus_scene_view *view) {
    double turn[3][3];
    find_turn(view_before, view, turn);
    const double focal_length = 0.5 * (double)errors->height / tan(0.5 * view->fov_y);
    for (size_t row = 0; row < errors->height; ++row) {
        for (size_t column = 0; column < errors->width; ++column) {
            const double right = (double)column + 0.5 - 0.5 * (double)errors->width;
            const double upward = (double)row + 0.5 - 0.5 * (double)errors->height;
            double way[3];
            for (int axis = 0; axis < 3; ++axis) {
                way[axis] =
                    turn[axis][0] * right + turn[axis][1] * upward - turn[axis][2] * focal_length;
            }
            const float *before = pixel_toward(errors_before, focal_length, way);
            if (before) {
                add_change(sums, before, errors->pixels[row * errors->width + column]);
            }
        }
    }
}

double flicker_levels(const flicker *sums) {
    return sums->squared_change == 0.0 ? 0.0
                                       : 255.0 * sqrt(sums->squared_change / sums->compared_values);
}
