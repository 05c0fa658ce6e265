// The state of one upload: set so that texels in client memory reach a texture unaltered.
#ifndef CML_GL_UNPACK_H
#define CML_GL_UNPACK_H

#include "gl/switches.h"

enum { CML_PIXEL_STORES = 7, CML_PIXEL_TRANSFERS = 25 };

typedef struct cml_saved_unpacking {
    GLint buffer;
    GLint stores[CML_PIXEL_STORES];
    GLfloat transfers[CML_PIXEL_TRANSFERS];
    cml_switches switches;
    GLfloat colour_matrix[16];
} cml_saved_unpacking;

// Rows are then tightly packed, at multiples of 4 bytes.
void cml_unpacking_set(const cml_gl *gl, cml_saved_unpacking *hosts);
void cml_unpacking_restore(const cml_gl *gl, const cml_saved_unpacking *hosts);

#endif
