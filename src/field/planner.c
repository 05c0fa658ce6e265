#include "field/planner.h"

// With no more volumes than this, a search is quick enough to follow each one that is destroyed.
enum { FEW_VOLUMES = 128 };
// Atlases that are within the bound are still repacked if they can shrink to this share.
static const double WORTHWHILE_SHARE = 0.75;

// Puts the claims from `first` on into free space.
static bool plan_in_place(cml_planner *planner, const cml_arrangement *now, int first) {
    cml_arrangement *plan = &planner->plan;
    const cml_claims *claims = &planner->claims;
    const cml_usage alone = cml_claims_usage(claims);
    // A lone volume gets atlases of its own size, whatever was there before.
    if (claims->count == 1 || cml_atlas_excess(&now->shape, alone) > CML_MOST_EXCESS ||
        (now->shape.wide_depth > 0 && alone.wide_cells == 0.0)) {
        return false;
    }
    cml_arrangement_copy(plan, now);
    for (int i = first; i < claims->count; i++) {
        // The slower kernels may have been only for the cells that are being replaced.
        if (plan->holdings[claims->items[i].id].is_cut) {
            return false;
        }
        cml_arrangement_remove(plan, claims->items[i].id);
        if (!cml_arrangement_insert(plan, &claims->items[i])) {
            return false;
        }
    }
    return true;
}

cml_admission cml_planner_admit(cml_planner *planner, const cml_arrangement *now, int count) {
    const cml_claims *claims = &planner->claims;
    const int first = claims->count - count;
    if (plan_in_place(planner, now, first)) {
        return CML_IN_PLACE;
    }
    if (!cml_packing_plan(&planner->packing, claims, &planner->plan)) {
        return CML_NO_ROOM;
    }
    // Cascades are few and large, and come and go together.
    if (!claims->items[first].is_cascade) {
        cml_packing_add_slack(claims, &claims->items[first], &planner->plan);
    }
    return CML_REPACKED;
}

// Ranks the kernels that an arrangement needs.
static int slowness_of(const cml_arrangement *arrangement) {
    return 2 * arrangement->has_cuts + cml_has_two_profiles(&arrangement->shape);
}

bool cml_planner_trim(cml_planner *planner, const cml_arrangement *now) {
    const cml_arrangement *plan = &planner->plan;
    const cml_usage alone = cml_claims_usage(&planner->claims);
    const double excess = cml_atlas_excess(&now->shape, alone);
    const bool is_over_bound = excess > CML_MOST_EXCESS;
    if ((!is_over_bound && planner->claims.count > FEW_VOLUMES) ||
        !cml_packing_plan(&planner->packing, &planner->claims, &planner->plan)) {
        return false;
    }
    const double planned_excess = cml_atlas_excess(&plan->shape, alone);
    if (is_over_bound) {
        return planned_excess < excess;
    }
    // Speed comes before memory.
    return slowness_of(plan) != slowness_of(now) ? slowness_of(plan) < slowness_of(now)
                                                 : planned_excess < WORTHWHILE_SHARE * excess;
}
