// The 3D textures that hold every volume's cells, so that one ray march can read them all.
#ifndef CML_FIELD_ATLAS_H
#define CML_FIELD_ATLAS_H

#include "field/slot.h"
#include "gl/texture.h"

enum {
    CML_ATLAS_PROFILE, // the cloud's shape before erosion, or a grid's density over its peak
    CML_ATLAS_TRAITS,  // at half resolution: detail type, density scale, signed distance, warp
    CML_ATLAS_TEXTURES
};

// The profile atlas has a byte a cell, except while it holds a grid of densities, whose faint parts
// can be far below a 255th of its peak.
typedef enum cml_precision { CML_BYTES, CML_HALF_FLOATS } cml_precision;

// All zero when it is empty.
typedef struct cml_atlas {
    cml_texture textures[CML_ATLAS_TEXTURES];
    int size[3];
    cml_precision precision;
} cml_atlas;

// The new atlas's cells are undefined. A size of 0 gives an empty atlas.
cumulus_result cml_atlas_create(cml_gl *gl, const int size[3], cml_precision precision,
                                cml_atlas *atlas);
void cml_atlas_destroy(cml_atlas *atlas, cml_gl *gl);

// Lengthens each side that is a power of two. llvmpipe compiles a kernel again, for seconds,
// whenever a side of one of its textures becomes a power of two or stops being one.
void cml_atlas_pad(int size[3]);

// Finds a place for `slot`, and grows the atlas if it must. On failure the atlas is unchanged.
cumulus_result cml_atlas_reserve(cml_atlas *atlas, cml_gl *gl, cml_precision precision,
                                 cml_slot *slot, const cml_slot *others, int count);

// Copies into `slot` from a box of its size at `origin` in another atlas.
void cml_atlas_copy(cml_gl *gl, const cml_atlas *from, const int origin[3], const cml_atlas *to,
                    const cml_slot *slot);

// Shrinks the atlas if the slots' bounding box is under half of it, and converts it to `precision`.
// On failure the atlas is unchanged.
cumulus_result cml_atlas_trim(cml_atlas *atlas, cml_gl *gl, cml_precision precision,
                              const cml_slot *slots, int count);

#endif
