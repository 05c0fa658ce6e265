// A storm's proportions and the stages of its life are set by eye.
#include "weather/storms.h"

#include "core/check.h"
#include "core/scalar.h"
#include "field/puffs.h"
#include "weather/kinds.h"
#include "weather/lattice.h"

_Static_assert(MAX_STORMS == CUMULUS_MAX_STORMS, "the kernels have room for every storm");

// A part of a storm comes through the first two shares of its duration, and goes through the last
// two.
typedef double life_span[4];
static const life_span TOWER = {0.0, 0.28, 0.7, 0.92};
static const life_span ANVIL = {0.12, 0.3, 0.8, 1.0};
static const life_span PRECIPITATION = {0.15, 0.3, 0.7, 0.88};
static const life_span LIGHTNING = {0.2, 0.3, 0.7, 0.8};

// The highest lobes reach about this share of their layer's thickness.
static const double TOP_SHARE = 0.95;
// An anvil is drawn out furthest by a storm of this speed.
static const double FAST_M_PER_S = 15.0;

cumulus_result cml_storm_check(cml_hooks *hooks, const cml_storm *storm,
                               const cml_wind_frame *frame) {
#define CHECK(name, least, most) \
    CML_TRY(cml_check_range(hooks, "cumulus_storm." #name, storm->name, least, most));
    CML_FOR_STORM_SETTINGS(CHECK)
#undef CHECK
    // Only damaged bytes can fail these.
    CML_TRY(cml_check_range(hooks, "a storm's ground", storm->ground_m, -1e30, 1e30));
    CML_TRY(cml_check_range(hooks, "a storm's speed", cml_vector_length(storm->velocity), 0, 2000));
    return cml_check_range(hooks, "a storm's distance", cml_vector_length(storm->foot),
                           frame->is_on_globe ? 0.5 : 0.0, frame->is_on_globe ? 2.0 : 1e30);
}

static double share_of(const cml_storm *storm, const life_span span, double time) {
    if (storm->duration == 0.0) {
        return 1.0;
    }
    const double age = (time - storm->start_time) / storm->duration;
    return cml_smoothstep(span[0], span[1], age) * cml_smoothstep(span[3], span[2], age);
}

double cml_storm_activity(const cml_storm *storm, double time) {
    return share_of(storm, LIGHTNING, time);
}

cml_vector cml_storm_foot(const cml_storm *storm, const cml_wind_frame *frame, double time) {
    const double elapsed = time - storm->start_time;
    if (!frame->is_on_globe) {
        return cml_vector_moved(storm->foot, storm->velocity, elapsed);
    }
    const cml_vector foot = cml_vector_scaled(storm->foot, frame->radius_m);
    const double rate = cml_vector_length(storm->velocity) / cml_vector_length(foot);
    return cml_vector_moved(cml_vector_scaled(foot, cos(rate * elapsed)), storm->velocity,
                            rate > 0.0 ? sin(rate * elapsed) / rate : 0.0);
}

static cml_vector up_at(const cml_wind_frame *frame, cml_vector foot) {
    return frame->is_on_globe ? cml_vector_unit(foot) : (cml_vector){{0.0, 1.0, 0.0}};
}

// A unit vector to the right of its way. One that stands still faces east.
static cml_vector right_of(const cml_storm *storm, const cml_wind_frame *frame) {
    const cml_vector up = up_at(frame, storm->foot);
    const cml_vector right = cml_vector_cross(storm->velocity, up);
    if (cml_vector_length(right) > 1e-9) {
        return cml_vector_unit(right);
    }
    // It is a little off the pole, so that there is a south even there.
    const cml_vector south = {{1e-6, 0.0, frame->is_on_globe ? -1.0 : 1.0}};
    return cml_vector_unit(cml_vector_moved(south, up, -cml_vector_dot(south, up)));
}

cumulus_layer cml_storms_layer(const cml_storms *storms) {
    double base_m = INFINITY;
    double top_m = -INFINITY;
    double precipitation = 0.0;
    for (const cml_storm *storm = storms->all; storm < storms->all + storms->count; storm++) {
        base_m = fmin(base_m, storm->base);
        top_m = fmax(top_m, storm->base + storm->thickness / TOP_SHARE);
        precipitation = fmax(precipitation, storm->precipitation);
    }
    cumulus_layer layer = CML_LAYER(CUMULONIMBUS, 0.25F, (float)base_m, (float)(top_m - base_m), 0);
    layer.shear = 0.0F;
    layer.precipitation = (float)precipitation;
    return layer;
}

static struct storm_record record_of(const cml_storm *storm, const cml_wind_frame *frame,
                                     cml_vector foot, double time) {
    const double speed = fmin(cml_vector_length(storm->velocity) / FAST_M_PER_S, 1.0);
    struct storm_record record = {
        .tower_radius_m = (float)storm->radius,
        .anvil_radius_m = (float)(storm->radius * (1.4 + 2.0 * storm->strength)),
        .shear = (float)(0.12 + 0.3 * speed),
        .base_m = (float)storm->base,
        .thickness_m = (float)(storm->thickness / TOP_SHARE),
        .density = (float)(0.5 + 0.5 * storm->strength),
        .precipitation = (float)(storm->precipitation * share_of(storm, PRECIPITATION, time)),
        .size = (float)((0.8 + 0.35 * storm->strength) * share_of(storm, TOWER, time)),
        .spread = (float)share_of(storm, ANVIL, time)};
    const cml_vector position = cml_affine_direction(CML_LATTICE_FROM_METRES, foot);
    const cml_vector ahead = cml_vector_cross(up_at(frame, foot), right_of(storm, frame));
    cml_vector_store(cml_vector_unit(cml_affine_direction(CML_LATTICE_FROM_METRES, ahead)),
                     record.ahead);
    uint64_t stream = storm->seed;
    for (int axis = 0; axis < 3; axis++) {
        record.position[axis] = cml_lattice_wrapped(position.at[axis]);
        record.random[axis] = 2.0F * cml_random(&stream) - 1.0F;
    }
    return record;
}

void cml_storms_describe(const cml_storms *storms, const cml_wind_frame *frame, double time,
                         cml_storm_records *records) {
    *records = (cml_storm_records){.count = storms->count};
    for (int i = 0; i < storms->count; i++) {
        const cml_storm *storm = &storms->all[i];
        records->feet[i] = cml_storm_foot(storm, frame, time);
        records->all[i] = record_of(storm, frame, records->feet[i], time);
        records->wind_across = cml_vector_moved(records->wind_across, right_of(storm, frame),
                                                cml_vector_length(storm->velocity) / storms->count);
    }
}

static double motion_m(const struct storm_record *a, const struct storm_record *b) {
    if (a->size + a->spread + b->size + b->spread == 0.0F) {
        return 0.0;
    }
    cml_vector units;
    for (int axis = 0; axis < 3; axis++) {
        units.at[axis] = cml_lattice_wrapped((double)a->position[axis] - b->position[axis]);
    }
    const double of_anvil =
        cml_vector_distance(cml_vector_of(a->ahead), cml_vector_of(b->ahead)) +
        cml_vector_distance(cml_vector_of(a->random), cml_vector_of(b->random)) +
        fabsf(a->shear - b->shear) + fabsf(a->spread - b->spread);
    const double of_tower = fabsf(a->size - b->size) + 0.1 * fabsf(a->density - b->density);
    return cml_vector_length(units) / LATTICE_UNITS_PER_M + of_anvil * b->anvil_radius_m +
           of_tower * b->thickness_m + fabsf(a->anvil_radius_m - b->anvil_radius_m) +
           fabsf(a->tower_radius_m - b->tower_radius_m) + fabsf(a->base_m - b->base_m) +
           fabsf(a->thickness_m - b->thickness_m);
}

double cml_storms_motion_m(const struct storm_record before[MAX_STORMS],
                           const struct storm_record after[MAX_STORMS]) {
    double most_m = 0.0;
    for (int i = 0; i < MAX_STORMS; i++) {
        most_m = fmax(most_m, motion_m(&before[i], &after[i]));
    }
    return most_m;
}
