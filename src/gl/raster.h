// The fixed-function state of one draw, apart from blending: set so that a triangle over the
// viewport reaches every sample in it, unaltered.
#ifndef CML_GL_RASTER_H
#define CML_GL_RASTER_H

#include "gl/switches.h"
#include "gl/target.h"

// GL_MAX_WINDOW_RECTANGLES_EXT is at most 8 on every driver we know.
enum { CML_MAX_WINDOW_RECTANGLES = 32 };

typedef struct cml_saved_raster {
    cml_switches switches;
    GLint vertex_array;
    GLfloat viewport[4];
    GLint swizzle[4];
    GLint polygon_modes[2]; // front and back
    GLint colour_clamp;
    GLint window_mode, window_count, windows[CML_MAX_WINDOW_RECTANGLES][4];
} cml_saved_raster;

// `viewport` is x, y, width and height.
void cml_raster_set(cml_gl *gl, cml_saved_raster *hosts, const cml_target *target,
                    const int viewport[4]);
void cml_raster_restore(const cml_gl *gl, const cml_saved_raster *hosts);

#endif
