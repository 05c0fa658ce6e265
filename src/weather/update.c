// The weather's work in one pass. Cascades that cannot be shown are built at once, and the one that
// is most out of date is rebuilt over several frames, as the scheduler allows.
#include "weather/weather.h"

#include "weather/staleness.h"

#include <math.h>

// A cascade is dropped when no pass has been in reach of it for this many frames.
enum { OUT_OF_REACH_FRAMES = 64 };

// Costs for each cell: of the step that generates the cloud, and of each later step.
static const double GENERATING_COST = 10.0;
static const double LATER_STEP_COST = 4.0;
// The least that the weather gets of a frame grows with the greatest staleness. At this
// staleness it reaches its limit, which builds the largest cascade in about four frames.
static const double FAR_BEHIND_STALENESS = 3.0;
static const double CATCHING_UP_SHARE = 62e6;

// These are shares of a cascade's half width. With the eye LOST_OFFSET from its centre, it is
// rebuilt at once. From SHRUNK_OFFSET on it cannot fill its ring, which is allowed in flight, but
// not after a teleport: a move of TELEPORT_DISTANCE in one frame.
static const double LOST_OFFSET = 0.6;
static const double SHRUNK_OFFSET = 0.13;
static const double TELEPORT_DISTANCE = 0.05;

static void begin(cumulus_weather *weather, cml_layer *layer, int level) {
    const cml_cascade_plan plan = cml_layer_plan(layer, level, &weather->moment);
    cml_builder_begin(&weather->builder, &layer->clipmaps->cascades[level], &plan);
}

static double cost_of_next_step(const cml_builder *builder) {
    const double cells = (double)cml_cell_count(builder->plan.record.cells);
    return CML_DISPATCH_COST + cells * (builder->step == 0 ? GENERATING_COST : LATER_STEP_COST);
}

static bool is_left_behind(const cumulus_weather *weather, const cml_layer *layer, int level,
                           double travel_m) {
    const struct cascade_record *built = &layer->clipmaps->cascades[level].plan.record;
    const double half_m = 0.5 * built->cells[0] * ldexp(layer->kind->cell_m, built->level);
    return cml_layer_eye_offset(layer, level, &weather->moment) >
           (travel_m > TELEPORT_DISTANCE * half_m ? SHRUNK_OFFSET : LOST_OFFSET);
}

static bool has_only_begun(const cml_layer *layer) {
    return layer->duration > 0.0 && layer->now.coverage < CML_UNSEEN_COVERAGE;
}

// A layer that has only begun to form shows nothing. Its cascades start empty, and are deferred.
static void start_empty(cumulus_weather *weather, cml_layer *layer, int level) {
    cml_cascade *cascade = &layer->clipmaps->cascades[level];
    cascade->plan = cml_layer_plan(layer, level, &weather->moment);
    cascade->plan.record.coverage = 0.0F;
    cascade->is_built = true;
}

// From high above a layer, or far below it, its finest cascades are of no use. They are neither
// built nor lit until a pass comes near enough.
static void build_missing(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                          cml_scheduler *scheduler, cml_vector eye, bool is_primary) {
    const double travel_m = cml_vector_distance(eye, weather->moment.eye);
    weather->moment.eye = is_primary ? eye : weather->moment.eye;
    for (int i = 0; i < weather->layer_count; i++) {
        cml_layer *layer = weather->layers[i];
        for (int level = 0; level < layer->clipmaps->level_count; level++) {
            cml_cascade *cascade = &layer->clipmaps->cascades[level];
            const bool is_in_reach = cml_layer_is_in_reach(layer, level, eye);
            cascade->reached_frame = is_in_reach ? scheduler->frame : cascade->reached_frame;
            if (scheduler->frame - cascade->reached_frame > OUT_OF_REACH_FRAMES ||
                (is_primary && is_left_behind(weather, layer, level, travel_m))) {
                cascade->is_built = false;
            }
            if (cascade->is_built || !is_in_reach) {
                continue;
            }
            if (has_only_begun(layer) && !cascade->volume.filled) {
                start_empty(weather, layer, level);
                continue;
            }
            begin(weather, layer, level);
            while (weather->builder.cascade) {
                cml_scheduler_charge(scheduler, cost_of_next_step(&weather->builder));
                cml_builder_step(&weather->builder, gl, field);
            }
            cascade->volume.replaced = cascade->volume.filled;
        }
    }
}

// A cascade is due once its staleness reaches 1.
static void rebuild_stalest(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                            cml_scheduler *scheduler) {
    cml_job jobs[CML_MAX_LIVE_LAYERS * CML_MAX_LEVELS] = {{0}};
    for (int i = 0; i < weather->layer_count; i++) {
        for (int level = 0; level < weather->layers[i]->clipmaps->level_count; level++) {
            const double found = cml_cascade_staleness(weather->layers[i], level, &weather->moment);
            jobs[i * CML_MAX_LEVELS + level].priority = found >= 1.0 ? found : 0.0;
        }
    }
    const int stalest = cml_jobs_pick(jobs, weather->layer_count * CML_MAX_LEVELS, 0.0);
    cml_builder *builder = &weather->builder;
    if (stalest >= 0 && !builder->cascade) {
        begin(weather, weather->layers[stalest / CML_MAX_LEVELS], stalest % CML_MAX_LEVELS);
    }
    const double staleness = stalest >= 0 ? jobs[stalest].priority : 0.0;
    const double urgency = fmin(staleness / FAR_BEHIND_STALENESS, 1.0);
    cml_scheduler_open(scheduler, CML_QUEUE_WEATHER, urgency * CATCHING_UP_SHARE);
    while (builder->cascade &&
           cml_scheduler_admit(scheduler, CML_QUEUE_WEATHER, cost_of_next_step(builder))) {
        cml_builder_step(builder, gl, field);
    }
}

void cml_weather_update(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                        cml_scheduler *scheduler, const cml_site *site, bool is_primary) {
    const cml_vector eye = site->point;
    weather->moment.shared_map = &weather->map;
    build_missing(weather, field, gl, scheduler, eye, is_primary);
    if (!cml_scheduler_is_open(scheduler, CML_QUEUE_WEATHER)) {
        rebuild_stalest(weather, field, gl, scheduler);
    }
    cml_weather_moment seen = weather->moment;
    seen.eye = eye;
    for (int i = 0; i < weather->layer_count; i++) {
        cml_layer_place(weather->layers[i], &seen);
    }
}
