#include "field/arrangement.h"

#include "core/scalar.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

// The bytes a cell beside the profile. The traits and the two optical depths are always there, and
// the solver adds the rest for the sun and the lamps.
static const double LEAST_OTHER_BYTES = 1.0;
static const double MOST_OTHER_BYTES = 3.375;

cml_slot cml_claim_part(const cml_claim *claim, int part) {
    if (claim->part_count > 0) {
        return cml_page_box_cells(&claim->parts[part], claim->size);
    }
    return (cml_slot){.size = {claim->size[0], claim->size[1], claim->size[2]}};
}

cml_usage cml_claims_usage(const cml_claims *claims) {
    cml_usage usage = {0};
    for (int i = 0; i < claims->count; i++) {
        const cml_claim *claim = &claims->items[i];
        for (int part = 0; part < cml_max(claim->part_count, 1); part++) {
            cml_slot box = cml_claim_part(claim, part);
            if (claim->part_count == 0) {
                cml_pad_sides(box.size);
            }
            *(claim->is_wide ? &usage.wide_cells : &usage.byte_cells) +=
                (double)cml_cell_count(box.size);
        }
    }
    usage.cells = usage.byte_cells + usage.wide_cells;
    return usage;
}

static double bytes_of(cml_usage usage, double other_bytes) {
    return other_bytes * usage.cells + usage.byte_cells + 2.0 * usage.wide_cells;
}

double cml_usage_bytes(cml_usage usage) {
    return bytes_of(usage, LEAST_OTHER_BYTES);
}

double cml_atlas_excess(const cml_atlas_shape *shape, cml_usage alone) {
    const double area = (double)shape->size[0] * shape->size[1];
    const cml_usage used = {area * shape->size[2], area * shape->byte_depth,
                            area * shape->wide_depth};
    if (alone.cells == 0.0) {
        return used.cells > 0.0 ? INFINITY : 0.0;
    }
    return fmax(bytes_of(used, LEAST_OTHER_BYTES) / bytes_of(alone, LEAST_OTHER_BYTES),
                bytes_of(used, MOST_OTHER_BYTES) / bytes_of(alone, MOST_OTHER_BYTES));
}

void cml_arrangement_copy(cml_arrangement *to, const cml_arrangement *from) {
    memcpy(to, from,
           offsetof(cml_arrangement, pieces) + (size_t)from->piece_count * sizeof(cml_piece));
}

void cml_arrangement_remove(cml_arrangement *arrangement, int id) {
    const struct cml_holding gone = arrangement->holdings[id];
    arrangement->holdings[id] = (struct cml_holding){0};
    if (gone.piece_count == 0) {
        return;
    }
    arrangement->piece_count -= gone.piece_count;
    cml_piece *gap = &arrangement->pieces[gone.first_piece];
    memmove(gap, gap + gone.piece_count,
            (size_t)(arrangement->piece_count - gone.first_piece) * sizeof *gap);
    for (int i = 0; i < MAX_VOLUMES; i++) {
        struct cml_holding *holding = &arrangement->holdings[i];
        holding->first_piece -= holding->first_piece > gone.first_piece ? gone.piece_count : 0;
    }
}

static bool overlap(const cml_piece *a, const cml_piece *b) {
    for (int axis = 0; axis < 3; axis++) {
        if (a->origin[axis] >= b->origin[axis] + b->box.size[axis] ||
            b->origin[axis] >= a->origin[axis] + a->box.size[axis]) {
            return false;
        }
    }
    return true;
}

static bool is_free(const cml_arrangement *arrangement, const cml_slot *zone,
                    const cml_piece *piece) {
    for (int axis = 0; axis < 3; axis++) {
        const int offset = piece->origin[axis] - zone->origin[axis];
        if (offset < 0 || offset + piece->box.size[axis] > zone->size[axis]) {
            return false;
        }
    }
    for (int i = arrangement->piece_count; i-- > 0;) {
        if (overlap(piece, &arrangement->pieces[i])) {
            return false;
        }
    }
    return true;
}

// Tries the three corners next to each other piece's origin, newest first, and then the zone's own.
static bool find_space(const cml_arrangement *arrangement, const cml_slot *zone, cml_piece *piece) {
    for (int corner = 3 * arrangement->piece_count; corner-- > 0;) {
        const cml_piece *other = &arrangement->pieces[corner / 3];
        memcpy(piece->origin, other->origin, sizeof piece->origin);
        piece->origin[corner % 3] += other->box.size[corner % 3];
        if (is_free(arrangement, zone, piece)) {
            return true;
        }
    }
    memcpy(piece->origin, zone->origin, sizeof piece->origin);
    return is_free(arrangement, zone, piece);
}

bool cml_arrangement_insert(cml_arrangement *arrangement, const cml_claim *claim) {
    const cml_atlas_shape *shape = &arrangement->shape;
    const bool is_wide = claim->is_wide || shape->byte_depth == 0;
    const cml_slot zone = {
        {0, 0, is_wide ? shape->byte_depth : 0},
        {shape->size[0], shape->size[1], is_wide ? shape->wide_depth : shape->byte_depth}};
    cml_piece piece = {.id = claim->id, .box = cml_claim_part(claim, 0)};
    if (claim->part_count > 0 || arrangement->piece_count == CML_MAX_PIECES ||
        !find_space(arrangement, &zone, &piece)) {
        return false;
    }
    arrangement->holdings[claim->id] =
        (struct cml_holding){.first_piece = arrangement->piece_count, .piece_count = 1};
    arrangement->pieces[arrangement->piece_count++] = piece;
    return true;
}

bool cml_transfer_between(const cml_piece *from, const cml_piece *to, cml_transfer *transfer) {
    for (int axis = 0; axis < 3; axis++) {
        const int first = cml_max(from->box.origin[axis], to->box.origin[axis]);
        const int end = cml_min(from->box.origin[axis] + from->box.size[axis],
                                to->box.origin[axis] + to->box.size[axis]);
        if (first >= end) {
            return false;
        }
        transfer->from[axis] = from->origin[axis] + first - from->box.origin[axis];
        transfer->to[axis] = to->origin[axis] + first - to->box.origin[axis];
        transfer->size[axis] = end - first;
    }
    return true;
}
