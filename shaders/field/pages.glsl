// Finds where a volume's cells are stored. A whole volume's slot is a box of the atlases. A volume
// that is cut has a slot that starts at 0 and is stored nowhere; a table gives the place of each of
// its pages. Pages overlap by one texel of the coarsest atlas, so that a filtered read needs only
// one of them. A page that is far from any cloud may be empty, and is then not stored.
#include "field/atlas_record.h"
#include "field/layout.h"
#include "field/volume_record.h"

// A specialization constant: whether any volume is cut. Look-ups slow a kernel even where unused.
#define HAS_CUTS 0

#pragma resource_set(field)
// Its last slices hold the page tables.
uniform sampler3D traits_atlas;
layout(std140) uniform atlas_block {
    atlas_record atlas;
};

struct paging {
    ivec3 slot_size;
    int first_page; // -1 for a whole volume
};

paging paging_of(volume_record volume) {
    return paging(volume.slot_size, volume.first_page);
}

bool is_cut(paging pages) {
    return HAS_CUTS != 0 && pages.first_page >= 0;
}

ivec3 last_page(paging pages) {
    return ivec3(uvec3(pages.slot_size - PAGE_OVERLAP - 1) / uint(PAGE_SIDE));
}

uint page_entry(paging pages, ivec3 page) {
    ivec3 counts = last_page(pages) + 1;
    int index = pages.first_page + page.x + counts.x * (page.y + counts.y * page.z);
    ivec2 bits = atlas.table_bits;
    ivec2 place = ivec2(index, index >> bits.x) & ((ivec2(1) << bits) - 1);
    int slice = (int(atlas.cells.z) >> 1) - 1 - (index >> (bits.x + bits.y));
    return packUnorm4x8(texelFetch(traits_atlas, ivec3(place, slice), 0));
}

// In cells of the atlases.
ivec3 origin_in(uint entry) {
    uvec3 fields = uvec3(entry) >> (uvec3(0u, 1u, 2u) * uint(PAGE_ORIGIN_BITS));
    return SLOT_ALIGNMENT * ivec3(fields & ((1u << PAGE_ORIGIN_BITS) - 1u));
}

struct stored_point {
    vec3 p;
    // 0 unless its page is empty. There is then no cloud within so many cells, and `p` is no use.
    float clearance;
};

// The point is kept `inset` cells inside its page.
stored_point find_point(volume_record volume, vec3 p, float inset) {
    stored_point found = stored_point(p, 0.0);
#if HAS_CUTS
    paging pages = paging_of(volume);
    if (is_cut(pages)) {
        vec3 cells = p * atlas.cells;
        ivec3 page = clamp(ivec3((cells - 0.5 * float(PAGE_OVERLAP)) / float(PAGE_SIDE)), ivec3(0),
                           last_page(pages));
        uint entry = page_entry(pages, page);
        vec3 within =
            clamp(cells - vec3(PAGE_SIDE * page), inset, float(PAGE_SIDE + PAGE_OVERLAP) - inset);
        found = stored_point((vec3(origin_in(entry)) + within) * atlas.cell_size,
                             entry >= PAGE_IS_EMPTY ? float(entry - PAGE_IS_EMPTY) : 0.0);
    }
#endif
    return found;
}

stored_point find_point(volume_record volume, vec3 p) {
    return find_point(volume, p, 0.0);
}

bool is_empty(stored_point found) {
    return HAS_CUTS != 0 && found.clearance > 0.0;
}

// The rest take a texel of the slot, with the slot's origin added, in an atlas whose texels are
// `side` cells wide. Each returns whether it is stored, and where.
bool find_in_page(paging pages, ivec3 page, ivec3 texel, int side, out ivec3 stored) {
    uint entry = page_entry(pages, page);
    stored = texel + origin_in(entry) / side - page * (PAGE_SIDE / side);
    return entry < PAGE_IS_EMPTY;
}

// For reading.
bool find_texel(paging pages, ivec3 texel, int side, out ivec3 stored) {
    stored = texel;
#if HAS_CUTS
    if (is_cut(pages)) {
        ivec3 page = min(texel / (PAGE_SIDE / side), last_page(pages));
        return find_in_page(pages, page, texel, side, stored);
    }
#endif
    return true;
}

// A texel that is filtered must be written to every page that has it: each copy up to this.
int most_copies(paging pages) {
    return is_cut(pages) ? 8 : 1;
}

bool find_copy(paging pages, ivec3 texel, int side, int copy, out ivec3 stored) {
    stored = texel;
#if HAS_CUTS
    if (is_cut(pages)) {
        ivec3 page = texel / (PAGE_SIDE / side) - (ivec3(copy, copy >> 1, copy >> 2) & 1);
        return page == clamp(page, ivec3(0), last_page(pages)) &&
               all(lessThan(side * texel - PAGE_SIDE * page, ivec3(PAGE_SIDE + PAGE_OVERLAP))) &&
               find_in_page(pages, page, texel, side, stored);
    }
#endif
    return true;
}

bool has_any_copy(paging pages, ivec3 texel, int side) {
    bool has_any = !is_cut(pages);
    for (int copy = 0; copy < most_copies(pages) && !has_any; copy++) {
        ivec3 stored;
        has_any = find_copy(pages, texel, side, copy, stored);
    }
    return has_any;
}
