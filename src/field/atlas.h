// A staging atlas: a source writes one volume's whole slot here, and the field then stores it.
#ifndef CML_FIELD_ATLAS_H
#define CML_FIELD_ATLAS_H

#include "field/slot.h"
#include "gl/texture.h"

enum {
    CML_ATLAS_PROFILE, // the cloud's shape before erosion, or a grid's density over its peak
    CML_ATLAS_TRAITS,  // at half resolution: detail type, density scale, signed distance, warp
    CML_ATLAS_TEXTURES
};

// A profile has a byte a cell, except that of a grid of densities, whose faint parts can be far
// below a 255th of its peak.
typedef enum cml_precision { CML_BYTES, CML_HALF_FLOATS } cml_precision;

// All zero when it is empty.
typedef struct cml_atlas {
    cml_texture textures[CML_ATLAS_TEXTURES];
    int size[3]; // its textures may be a little larger
} cml_atlas;

// The new atlas's cells are undefined. A size of 0 gives an empty atlas.
cumulus_result cml_atlas_create(cml_gl *gl, const int size[3], cml_precision precision,
                                cml_atlas *atlas);
void cml_atlas_destroy(cml_atlas *atlas, cml_gl *gl);

#endif
