#include "light/deferred.h"

#include <math.h>

// Shadows go through the first three stages, and a round through the last two.
enum { STAGE_OWN_DEPTH, STAGE_SUN_DEPTH, STAGE_SOURCE, STAGE_GATHER, STAGE_RELAX, STAGE_COUNT };

// Each step has an overhead, in dispatches (more where threads run long), and a cost for each of
// the field's cells. The depths have a texel for 8 of those, and the solver for 64.
static const struct {
    double dispatches, per_cell;
} COSTS[STAGE_COUNT] = {
    [STAGE_OWN_DEPTH] = {3.0, 6.4 / 8}, [STAGE_SUN_DEPTH] = {2.0, 7.2 / 8},
    [STAGE_SOURCE] = {2.0, 54.0 / 64},  [STAGE_GATHER] = {5.0, 240.0 / 64},
    [STAGE_RELAX] = {4.0, 16.0 / 64},
};
static const struct {
    cml_queue queue;
    double sun_pace; // its least share, over what shadows need to keep up with the sun
    // While the sun turns slowly, a volume joins a batch at most once in this many frames. A small
    // one could otherwise spend the whole budget on changes that are too slight to see.
    uint64_t least_interval;
} KINDS[CML_BATCH_COUNT] = {
    [CML_SET_SUN] = {CML_QUEUE_SUN_SOLVE, 0.8, 10},
    [CML_SET_LAMPS] = {CML_QUEUE_LAMP_SOLVE, 0.0, 0},
    [CML_BATCH_SHADOWS] = {CML_QUEUE_SHADOWS, 1.0, 4},
};
// The sun's depth costs this much more where there are other volumes to look through.
static const double SHADED_DEPTH_FACTOR = 3.0;
// A batch holds up to this many cells for each unit of the frame's budget.
static const double BATCH_CELLS_PER_UNIT = 0.3;
// Radians a frame. Below this, four frames turn the sun by less than its own width.
static const double SLOW_SUN_TURN = 0.002;
// Shadows that lag the sun by this many radians go ahead of all others, by this factor.
static const double URGENT_SUN_LAG = 0.5 * CML_MAX_SUN_LAG;
static const double URGENT_FACTOR = 100.0;

static double cells_in(const cml_light_plan *plan, int index) {
    return (double)cml_cell_count(plan->table->records[index].slot_size);
}

static double cost_per_cell(const cml_light_plan *plan, int kind, int stage) {
    const bool is_shaded = stage == STAGE_SUN_DEPTH && plan->table->count > 1;
    return COSTS[stage].per_cell * (is_shaded ? SHADED_DEPTH_FACTOR : 1.0) *
           (kind == CML_SET_LAMPS ? LAMP_LAYERS : 1);
}

// One pass does the deferred work for all, so it goes by what any of them has had on screen.
static bool was_visible(const cml_light_plan *plan, const cml_volume_light *light) {
    return light->visible_frame > 0 && light->visible_frame + 1 >= plan->tracker->frame;
}

// The volume that has waited longest comes first, but a lag shows less in coarser cells.
static double priority_of(const cml_light_plan *plan, int index, int kind, bool is_sun_slow) {
    const cml_volume_light *light = cml_light_at(plan, index);
    const bool is_shadows = kind == CML_BATCH_SHADOWS;
    if (is_shadows ? !cml_shadows_are_stale(plan->tracker, light)
                   : !was_visible(plan, light) || !cml_light_is_owed_round(plan, index, kind)) {
        return 0.0;
    }
    const bool is_urgent =
        is_shadows && cml_vector_distance(light->shadows.to_sun, light->to_sun) > URGENT_SUN_LAG;
    const bool is_edited =
        light->shadows.edited != light->snapshot.edited || light->shadows.is_caster_edited;
    const uint64_t waited = plan->tracker->frame - light->served_frames[kind];
    if (is_sun_slow && waited < KINDS[kind].least_interval && !is_urgent && !is_edited) {
        return 0.0;
    }
    const double age = (double)waited + 0.5;
    return age * age / plan->table->records[index].cell_m * (is_urgent ? URGENT_FACTOR : 1.0);
}

// Whether the batch under way, or else the most urgent volume, has its home in another pass.
static bool is_for_another_pass(const cml_light_plan *plan, int kind, bool is_sun_slow) {
    double own = 0.0;
    double remote = 0.0;
    for (int i = 0; i < plan->table->count && plan->tracker->has_remote; i++) {
        const cml_volume_light *light = cml_light_at(plan, i);
        double *most = light->home.is_remote ? &remote : &own;
        *most = fmax(*most,
                     light->is_in_batch[kind] ? INFINITY : priority_of(plan, i, kind, is_sun_slow));
    }
    return remote > own;
}

static void begin_batch(const cml_light_plan *plan, struct cml_light_batch *batch, int kind,
                        double budget, bool is_sun_slow) {
    cml_job jobs[MAX_VOLUMES];
    for (int i = 0; i < plan->table->count; i++) {
        const bool is_remote = cml_light_at(plan, i)->home.is_remote;
        jobs[i] = (cml_job){.cost = cells_in(plan, i),
                            .priority = is_remote ? 0.0 : priority_of(plan, i, kind, is_sun_slow)};
    }
    cml_jobs_pick(jobs, plan->table->count, BATCH_CELLS_PER_UNIT * budget);
    for (int i = 0; i < plan->table->count; i++) {
        if (jobs[i].is_picked) {
            cml_volume_light *light = cml_light_at(plan, i);
            light->is_in_batch[kind] = true;
            light->served_frames[kind] = plan->tracker->frame;
            if (kind != CML_BATCH_SHADOWS) {
                light->solves[kind].rounds_owed--;
            }
        }
    }
    batch->stage = kind == CML_BATCH_SHADOWS ? STAGE_OWN_DEPTH : STAGE_GATHER;
    batch->part = 0;
}

// Returns whether any volume is left in the batch. A round is no use before a cold start.
static bool prune_batch(const cml_light_plan *plan, int kind) {
    bool has_any = false;
    for (int i = 0; i < plan->table->count; i++) {
        cml_volume_light *light = cml_light_at(plan, i);
        if (light->is_in_batch[kind] && kind != CML_BATCH_SHADOWS) {
            light->is_in_batch[kind] =
                cml_light_is_solved(plan, i, kind) && light->solves[kind].dirty != CML_DIRTY_COLD;
        }
        has_any |= light->is_in_batch[kind];
    }
    return has_any;
}

static bool has_work_in(const cml_light_plan *plan, int index, int stage) {
    if (stage == STAGE_OWN_DEPTH) {
        return cml_own_depth_is_stale(cml_light_at(plan, index));
    }
    return stage != STAGE_SOURCE || cml_light_is_solved(plan, index, CML_SET_SUN);
}

// Also cuts a stage that has not begun into parts that each fit in a frame. The own depth stays
// whole, because its readers take all of it to have one direction.
static double cost_of_step(const cml_light_plan *plan, struct cml_light_batch *batch, int kind,
                           double peak) {
    double cells = 0.0;
    for (int i = 0; i < plan->table->count; i++) {
        if (cml_light_at(plan, i)->is_in_batch[kind] && has_work_in(plan, i, batch->stage)) {
            cells += cells_in(plan, i);
        }
    }
    const double overhead = cells > 0.0 ? COSTS[batch->stage].dispatches * CML_DISPATCH_COST : 0.0;
    const double bulk = cells * cost_per_cell(plan, kind, batch->stage);
    if (batch->stage == STAGE_RELAX) {
        batch->parts = CML_ROUND_ITERATIONS;
        return overhead + bulk;
    }
    if (batch->part == 0) {
        const bool can_be_cut = batch->stage == STAGE_SUN_DEPTH || batch->stage == STAGE_GATHER;
        batch->parts = can_be_cut ? (int)(bulk / fmax(peak - overhead, overhead)) + 1 : 1;
    }
    return overhead + bulk / batch->parts;
}

static void add_part(cml_portion *portion, const struct cml_light_batch *batch) {
    const int from = portion->to > portion->from ? portion->from : batch->part;
    *portion = (cml_portion){from, batch->part + 1, batch->parts};
}

static void add_step(const cml_light_plan *plan, int index, int kind,
                     const struct cml_light_batch *batch) {
    cml_volume_light *light = cml_light_at(plan, index);
    cml_light_work *work = &plan->work[index];
    switch (batch->stage) {
    case STAGE_OWN_DEPTH:
        cml_shadows_begin(plan->tracker, light, CML_CLEAN);
        work->has_own_depth |= light->shadows.needs_own_depth;
        light->shadows.needs_own_depth = false;
        // A volume that is out of sight gets the other stages when it comes into view.
        if (!was_visible(plan, light) && !cml_light_is_seen(plan, index)) {
            light->shadows.needs_sun_depth = true;
            cml_shadows_end(light, CML_CLEAN);
        }
        break;
    case STAGE_SUN_DEPTH:
        if (work->sun_depth.of != CML_WHOLE.of) {
            add_part(&work->sun_depth, batch);
        }
        break;
    case STAGE_SOURCE:
        cml_shadows_end(light, CML_CLEAN);
        cml_light_plan_volume(plan, index);
        break;
    case STAGE_GATHER:
        add_part(&work->solves[kind].gather, batch);
        break;
    default:
        add_part(&work->solves[kind].iterations, batch);
        light->is_in_batch[kind] = batch->part + 1 < batch->parts;
    }
}

// A frame works on one batch of each kind at most, since a plan has room for no more.
static void run_batch(const cml_light_plan *plan, struct cml_light_batch *batch, int kind,
                      cml_scheduler *scheduler, bool is_sun_slow) {
    if (!prune_batch(plan, kind)) {
        begin_batch(plan, batch, kind, scheduler->budget, is_sun_slow);
    }
    while (prune_batch(plan, kind) &&
           cml_scheduler_admit(scheduler, KINDS[kind].queue,
                               cost_of_step(plan, batch, kind, scheduler->peak))) {
        for (int i = 0; i < plan->table->count; i++) {
            if (cml_light_at(plan, i)->is_in_batch[kind]) {
                add_step(plan, i, kind, batch);
            }
        }
        if (++batch->part == batch->parts) {
            batch->part = 0;
            batch->stage++;
        }
    }
}

void cml_light_plan_deferred(const cml_light_plan *plan, cml_light_batches *state,
                             cml_scheduler *scheduler) {
    double shadows_per_cell = 0.0;
    for (int stage = STAGE_OWN_DEPTH; stage <= STAGE_SOURCE; stage++) {
        shadows_per_cell += cost_per_cell(plan, CML_BATCH_SHADOWS, stage);
    }
    double all_shadows = 0.0;
    for (int i = 0; i < plan->table->count; i++) {
        const double cost = cells_in(plan, i) * shadows_per_cell;
        all_shadows += cost;
        if (plan->work[i].has_own_depth || plan->work[i].sun_depth.to > 0) {
            cml_scheduler_charge(scheduler, cost);
        }
    }
    // Shadows must keep up with a turning sun, or they would all fall due in the same frame.
    const double turn = cml_vector_distance(state->to_sun, plan->to_sun);
    const double keeping_up = turn < CML_MAX_SUN_LAG ? all_shadows * turn / URGENT_SUN_LAG : 0.0;
    const bool is_sun_slow = turn > 0.0 && turn < SLOW_SUN_TURN;
    state->to_sun = plan->to_sun;
    // Shadows come first, since they give the solves their sources.
    for (int kind = CML_BATCH_SHADOWS; kind >= 0; kind--) {
        if ((kind == CML_BATCH_SHADOWS || plan->has_solver) &&
            !is_for_another_pass(plan, kind, is_sun_slow) &&
            cml_scheduler_open(scheduler, KINDS[kind].queue, KINDS[kind].sun_pace * keeping_up)) {
            run_batch(plan, &state->batches[kind], kind, scheduler, is_sun_slow);
        }
    }
}
