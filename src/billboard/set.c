#include "billboard/set.h"

cml_vector cml_billboards_drift_at(const cumulus_billboards *set, double time) {
    return cml_vector_difference(set->drift, cml_vector_scaled(set->wind, set->drift_time - time));
}

void cml_billboards_blow(cumulus_billboards *set, cml_vector wind, double time) {
    wind.at[1] = 0.0;
    if (!cml_vector_equals(wind, set->wind)) {
        set->drift = cml_billboards_drift_at(set, time);
        set->drift_time = time;
        set->wind = wind;
    }
}
