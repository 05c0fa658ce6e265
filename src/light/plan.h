// One frame's work while it is being decided: what the ledger's entries need, turned into work.
// Volumes go by their place in the table.
#ifndef CML_LIGHT_PLAN_H
#define CML_LIGHT_PLAN_H

#include "light/work.h"

typedef struct cml_light_plan {
    cml_light_ledger *ledger;
    cml_light_work *work;
    cml_volume_table *table;
    cml_vector to_sun;
    bool is_exact;
    bool has_solve;
    int shown_count;
    int shown[MAX_VOLUMES]; // the placed volumes that are on screen
} cml_light_plan;

static inline cml_light_entry *cml_plan_entry(const cml_light_plan *plan, int index) {
    return &plan->ledger->entries[plan->table->volumes[index]->id];
}

void cml_plan_list_shown(cml_light_plan *plan);
// Whether it is on screen, or lends its diffuse light to a neighbour that is.
bool cml_plan_is_seen(const cml_light_plan *plan, int index);
bool cml_plan_is_solved(const cml_light_plan *plan, int index, int set);
// Whether it should have another round, and can start one in this frame.
bool cml_plan_is_owed_round(const cml_light_plan *plan, int index, int set);

// Has all that its entry needs done in this frame. A volume off screen still casts its shadow.
void cml_plan_take_up(const cml_light_plan *plan, int index);
// Gives the glow of moving lamps the round that follows its new sources.
void cml_plan_follow_lamps(const cml_light_plan *plan, int index);

#endif
