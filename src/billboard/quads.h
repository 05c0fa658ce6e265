// Builds the buffer that a frame's kernels read: the visible billboards as quads, nearest first.
#ifndef CML_BILLBOARD_QUADS_H
#define CML_BILLBOARD_QUADS_H

#include "billboard/cull.h"

#include "billboard/quad_record.h"

// All zero while its capacity is 0. Its arrays share one allocation.
typedef struct cml_quad_table {
    int capacity; // in billboards
    cml_visible_billboard *visible;
    uint64_t *keys;             // two lists, for sorting
    ivec4 *quad_bounds;         // the least x and y, and one past the greatest, in the viewport
    struct quad_header *header; // the quads and their strips follow it, as the GPU takes them

    // These describe the frame being drawn.
    int count;
    size_t size;  // in bytes, from the header on
    ivec4 bounds; // of all of them
} cml_quad_table;

// Makes room for that many billboards. On failure it is as it was.
cumulus_result cml_quad_table_reserve(cml_quad_table *table, cml_hooks *hooks, int count);
void cml_quad_table_release(cml_quad_table *table, cml_hooks *hooks);
// The largest that `size` can be at the table's capacity.
size_t cml_quad_table_greatest_size(const cml_quad_table *table);

// `sets` is indexed by id, and holds NULL for each set that is not drawn.
void cml_quad_table_fill(cml_quad_table *table, const cumulus_billboards *const *sets,
                         const cml_sheet *sheet, const cml_billboard_frame *frame);

#endif
