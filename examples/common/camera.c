#include "camera.h"

#include <math.h>
#include <string.h>

static double dot(const double first[3], const double second[3]) {
    return first[0] * second[0] + first[1] * second[1] + first[2] * second[2];
}

void camera_look_at(const double position[3], const double looked_at[3],
                    double view_from_world[16]) {
    double back[3] = {position[0] - looked_at[0], position[1] - looked_at[1],
                      position[2] - looked_at[2]};
    const double distance = sqrt(dot(back, back));
    for (int axis = 0; axis < 3; ++axis) {
        back[axis] /= distance;
    }
    const double level = hypot(back[0], back[2]);
    const double right[3] = {level > 0.0 ? back[2] / level : 1.0, 0.0,
                             level > 0.0 ? -back[0] / level : 0.0};
    const double up[3] = {back[1] * right[2], back[2] * right[0] - back[0] * right[2],
                          -back[1] * right[0]};
    const double columns[4][4] = {
        {right[0], up[0], back[0], 0.0},
        {right[1], up[1], back[1], 0.0},
        {right[2], up[2], back[2], 0.0},
        {-dot(right, position), -dot(up, position), -dot(back, position), 1.0}};
    memcpy(view_from_world, columns, sizeof columns);
}

void camera_perspective(double fov_y, double aspect, double near_plane, double far_plane,
                        double clip_from_view[16]) {
    const double focal_length = 1.0 / tan(0.5 * fov_y);
    const double ratio = near_plane / far_plane;
    const double columns[4][4] = {{focal_length / aspect, 0.0, 0.0, 0.0},
                                  {0.0, focal_length, 0.0, 0.0},
                                  {0.0, 0.0, (ratio + 1.0) / (ratio - 1.0), -1.0},
                                  {0.0, 0.0, 2.0 * near_plane / (ratio - 1.0), 0.0}};
    memcpy(clip_from_view, columns, sizeof columns);
}
