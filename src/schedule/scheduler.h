// Shares one budget a frame among all the work that can be deferred, by deficit round robin
// (Shreedhar and Varghese 1995). It decides and counts; its callers do the work.
//
// Each kind of work has a queue. Once a frame, its owner opens the queue, picks the jobs that have
// the highest priority, and runs one step of them after another for as long as the steps are
// admitted. Work that cannot wait runs regardless, and is charged to the same budget.
//
// Costs are in units of work, never in time, so a run repeats exactly on any GPU. A unit is about
// one texel read or written.
#ifndef CML_SCHEDULE_SCHEDULER_H
#define CML_SCHEDULE_SCHEDULER_H

#include <stdbool.h>
#include <stdint.h>

// The cost of a dispatch that does nothing, with the barrier after it.
#define CML_DISPATCH_COST 2.5e6

typedef enum cml_queue {
    CML_QUEUE_WEATHER,
    CML_QUEUE_EDITS,
    CML_QUEUE_SHADOWS,
    CML_QUEUE_SUN_SOLVE,
    CML_QUEUE_LAMP_SOLVE,
    CML_QUEUE_SKY_TABLES,
    CML_QUEUE_COUNT
} cml_queue;

typedef struct cml_job {
    double cost;
    double priority; // against the queue's other jobs; 0 if there is nothing to do
    bool is_picked;
} cml_job;

// All zero at first.
typedef struct cml_scheduler {
    uint64_t frame;
    double budget;      // for an average frame
    double peak;        // for this one
    double pool;        // what this frame's queues share
    double balance;     // what is left of that; negative for a debt
    double busy_weight; // of the queues that had work in the frame before
    double deferred;    // the cost of the steps that this frame has admitted
    double forced;      // and of its work that could not wait
    bool was_forced;    // the frame before had such work
    struct cml_queue_state {
        double credit; // negative while a large step is paid off
        bool is_open, is_busy, was_busy, is_refused;
    } queues[CML_QUEUE_COUNT];
} cml_scheduler;

// The usual budget for a frame, by what it has to keep up to date.
double cml_frame_budget(bool has_weather, bool has_solver);
void cml_scheduler_begin_frame(cml_scheduler *scheduler, uint64_t frame, double budget);

// Gives a queue its share of this frame. Returns false if another pass of the frame has done so.
// The share is at least `least_share`, which lets a queue that is falling behind exceed the budget.
bool cml_scheduler_open(cml_scheduler *scheduler, cml_queue queue, double least_share);
static inline bool cml_scheduler_is_open(const cml_scheduler *scheduler, cml_queue queue) {
    return scheduler->queues[queue].is_open;
}
// Whether a step may run now. If so, it is paid for; if not, ask again in the next frame.
bool cml_scheduler_admit(cml_scheduler *scheduler, cml_queue queue, double cost);
// For work that cannot wait. It takes the place of deferred work, but never starves it.
void cml_scheduler_charge(cml_scheduler *scheduler, double cost);

// Picks the job with the highest priority and returns its index, or -1 if there is nothing to do.
// So that small jobs can share their dispatches, it also picks others that are nearly as urgent
// while the costs add up to no more than `batch_cost`.
int cml_jobs_pick(cml_job *jobs, int count, double batch_cost);

#endif
