// The weather as a function of place: the layer's form gives its plan, and from that the cloud at
// each height of a column.
#include "weather/cirrus.glsl"
#include "weather/sheet.glsl"
#include "weather/storm.glsl"

vec4 plan_at(column here) {
    thermals found = thermals_at(here, false);
    if (FORM == FORM_HEAP) {
        return vec4(found.fine, found.broad, found.tendency, found.vigour);
    }
    if (FORM == FORM_SHEET) {
        return sheet_plan(here, found, false);
    }
    return FORM == FORM_STORM ? storm_plan(here, found) : cirrus_plan(here, found);
}

// The share of its range by which the detail noise is shifted. It changes over about 2^shift units,
// and hides that the noise tiles. `plan` is that of the column itself.
float warp_at(column here, vec4 plan, int shift) {
    return FORM == FORM_CIRRUS ? plan.w
                               : 0.5 + random_fields(point_for(here.position, shift, 7)).x / 6.0;
}

// This comes before cloud_at, once for each column.
void prepare_column(column here) {
    prepare_heap(here, FORM == FORM_STORM ? storm_threshold(here) : here.threshold);
}

// Whether there is surely no cloud within `reach_m` over or under an altitude.
bool is_clear_around(column here, float altitude_m, float reach_m) {
    float height_m = altitude_m - here.asked.base_m;
    return FORM == FORM_HEAP &&
           depth_in_envelope(here, plan_beside(here, -lean_m(here, height_m)), height_m).x <
               -0.75 * metres_of(layer.type.bubble_shift) - ramps_m(here).x - reach_m;
}

// The profile, the detail type and the density scale. `plan` is the one that they came from.
vec3 cloud_at(column here, float altitude_m, out vec4 plan) {
    float height_m = altitude_m - here.asked.base_m + layer.sink * here.asked.thickness_m;
    bool is_heaped = FORM == FORM_HEAP || FORM == FORM_STORM;
    vec4 eddies = is_heaped ? eddies_at(here, height_m) : vec4(0.0);
    vec3 offset_m = FORM == FORM_CIRRUS ? vec3(0.0) : stir_m(here, eddies) - lean_m(here, height_m);
    plan = plan_beside(here, offset_m);
    cloud_point found;
    if (is_heaped) {
        bool is_storm = FORM == FORM_STORM;
        found = heap_at(here, height_m, plan, eddies,
                        is_storm ? tower_age(here, height_m) : -0.45 * plan.z);
        if (is_storm) {
            found = with_anvil(here, height_m, plan, eddies, found);
        }
    } else if (FORM == FORM_SHEET) {
        found = sheet_at(here, height_m, plan);
    } else {
        found = cirrus_at(here, height_m, plan);
    }
    float ceiling = (here.asked.base_m + here.asked.thickness_m - altitude_m) / (1.5 * here.row_m);
    return vec3(saturate(min(found.profile, ceiling)), 1.0 - found.decay,
                sqrt(sqrt(found.density * here.asked.density)));
}
