/* Camera matrices in double precision, column-major, for a world with Y up. */
#ifndef EXAMPLE_CAMERA_H
#define EXAMPLE_CAMERA_H

/* The two points must differ. Looking straight up or down, east is to the right. */
void camera_look_at(const double position[3], const double looked_at[3],
                    double view_from_world[16]);

/* OpenGL's usual projection, with depth from -1 to 1. `fov_y` is in radians, `aspect` is width over
 * height, and `far_plane` may be INFINITY. */
void camera_perspective(double fov_y, double aspect, double near_plane, double far_plane,
                        double clip_from_view[16]);

#endif
