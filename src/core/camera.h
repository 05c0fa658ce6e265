// Turns the host's matrices into rays, in world metres relative to the eye. Only the projection's
// x, y and w rows are used for that, so the depth convention and the far plane cannot affect a ray.
#ifndef CML_CORE_CAMERA_H
#define CML_CORE_CAMERA_H

#include "core/hooks.h"
#include "core/site.h"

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

// The same without checks, for a perspective projection whose depth is not reversed.
cml_camera cml_camera_of_usual(const cml_space *space, const cumulus_frame *frame);
// The eye's position in the world. The view matrix must have been checked.
cml_vector cml_camera_eye(const cml_space *space, const cumulus_frame *frame);

// The camera in its eye's own frame, which is how kernels see it.
cml_camera cml_camera_in(const cml_camera *camera, const cml_site *eye);

// The rays, the meaning of depth and the size of a pixel.
struct camera_record cml_camera_record(const cml_camera *camera, const cumulus_frame *frame);

// The projection from metres relative to `origin` to homogeneous pixels: x w, y w and w.
cml_matrix cml_camera_pixels_from(const cml_camera *camera, cml_vector origin);

// A box's bounding rectangle on screen: the least x and y, and one past the greatest.
void cml_camera_bound_box(const cml_camera *camera, cml_matrix world_from_box, cml_vector low,
                          cml_vector high, int bounds[4]);

#endif
