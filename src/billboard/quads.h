// The billboards that one frame draws, as its kernels see them.
#ifndef CML_BILLBOARD_QUADS_H
#define CML_BILLBOARD_QUADS_H

#include "billboard/cull.h"

#include "billboard/quad_record.h"

// All zero while it has room for nothing. Its arrays are one allocation.
typedef struct cml_quad_table {
    int capacity; // in billboards
    cml_visible_billboard *visible;
    uint64_t *keys;             // two lists, for sorting
    ivec4 *quad_bounds;         // the least x and y, and one past the greatest, in the viewport
    struct quad_header *header; // the quads and their strips follow it, as the GPU takes them

    // Of the frame being drawn.
    int count;
    size_t size;  // in bytes, from the header on
    ivec4 bounds; // of all of them
} cml_quad_table;

// Makes room for that many billboards. On failure it is as it was.
cumulus_result cml_quad_table_reserve(cml_quad_table *table, cml_hooks *hooks, int count);
void cml_quad_table_release(cml_quad_table *table, cml_hooks *hooks);
// The most that `size` can be.
size_t cml_quad_table_greatest_size(const cml_quad_table *table);

// `sets` has one for each id, or NULL where that is not drawn.
void cml_quad_table_fill(cml_quad_table *table, const cumulus_billboards *const *sets,
                         const cml_sheet *sheet, const cml_billboard_frame *frame);

#endif
