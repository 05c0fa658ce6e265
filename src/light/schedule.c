#include "light/schedule.h"

#include <cglm/vec3.h>
#include <math.h>

#include "light/job_record.h"

// Rounds after which the solved light is within about 1% of where it is going, from nothing and
// from a gentle change. Lamps leap often, so they get only some of them at once.
enum { COLD_ROUNDS = 8, WARM_ROUNDS = 6, FLASH_ROUNDS = 3 };
// The field's cells that get new shadows, or a round, in an average frame. A volume that is larger
// is paid for over the frames that follow. The dispatches of a visit cost as much as the second.
static const int64_t BUDGET_CELLS = 5500000;
static const int64_t DISPATCH_CELLS = 1500000;
enum { MOST_VISITS = 64 };

typedef struct plan {
    cml_light_schedule *schedule;
    cml_volume_table *table;
    cml_vector to_sun;
    cml_light_grade grade;
    bool has_solve;
    int64_t spent_cells;
    int shown_count;
    int shown[MAX_VOLUMES]; // the placed volumes that are on screen
} plan;

static void aim_sweep(struct volume_record *record, const cumulus_volume *volume,
                      cml_vector to_sun) {
    const cml_vector cells_per_m = cml_affine_direction(volume->cells_from_world, to_sun);
    int axis = 0;
    for (int i = 1; i < 3; i++) {
        axis = fabs(cells_per_m.at[i]) > fabs(cells_per_m.at[axis]) ? i : axis;
    }
    const double m_per_cell = 1.0 / fabs(cells_per_m.at[axis]);
    for (int i = 0; i < 3; i++) {
        record->sweep_shift[i] =
            (int)lround(-cells_per_m.at[i] * m_per_cell * (1 << SWEEP_FRACTION_BITS));
    }
    record->sweep_axis = axis;
    record->sweep_step_m = (float)(2.0 * m_per_cell);
}

static cml_light_entry *entry_of(const plan *frame, int index) {
    return &frame->schedule->ledger.entries[frame->table->volumes[index]->seat];
}

static int64_t cost_of(const plan *frame, int index) {
    return (int64_t)cml_cell_count(frame->table->records[index].slot_size);
}

static void list_shown(plan *frame) {
    for (int i = 0; i < frame->table->placed_count; i++) {
        frame->shown[frame->shown_count] = i;
        frame->shown_count += cml_record_is_on_screen(&frame->table->records[i]);
    }
}

// A volume off screen still lends its diffuse light to neighbours on screen.
static bool is_seen(const plan *frame, int index) {
    struct volume_record *record = &frame->table->records[index];
    if (cml_record_is_on_screen(record)) {
        return true;
    }
    for (int i = 0; i < frame->shown_count; i++) {
        struct volume_record *other = &frame->table->records[frame->shown[i]];
        const float reach_m =
            record->radius_m + other->radius_m + (float)GATHER_REACH_CELLS * other->cell_m;
        if (glm_vec3_distance2(record->centre, other->centre) < reach_m * reach_m) {
            return true;
        }
    }
    return false;
}

static bool is_solved(const plan *frame, int index, int set) {
    return frame->has_solve && frame->table->records[index].solved_until_m > 0.0F &&
           (set == CML_SET_SUN || entry_of(frame, index)->lamp_scale > 0.0);
}

static void restart_solve(const plan *frame, int index, int set) {
    const cumulus_volume *volume = frame->table->volumes[index];
    cml_light_entry *entry = entry_of(frame, index);
    cml_solve *solve = &entry->solves[set];
    cml_solve_work *work = &frame->schedule->work[index].solves[set];
    bool is_cold = solve->upset == CML_UPSET_ABRUPT || frame->grade == CML_LIGHT_EXACT;
    for (int axis = 0; axis < 2; axis++) {
        const double cells = volume->ring.corner[axis] - solve->corner[axis];
        is_cold = is_cold || fabs(cells) > 0.125 * volume->content.cells[0];
        work->shift[axis] = is_cold ? 0 : (int)(cells / 4.0);
        solve->corner[axis] = volume->ring.corner[axis];
    }
    work->has_source = true;
    if (is_cold) {
        work->start = START_COLD;
        work->rounds =
            set == CML_SET_LAMPS && frame->grade != CML_LIGHT_EXACT ? FLASH_ROUNDS : COLD_ROUNDS;
        solve->rounds_owed = COLD_ROUNDS - work->rounds;
    } else {
        work->start = work->shift[0] || work->shift[1] ? START_SHIFTED : START_WARM;
        const bool is_gentle = solve->upset == CML_UPSET_GENTLE;
        // Lamps that move do so in every frame. Their shadows and their glow follow by turns.
        work->is_resting =
            is_gentle && set == CML_SET_LAMPS && !solve->is_resting && !work->is_following;
        work->rounds = is_gentle && !work->is_resting;
        solve->rounds_owed = WARM_ROUNDS;
    }
    if (set == CML_SET_SUN) {
        entry->solved_to_sun = entry->to_sun;
    } else {
        entry->lamp_lag_m = 0.0;
    }
    solve->is_resting = work->is_resting;
    solve->is_exact = is_cold;
    solve->upset = CML_UPSET_NONE;
    solve->upset_count = 0;
}

static void follow_lamps(const plan *frame, int index) {
    cml_solve_work *work = &frame->schedule->work[index].solves[CML_SET_LAMPS];
    work->rounds = 1;
    work->is_following = true;
    entry_of(frame, index)->solves[CML_SET_LAMPS].is_resting = false;
}

// Turns what an entry needs into work. A volume off screen still casts its shadow.
static void take_up(plan *frame, int index) {
    cml_light_entry *entry = entry_of(frame, index);
    cml_light_work *work = &frame->schedule->work[index];
    const bool had_shadows = work->has_sweep || work->has_depth;
    work->has_sweep = work->has_sweep || entry->needs_sweep;
    entry->needs_sweep = false;
    bool is_upset[CML_SET_COUNT];
    for (int set = 0; set < CML_SET_COUNT; set++) {
        is_upset[set] = entry->solves[set].upset != CML_UPSET_NONE && is_solved(frame, index, set);
    }
    if ((entry->needs_depth || is_upset[CML_SET_SUN] || is_upset[CML_SET_LAMPS]) &&
        is_seen(frame, index)) {
        work->has_depth = work->has_depth || entry->needs_depth;
        const cml_solve *lamps = &entry->solves[CML_SET_LAMPS];
        if (is_upset[CML_SET_LAMPS] && lamps->upset == CML_UPSET_GENTLE && lamps->is_resting &&
            !entry->needs_depth) {
            follow_lamps(frame, index);
            is_upset[CML_SET_LAMPS] = false;
        }
        entry->needs_depth = false;
        for (int set = 0; set < CML_SET_COUNT; set++) {
            if (is_upset[set] && !work->solves[set].has_source) {
                restart_solve(frame, index, set);
            }
        }
    }
    if (!had_shadows && (work->has_sweep || work->has_depth)) {
        entry->has_new_sources = work->solves[CML_SET_SUN].rounds == 0;
        entry->served_frame = frame->schedule->ledger.frame;
        frame->spent_cells += cost_of(frame, index);
    }
}

static bool is_owed_round(const plan *frame, int index, int set) {
    const cml_solve *solve = &entry_of(frame, index)->solves[set];
    const cml_solve_work *work = &frame->schedule->work[index].solves[set];
    return solve->rounds_owed > 0 && solve->upset == CML_UPSET_NONE && !work->is_resting &&
           is_solved(frame, index, set) && work->rounds == 0 &&
           cml_record_is_on_screen(&frame->table->records[index]);
}

static bool is_owed_any_round(const plan *frame, int index) {
    return is_owed_round(frame, index, CML_SET_SUN) || is_owed_round(frame, index, CML_SET_LAMPS);
}

static bool is_behind(const plan *frame, int index) {
    return cml_ledger_is_behind(&frame->schedule->ledger, entry_of(frame, index), frame->to_sun);
}

// New shadows and rounds take turns.
static void visit(plan *frame, int index) {
    cml_light_ledger *ledger = &frame->schedule->ledger;
    cml_light_entry *entry = entry_of(frame, index);
    // Even if it turns out to need no work, or those off screen would take every visit.
    entry->served_frame = ledger->frame;
    if (is_behind(frame, index) && !(entry->has_new_sources && is_owed_any_round(frame, index))) {
        cml_ledger_catch_up(ledger, entry, frame->to_sun, CML_UPSET_SLIGHT);
        take_up(frame, index);
        return;
    }
    for (int set = 0; set < CML_SET_COUNT; set++) {
        if (is_owed_round(frame, index, set)) {
            frame->schedule->work[index].solves[set].rounds = 1;
            entry->solves[set].rounds_owed--;
            frame->spent_cells += cost_of(frame, index) * (set == CML_SET_LAMPS ? LAMP_LAYERS : 1);
        }
    }
    entry->has_new_sources = false;
}

// The volume that has waited longest, or -1. A lag shows less in coarser cells.
static int most_urgent(const plan *frame) {
    int chosen = -1;
    double most = 0.0;
    for (int i = 0; i < frame->table->count; i++) {
        const double age =
            (double)(frame->schedule->ledger.frame - entry_of(frame, i)->served_frame) + 0.5;
        const double urgency = age * age / frame->table->records[i].cell_m;
        if (urgency > most && (is_behind(frame, i) || is_owed_any_round(frame, i))) {
            most = urgency;
            chosen = i;
        }
    }
    return chosen;
}

static void spend_budget(plan *frame) {
    cml_light_schedule *schedule = frame->schedule;
    const int64_t credit = schedule->credit_cells + BUDGET_CELLS;
    schedule->credit_cells = credit < BUDGET_CELLS ? credit : BUDGET_CELLS;
    // What cannot wait counts too, but not so much that it starves the rest.
    schedule->credit_cells -=
        frame->spent_cells < BUDGET_CELLS / 2 ? frame->spent_cells : BUDGET_CELLS / 2;
    for (int visits = 0; visits < MOST_VISITS && schedule->credit_cells > 0; visits++) {
        const int index = most_urgent(frame);
        if (index < 0) {
            return;
        }
        frame->spent_cells = visits < 2 ? DISPATCH_CELLS : 0;
        visit(frame, index);
        schedule->credit_cells -= frame->spent_cells;
    }
}

static void demand_exact(plan *frame, int index) {
    cml_light_entry *entry = entry_of(frame, index);
    if (is_behind(frame, index)) {
        cml_ledger_catch_up(&frame->schedule->ledger, entry, frame->to_sun, CML_UPSET_ABRUPT);
    }
    for (int set = 0; set < CML_SET_COUNT; set++) {
        if (!entry->solves[set].is_exact || entry->solves[set].rounds_owed > 0 ||
            (set == CML_SET_LAMPS && entry->lamp_lag_m > 0.0)) {
            entry->solves[set].upset = CML_UPSET_ABRUPT;
        }
    }
}

static void fill_record(const plan *frame, int index) {
    struct volume_record *record = &frame->table->records[index];
    const cml_light_entry *entry = entry_of(frame, index);
    aim_sweep(record, frame->table->volumes[index], entry->to_sun);
    if (!is_solved(frame, index, CML_SET_SUN) ||
        entry->solves[CML_SET_SUN].upset == CML_UPSET_ABRUPT) {
        record->solved_until_m = 0.0F;
    } else if (entry->solves[CML_SET_LAMPS].upset != CML_UPSET_ABRUPT) {
        record->lamp_scale = (float)entry->lamp_scale;
    }
}

void cml_light_schedule_plan(cml_light_schedule *schedule, cml_volume_table *table,
                             const cml_field *field, const cml_lamp_table *lamps, cml_vector to_sun,
                             cml_light_grade grade, bool shows_solve) {
    plan frame = {.schedule = schedule,
                  .table = table,
                  .to_sun = to_sun,
                  .grade = grade,
                  .has_solve = shows_solve && grade != CML_LIGHT_ESTIMATED};
    list_shown(&frame);
    cml_ledger_review(&schedule->ledger, table, field, lamps, to_sun);
    for (int i = 0; i < table->count; i++) {
        schedule->work[i] = (cml_light_work){0};
        if (grade == CML_LIGHT_EXACT) {
            demand_exact(&frame, i);
        }
        take_up(&frame, i);
        if (entry_of(&frame, i)->solves[CML_SET_LAMPS].is_resting &&
            is_owed_round(&frame, i, CML_SET_LAMPS)) {
            follow_lamps(&frame, i);
        }
    }
    spend_budget(&frame);
    for (int i = 0; i < table->count; i++) {
        fill_record(&frame, i);
    }
}
