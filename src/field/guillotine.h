// Packs pieces into a box of a given size, by best fit with guillotine splits (Jylanki 2010).
#ifndef CML_FIELD_GUILLOTINE_H
#define CML_FIELD_GUILLOTINE_H

#include "field/arrangement.h"

enum { CML_MOST_SPACES = 4096 };

typedef struct cml_guillotine {
    // The pieces that have been placed. Each packing adds to them.
    int piece_count;
    cml_piece pieces[CML_MAX_PIECES];
    uint64_t effort; // counts the tests of a piece against a space

    // The rest is scratch. The pieces that wait to be cut are at the end of `pieces`.
    int waiting_count;
    int space_count;
    cml_slot spaces[CML_MOST_SPACES];
    int least_size[3]; // of a space that is of any use
} cml_guillotine;

// Places the items in order. The first `whole_count` must stay whole. Later ones that find no space
// are then cut to fit what is left. After a failure, some of them may have been added.
bool cml_guillotine_pack(cml_guillotine *packer, const cml_piece *items, int count, int whole_count,
                         const cml_slot *box);

#endif
