/* The programs reckon with Y up. In a centred world they do so in a level frame, with X east and Z
 * south of a point at sea level. In other worlds that frame is the world's own. */
#ifndef EXAMPLE_LEVEL_H
#define EXAMPLE_LEVEL_H

#include <cumulus/io.h>

#include <stdbool.h>

typedef struct level_frame {
    double axes[3][3]; /* each in the world */
    double origin[3];
} level_frame;

bool level_is_centred(const cumulus_context *context);

/* Under a point. */
level_frame level_frame_at(const cumulus_context *context, const double position[3]);
/* That of a scene file's coordinates. */
level_frame level_frame_of_scene(const cumulus_context *context);

/* These convert in place. */
void level_direction_from_world(const level_frame *frame, double direction[3]);
void level_direction_to_world(const level_frame *frame, double direction[3]);
void level_point_from_world(const level_frame *frame, double point[3]);
void level_point_to_world(const level_frame *frame, double point[3]);

cumulus_scene_view level_view_from_world(const level_frame *frame, cumulus_scene_view view);
cumulus_scene_view level_view_to_world(const level_frame *frame, cumulus_scene_view view);

/* The view matrix of a camera whose horizon is level. */
void level_look_at(const cumulus_context *context, const cumulus_scene_view *view,
                   double view_from_world[16]);

#endif
