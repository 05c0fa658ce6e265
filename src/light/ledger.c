#include "light/ledger.h"

#include <math.h>

// Radians. After a turn of the sun by more than this, the old light is no use as a start.
static const double SUN_JUMP = 0.15;
// How far shadows are aimed ahead of the sun, over its turn from one sweep to the next: half, and
// more for the frames that they take to show.
static const double SUN_LEAD = 0.7;
// In the solver's cells. A lamp's glow changes by about 3% over the first, and the old one is no
// use after the second.
static const double LAMP_CREEP = 0.0625;
static const double LAMP_JUMP = 0.5;
// With more changes than this in a frame, finding whom each affects would cost more than it saves.
enum { MOST_TRACED_CHANGES = 32 };
// A solve that has been upset this often while out of sight starts again.
enum { MOST_MISSED_UPSETS = 6 };
// Lamps have stopped after this many renders with no move; a host may have several to a frame.
enum { STOPPED_FRAMES = 8 };
// What the brightest irradiance of the lamps is stored as. It leaves 16-bit floats room both ways.
static const double STORED_PEAK = 16.0;
// Floats cannot divide by much less, and no exposure shows it.
static const double LEAST_LAMP_SCALE = 1e-30;

static cml_upset worse(cml_upset a, cml_upset b) {
    return a > b ? a : b;
}

static void upset_solve(cml_solve *solve, cml_upset upset) {
    if (upset == CML_UPSET_NONE || solve->upset == CML_UPSET_ABRUPT) {
        return;
    }
    solve->upset =
        ++solve->upset_count > MOST_MISSED_UPSETS ? CML_UPSET_ABRUPT : worse(solve->upset, upset);
}

static bool has_drifted(const cml_light_ledger *ledger, const cml_light_entry *entry) {
    return entry->drift != ledger->drift || entry->edited != entry->seen.edited || entry->is_stale;
}

bool cml_ledger_is_behind(const cml_light_ledger *ledger, const cml_light_entry *entry,
                          cml_vector to_sun) {
    return has_drifted(ledger, entry) || !cml_vector_equals(entry->to_sun, to_sun);
}

bool cml_ledger_is_due_sweep(const cml_light_entry *entry, cml_vector to_sun) {
    return entry->edited != entry->seen.edited || !cml_vector_equals(entry->to_sun, to_sun);
}

// The shorter of its last two total_change counts, so that a single step of the sun is not
// overshot.
static cml_vector ahead_of_sun(cml_light_entry *entry, cml_vector to_sun, cml_upset upset) {
    const cml_vector turn = cml_vector_difference(to_sun, entry->seen_to_sun);
    const double stride = cml_vector_length(turn);
    const double lead =
        upset == CML_UPSET_SLIGHT ? SUN_LEAD * fmin(stride, entry->sun_stride) : 0.0;
    entry->seen_to_sun = to_sun;
    entry->sun_stride = stride < CML_SUN_CREEP ? stride : 0.0;
    return lead > 0.0 ? cml_vector_unit(cml_vector_moved(to_sun, turn, lead / stride)) : to_sun;
}

void cml_ledger_aim(cml_light_ledger *ledger, cml_light_entry *entry, cml_vector to_sun,
                    cml_upset upset) {
    const bool was_aimed_ahead = !cml_vector_equals(entry->to_sun, entry->seen_to_sun);
    const bool has_stopped =
        upset == CML_UPSET_SLIGHT && cml_vector_equals(entry->seen_to_sun, to_sun);
    const cml_vector aim = ahead_of_sun(entry, to_sun, upset);
    entry->has_cloud_drifted = entry->has_cloud_drifted || has_drifted(ledger, entry);
    entry->needs_sweep = entry->needs_sweep || cml_ledger_is_due_sweep(entry, aim);
    entry->to_sun = aim;
    // Volumes in this one's shadow may already have settled on its wrong guess.
    ledger->has_overshot = ledger->has_overshot || (was_aimed_ahead && has_stopped);
    entry->edited = entry->seen.edited;
    entry->is_stale = false;
    entry->drift = ledger->drift;
    entry->served_frames[CML_LANE_SHADOWS] = ledger->frame;
}

// The sun's turn is known exactly, so it does not count among the upsets that a solve has missed.
void cml_ledger_upset_solves(cml_light_entry *entry, cml_upset upset) {
    const cml_upset drift = entry->has_cloud_drifted ? CML_UPSET_SLIGHT : CML_UPSET_NONE;
    entry->has_cloud_drifted = false;
    upset_solve(&entry->solves[CML_SET_LAMPS], drift);
    cml_solve *sun = &entry->solves[CML_SET_SUN];
    upset_solve(sun, worse(upset, drift));
    const double turn = cml_vector_distance(entry->solved_to_sun, entry->to_sun);
    // Aimed ahead, shadows may go up to twice as far from one sweep to the next.
    const cml_upset by_turn = turn > 2.0 * CML_SUN_CREEP ? CML_UPSET_GENTLE : CML_UPSET_SLIGHT;
    sun->upset = worse(sun->upset, turn > SUN_JUMP ? CML_UPSET_ABRUPT : by_turn);
}

void cml_ledger_catch_up(cml_light_ledger *ledger, cml_light_entry *entry, cml_vector to_sun,
                         cml_upset upset) {
    cml_ledger_aim(ledger, entry, to_sun, upset);
    cml_ledger_upset_solves(entry, upset);
    entry->needs_depth = true;
    entry->is_in_lane[CML_LANE_SHADOWS] = false;
}

static double solver_cell_m(double field_cell_m) {
    return 4.0 * field_cell_m;
}

static cml_sighting sighting_of(const cumulus_volume *volume, const struct volume_record *record) {
    const uint32_t *cells = volume->content.cells;
    const cml_vector middle = {{0.5 * cells[0], 0.5 * cells[1], 0.5 * cells[2]}};
    return (cml_sighting){
        .created = volume->created,
        .filled = volume->filled,
        .replaced = volume->replaced,
        .edited = volume->edited,
        .origin = {volume->slot.origin[0], volume->slot.origin[1], volume->slot.origin[2]},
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
    const cml_upset refilled = before->filled != now->filled ? CML_UPSET_SLIGHT : CML_UPSET_NONE;
    if (now->is_cascade) {
        size += fabs(log(now->cell_m / before->cell_m)) / 0.03;
        return size > 1.0 ? CML_UPSET_ABRUPT : refilled;
    }
    for (int axis = 0; axis < 3; axis++) {
        const cml_vector was = cml_matrix_column(before->world_from_cells, axis);
        const cml_vector is = cml_matrix_column(now->world_from_cells, axis);
        size += cml_vector_distance(is, was) / (SUN_JUMP * cml_vector_length(was));
    }
    return worse(upset_by(size), refilled);
}

// A cascade scrolls under clouds that stay where they are. A gradual change of its altitude takes
// time, and so is drift.
static cml_upset move_upset(const cml_sighting *before, const cml_sighting *now) {
    const double cell_m = solver_cell_m(now->cell_m);
    if (now->is_cascade) {
        return fabs(now->centre.at[1] - before->centre.at[1]) > 0.25 * cell_m ? CML_UPSET_ABRUPT
                                                                              : CML_UPSET_NONE;
    }
    return upset_by(cml_vector_distance(now->centre, before->centre) / cell_m);
}

// Whether one may lie in the other's shadow, or trade diffuse light with it.
static bool depends_on(const cml_sighting *lit, const cml_sighting *shade, cml_vector to_sun) {
    const cml_vector offset = cml_vector_difference(shade->centre, lit->centre);
    const cml_vector along = cml_vector_scaled(to_sun, fmax(cml_vector_dot(offset, to_sun), 0.0));
    const double radii_m = lit->radius_m + shade->radius_m;
    return cml_vector_distance(offset, along) < radii_m ||
           cml_vector_length(offset) < radii_m + GATHER_REACH_CELLS * lit->cell_m;
}

// What a frame's changes do to one volume.
typedef struct verdict {
    cml_upset of_all; // its shadows and both solves
    cml_upset of_lamps;
} verdict;

typedef struct review {
    cml_light_ledger *ledger;
    const cml_volume_table *table;
    const cml_lamp_table *lamps;
    cml_vector to_sun;
    int change_count;
    int edit_count;
    cml_upset untraced;            // the worst of the changes that are taken to affect all
    verdict verdicts[MAX_VOLUMES]; // by place in the table
} review;

static void raise_to(cml_upset *upset, cml_upset least) {
    *upset = worse(*upset, least);
}

static bool has_weather(const cml_volume_table *table) {
    return table->count > table->placed_count;
}

// Passes a change of one volume on to the placed volumes around. The weather follows in its own
// time. `index` is -1 for a volume that has gone.
static void spread(review *state, const cml_sighting *changed, int index, cml_upset upset) {
    state->ledger->drift += has_weather(state->table);
    if (++state->change_count > MOST_TRACED_CHANGES) {
        raise_to(&state->untraced, upset);
        return;
    }
    for (int i = 0; i < state->table->placed_count; i++) {
        const cml_light_entry *entry = &state->ledger->entries[state->table->volumes[i]->id];
        const cml_sighting *other = &entry->seen;
        if (i == index || entry->seen_frame == 0) {
            continue;
        }
        if (depends_on(other, changed, state->to_sun)) {
            raise_to(&state->verdicts[i].of_all, upset);
        } else if (entry->lamp_scale > 0.0 &&
                   cml_lamps_pass(state->lamps, other->centre, changed->centre,
                                  other->radius_m + changed->radius_m)) {
            raise_to(&state->verdicts[i].of_lamps, upset);
        }
        if (index >= 0 && !changed->is_cascade && depends_on(changed, other, state->to_sun)) {
            raise_to(&state->verdicts[index].of_all, upset);
        }
    }
}

// Once an edited volume has its own new shadows, the others may take their time to follow.
static void spread_edit(review *state, const cml_light_entry *edited) {
    if (has_weather(state->table) || ++state->edit_count > MOST_TRACED_CHANGES) {
        state->ledger->drift++;
        return;
    }
    for (int i = 0; i < state->table->placed_count; i++) {
        cml_light_entry *entry = &state->ledger->entries[state->table->volumes[i]->id];
        entry->is_stale =
            entry->is_stale ||
            (entry != edited &&
             (entry->lamp_scale > 0.0 || depends_on(&entry->seen, &edited->seen, state->to_sun)));
    }
}

static void review_volume(review *state, int index) {
    const cumulus_volume *volume = state->table->volumes[index];
    cml_light_ledger *ledger = state->ledger;
    cml_light_entry *entry = &ledger->entries[volume->id];
    const cml_sighting now = sighting_of(volume, &state->table->records[index]);
    const cml_sighting *before = &entry->seen;
    const bool is_new = entry->seen_frame == 0;
    const cml_upset own = is_new ? CML_UPSET_ABRUPT : own_upset(before, &now);
    const cml_upset moved = move_upset(before, &now);
    const cml_upset upset = worse(own, moved);

    entry->needs_sweep = entry->needs_sweep || own != CML_UPSET_NONE;
    // A volume that moves does so through the lamps' light, and through the weather's shadows.
    raise_to(&state->verdicts[index].of_lamps, moved);
    raise_to(&state->verdicts[index].of_all, has_weather(state->table) ? upset : own);
    if (upset > CML_UPSET_SLIGHT) {
        spread(state, &now, index, upset);
        if (!is_new) {
            spread(state, before, index, upset);
        }
    }
    entry->seen = now;
    if (entry->told_edited != entry->edited) {
        entry->told_edited = entry->edited;
        spread_edit(state, entry);
    }
    entry->seen_frame = ledger->frame;
    ledger->id_count = volume->id >= ledger->id_count ? volume->id + 1 : ledger->id_count;
}

static void review_departures(review *state) {
    for (int id = 0; id < state->ledger->id_count; id++) {
        cml_light_entry *entry = &state->ledger->entries[id];
        if (entry->seen_frame != 0 && entry->seen_frame != state->ledger->frame) {
            spread(state, &entry->seen, -1, CML_UPSET_ABRUPT);
            *entry = (cml_light_entry){0};
        }
    }
}

// Lamps that creep are followed when that has added up, or when they stop.
static cml_upset stride_upset(const cml_light_ledger *ledger, cml_light_entry *entry,
                              double stride_m, double cell_m) {
    entry->lamp_lag_m += stride_m;
    entry->lamp_moved_frame = stride_m > 0.0 ? ledger->frame : entry->lamp_moved_frame;
    if (stride_m > LAMP_CREEP * cell_m) {
        return upset_by(stride_m / (LAMP_JUMP * cell_m));
    }
    if (entry->solves[CML_SET_LAMPS].upset != CML_UPSET_NONE) {
        // It is out of sight, or about to be served.
        return entry->lamp_lag_m > 2.0 * LAMP_JUMP * cell_m ? CML_UPSET_ABRUPT : CML_UPSET_NONE;
    }
    const bool have_stopped = ledger->frame - entry->lamp_moved_frame >= STOPPED_FRAMES;
    return entry->lamp_lag_m > (have_stopped ? 0.0 : LAMP_CREEP * cell_m) ? CML_UPSET_GENTLE
                                                                          : CML_UPSET_NONE;
}

// `upset` is what the volumes have done to the lamps' solve. Only one that starts again can take
// another scale.
static void review_lamps(const review *state, int index, cml_light_entry *entry, cml_upset upset) {
    const struct volume_record *record = &state->table->records[index];
    const double cell_m = solver_cell_m(record->cell_m);
    const cml_lamp_reach reach =
        cml_lamps_reaching(state->lamps, record, cell_m, &state->ledger->lamps);
    const double scale = reach.peak > 0.0 ? fmax(reach.peak / STORED_PEAK, LEAST_LAMP_SCALE) : 0.0;
    if (reach.leapt != entry->lamps.leapt || scale > 4.0 * entry->lamp_scale ||
        entry->lamp_scale > 16.0 * scale) {
        upset = CML_UPSET_ABRUPT;
    } else if (reach.changed != entry->lamps.changed) {
        raise_to(&upset, CML_UPSET_GENTLE);
    }
    cml_solve *solve = &entry->solves[CML_SET_LAMPS];
    upset_solve(solve, worse(upset, stride_upset(state->ledger, entry, reach.stride_m, cell_m)));
    entry->lamp_scale = solve->upset == CML_UPSET_ABRUPT ? scale : entry->lamp_scale;
    entry->lamps = reach;
}

static void pass_verdict(const review *state, int index) {
    cml_light_entry *entry = &state->ledger->entries[state->table->volumes[index]->id];
    const verdict *found = &state->verdicts[index];
    cml_upset upset = found->of_all;
    if (index < state->table->placed_count) {
        raise_to(&upset, state->untraced);
    }
    review_lamps(state, index, entry, worse(upset, found->of_lamps));
    if (cml_vector_distance(entry->to_sun, state->to_sun) > CML_SUN_CREEP) {
        raise_to(&upset, CML_UPSET_GENTLE);
    }
    if (upset != CML_UPSET_NONE) {
        cml_ledger_catch_up(state->ledger, entry, state->to_sun, upset);
    }
}

void cml_ledger_review(cml_light_ledger *ledger, const cml_volume_table *table,
                       const cml_field *field, const cml_lamp_table *lamps, cml_vector to_sun) {
    ledger->frame++;
    ledger->drift +=
        ledger->field_drift != field->drift_revision || (ledger->has_overshot && table->count > 1);
    ledger->has_overshot = false;
    ledger->field_drift = field->drift_revision;
    review state = {.ledger = ledger, .table = table, .lamps = lamps, .to_sun = to_sun};
    for (int i = 0; i < table->count; i++) {
        review_volume(&state, i);
    }
    review_departures(&state);
    for (int i = 0; i < table->count; i++) {
        pass_verdict(&state, i);
    }
    cml_lamps_remember(lamps, &ledger->lamps);
}
