/* The generated land: its maps on the GPU, and its heights in memory. */
#ifndef VIEWER_LAND_H
#define VIEWER_LAND_H

#include "stage.h"

#include <epoxy/gl.h>
#include <stdbool.h>

typedef struct land {
    GLuint relief;
    GLuint grain;
    float *heights;
} land;

/* Complains if it fails. Destroy it either way. */
bool land_create(land *ground);
void land_destroy(land *ground);

/* The altitude of the land or the water under a point. */
double land_height(const land *ground, const double point[3]);

/* The part of the endless land that a context has as its terrain. */
typedef struct land_window {
    bool is_set;
    double middle[2];
} land_window;

/* Has the land around the camera shade the clouds and the air, or with NULL takes it away.
 * Complains if it fails. */
bool land_cast_shadows(const land *ground, const stage *set, land_window *window);

#endif
