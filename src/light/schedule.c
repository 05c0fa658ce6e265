#include "light/schedule.h"

#include <math.h>

static void aim_sweep(struct volume_record *record, const cumulus_volume *volume,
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

static void demand_exact(const cml_light_plan *plan, int index) {
    cml_light_entry *entry = cml_plan_entry(plan, index);
    if (entry->is_in_lane[CML_LANE_SHADOWS] ||
        cml_ledger_is_behind(plan->ledger, entry, plan->to_sun)) {
        cml_ledger_catch_up(plan->ledger, entry, plan->to_sun, CML_UPSET_ABRUPT);
    }
    for (int set = 0; set < CML_SET_COUNT; set++) {
        if (!entry->solves[set].is_exact || entry->solves[set].rounds_owed > 0 ||
            entry->is_in_lane[set] || (set == CML_SET_LAMPS && entry->lamp_lag_m > 0.0)) {
            entry->solves[set].upset = CML_UPSET_ABRUPT;
        }
    }
}

static void fill_record(const cml_light_plan *plan, int index) {
    struct volume_record *record = &plan->table->records[index];
    const cml_light_entry *entry = cml_plan_entry(plan, index);
    aim_sweep(record, plan->table->volumes[index], entry->to_sun);
    cml_vector_store(entry->to_sun, plan->work[index].to_sun);
    if (!cml_plan_is_solved(plan, index, CML_SET_SUN) ||
        entry->solves[CML_SET_SUN].upset == CML_UPSET_ABRUPT) {
        record->solved_until_m = 0.0F;
    } else if (entry->solves[CML_SET_LAMPS].upset != CML_UPSET_ABRUPT) {
        record->lamp_scale = (float)entry->lamp_scale;
    }
}

void cml_light_schedule_plan(cml_light_schedule *schedule, cml_volume_table *table,
                             const cml_field *field, const cml_lamp_table *lamps, cml_vector to_sun,
                             cml_light_grade grade, bool shows_solve) {
    cml_light_plan plan = {.ledger = &schedule->ledger,
                           .work = schedule->work,
                           .table = table,
                           .to_sun = to_sun,
                           .is_exact = grade == CML_LIGHT_EXACT,
                           .has_solve = shows_solve && grade != CML_LIGHT_ESTIMATED};
    cml_plan_list_shown(&plan);
    cml_ledger_review(&schedule->ledger, table, field, lamps, to_sun);
    for (int i = 0; i < table->count; i++) {
        schedule->work[i] = (cml_light_work){0};
        if (plan.is_exact) {
            demand_exact(&plan, i);
        }
        cml_plan_take_up(&plan, i);
        if (cml_plan_entry(&plan, i)->solves[CML_SET_LAMPS].is_resting &&
            cml_plan_is_owed_round(&plan, i, CML_SET_LAMPS)) {
            cml_plan_follow_lamps(&plan, i);
        }
    }
    cml_light_budget_spend(&schedule->budget, &plan);
    for (int i = 0; i < table->count; i++) {
        fill_record(&plan, i);
    }
}
