// The weather's work in one pass. Cascades that cannot be shown are built at once, and the one that
// is most out of date is rebuilt over several frames, as the scheduler allows.
#include "weather/weather.h"

#include "core/scalar.h"
#include "weather/placement.h"
#include "weather/shade.h"
#include "weather/staleness.h"

#include <math.h>

// A cascade is dropped when no pass has been in reach of it for this many frames.
enum { OUT_OF_REACH_FRAMES = 64 };

// The least that the weather gets of a frame grows with the greatest staleness. At this
// staleness it reaches its limit, which builds the largest cascade in about ten frames.
static const double FAR_BEHIND_STALENESS = 3.0;
static const double CATCHING_UP_SHARE = 62e6;
// A change of coverage shows as steps if they are larger than this. As cascades lag by more, the
// weather gets up to this many times that share.
static const double SMOOTH_COVERAGE_STEP = 0.015;
static const double MOST_HASTE = 6.0;

// These are shares of a cascade's half width. With the eye LOST_OFFSET from its centre, it is
// rebuilt at once. From SHRUNK_OFFSET on it cannot fill its ring, which is allowed in flight, but
// not after a teleport: a move of TELEPORT_DISTANCE in one frame.
static const double LOST_OFFSET = 0.6;
static const double SHRUNK_OFFSET = 0.13;
static const double TELEPORT_DISTANCE = 0.05;

typedef struct update {
    cumulus_weather *weather;
    cml_field *field;
    cml_gl *gl;
    cml_scheduler *scheduler;
    const cml_weather_view *view;
} update;

static void begin(cumulus_weather *weather, const cml_layer *layer, int focus, int index,
                  cml_cascade_aim aim) {
    cml_clipmap *clipmap = &layer->clipmaps[focus];
    const cml_mapped_layer mapped = cml_weather_mapped(weather, layer);
    const cml_cascade_plan plan = cml_cascade_plan_for(clipmap, &clipmap->cascades[index], aim,
                                                       &mapped, &weather->foci[focus].site);
    cml_builder_begin(&weather->builder, &clipmap->cascades[index], layer->kind, &plan);
}

static cml_cascade_aim aim_at_eye(const cml_clipmap *clipmap, int level) {
    return (cml_cascade_aim){level, {clipmap->chart.foot[0], clipmap->chart.foot[1]}};
}

static void build_at_once(const update *pass, const cml_layer *layer, int focus, int index,
                          cml_cascade_aim aim) {
    cml_builder *builder = &pass->weather->builder;
    cml_cascade *cascade = &layer->clipmaps[focus].cascades[index];
    begin(pass->weather, layer, focus, index, aim);
    if (pass->view->slice) {
        pass->view->slice->has_built = true;
    }
    // A layer that has only begun to form shows nothing. Its cascades start empty, and are
    // deferred.
    if (layer->duration > 0.0 && layer->now.coverage < CML_UNSEEN_COVERAGE &&
        !cascade->volume.filled) {
        cascade->plan = builder->plan;
        cascade->plan.record.coverage = 0.0F;
        cascade->is_built = true;
        builder->cascade = NULL;
        return;
    }
    while (builder->cascade) {
        cml_scheduler_charge(pass->scheduler, cml_builder_next_cost(builder));
        cml_builder_step(builder, pass->gl, pass->field);
    }
    cascade->volume.replaced = cascade->volume.filled;
}

// Counts a cascade that the pass needs, and says whether to build it now.
static bool is_due(const update *pass, bool is_missing) {
    cml_weather_slice *slice = pass->view->slice;
    const bool waits = is_missing && slice && slice->has_built;
    if (slice) {
        slice->needed++;
        slice->missing += waits;
    }
    return is_missing && !waits;
}

// Moves a focus to the eye of its pass, and drops the nested cascades that this leaves behind.
static void move_focus(const update *pass, int index) {
    cumulus_weather *weather = pass->weather;
    cml_focus *focus = &weather->foci[index];
    const double travel_m = cml_vector_distance(pass->view->site->point, focus->site.point);
    focus->site = *pass->view->site;
    focus->lens = pass->view->lens;
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        const cml_mapped_layer mapped = cml_weather_mapped(weather, layer);
        cml_clipmap *clipmap = &layer->clipmaps[index];
        clipmap->chart = cml_chart_moved(&clipmap->chart, &mapped, &focus->site);
        for (int level = 0; level < clipmap->count && !focus->has_insets; level++) {
            const bool has_jumped =
                travel_m > TELEPORT_DISTANCE * cml_half_width_m(clipmap, layer->kind, level);
            clipmap->cascades[level].is_built &=
                cml_cascade_offset(&clipmap->cascades[level], layer->kind, clipmap->chart.foot) <=
                (has_jumped ? SHRUNK_OFFSET : LOST_OFFSET);
        }
    }
}

// From high above a layer, or far below it, its finest cascades are of no use. They are neither
// built nor lit until a pass comes near enough.
static void build_nested(const update *pass, const cml_layer *layer, int focus) {
    cml_clipmap *clipmap = &layer->clipmaps[focus];
    const cml_mapped_layer mapped = cml_weather_mapped(pass->weather, layer);
    const uint64_t frame = pass->scheduler->frame;
    // The focus's own pass may not have drawn since the layer was made, or since the wind blew.
    clipmap->chart = cml_chart_moved(&clipmap->chart, &mapped, &pass->weather->foci[focus].site);
    for (int level = 0; level < clipmap->count; level++) {
        cml_cascade *cascade = &clipmap->cascades[level];
        const bool is_needed = cml_clipmap_needs(clipmap, layer, level, pass->view->site);
        cascade->reached_frame = is_needed ? frame : cascade->reached_frame;
        cascade->is_built &= frame - cascade->reached_frame <= OUT_OF_REACH_FRAMES;
        if (is_needed && is_due(pass, !cascade->is_built)) {
            build_at_once(pass, layer, focus, level, aim_at_eye(clipmap, level));
        }
    }
}

// Returns the distance at which they start.
static double build_insets(const update *pass, const cml_layer *layer, cml_shown_foci shown) {
    cml_clipmap *insets = &layer->clipmaps[shown.insets];
    const cml_mapped_layer mapped = cml_weather_mapped(pass->weather, layer);
    const cml_site *site = pass->view->site;
    bool is_wanted[CML_INSETS];
    cml_cascade_aim aims[CML_INSETS];
    const double start_m = cml_insets_arrange(
        insets, &mapped, site, pass->view->lens,
        cml_clipmap_reach_m(&layer->clipmaps[shown.nested], layer, site), is_wanted, aims);
    for (int i = 0; i < CML_INSETS; i++) {
        if (is_wanted[i]) {
            build_at_once(pass, layer, shown.insets, i, aims[i]);
        }
    }
    return start_m;
}

enum { PER_LAYER = CML_MAX_FOCI * CML_MAX_LEVELS };

// Begins the cascade that is most out of date, if one is due and the builder is idle. Returns that
// staleness, or 0.
static double begin_stalest(cumulus_weather *weather) {
    int stalest = -1;
    double staleness = 0.0;
    for (int i = 0; i < weather->layer_count * PER_LAYER; i++) {
        const cml_mapped_layer mapped = cml_weather_mapped(weather, weather->layers[i / PER_LAYER]);
        const int focus = i % PER_LAYER / CML_MAX_LEVELS;
        const cml_clipmap *clipmap = &mapped.layer->clipmaps[focus];
        const double found = cml_cascade_staleness(clipmap, &clipmap->cascades[i % CML_MAX_LEVELS],
                                                   &mapped, &weather->foci[focus]);
        if (found >= 1.0 && found > staleness) {
            stalest = i;
            staleness = found;
        }
    }
    if (stalest >= 0 && !weather->builder.cascade) {
        const cml_layer *layer = weather->layers[stalest / PER_LAYER];
        const int focus = stalest % PER_LAYER / CML_MAX_LEVELS;
        const int index = stalest % CML_MAX_LEVELS;
        const cml_clipmap *clipmap = &layer->clipmaps[focus];
        begin(weather, layer, focus, index,
              weather->foci[focus].has_insets
                  ? cml_cascade_aim_of(&clipmap->cascades[index], layer->kind)
                  : aim_at_eye(clipmap, index));
    }
    return staleness;
}

// The most by which any cascade's coverage lags, over what would show as a step.
static double coverage_lag(const cumulus_weather *weather) {
    float lag = 0.0F;
    for (int i = 0; i < weather->layer_count * PER_LAYER; i++) {
        const cml_layer *layer = weather->layers[i / PER_LAYER];
        const cml_cascade *cascade =
            &layer->clipmaps[i % PER_LAYER / CML_MAX_LEVELS].cascades[i % CML_MAX_LEVELS];
        if (cascade->is_built) {
            lag = fmaxf(lag, fabsf(layer->now.coverage - cascade->plan.record.coverage));
        }
    }
    return lag / SMOOTH_COVERAGE_STEP;
}

// A frame usually works on one cascade. In a quick change it takes as many as keep that smooth.
static void rebuild_stalest(const update *pass) {
    cumulus_weather *weather = pass->weather;
    cml_builder *builder = &weather->builder;
    const double urgency = fmin(begin_stalest(weather) / FAR_BEHIND_STALENESS, 1.0);
    const double lag = coverage_lag(weather);
    const double haste = cml_clamp(lag * lag * lag, 1.0, MOST_HASTE);
    cml_scheduler_open(pass->scheduler, CML_QUEUE_WEATHER, haste * urgency * CATCHING_UP_SHARE);
    int more = (int)haste - 1;
    while (builder->cascade && cml_scheduler_admit(pass->scheduler, CML_QUEUE_WEATHER,
                                                   cml_builder_next_cost(builder))) {
        cml_builder_step(builder, pass->gl, pass->field);
        if (!builder->cascade && more-- > 0) {
            begin_stalest(weather);
        }
    }
}

// The cascades of other foci stay in the field, so that their light is kept up, but no ray uses
// them. `insets_m` is where the pass's own insets start.
static void place_layer(const update *pass, const cml_layer *layer, double insets_m) {
    const cumulus_weather *weather = pass->weather;
    const cml_mapped_layer mapped = cml_weather_mapped(weather, layer);
    const cml_shown_foci shown = weather->shown;
    // Nested cascades go in a first round and insets in a second, since those copy from them.
    for (int i = 0; i < 2 * CML_MAX_FOCI; i++) {
        const int index = i % CML_MAX_FOCI;
        const cml_focus *focus = &weather->foci[index];
        cml_clipmap *clipmap = &layer->clipmaps[index];
        if (clipmap->count == 0 || focus->has_insets != (i >= CML_MAX_FOCI)) {
            continue;
        }
        const bool is_shown = index == shown.nested || index == shown.insets;
        cml_placing placing = {&mapped, is_shown ? pass->view->site : &focus->site, index,
                               !is_shown};
        if (focus->has_insets) {
            placing.focus = layer->clipmaps[focus->nested].count > 0 ? focus->nested : 0;
            cml_place_insets(clipmap, &layer->clipmaps[placing.focus], &placing);
        } else {
            cml_place_nested(clipmap, &placing);
        }
    }
    cml_clipmap *nested = &layer->clipmaps[shown.nested];
    for (int level = 0; level < nested->count; level++) {
        cml_ring *ring = &nested->cascades[level].volume.ring;
        ring->inner_m = fmin(ring->inner_m, insets_m);
        ring->outer_m = fmin(ring->outer_m, insets_m);
    }
}

void cml_weather_update(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                        cml_scheduler *scheduler, const cml_weather_view *view) {
    const update pass = {weather, field, gl, scheduler, view};
    weather->moment.seed = weather->desc.seed;
    weather->moment.variety = (float)weather->desc.variety;
    const cml_shown_foci shown = cml_foci_choose(weather, field, gl, view, scheduler->frame);
    weather->shown = shown;
    field->shown_focus = shown.nested;
    if (weather->foci[shown.nested].pass == view->pass) {
        move_focus(&pass, shown.nested);
    }
    if (shown.insets >= 0) {
        weather->foci[shown.insets].nested = shown.nested;
        move_focus(&pass, shown.insets);
    }
    double insets_m[CML_MAX_LIVE_LAYERS];
    const int count = weather->layer_count;
    for (int i = 0; i < count; i++) {
        build_nested(&pass, weather->layers[i], shown.nested);
        const bool has_insets = shown.insets >= 0 && is_due(&pass, true);
        insets_m[i] = has_insets ? build_insets(&pass, weather->layers[i], shown) : INFINITY;
    }
    // An inset that has just been dropped must not be finished.
    if (weather->builder.cascade && !weather->builder.cascade->is_built) {
        weather->builder.cascade = NULL;
    }
    if (!view->slice && !cml_scheduler_is_open(scheduler, CML_QUEUE_WEATHER)) {
        rebuild_stalest(&pass);
    }
    for (int i = 0; i < count; i++) {
        place_layer(&pass, weather->layers[i], insets_m[i]);
    }
    cml_weather_survey(weather, shown.nested);
}
