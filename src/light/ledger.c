#include "light/ledger.h"

#include <math.h>

// Radians. Shadows may lag behind a sun that has moved less than the first. After more than the
// second, the old light is no use as a start.
static const double SUN_CREEP = 0.025;
static const double SUN_JUMP = 0.15;
// With more changes than this in a frame, finding whom each affects would cost more than it saves.
enum { MOST_TRACED_CHANGES = 32 };
// A solve that has been upset this often while out of sight starts again.
enum { MOST_MISSED_UPSETS = 6 };
// What the brightest irradiance of the lamps is stored as. It leaves 16-bit floats room both ways.
static const double STORED_PEAK = 16.0;

static void upset_solve(cml_solve *solve, cml_upset upset) {
    if (++solve->upset_count > MOST_MISSED_UPSETS) {
        upset = CML_UPSET_ABRUPT;
    }
    solve->upset = upset > solve->upset ? upset : solve->upset;
}

static double sun_turn(const cml_light_entry *entry, cml_vector to_sun) {
    return cml_vector_length(cml_vector_difference(entry->to_sun, to_sun));
}

bool cml_ledger_is_behind(const cml_light_ledger *ledger, const cml_light_entry *entry,
                          cml_vector to_sun) {
    return entry->drift != ledger->drift || !cml_vector_equals(entry->to_sun, to_sun);
}

void cml_ledger_catch_up(const cml_light_ledger *ledger, cml_light_entry *entry, cml_vector to_sun,
                         cml_upset upset) {
    if (entry->drift != ledger->drift) {
        upset_solve(&entry->solves[CML_SET_LAMPS], CML_UPSET_SLIGHT);
    }
    upset_solve(&entry->solves[CML_SET_SUN],
                sun_turn(entry, to_sun) > SUN_JUMP ? CML_UPSET_ABRUPT : upset);
    entry->needs_sweep = entry->needs_sweep || !cml_vector_equals(entry->to_sun, to_sun);
    entry->needs_depth = true;
    entry->to_sun = to_sun;
    entry->drift = ledger->drift;
}

static cml_sighting sighting_of(const cumulus_volume *volume, const struct volume_record *record) {
    const uint32_t *cells = volume->content.cells;
    const cml_vector middle = {{0.5 * cells[0], 0.5 * cells[1], 0.5 * cells[2]}};
    return (cml_sighting){
        .created = volume->created,
        .filled = volume->filled,
        .replaced = volume->replaced,
        .world_from_cells = volume->world_from_cells,
        .centre = cml_affine_point(volume->world_from_cells, middle),
        .radius_m = record->radius_m,
        .cell_m = record->cell_m,
        .extinction = record->extinction_per_m * record->thinning,
        .albedo = record->albedo,
        .anisotropy = record->anisotropy,
        .detail = record->detail,
        .sharpness = record->sharpness,
        .is_cascade = volume->ring.family != 0,
    };
}

// `size` is 1 for the largest change that is still gentle.
static cml_upset upset_by(double size) {
    if (size > 1.0) {
        return CML_UPSET_ABRUPT;
    }
    return size > 0.0 ? CML_UPSET_GENTLE : CML_UPSET_NONE;
}

// What a change does to a volume's light on itself. Moving it without turning it does nothing.
static cml_upset own_upset(const cml_sighting *before, const cml_sighting *now) {
    if (before->created != now->created || before->replaced != now->replaced) {
        return CML_UPSET_ABRUPT;
    }
    double size = fabs(log((double)now->extinction / before->extinction)) / 0.1 +
                  fabsf(now->albedo - before->albedo) / 0.01 +
                  fabsf(now->anisotropy - before->anisotropy) / 0.02 +
                  fabsf(now->detail - before->detail) / 0.1 +
                  fabsf(now->sharpness - before->sharpness);
    if (now->is_cascade) {
        const cml_upset refilled =
            before->filled != now->filled ? CML_UPSET_SLIGHT : CML_UPSET_NONE;
        return size > 1.0 ? CML_UPSET_ABRUPT : refilled;
    }
    for (int axis = 0; axis < 3; axis++) {
        const cml_vector was = cml_matrix_column(before->world_from_cells, axis);
        const cml_vector is = cml_matrix_column(now->world_from_cells, axis);
        size +=
            cml_vector_length(cml_vector_difference(is, was)) / (SUN_JUMP * cml_vector_length(was));
    }
    return upset_by(size);
}

// Whether one may lie in the other's shadow, or trade diffuse light with it.
static bool depends_on(const cml_sighting *lit, const cml_sighting *other, cml_vector to_sun) {
    const cml_vector offset = cml_vector_difference(other->centre, lit->centre);
    const cml_vector along = cml_vector_scaled(to_sun, fmax(cml_vector_dot(offset, to_sun), 0.0));
    const double radii_m = lit->radius_m + other->radius_m;
    return cml_vector_length(cml_vector_difference(offset, along)) < radii_m ||
           cml_vector_length(offset) < radii_m + GATHER_REACH_CELLS * lit->cell_m;
}

typedef struct review {
    cml_light_ledger *ledger;
    const cml_volume_table *table;
    cml_vector to_sun;
    int change_count;
    cml_upset for_all;
    cml_upset for_lamps;         // they may shine from anywhere
    uint8_t upsets[MAX_VOLUMES]; // by place in the table
} review;

static void raise_to(uint8_t *upset, cml_upset least) {
    *upset = least > *upset ? (uint8_t)least : *upset;
}

// Passes a change of one volume on to the placed volumes around. The weather follows in its own
// time.
static void spread(review *state, const cml_sighting *changed, int index, cml_upset upset) {
    state->ledger->drift += state->table->count > state->table->placed_count;
    state->for_lamps = CML_UPSET_SLIGHT;
    if (++state->change_count > MOST_TRACED_CHANGES) {
        state->for_all = upset > state->for_all ? upset : state->for_all;
        return;
    }
    for (int i = 0; i < state->table->placed_count; i++) {
        const cml_light_entry *entry = &state->ledger->entries[state->table->volumes[i]->seat];
        if (i == index || entry->seen_frame == 0) {
            continue;
        }
        if (depends_on(&entry->seen, changed, state->to_sun)) {
            raise_to(&state->upsets[i], upset);
        }
        if (index >= 0 && !changed->is_cascade &&
            depends_on(changed, &entry->seen, state->to_sun)) {
            raise_to(&state->upsets[index], upset);
        }
    }
}

static void review_volume(review *state, int index) {
    const cumulus_volume *volume = state->table->volumes[index];
    cml_light_entry *entry = &state->ledger->entries[volume->seat];
    const cml_sighting now = sighting_of(volume, &state->table->records[index]);
    const cml_sighting *before = &entry->seen;
    const bool is_new = entry->seen_frame == 0;
    const cml_upset own = is_new ? CML_UPSET_ABRUPT : own_upset(before, &now);
    entry->needs_sweep = entry->needs_sweep || own != CML_UPSET_NONE;
    raise_to(&state->upsets[index], own);

    const double moved_m = cml_vector_length(cml_vector_difference(now.centre, before->centre));
    const cml_upset moved =
        now.is_cascade ? CML_UPSET_NONE : upset_by(moved_m / (4.0 * now.cell_m));
    const cml_upset upset = moved > own ? moved : own;
    if (upset > CML_UPSET_SLIGHT) {
        spread(state, &now, index, upset);
        if (!is_new) {
            spread(state, before, index, upset);
        }
    }
    if (moved != CML_UPSET_NONE) {
        upset_solve(&entry->solves[CML_SET_LAMPS], moved);
        if (state->table->count > state->table->placed_count) {
            raise_to(&state->upsets[index], moved);
        }
    }
    entry->seen = now;
    entry->seen_frame = state->ledger->frame;
    state->ledger->seat_count =
        volume->seat >= state->ledger->seat_count ? volume->seat + 1 : state->ledger->seat_count;
}

void cml_ledger_review(cml_light_ledger *ledger, const cml_volume_table *table,
                       const cml_field *field, cml_vector to_sun) {
    ledger->frame++;
    ledger->drift += ledger->field_drift != field->drift_revision;
    ledger->field_drift = field->drift_revision;
    review state = {.ledger = ledger, .table = table, .to_sun = to_sun};
    for (int i = 0; i < table->count; i++) {
        review_volume(&state, i);
    }
    for (int seat = 0; seat < ledger->seat_count; seat++) {
        cml_light_entry *entry = &ledger->entries[seat];
        if (entry->seen_frame != 0 && entry->seen_frame != ledger->frame) {
            spread(&state, &entry->seen, -1, CML_UPSET_ABRUPT);
            *entry = (cml_light_entry){0};
        }
    }
    for (int i = 0; i < table->count; i++) {
        cml_light_entry *entry = &ledger->entries[table->volumes[i]->seat];
        raise_to(&state.upsets[i], i < table->placed_count ? state.for_all : CML_UPSET_NONE);
        const cml_upset upset = (cml_upset)state.upsets[i];
        const cml_upset of_lamps =
            upset > state.for_lamps || i >= table->placed_count ? upset : state.for_lamps;
        if (of_lamps != CML_UPSET_NONE) {
            upset_solve(&entry->solves[CML_SET_LAMPS], of_lamps);
        }
        if (sun_turn(entry, to_sun) > SUN_CREEP) {
            raise_to(&state.upsets[i], CML_UPSET_GENTLE);
        }
        if (state.upsets[i] != CML_UPSET_NONE) {
            cml_ledger_catch_up(ledger, entry, to_sun, (cml_upset)state.upsets[i]);
        }
    }
}

void cml_ledger_review_lamps(cml_light_entry *entry, const struct volume_record *record,
                             const cml_lamp_table *lamps) {
    const double spread_m = LAMP_SPREAD_CELLS * record->cell_m;
    const double cell_m = 4.0 * record->cell_m;
    const cml_lamp_reach reach =
        record->family ? cml_lamps_reaching(lamps, (cml_vector){{0}}, record->inner_m - spread_m,
                                            fminf(record->outer_m, record->radius_m) + spread_m,
                                            cell_m, entry->lamp_clock)
                       : cml_lamps_reaching(lamps, cml_vector_of(record->centre), 0.0,
                                            record->radius_m, cell_m, entry->lamp_clock);
    const double scale = reach.peak / STORED_PEAK;
    cml_solve *solve = &entry->solves[CML_SET_LAMPS];
    if (reach.leapt != entry->lamps.leapt || reach.moved_m > 0.5 * cell_m ||
        scale > 4.0 * entry->lamp_scale || entry->lamp_scale > 16.0 * scale) {
        upset_solve(solve, CML_UPSET_ABRUPT);
    } else if (reach.changed != entry->lamps.changed) {
        upset_solve(solve, CML_UPSET_GENTLE);
    }
    entry->lamp_scale = solve->upset == CML_UPSET_ABRUPT ? scale : entry->lamp_scale;
    entry->lamps = reach;
    entry->lamp_clock = lamps->clock;
}
