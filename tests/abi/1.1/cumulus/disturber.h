/* A disturber is an object of the host's that cloud parts around, in volumes and weather alike. It
 * leaves a tunnel from each frame's place to the next, which drifts with the wind and heals. */
#ifndef CUMULUS_DISTURBER_H
#define CUMULUS_DISTURBER_H

#include "base.h"
#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In one context. Later releases may raise it. */
#define CUMULUS_MAX_DISTURBERS 4096

typedef struct cumulus_disturber cumulus_disturber;

typedef struct cumulus_disturber_desc {
    uint32_t struct_size;
    /* With 0 it parts no more cloud, and its tunnel heals. Default: 1. */
    uint32_t enabled;
    /* 1 says that it was put here and did not travel: the next frame draws no tunnel from where it
     * was. It reads back as 0 after that frame. Default: 0. */
    uint32_t has_jumped;
    /* Seconds that a tunnel takes to close, 0 (there is none) to 3600. Default: 20. */
    float heal_time;
    /* Metres of cloud that it clears beyond its surface, 0 to 1e4. Default: 0. */
    float margin;
    /* How deeply noise tears the wall, from 0 (smooth) to 1. Default: 0.5. */
    float raggedness;
    /* How much denser the wall gets, from 0 (not at all) to 1 (up to twice). Default: 0.5. */
    float rim;
    /* Never read. */
    uint32_t padding;
    /* World from local, in the host's axes and unit: any invertible affine matrix. Default: the
     * identity. */
    double transform[16];
    /* For an object that the host does not move itself: from `start_time` on, it flies away from
     * `transform` at this velocity, up to 1e4 m/s on each axis. Default: 0. */
    double velocity[3];
    /* On the clock of cumulus_frame.time, -1e12 to 1e12. Default: 0. */
    double start_time;
} cumulus_disturber_desc;

CUMULUS_API void cumulus_disturber_desc_init(cumulus_disturber_desc *desc, size_t size);

/* It does nothing until it is given a shape. A NULL desc gives the defaults. */
CUMULUS_API cumulus_result cumulus_disturber_create(cumulus_context *context,
                                                    const cumulus_disturber_desc *desc,
                                                    cumulus_disturber **disturber);
/* NULL is allowed. Its tunnel goes with it: to let that heal, disable it for `heal_time` first. */
CUMULUS_API void cumulus_disturber_destroy(cumulus_disturber *disturber);
/* May be called every frame. */
CUMULUS_API cumulus_result cumulus_disturber_set(cumulus_disturber *disturber,
                                                 const cumulus_disturber_desc *desc);
CUMULUS_API cumulus_result cumulus_disturber_get(const cumulus_disturber *disturber,
                                                 cumulus_disturber_desc *desc);

/* Each of these replaces the shape, of the tunnel too. Local space is in metres. */

/* The convex hull of the triangles, which may be flat or have no area. qhull finds it, and takes a
 * few kilobytes from malloc for the length of the call. */
CUMULUS_API cumulus_result cumulus_disturber_set_mesh(cumulus_disturber *disturber,
                                                      const cumulus_mesh *mesh);
/* Around the origin. The radius is from 0.001 to 1e6. */
CUMULUS_API cumulus_result cumulus_disturber_set_sphere(cumulus_disturber *disturber,
                                                        double radius);
/* All that is within `radius` of the line between two points, each within 1e6 on every axis. */
CUMULUS_API cumulus_result cumulus_disturber_set_capsule(cumulus_disturber *disturber,
                                                         const double from[3], const double to[3],
                                                         double radius);

#ifdef __cplusplus
}
#endif

#endif
