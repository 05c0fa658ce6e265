#include "light/plan.h"

#include "core/scalar.h"

#include <cglm/vec3.h>
#include <math.h>

#include "light/region_record.h"

// As CML_COLD_ROUNDS, from a warm start. Lamps flash often, and a layer that is forming has little
// cloud, so their cold starts get only a few rounds at once.
enum { WARM_ROUNDS = 6, QUICK_COLD_ROUNDS = 3 };
// A cascade that has scrolled by more than this share of its width gets a cold start.
static const double MOST_WARM_SCROLL = 0.125;

bool cml_light_is_seen(const cml_light_plan *plan, int index) {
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

// A placed volume's solved light serves at any distance.
static float solved_until_m(const cumulus_volume *volume) {
    return volume->ring.family ? (float)volume->ring.solved_until_m : 1e29F;
}

bool cml_light_is_solved(const cml_light_plan *plan, int index, int set) {
    return plan->has_solver && solved_until_m(plan->table->volumes[index]) > 0.0F &&
           (set == CML_SET_SUN || cml_light_at(plan, index)->lamp_scale > 0.0);
}

bool cml_light_is_owed_round(const cml_light_plan *plan, int index, int set) {
    const cml_solve_state *solve = &cml_light_at(plan, index)->solves[set];
    return solve->rounds_owed > 0 && solve->dirty == CML_CLEAN &&
           solve->paused_frame != plan->tracker->frame && cml_light_is_solved(plan, index, set) &&
           plan->work[index].solves[set].rounds == 0;
}

// For a deferred round whose scratch textures are about to be overwritten.
static void cancel_round(const cml_light_plan *plan, int index, int set) {
    cml_solve_work *work = &plan->work[index].solves[set];
    work->gather = work->iterations = (cml_portion){0};
    cml_light_at(plan, index)->is_in_batch[set] = false;
}

// Gives a dirty solve new sources, and the rounds that cannot wait.
static void restart_solve(const cml_light_plan *plan, int index, int set) {
    const cumulus_volume *volume = plan->table->volumes[index];
    cml_volume_light *light = cml_light_at(plan, index);
    const cml_solve_state old = light->solves[set];
    cml_solve_state *solve = &light->solves[set];
    cml_solve_work *work = &plan->work[index].solves[set];
    *solve = (cml_solve_state){.corner = {volume->ring.corner[0], volume->ring.corner[1]},
                               .bearing = cml_bearing_of(&plan->table->site)};
    bool is_cold = old.dirty == CML_DIRTY_COLD || plan->is_exact;
    for (int axis = 0; axis < 2; axis++) {
        const double cells = solve->corner[axis] - old.corner[axis];
        is_cold = is_cold || fabs(cells) > MOST_WARM_SCROLL * volume->content.cells[0];
        work->shift[axis] = is_cold ? 0 : (int)(cells / 4.0); // in the solver's cells
    }
    work->has_source = true;
    if (is_cold) {
        const bool is_quick = !plan->is_exact && (set == CML_SET_LAMPS || volume->ring.is_forming);
        work->start = START_COLD;
        work->rounds = plan->is_sliced ? 1 : is_quick ? QUICK_COLD_ROUNDS : CML_COLD_ROUNDS;
        solve->rounds_owed = CML_COLD_ROUNDS - work->rounds;
        solve->is_exact = true;
        solve->is_sliced = plan->is_sliced;
    } else {
        // A lamp that moves does so in every frame, so its sources and its rounds alternate.
        const bool pauses = old.dirty == CML_DIRTY_WARM && set == CML_SET_LAMPS &&
                            old.paused_frame == 0 && !work->is_short;
        work->start = work->shift[0] || work->shift[1] ? START_SHIFTED : START_WARM;
        work->rounds = old.dirty == CML_DIRTY_WARM && !pauses;
        solve->rounds_owed = WARM_ROUNDS;
        solve->paused_frame = pauses ? plan->tracker->frame : 0;
    }
    if (work->start != START_WARM || work->rounds > 0) {
        cancel_round(plan, index, set);
    }
    if (set == CML_SET_SUN) {
        light->solved_to_sun = light->shadows.to_sun;
    } else {
        light->lamp_lag_m = 0.0;
    }
}

// The round that the lamps' solve has paused before.
static void resume_lamps(const cml_light_plan *plan, int index) {
    cml_solve_work *work = &plan->work[index].solves[CML_SET_LAMPS];
    work->rounds = 1;
    work->is_short = true;
    cancel_round(plan, index, CML_SET_LAMPS);
    cml_light_at(plan, index)->solves[CML_SET_LAMPS].paused_frame = 0;
}

void cml_light_plan_volume(const cml_light_plan *plan, int index) {
    cml_volume_light *light = cml_light_at(plan, index);
    cml_shadow_state *shadows = &light->shadows;
    cml_light_work *work = &plan->work[index];
    work->has_own_depth |= shadows->needs_own_depth;
    shadows->needs_own_depth = false;
    bool is_dirty[CML_SET_COUNT];
    for (int set = 0; set < CML_SET_COUNT; set++) {
        is_dirty[set] =
            light->solves[set].dirty != CML_CLEAN && cml_light_is_solved(plan, index, set);
    }
    const bool has_needs =
        shadows->needs_sun_depth || is_dirty[CML_SET_SUN] || is_dirty[CML_SET_LAMPS];
    if (!has_needs || !cml_light_is_seen(plan, index)) {
        return;
    }
    const cml_solve_state *lamps = &light->solves[CML_SET_LAMPS];
    if (shadows->needs_sun_depth) {
        work->sun_depth = CML_WHOLE;
        shadows->needs_sun_depth = false;
    } else if (is_dirty[CML_SET_LAMPS] && lamps->dirty == CML_DIRTY_WARM && lamps->paused_frame) {
        resume_lamps(plan, index);
        is_dirty[CML_SET_LAMPS] = false;
    }
    for (int set = 0; set < CML_SET_COUNT; set++) {
        if (is_dirty[set] && !work->solves[set].has_source) {
            restart_solve(plan, index, set);
        }
    }
}

static void invalidate_inexact(const cml_light_plan *plan, int index) {
    cml_volume_light *light = cml_light_at(plan, index);
    if (light->is_in_batch[CML_BATCH_SHADOWS] || cml_shadows_are_stale(plan->tracker, light)) {
        cml_shadows_invalidate(plan->tracker, light, CML_DIRTY_COLD);
    }
    for (int set = 0; set < CML_SET_COUNT; set++) {
        if (!light->solves[set].is_exact || light->solves[set].rounds_owed > 0 ||
            light->is_in_batch[set] || (set == CML_SET_LAMPS && light->lamp_lag_m > 0.0)) {
            light->solves[set].dirty = CML_DIRTY_COLD;
        }
    }
}

// A sliced plan gives each its next round. Any other gives it all that are left.
static void continue_cold_starts(cml_light_plan *plan, int index) {
    for (int set = 0; set < CML_SET_COUNT; set++) {
        cml_solve_state *solve = &cml_light_at(plan, index)->solves[set];
        cml_solve_work *work = &plan->work[index].solves[set];
        if (solve->is_sliced && cml_light_is_owed_round(plan, index, set)) {
            work->rounds = plan->is_sliced ? 1 : solve->rounds_owed;
            solve->rounds_owed -= work->rounds;
            cancel_round(plan, index, set);
        }
        if (solve->is_sliced && work->rounds > 0) {
            plan->rounds_left = cml_max(plan->rounds_left, solve->rounds_owed);
        }
    }
}

void cml_light_plan_begin(cml_light_plan *plan) {
    const cml_volume_table *table = plan->table;
    for (int i = 0; i < table->placed_count; i++) {
        plan->shown[plan->shown_count] = i;
        plan->shown_count += cml_record_is_on_screen(&table->records[i]);
    }
    for (int i = 0; i < table->count; i++) {
        cml_volume_light *light = cml_light_at(plan, i);
        plan->work[i] = (cml_light_work){0};
        if (plan->is_exact) {
            invalidate_inexact(plan, i);
        }
        cml_light_plan_volume(plan, i);
        continue_cold_starts(plan, i);
        if (cml_record_is_on_screen(&table->records[i])) {
            light->visible_frame = plan->tracker->frame;
            if (light->solves[CML_SET_LAMPS].paused_frame &&
                cml_light_is_owed_round(plan, i, CML_SET_LAMPS)) {
                resume_lamps(plan, i);
            }
        }
    }
}

// The shadow pass steps through slices across the axis that the sunlight follows most closely.
static void aim_shadow_pass(struct volume_light_record *record, const cumulus_volume *volume,
                            cml_vector to_sun) {
    const cml_vector cells_per_m = cml_affine_direction(volume->cells_from_world, to_sun);
    int axis = 0;
    for (int i = 1; i < 3; i++) {
        axis = fabs(cells_per_m.at[i]) > fabs(cells_per_m.at[axis]) ? i : axis;
    }
    const double m_per_cell = 1.0 / fabs(cells_per_m.at[axis]);
    for (int i = 0; i < 3; i++) {
        record->shadow_shift[i] =
            (int)lround(-cells_per_m.at[i] * m_per_cell * (1 << SHADOW_PASS_FRACTION_BITS));
    }
    record->shadow_axis = axis;
    record->shadow_step_m = (float)(2.0 * m_per_cell);
}

void cml_light_plan_end(const cml_light_plan *plan) {
    for (int i = 0; i < plan->table->count; i++) {
        const cumulus_volume *volume = plan->table->volumes[i];
        const cml_volume_light *light = cml_light_at(plan, i);
        struct volume_light_record record = {0};
        aim_shadow_pass(&record, volume, light->shadows.to_sun);
        if (cml_light_is_solved(plan, i, CML_SET_SUN) &&
            light->solves[CML_SET_SUN].dirty != CML_DIRTY_COLD) {
            const bool has_lamps = light->solves[CML_SET_LAMPS].dirty != CML_DIRTY_COLD;
            record.solved_until_m = solved_until_m(volume);
            record.lamp_scale = has_lamps ? (float)light->lamp_scale : 0.0F;
        }
        plan->table->records[i].light = record;
        cml_vector_store(
            cml_affine_direction(plan->table->site.eye_from_world, light->shadows.to_sun),
            plan->work[i].to_sun);
    }
}
