#include "schedule/scheduler.h"

#include <math.h>

// The weights by which busy queues divide the budget. The weather's is high because a cascade keeps
// ageing while it is rebuilt, and lag shows more in shadows than in diffuse light. The sky's tables
// need none: they are promised one step a frame, which is charged as work that cannot wait.
static const double WEIGHTS[CML_QUEUE_COUNT] = {
    [CML_QUEUE_WEATHER] = 1.0,    [CML_QUEUE_EDITS] = 1.0,       [CML_QUEUE_SHADOWS] = 0.55,
    [CML_QUEUE_SUN_SOLVE] = 0.45, [CML_QUEUE_LAMP_SOLVE] = 0.45,
};
// Steps are uneven, so one frame may spend this many budgets.
static const double PEAK_BUDGETS = 1.9;
// Work that cannot wait takes at most this share of a frame's budget from the queues.
static const double MOST_FORCED_SHARE = 0.5;
// A job joins a batch if it has this share of the highest priority.
static const double BATCH_PRIORITY_SHARE = 0.3;

// With the solver, this renews the shadows of a 512x64x512 field every 6 frames, and
// gives it a round of the solver every 20.
double cml_frame_budget(bool has_weather, bool has_solver) {
    if (has_solver) {
        return 19e6;
    }
    return has_weather ? 13e6 : 6e6;
}

void cml_scheduler_begin_frame(cml_scheduler *scheduler, uint64_t frame, double budget) {
    const cml_scheduler last = *scheduler;
    *scheduler = (cml_scheduler){.frame = frame,
                                 .budget = budget,
                                 .peak = PEAK_BUDGETS * budget,
                                 .was_forced = last.forced > 0.0};
    double pool = last.balance + budget - fmin(last.forced, MOST_FORCED_SHARE * budget);
    for (int i = 0; i < CML_QUEUE_COUNT; i++) {
        // Only a queue with a step waiting saves up. An idle one earns no credit, so it cannot take
        // a whole frame when it wakes.
        const struct cml_queue_state *queue = &last.queues[i];
        const bool keeps_credit = queue->is_refused || (queue->is_busy && queue->credit < 0.0);
        scheduler->queues[i].credit = keeps_credit ? queue->credit : 0.0;
        pool += keeps_credit ? 0.0 : queue->credit;
        scheduler->queues[i].was_busy = queue->is_busy;
        scheduler->busy_weight += queue->is_busy ? WEIGHTS[i] : 0.0;
    }
    scheduler->pool = scheduler->balance = fmin(pool, scheduler->peak);
}

bool cml_scheduler_open(cml_scheduler *scheduler, cml_queue queue, double least_share) {
    struct cml_queue_state *state = &scheduler->queues[queue];
    if (state->is_open) {
        return false;
    }
    state->is_open = true;
    const double others = scheduler->busy_weight - (state->was_busy ? WEIGHTS[queue] : 0.0);
    const double fraction = others > 0.0 ? WEIGHTS[queue] / (WEIGHTS[queue] + others) : 1.0;
    const double share = fraction * fmax(scheduler->pool, 0.0);
    const double excess = fmax(least_share - share, 0.0);
    // The further a queue is behind, the less of it the pool pays, so that the others keep going.
    scheduler->balance -= fmax(share - excess, 0.0);
    scheduler->peak += excess;
    state->credit += share + excess;
    return true;
}

bool cml_scheduler_admit(cml_scheduler *scheduler, cml_queue queue, double cost) {
    struct cml_queue_state *state = &scheduler->queues[queue];
    // Deferred work avoids a frame with a sudden burst of forced work, but ignores a steady load.
    const double load = scheduler->deferred + (scheduler->was_forced ? 0.0 : scheduler->forced);
    // A step that is larger than the peak runs alone. One that others keep crowding out runs once
    // its queue has saved up a whole peak more than it needs.
    const bool fits =
        load == 0.0 || load + cost <= scheduler->peak || state->credit >= cost + scheduler->peak;
    state->is_busy = true;
    state->is_refused = cost > 0.0 && (state->credit <= 0.0 || !fits);
    if (!state->is_refused) {
        state->credit -= cost;
        scheduler->deferred += cost;
    }
    return !state->is_refused;
}

void cml_scheduler_charge(cml_scheduler *scheduler, double cost) {
    scheduler->forced += cost;
}

int cml_jobs_pick(cml_job *jobs, int count, double batch_cost) {
    int first = -1;
    for (int i = 0; i < count; i++) {
        jobs[i].is_picked = false;
        first = jobs[i].priority > (first < 0 ? 0.0 : jobs[first].priority) ? i : first;
    }
    if (first < 0) {
        return -1;
    }
    jobs[first].is_picked = true;
    double room = batch_cost - jobs[first].cost;
    for (int i = 0; i < count; i++) {
        if (i != first && room > 0.0 && jobs[i].cost <= room &&
            jobs[i].priority >= BATCH_PRIORITY_SHARE * jobs[first].priority) {
            jobs[i].is_picked = true;
            room -= jobs[i].cost;
        }
    }
    return first;
}
