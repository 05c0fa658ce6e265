// Decides what a pass does to the light cache, with no GL call. A plan begins with the work that
// cannot wait; light/deferred.h adds the rest. Volumes go by their index in the table.
#ifndef CML_LIGHT_PLAN_H
#define CML_LIGHT_PLAN_H

#include "light/work.h"

// Rounds after which the solved light is within about 1% of its limit, from a cold start.
enum { CML_COLD_ROUNDS = 8 };

typedef enum cml_light_grade {
    CML_LIGHT_ESTIMATED, // shadows, but no solve
    CML_LIGHT_SOLVED,
    CML_LIGHT_SLICED, // the same, with one round of a cold start in each plan, and no deferred work
    CML_LIGHT_EXACT   // nothing lags, and nothing is kept from before a change
} cml_light_grade;

typedef struct cml_light_plan {
    cml_light_tracker *tracker;
    cml_light_work *work;    // one for each record of the table
    cml_volume_table *table; // with its screen bounds filled in
    cml_vector to_sun;
    bool is_exact;
    bool is_sliced;
    bool has_solver;
    int shown_count;
    int shown[MAX_VOLUMES]; // the placed volumes that are on screen
    int rounds_left;        // of a sliced plan's longest cold start
} cml_light_plan;

// With the fields above `shown_count` set, and the tracker up to date.
void cml_light_plan_begin(cml_light_plan *plan);
// Tells each record the direction of its shadows, and whether it has solved light.
void cml_light_plan_end(const cml_light_plan *plan);

static inline cml_volume_light *cml_light_at(const cml_light_plan *plan, int index) {
    return &plan->tracker->volumes[plan->table->volumes[index]->id];
}

// Whether a volume is on screen, or lends its diffuse light to a neighbour that is.
bool cml_light_is_seen(const cml_light_plan *plan, int index);
bool cml_light_is_solved(const cml_light_plan *plan, int index, int set);
// Whether a solve still needs rounds, and is free to start one.
bool cml_light_is_owed_round(const cml_light_plan *plan, int index, int set);
// Adds all that a volume needs at once. One that is not seen needs only its own depth, by which it
// shadows others.
void cml_light_plan_volume(const cml_light_plan *plan, int index);

#endif
