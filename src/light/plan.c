#include "light/plan.h"

#include <cglm/vec3.h>
#include <math.h>

#include "light/region_record.h"

// Rounds after which the solved light is within about 1% of where it is going, from nothing and
// from a gentle change. Lamps leap often, and a layer that is forming has little cloud, so those
// get only some of them at once.
enum { COLD_ROUNDS = 8, WARM_ROUNDS = 6, FLASH_ROUNDS = 3 };

void cml_plan_list_shown(cml_light_plan *plan) {
    for (int i = 0; i < plan->table->placed_count; i++) {
        plan->shown[plan->shown_count] = i;
        plan->shown_count += cml_record_is_on_screen(&plan->table->records[i]);
    }
}

bool cml_plan_is_seen(const cml_light_plan *plan, int index) {
    struct volume_record *record = &plan->table->records[index];
    if (cml_record_is_on_screen(record)) {
        return true;
    }
    for (int i = 0; i < plan->shown_count; i++) {
        struct volume_record *other = &plan->table->records[plan->shown[i]];
        const float reach_m =
            record->radius_m + other->radius_m + (float)GATHER_REACH_CELLS * other->cell_m;
        if (glm_vec3_distance2(record->centre, other->centre) < reach_m * reach_m) {
            return true;
        }
    }
    return false;
}

bool cml_plan_is_solved(const cml_light_plan *plan, int index, int set) {
    return plan->has_solve && plan->table->records[index].solved_until_m > 0.0F &&
           (set == CML_SET_SUN || cml_plan_entry(plan, index)->lamp_scale > 0.0);
}

// For a round that is under way, and whose scratch is about to be used for something else.
static void abandon_round(const cml_light_plan *plan, int index, int set) {
    cml_solve_work *work = &plan->work[index].solves[set];
    work->gather = work->sweeps = (cml_portion){0};
    cml_plan_entry(plan, index)->is_in_lane[set] = false;
}

static void restart_solve(const cml_light_plan *plan, int index, int set) {
    const cumulus_volume *volume = plan->table->volumes[index];
    cml_light_entry *entry = cml_plan_entry(plan, index);
    cml_solve *solve = &entry->solves[set];
    cml_solve_work *work = &plan->work[index].solves[set];
    bool is_cold = solve->upset == CML_UPSET_ABRUPT || plan->is_exact;
    for (int axis = 0; axis < 2; axis++) {
        const double cells = volume->ring.corner[axis] - solve->corner[axis];
        is_cold = is_cold || fabs(cells) > 0.125 * volume->content.cells[0];
        work->shift[axis] = is_cold ? 0 : (int)(cells / 4.0);
        solve->corner[axis] = volume->ring.corner[axis];
    }
    work->has_source = true;
    if (is_cold) {
        work->start = START_COLD;
        const bool can_wait = set == CML_SET_LAMPS || volume->ring.is_forming;
        work->rounds = can_wait && !plan->is_exact ? FLASH_ROUNDS : COLD_ROUNDS;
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
    if (work->start != START_WARM || work->rounds > 0) {
        abandon_round(plan, index, set);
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

void cml_plan_follow_lamps(const cml_light_plan *plan, int index) {
    cml_solve_work *work = &plan->work[index].solves[CML_SET_LAMPS];
    work->rounds = 1;
    work->is_following = true;
    abandon_round(plan, index, CML_SET_LAMPS);
    cml_plan_entry(plan, index)->solves[CML_SET_LAMPS].is_resting = false;
}

void cml_plan_take_up(const cml_light_plan *plan, int index) {
    cml_light_entry *entry = cml_plan_entry(plan, index);
    cml_light_work *work = &plan->work[index];
    work->has_sweep = work->has_sweep || entry->needs_sweep;
    entry->needs_sweep = false;
    bool is_upset[CML_SET_COUNT];
    for (int set = 0; set < CML_SET_COUNT; set++) {
        is_upset[set] =
            entry->solves[set].upset != CML_UPSET_NONE && cml_plan_is_solved(plan, index, set);
    }
    if ((entry->needs_depth || is_upset[CML_SET_SUN] || is_upset[CML_SET_LAMPS]) &&
        cml_plan_is_seen(plan, index)) {
        work->depth = entry->needs_depth ? CML_WHOLE : work->depth;
        const cml_solve *lamps = &entry->solves[CML_SET_LAMPS];
        if (is_upset[CML_SET_LAMPS] && lamps->upset == CML_UPSET_GENTLE && lamps->is_resting &&
            !entry->needs_depth) {
            cml_plan_follow_lamps(plan, index);
            is_upset[CML_SET_LAMPS] = false;
        }
        entry->needs_depth = false;
        for (int set = 0; set < CML_SET_COUNT; set++) {
            if (is_upset[set] && !work->solves[set].has_source) {
                restart_solve(plan, index, set);
            }
        }
    }
}

bool cml_plan_is_owed_round(const cml_light_plan *plan, int index, int set) {
    const cml_solve *solve = &cml_plan_entry(plan, index)->solves[set];
    const cml_solve_work *work = &plan->work[index].solves[set];
    return solve->rounds_owed > 0 && solve->upset == CML_UPSET_NONE && !work->is_resting &&
           cml_plan_is_solved(plan, index, set) && work->rounds == 0 &&
           cml_record_is_on_screen(&plan->table->records[index]);
}
