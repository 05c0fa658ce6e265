// The 3D textures that hold every volume's cells, so that one ray march can read them all.
#ifndef CML_FIELD_STORE_H
#define CML_FIELD_STORE_H

#include "field/atlas.h"
#include "field/planner.h"
#include "gl/buffer.h"

enum { CML_STORE_BYTE_PROFILE, CML_STORE_WIDE_PROFILE, CML_STORE_TRAITS, CML_STORE_TEXTURES };

// All zero before it starts.
typedef struct cml_store {
    cml_texture textures[CML_STORE_TEXTURES]; // a profile atlas is there only if it has pieces
    cml_buffer shape_buffer;
    cml_arrangement arrangement;
    uint64_t revision;     // rises with each change of the arrangement
    uint64_t repack_count; // and with each that moves the volumes to new textures

    cml_planner planner; // the caller lists every volume in it before it admits or trims
} cml_store;

cumulus_result cml_store_start(cml_store *store, cml_gl *gl);
void cml_store_stop(cml_store *store, cml_gl *gl);

// Finds space for the last `count` claims, whose old cells are lost. The other volumes may move.
// Failure changes nothing.
cumulus_result cml_store_admit(cml_store *store, cml_gl *gl, int count);
// Gives back the space of volumes that have gone, if that is worth a copy. Failure changes nothing.
cumulus_result cml_store_trim(cml_store *store, cml_gl *gl);
// Needs no GL.
void cml_store_remove(cml_store *store, int id);

// The texture with a volume's profile, and the z in the atlases at which that texture starts.
const cml_texture *cml_store_profile_of(const cml_store *store, int id, int *first_z);

// Copies a volume's slot from a staging atlas, in which it starts at `corner`.
void cml_store_write(const cml_store *store, cml_gl *gl, int id, const cml_atlas *from,
                     const int corner[3]);
// Copies what is stored of a box of a volume's slot, to `window->origin`. `traits` may be NULL.
void cml_store_read(const cml_store *store, cml_gl *gl, const cml_piece *window,
                    const cml_texture *profile, const cml_texture *traits);

// Makes a transfer between textures whose texels are `side` cells wide.
void cml_transfer_run(cml_gl *gl, const cml_transfer *transfer, const cml_texture *from,
                      const cml_texture *to, int side);

#endif
