#include "field/page_table.h"

#include "core/scalar.h"

enum { MOST_ROW_PAGES = CML_ATLAS_MAX_SIDE / PAGE_SIDE, ENTRY_BYTES = 4, MOST_CLEARANCE = 255 };

int cml_page_count(const int slot_size[3]) {
    return cml_pages_along(slot_size[0]) * cml_pages_along(slot_size[1]) *
           cml_pages_along(slot_size[2]);
}

int cml_page_table_bits(int atlas_side) {
    int bits = 0;
    while (2 << bits <= atlas_side / 2) {
        bits++;
    }
    return bits;
}

static int used_side(int texels) {
    return 1 << cml_page_table_bits(2 * texels);
}

int cml_page_table_depth(const int atlas_size[3], int page_count) {
    const int in_block =
        used_side(atlas_size[0] / 2) * used_side(atlas_size[1] / 2) * (SLOT_ALIGNMENT / 2);
    return (page_count + in_block - 1) / in_block * SLOT_ALIGNMENT;
}

// How many pages a page lies beyond a piece along an axis; 0 within it.
static int gap_to(const cml_piece *piece, int axis, int page) {
    const int first = piece->box.origin[axis] / PAGE_SIDE;
    const int last = first + cml_pages_along(piece->box.size[axis]) - 1;
    return cml_max(cml_max(first - page, page - last), 0);
}

static uint32_t entry_in(const cml_piece *piece, const int page[3]) {
    uint32_t entry = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int origin = piece->origin[axis] + page[axis] * PAGE_SIDE - piece->box.origin[axis];
        entry |= (uint32_t)(origin / SLOT_ALIGNMENT) << (axis * PAGE_ORIGIN_BITS);
    }
    return entry;
}

// An empty page's entry is greater than any other, and grows with its clearance.
static void fill_row(const cml_piece *pieces, int count, int y, int z, int width,
                     uint32_t entries[MOST_ROW_PAGES]) {
    for (int x = 0; x < width; x++) {
        entries[x] = PAGE_IS_EMPTY + MOST_CLEARANCE;
    }
    for (const cml_piece *piece = pieces; piece < pieces + count; piece++) {
        const int row_gap = cml_max(gap_to(piece, 1, y), gap_to(piece, 2, z));
        for (int x = 0; x < width; x++) {
            const int gap = cml_max(row_gap, gap_to(piece, 0, x));
            // Filtering carries cloud half a cell into its margin.
            const int clearance = (gap - 1) * PAGE_SIDE + PAGE_CLOUD_MARGIN - 1;
            const uint32_t entry = gap == 0 ? entry_in(piece, (const int[]){x, y, z})
                                            : PAGE_IS_EMPTY + (uint32_t)clearance;
            entries[x] = entry < entries[x] ? entry : entries[x];
        }
    }
}

static void upload(cml_gl *gl, const cml_texture *traits, int index, const uint32_t *entries,
                   int count) {
    unsigned char bytes[MOST_ROW_PAGES * ENTRY_BYTES];
    for (int i = 0; i < count * ENTRY_BYTES; i++) {
        bytes[i] = (unsigned char)(entries[i / ENTRY_BYTES] >> (8 * (i % ENTRY_BYTES)));
    }
    const int width = used_side(traits->size[0]);
    const int height = used_side(traits->size[1]);
    for (int done = 0; done < count;) {
        const int at = index + done;
        const int origin[3] = {at % width, at / width % height,
                               traits->size[2] - 1 - at / (width * height)};
        const int run = cml_min(count - done, width - origin[0]);
        cml_texture_write_slice(gl, traits, origin, run, 1, &bytes[(size_t)done * ENTRY_BYTES]);
        done += run;
    }
}

void cml_page_table_write(cml_gl *gl, const cml_texture *traits, const cml_arrangement *arrangement,
                          const cml_claim *claim) {
    const struct cml_holding *holding = &arrangement->holdings[claim->id];
    const int width = cml_pages_along(claim->size[0]);
    const int height = cml_pages_along(claim->size[1]);
    for (int row = 0; row < height * cml_pages_along(claim->size[2]); row++) {
        uint32_t entries[MOST_ROW_PAGES] = {0};
        fill_row(cml_pieces_of(arrangement, claim->id), holding->piece_count, row % height,
                 row / height, width, entries);
        upload(gl, traits, holding->first_page + row * width, entries, width);
    }
}
