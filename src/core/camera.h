// The host's matrices, turned into rays in the world around the eye. Only the projection's x, y and
// w rows make a ray, so no depth convention or far plane can bend one.
#ifndef CML_CORE_CAMERA_H
#define CML_CORE_CAMERA_H

#include "core/hooks.h"
#include "core/space.h"

#include <cglm/types.h>
#include <cumulus/pass.h>

#include "render/frame_records.h"

typedef struct cml_camera {
    cml_vector eye;
    cml_matrix clip_from_eye; // from world metres around the eye, with w positive ahead
    int size[2];
    bool is_orthographic;
    bool is_reversed;
} cml_camera;

// Checks the frame's matrices.
cumulus_result cml_camera_of(cml_hooks *hooks, const cml_space *space, const cumulus_frame *frame,
                             cml_camera *camera);

// With no checks, for a perspective projection that is not reversed.
cml_camera cml_camera_of_usual(const cml_space *space, const cumulus_frame *frame);
// Of a view that has been checked.
cml_vector cml_camera_eye(const cml_space *space, const cumulus_frame *frame);

// The rays, the meaning of depth and the size of a pixel.
struct camera_record cml_camera_record(const cml_camera *camera, const cumulus_frame *frame);

// From metres around `origin` to x w, y w and w, with x and y in the camera's pixels.
cml_matrix cml_camera_pixels_from(const cml_camera *camera, cml_vector origin);

// The pixels that a box can cover: the least x and y, and one past the greatest.
void cml_camera_bound_box(const cml_camera *camera, cml_matrix world_from_box, cml_vector low,
                          cml_vector high, int bounds[4]);

#endif
