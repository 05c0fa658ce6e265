// Where the volumes lie in the atlases. Most are whole, each in one piece. One that fits badly, or
// is mostly empty, is cut into pieces along the borders of its pages; see shaders/field/pages.glsl.
#ifndef CML_FIELD_ARRANGEMENT_H
#define CML_FIELD_ARRANGEMENT_H

#include "field/volume.h"

enum { CML_MAX_PIECES = 8192 };

// The most memory that the atlases take, over the sum of what each volume would take alone.
#define CML_MOST_EXCESS 1.5

// What a volume needs of the atlases.
typedef struct cml_claim {
    int id;
    int size[3];  // of its slot
    bool is_wide; // its profile needs 16-bit floats
    bool is_cascade;
    int part_count; // 0 if all of the slot is stored
    const cml_page_box *parts;
} cml_claim;

typedef struct cml_claims {
    int count;
    cml_claim items[MAX_VOLUMES];
} cml_claims;

typedef struct cml_piece {
    int id;
    cml_slot box;  // in the volume's slot
    int origin[3]; // in the atlases
} cml_piece;

// Along z come the pieces whose profile has bytes, then those with 16-bit floats, and then the page
// tables.
typedef struct cml_atlas_shape {
    int size[3];
    int byte_depth, wide_depth;
} cml_atlas_shape;

// All zero when it is empty.
typedef struct cml_arrangement {
    cml_atlas_shape shape;
    bool has_cuts;
    struct cml_holding {
        int first_piece, piece_count;
        bool is_cut;
        int first_page;      // in the page tables, if it is cut
    } holdings[MAX_VOLUMES]; // by id
    int piece_count;
    cml_piece pieces[CML_MAX_PIECES]; // each volume's are together
} cml_arrangement;

// Cells of the atlases, with each kind of profile.
typedef struct cml_usage {
    double cells, byte_cells, wide_cells;
} cml_usage;

// The box of a claim's slot that one of its parts stands for. With no parts, part 0 is all of it.
cml_slot cml_claim_part(const cml_claim *claim, int part);
// No more than the claims would use, each in atlases of its own.
cml_usage cml_claims_usage(const cml_claims *claims);
// The bytes of a field and its light at the lowest quality.
double cml_usage_bytes(cml_usage usage);
// The memory of such atlases over that of `alone`, with the quality and lamps that make it
// greatest.
double cml_atlas_excess(const cml_atlas_shape *shape, cml_usage alone);

static inline bool cml_has_two_profiles(const cml_atlas_shape *shape) {
    return shape->byte_depth > 0 && shape->wide_depth > 0;
}

void cml_arrangement_copy(cml_arrangement *to, const cml_arrangement *from);
// Leaves a volume's space free.
void cml_arrangement_remove(cml_arrangement *arrangement, int id);
// Adds a volume that it does not hold, whole, if there is a free space for that.
bool cml_arrangement_insert(cml_arrangement *arrangement, const cml_claim *claim);

static inline const cml_piece *cml_pieces_of(const cml_arrangement *arrangement, int id) {
    return &arrangement->pieces[arrangement->holdings[id].first_piece];
}

// A copy of cells between two textures.
typedef struct cml_transfer {
    int from[3], to[3], size[3];
} cml_transfer;

// Finds the cells that two pieces of a volume share. Returns whether there are any.
bool cml_transfer_between(const cml_piece *from, const cml_piece *to, cml_transfer *transfer);

#endif
