#include "field/packing.h"

#include "core/scalar.h"
#include "field/page_table.h"

#include <math.h>
#include <string.h>

// Atlases this small are not worth slower kernels, whatever their excess.
static const double NEGLIGIBLE_BYTES = 500000.0;
// Each try at a depth that is too small is followed by one this much deeper.
static const double DEEPENING = 1.04;
// A search for few cuts also starts with this much room, since a tight fit may need more of them.
static const double ROOM_FOR_CUTS = 1.2;
// A search for the least memory ends at this excess.
static const double GOOD_EXCESS = 1.02;
// In tests of a piece against a space, of which a CPU makes some hundred million a second. A search
// ends at the first if it has a result, and otherwise at the second.
enum { ENOUGH_EFFORT = 300000, MOST_EFFORT = 30000000 };
// Slack lengthens a side by up to this share.
static const double MOST_SLACK = 0.25;

enum { BYTES, WIDE, ZONES };
// The sides of this many of the largest items suggest sides for the atlases.
enum { LEADERS = 4, MOST_SIDES = 32 };

// What a search allows, and what it prefers.
typedef enum goal { WHOLE_IN_ONE_ZONE, WHOLE, FEWEST_CUTS, SMALLEST } goal;

// A cross-section, and the depth that each zone is packed into.
typedef struct trial {
    int width, height, depths[ZONES];
} trial;

typedef struct search {
    cml_packing *packing;
    const cml_claims *claims;
    const cml_claim *by_id[MAX_VOLUMES];
    cml_usage alone;

    goal wanted;
    double most_excess;
    struct zone {
        int first, count; // of the items
        int whole_count;
        double cells;
        int least_size[3];
    } zones[ZONES];

    bool has_result;
    double best_score, best_excess;
    trial best;
} search;

static int aligned_up(double cells) {
    const double most = CML_ATLAS_MAX_SIDE + SLOT_ALIGNMENT;
    return (int)ceil(fmin(cells, most) / SLOT_ALIGNMENT) * SLOT_ALIGNMENT;
}

// Cascades come first, so that they stay whole, and then the largest.
static bool comes_before(const search *state, const cml_piece *a, const cml_piece *b) {
    const bool is_cascade = state->by_id[a->id]->is_cascade;
    if (is_cascade != state->by_id[b->id]->is_cascade) {
        return is_cascade;
    }
    return cml_cell_count(a->box.size) > cml_cell_count(b->box.size);
}

// Shell's sort, because qsort may allocate.
static void sort(const search *state, cml_piece *items, int count) {
    for (int gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (int i = gap; i < count; i++) {
            const cml_piece item = items[i];
            int at = i;
            for (; at >= gap && comes_before(state, &item, &items[at - gap]); at -= gap) {
                items[at] = items[at - gap];
            }
            items[at] = item;
        }
    }
}

static void add_items(search *state, struct zone *zone, const cml_claim *claim) {
    const bool may_cut = state->wanted > WHOLE && !claim->is_cascade;
    zone->whole_count += !may_cut;
    for (int part = 0; part < cml_max(claim->part_count, 1); part++) {
        const cml_slot box = cml_claim_part(claim, part);
        state->packing->items[zone->first + zone->count++] = (cml_piece){claim->id, box, {0}};
        zone->cells += (double)cml_cell_count(box.size);
        for (int axis = 0; axis < 3; axis++) {
            const int least =
                may_cut ? cml_min(box.size[axis], PAGE_SIDE + PAGE_OVERLAP) : box.size[axis];
            zone->least_size[axis] = cml_max(zone->least_size[axis], least);
        }
    }
}

// A lone zone is wide if any volume needs that.
static void list_items(search *state) {
    const bool widens_all = state->wanted == WHOLE_IN_ONE_ZONE && state->alone.wide_cells > 0.0;
    int first = 0;
    for (int kind = 0; kind < ZONES; kind++) {
        struct zone *zone = &state->zones[kind];
        *zone = (struct zone){.first = first};
        for (int i = 0; i < state->claims->count; i++) {
            const cml_claim *claim = &state->claims->items[i];
            if ((claim->is_wide || widens_all) == (kind == WIDE)) {
                add_items(state, zone, claim);
            }
        }
        sort(state, &state->packing->items[first], zone->count);
        first += zone->count;
    }
}

static int least_side(const search *state, int axis) {
    return cml_max(state->zones[BYTES].least_size[axis], state->zones[WIDE].least_size[axis]);
}

typedef struct sides {
    int least, count;
    int lengths[MOST_SIDES];
} sides;

static void suggest(sides *list, double cells) {
    const int length = cml_min(cml_max(aligned_up(cells), list->least), CML_ATLAS_MAX_SIDE);
    for (int i = 0; i < list->count; i++) {
        if (list->lengths[i] == length) {
            return;
        }
    }
    if (list->count < MOST_SIDES) {
        list->lengths[list->count++] = length;
    }
}

// Lengths for the atlases along x or y, the most promising first.
static sides sides_along(const search *state, int axis) {
    const struct zone *zones = state->zones;
    const struct zone *larger = &zones[zones[WIDE].cells > zones[BYTES].cells];
    const cml_piece *items = &state->packing->items[larger->first];
    const double cube = cbrt(zones[BYTES].cells + zones[WIDE].cells);
    const int longest = items[0].box.size[axis];
    sides list = {.least = least_side(state, axis)};
    suggest(&list, longest * fmax(round(cube / longest), 1.0));
    suggest(&list, PAGE_SIDE * round(cube / PAGE_SIDE) + PAGE_OVERLAP);
    suggest(&list, longest);
    // All in one stack along this axis.
    double stack = 0.0;
    for (int i = 0; i < larger->count; i++) {
        stack += items[i].box.size[axis];
    }
    suggest(&list, stack);
    const double area = (double)cml_max(larger->least_size[2], items[0].box.size[2]) *
                        cml_max(least_side(state, 1 - axis), items[0].box.size[1 - axis]);
    for (int tenths = 10; tenths <= 14; tenths++) {
        suggest(&list, 0.1 * tenths * larger->cells / area);
    }
    for (int i = 0; i < cml_min(larger->count, LEADERS); i++) {
        suggest(&list, items[i].box.size[axis]);
        for (int other = 0; other < i; other++) {
            suggest(&list, items[i].box.size[axis] + items[other].box.size[axis]);
        }
    }
    static const double CUBE_SHARES[] = {0.8, 1.25, 0.6, 1.6, 0.4};
    for (size_t i = 0; i < CML_COUNT(CUBE_SHARES); i++) {
        suggest(&list, PAGE_SIDE * round(CUBE_SHARES[i] * cube / PAGE_SIDE) + PAGE_OVERLAP);
    }
    suggest(&list, 0.0);
    return list;
}

static cml_atlas_shape shape_of(int width, int height, const int depths[ZONES]) {
    return (cml_atlas_shape){
        {width, height, depths[BYTES] + depths[WIDE]}, depths[BYTES], depths[WIDE]};
}

// Packs a zone, after those before it, and enlarges `used` to hold its pieces.
static bool pack_zone(const search *state, const trial *size, int kind, trial *used) {
    cml_guillotine *packer = &state->packing->guillotine;
    const struct zone *zone = &state->zones[kind];
    const int first = packer->piece_count;
    const cml_slot box = {{0, 0, kind == WIDE ? used->depths[BYTES] : 0},
                          {size->width, size->height, size->depths[kind]}};
    if (!cml_guillotine_pack(packer, &state->packing->items[zone->first], zone->count,
                             zone->whole_count, &box)) {
        packer->piece_count = first;
        return false;
    }
    int bounds[3] = {used->width, used->height, 0};
    for (int i = first; i < packer->piece_count; i++) {
        cml_slot piece = packer->pieces[i].box;
        for (int axis = 0; axis < 3; axis++) {
            piece.origin[axis] = packer->pieces[i].origin[axis] - box.origin[axis];
        }
        cml_slot_extend(&piece, bounds);
    }
    cml_pad_sides(bounds);
    used->width = bounds[0];
    used->height = bounds[1];
    used->depths[kind] = bounds[2];
    return true;
}

// Deepens each zone until it holds its items. Returns false once that takes too much memory.
static bool pack_zones(const search *state, trial *size, trial *used) {
    const bool is_beaten = state->has_result && state->wanted != FEWEST_CUTS;
    const double most_excess = is_beaten ? state->best_excess : state->most_excess;
    state->packing->guillotine.piece_count = 0;
    *used = (trial){0};
    for (int kind = 0; kind < ZONES; kind++) {
        for (;;) {
            const cml_atlas_shape shape = shape_of(size->width, size->height, size->depths);
            if (shape.size[2] > CML_ATLAS_MAX_SIDE ||
                cml_atlas_excess(&shape, state->alone) > most_excess) {
                return false;
            }
            if (pack_zone(state, size, kind, used)) {
                break;
            }
            size->depths[kind] = aligned_up(DEEPENING * size->depths[kind]);
        }
    }
    return true;
}

// Counts each volume's pieces, and makes room for the tables of those that are cut. Returns the
// cells of those volumes, in which each sample costs a look-up.
static double settle(const search *state, const trial *used, cml_arrangement *plan) {
    const cml_guillotine *packer = &state->packing->guillotine;
    const cml_claims *claims = state->claims;
    for (int i = 0; i < claims->count; i++) {
        plan->holdings[claims->items[i].id] = (struct cml_holding){0};
    }
    for (int i = 0; i < packer->piece_count; i++) {
        plan->holdings[packer->pieces[i].id].piece_count++;
    }
    int page_count = 0;
    double cut_cells = 0.0;
    for (int i = 0; i < claims->count; i++) {
        const cml_claim *claim = &claims->items[i];
        struct cml_holding *holding = &plan->holdings[claim->id];
        holding->is_cut = holding->piece_count > 1 || claim->part_count > 0;
        if (holding->is_cut) {
            holding->first_page = page_count;
            page_count += cml_page_count(claim->size);
            cut_cells += (double)cml_cell_count(claim->size);
        }
    }
    plan->shape = shape_of(used->width, used->height, used->depths);
    plan->has_cuts = page_count > 0;
    plan->shape.size[2] += cml_page_table_depth(plan->shape.size, page_count);
    cml_pad_sides(plan->shape.size);
    return cut_cells;
}

static void try_cross_section(search *state, int width, int height, double room,
                              cml_arrangement *plan) {
    trial size = {width, height, {0}};
    for (int kind = 0; kind < ZONES; kind++) {
        const struct zone *zone = &state->zones[kind];
        size.depths[kind] =
            cml_max(zone->least_size[2], aligned_up(room * zone->cells / width / height));
    }
    trial used;
    if (!pack_zones(state, &size, &used)) {
        return;
    }
    const double cut_cells = settle(state, &used, plan);
    const double excess = cml_atlas_excess(&plan->shape, state->alone);
    const double score = state->wanted == FEWEST_CUTS ? cut_cells + excess : excess;
    if (plan->shape.size[2] <= CML_ATLAS_MAX_SIDE && excess <= state->most_excess &&
        (!state->has_result || score < state->best_score)) {
        state->has_result = true;
        state->best_score = score;
        state->best_excess = excess;
        state->best = size;
    }
}

// Packs the best trial again, and groups its pieces by volume.
static void keep_best(search *state, cml_arrangement *plan) {
    const cml_guillotine *packer = &state->packing->guillotine;
    state->packing->guillotine.piece_count = 0;
    trial used = {0};
    for (int kind = 0; kind < ZONES; kind++) {
        pack_zone(state, &state->best, kind, &used);
    }
    settle(state, &used, plan);
    plan->piece_count = 0;
    for (int id = 0; id < MAX_VOLUMES; id++) {
        plan->piece_count += plan->holdings[id].piece_count;
        plan->holdings[id].first_piece = plan->piece_count;
    }
    for (int i = 0; i < packer->piece_count; i++) {
        plan->pieces[--plan->holdings[packer->pieces[i].id].first_piece] = packer->pieces[i];
    }
}

static bool is_over(const search *state) {
    const uint64_t effort = state->packing->guillotine.effort;
    return state->has_result ? effort > ENOUGH_EFFORT || state->best_excess <= GOOD_EXCESS
                             : effort > MOST_EFFORT;
}

static bool run(search *state, goal wanted, double most_excess, cml_arrangement *plan) {
    state->wanted = wanted;
    state->most_excess = most_excess;
    state->has_result = false;
    state->packing->guillotine.effort = 0;
    list_items(state);
    const sides widths = sides_along(state, 0);
    const sides heights = sides_along(state, 1);
    for (int rank = 0; rank < widths.count + heights.count; rank++) {
        for (int i = 0; i <= rank && i < widths.count && !is_over(state); i++) {
            if (rank - i >= heights.count) {
                continue;
            }
            try_cross_section(state, widths.lengths[i], heights.lengths[rank - i], 1.0, plan);
            if (wanted == FEWEST_CUTS) {
                try_cross_section(state, widths.lengths[i], heights.lengths[rank - i],
                                  ROOM_FOR_CUTS, plan);
            }
        }
    }
    if (state->has_result) {
        keep_best(state, plan);
    }
    return state->has_result;
}

bool cml_packing_plan(cml_packing *packing, const cml_claims *claims, cml_arrangement *plan) {
    search state = {.packing = packing, .claims = claims, .alone = cml_claims_usage(claims)};
    bool is_sparse = false;
    for (int i = 0; i < claims->count; i++) {
        state.by_id[claims->items[i].id] = &claims->items[i];
        is_sparse = is_sparse || claims->items[i].part_count > 0;
    }
    memset(plan, 0, offsetof(cml_arrangement, pieces));
    if (claims->count == 0) {
        return true;
    }
    const bool is_mixed = state.alone.byte_cells > 0.0 && state.alone.wide_cells > 0.0;
    const double most_whole =
        fmax(CML_MOST_EXCESS, NEGLIGIBLE_BYTES / cml_usage_bytes(state.alone));
    return (!is_sparse && run(&state, WHOLE_IN_ONE_ZONE, most_whole, plan)) ||
           (!is_sparse && is_mixed && run(&state, WHOLE, CML_MOST_EXCESS, plan)) ||
           run(&state, FEWEST_CUTS, CML_MOST_EXCESS, plan) || run(&state, SMALLEST, INFINITY, plan);
}

void cml_packing_add_slack(const cml_claims *claims, const cml_claim *claim,
                           cml_arrangement *plan) {
    cml_atlas_shape shape = plan->shape;
    const double spare = CML_MOST_EXCESS / cml_atlas_excess(&shape, cml_claims_usage(claims)) - 1.0;
    // Slack along z would have to move a zone or the page tables.
    int axis = 0;
    for (int i = 1; i < (plan->has_cuts || cml_has_two_profiles(&shape) ? 2 : 3); i++) {
        axis = shape.size[i] * claim->size[axis] > shape.size[axis] * claim->size[i] ? i : axis;
    }
    // Padding may add a little, and must stay within the bound too.
    const double most = fmin(fmin(spare, MOST_SLACK) * shape.size[axis] - SLOT_ALIGNMENT,
                             CML_ATLAS_MAX_SIDE - shape.size[axis]);
    if (most < claim->size[axis]) {
        return;
    }
    shape.size[axis] += (int)most / SLOT_ALIGNMENT * SLOT_ALIGNMENT;
    cml_pad_sides(shape.size);
    if (axis == 2) {
        *(shape.wide_depth > 0 ? &shape.wide_depth : &shape.byte_depth) = shape.size[2];
    }
    plan->shape = shape;
}
