// A k-d tree over the pages near cloud. Each node shrinks to those pages, and stays a leaf unless
// its children together take less.
#include "field/sparsity.h"

#include "core/scalar.h"

#include <string.h>

// Pages cost a look-up for each sample, so they must leave out this share of a slot, and this many
// cells.
static const double LEAST_SAVED_SHARE = 0.6;
static const double LEAST_SAVED_CELLS = 262144.0;
// What a part counts for beside its cells. It is doubled until there are few enough parts.
static const double FIRST_OVERHEAD_CELLS = 2048.0;

enum {
    BLOCKS_IN_PAGE = PAGE_SIDE / SLOT_ALIGNMENT,
    MARGIN_BLOCKS = PAGE_CLOUD_MARGIN / SLOT_ALIGNMENT
};

typedef struct tree {
    cml_slot slot;
    int size[3]; // in pages
    unsigned char *is_needed;
    double overhead;
    cml_page_box *parts;
    int count; // which may exceed the room for them
} tree;

static unsigned char *row_of(const tree *pages, int y, int z) {
    const size_t row = (size_t)z * (size_t)pages->size[1] + (size_t)y;
    return &pages->is_needed[row * (size_t)pages->size[0]];
}

// `block` counts from the corner of the content.
static void mark_around(const tree *pages, const int block[3]) {
    int first[3];
    int last[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = cml_max(block[axis] - MARGIN_BLOCKS, 0) / BLOCKS_IN_PAGE;
        last[axis] = cml_min((block[axis] + MARGIN_BLOCKS) / BLOCKS_IN_PAGE, pages->size[axis] - 1);
    }
    for (int z = first[2]; z <= last[2]; z++) {
        for (int y = first[1]; y <= last[1]; y++) {
            unsigned char *row = row_of(pages, y, z);
            row[first[0]] = row[last[0]] = 1;
        }
    }
}

_Static_assert(2 * MARGIN_BLOCKS <= BLOCKS_IN_PAGE, "a block's margin meets two pages at most");

static void mark_pages(const tree *pages, const cml_occupancy *occupancy, const int corner[3]) {
    for (int z = 0; z < occupancy->size[2]; z++) {
        for (int y = 0; y < occupancy->size[1]; y++) {
            const unsigned char *row = cml_occupancy_row(occupancy, y, z);
            for (int x = 0; x < occupancy->size[0]; x++) {
                if (row[x]) {
                    mark_around(pages, (const int[]){x - corner[0] / SLOT_ALIGNMENT,
                                                     y - corner[1] / SLOT_ALIGNMENT,
                                                     z - corner[2] / SLOT_ALIGNMENT});
                }
            }
        }
    }
}

// The needed pages of a box in each slab across each axis.
typedef struct census {
    int total;
    int in_slab[3][CML_ATLAS_MAX_SIDE / PAGE_SIDE];
} census;

static void count_pages(const tree *pages, const cml_page_box *box, census *counts) {
    memset(counts, 0, sizeof *counts);
    for (int z = box->first[2]; z < box->end[2]; z++) {
        for (int y = box->first[1]; y < box->end[1]; y++) {
            const unsigned char *row = row_of(pages, y, z);
            for (int x = box->first[0]; x < box->end[0]; x++) {
                counts->total += row[x];
                counts->in_slab[0][x] += row[x];
                counts->in_slab[1][y] += row[x];
                counts->in_slab[2][z] += row[x];
            }
        }
    }
}

// The page at which a box's second half starts along an axis, or 0 if it is not worth splitting.
typedef struct split {
    int axis, page;
} split;

// Shrinks a box to its needed pages. It is split at the empty slab that parts it most evenly, or
// else across the middle of its longest side.
static split shrink(const tree *pages, cml_page_box *box) {
    census counts;
    count_pages(pages, box, &counts);
    split best = {0};
    int best_score = 0;
    int page_count = 1;
    for (int axis = 0; axis < 3 && counts.total > 0; axis++) {
        const int *in_slab = counts.in_slab[axis];
        while (in_slab[box->first[axis]] == 0) {
            box->first[axis]++;
        }
        while (in_slab[box->end[axis] - 1] == 0) {
            box->end[axis]--;
        }
        page_count *= box->end[axis] - box->first[axis];
        for (int page = box->first[axis] + 1; page < box->end[axis]; page++) {
            const int score = cml_min(page - box->first[axis], box->end[axis] - page) +
                              (in_slab[page] == 0 ? CML_ATLAS_MAX_SIDE : 0);
            best = score > best_score ? (split){axis, page} : best;
            best_score = cml_max(score, best_score);
        }
    }
    return counts.total < page_count ? best : (split){0};
}

// Adds the parts of a box that has needed pages, and returns what they cost.
// NOLINTNEXTLINE(misc-no-recursion): each level shortens a side, and those are at most 128 pages.
static double add_parts(tree *pages, cml_page_box box) {
    const split halves = shrink(pages, &box);
    const cml_slot cells = cml_page_box_cells(&box, pages->slot.size);
    const double whole = (double)cml_cell_count(cells.size) + pages->overhead;
    const int count = pages->count;
    if (halves.page > 0) {
        cml_page_box low = box;
        cml_page_box high = box;
        low.end[halves.axis] = high.first[halves.axis] = (unsigned char)halves.page;
        double cost = add_parts(pages, low);
        cost += add_parts(pages, high);
        if (cost < whole) {
            return cost;
        }
    }
    if (count < CML_MAX_PARTS) {
        pages->parts[count] = box;
    }
    pages->count = count + 1;
    return whole;
}

cumulus_result cml_sparsity_find_parts(cml_hooks *hooks, const cml_occupancy *occupancy,
                                       cml_content *content) {
    tree pages = {.slot = cml_slot_for(content->cells),
                  .overhead = FIRST_OVERHEAD_CELLS,
                  .parts = content->parts};
    const double all = (double)cml_cell_count(pages.slot.size);
    if (all < LEAST_SAVED_CELLS) {
        return CUMULUS_OK;
    }
    cml_page_box box = {{0}, {0}};
    for (int axis = 0; axis < 3; axis++) {
        pages.size[axis] = cml_pages_along(pages.slot.size[axis]);
        box.end[axis] = (unsigned char)pages.size[axis];
    }
    pages.is_needed = cml_allocate(hooks, cml_cell_count(pages.size), "finding a volume's cloud");
    if (!pages.is_needed) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    mark_pages(&pages, occupancy, content->cropped_before);
    double cost = add_parts(&pages, box);
    while (pages.count > CML_MAX_PARTS) {
        pages.overhead *= 2.0;
        pages.count = 0;
        cost = add_parts(&pages, box);
    }
    cml_release(hooks, pages.is_needed, cml_cell_count(pages.size));
    const double saved = all - (cost - pages.count * pages.overhead);
    const bool is_worthwhile = saved >= LEAST_SAVED_SHARE * all && saved >= LEAST_SAVED_CELLS;
    content->part_count = is_worthwhile ? pages.count : 0;
    return CUMULUS_OK;
}
