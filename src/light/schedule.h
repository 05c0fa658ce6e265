// Which of the light cache's work one frame does. What cannot wait is done at once; a creeping sun,
// drifting weather and the solver's later rounds share a budget.
#ifndef CML_LIGHT_SCHEDULE_H
#define CML_LIGHT_SCHEDULE_H

#include "light/ledger.h"

typedef enum cml_light_grade {
    CML_LIGHT_ESTIMATED, // shadows, but no solve
    CML_LIGHT_SOLVED,
    CML_LIGHT_EXACT // nothing lags, and nothing is kept from before a change
} cml_light_grade;

typedef struct cml_solve_work {
    bool has_source;
    int start; // a START_ of shaders/light/job_record.h
    int shift[2];
    int rounds;
    bool is_following; // a moving lamp, for which a shorter round is enough
    bool is_resting;   // it gets none from the budget either
} cml_solve_work;

// For one record of the table.
typedef struct cml_light_work {
    bool has_sweep;
    bool has_depth;
    cml_solve_work solves[CML_SET_COUNT];
} cml_light_work;

typedef struct cml_light_schedule {
    cml_light_ledger ledger;
    int64_t credit_cells; // what is left of the budget; negative while a large volume is paid for
    cml_light_work work[MAX_VOLUMES];
} cml_light_schedule;

// Fills in `work`, which must then be done, and each record's sweep and solved light. The table's
// screen bounds must be known. Nothing is solved for a frame that does not show it.
void cml_light_schedule_plan(cml_light_schedule *schedule, cml_volume_table *table,
                             const cml_field *field, const cml_lamp_table *lamps, cml_vector to_sun,
                             cml_light_grade grade, bool shows_solve);

#endif
