// Changes of weather: which live layers become the new ones, which form and which dissolve.
#include "weather/weather.h"

#include "weather/cache.h"
#include "weather/roster.h"

#include <math.h>

// A time that is more than this from the last is a jump of the clock, not a slow frame.
static const double JUMP_S = 5.0;
// So is one further than this, if the clouds evolve by JUMP_S in it.
static const double SLOWEST_FRAME_S = 0.5;
// A transition of fewer frames than this is taken for a sequence of stills, whose last must show
// the target. After a longer one, the cascades catch up as the budget allows.
enum { FEW_FRAMES = 32 };
// A layer that changes by more than either of these in one frame is rebuilt at once.
static const float SUDDEN_COVERAGE = 0.02F;
static const float SUDDEN_THICKNESS_RATIO = 1.1F;
// So are placed storms whose surfaces move by this.
static const double SUDDEN_STORM_M = 400.0;

// With `to` NULL, the layer leaves.
static cumulus_result plan(const cumulus_weather *weather, cml_hooks *hooks, const cml_layer *layer,
                           const cumulus_layer *to, cml_timing timing, cml_course *course) {
    const double remembered_from =
        cml_layer_plan_change(layer, to, timing, weather->has_drawn, course);
    if (weather->has_drawn && weather->moment.time < remembered_from) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT,
                        "a layer already has %d changes that start after the latest frame's time "
                        "of %g s, which is the limit; the first of them starts at %g s",
                        CML_MAX_LAYER_STAGES - 1, weather->moment.time, remembered_from);
    }
    return CUMULUS_OK;
}

// Finds or makes the layers that are asked for, and checks that every layer can take the change.
static cumulus_result gather(const cumulus_weather *weather, cml_hooks *hooks,
                             const cumulus_layer *layers, int count, cml_timing timing,
                             cml_intake *asked) {
    cml_course course;
    for (int i = 0; i < count; i++) {
        CML_TRY(cml_intake_add(asked, weather, hooks, &layers[i], cml_ordinal_of(layers, i)));
        CML_TRY(plan(weather, hooks, asked->layers[i], &layers[i], timing, &course));
    }
    for (int i = 0; i < cml_roster_count(weather); i++) {
        if (cml_intake_omits(asked, cml_roster_at(weather, i))) {
            CML_TRY(plan(weather, hooks, cml_roster_at(weather, i), NULL, timing, &course));
        }
    }
    return CUMULUS_OK;
}

// Whether it has dissolved before the change, and no frame shows it any more.
static bool is_gone(const cumulus_weather *weather, const cml_layer *layer, cml_timing timing) {
    return cml_layer_is_dissolved(layer, timing.start) &&
           (!weather->has_drawn || cml_layer_is_dissolved(layer, weather->moment.time));
}

static void change_layer(cumulus_weather *weather, cml_layer *layer, const cumulus_layer *to,
                         cml_timing timing) {
    cml_course course;
    cml_layer_plan_change(layer, to, timing, weather->has_drawn, &course);
    layer->course = course;
}

cumulus_result cml_weather_change(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                  const cumulus_layer *layers, int count, cml_timing timing) {
    if (!timing.is_scheduled) {
        timing.start = weather->moment.time;
        timing.duration = weather->has_drawn ? timing.duration : 0.0;
    }
    cml_intake asked = {0};
    const cumulus_result gathered = gather(weather, gl->hooks, layers, count, timing, &asked);
    CML_TRY(cml_intake_prepare(&asked, weather, field, gl, gathered));

    for (int i = cml_roster_count(weather) - 1; i >= 0; i--) {
        cml_layer *layer = cml_roster_at(weather, i);
        if (!cml_intake_omits(&asked, layer)) {
            continue;
        }
        if (i >= weather->layer_count && is_gone(weather, layer, timing)) {
            cml_roster_drop(weather, field, gl, true, layer);
        } else {
            change_layer(weather, layer, NULL, timing);
        }
    }
    for (int i = 0; i < count; i++) {
        cml_layer *layer = asked.layers[i];
        if (cml_map_exists(&layer->map) && is_gone(weather, layer, timing)) {
            cml_map_release(&layer->map, gl, true);
            cml_cache_invalidate(weather, layer);
        }
        change_layer(weather, layer, &layers[i], timing);
    }
    cml_intake_admit(&asked, weather, field, gl, timing.start);
    // A change of wind in the past moves a layer.
    field->drift_revision += timing.start < weather->moment.time;
    return CUMULUS_OK;
}

cumulus_result cml_weather_reserve_storms(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                          const cml_storms *storms) {
    if (storms->count == 0 || cml_roster_storms(weather)) {
        return CUMULUS_OK;
    }
    const cumulus_layer settings = cml_storms_layer(storms);
    cml_intake intake = {0};
    CML_TRY(cml_intake_prepare(
        &intake, weather, field, gl,
        cml_intake_add(&intake, weather, gl->hooks, &settings, CML_STORMS_ORDINAL)));
    intake.layers[0]->storms = &weather->storms;
    cml_intake_admit(&intake, weather, field, gl, weather->moment.time);
    return CUMULUS_OK;
}

void cml_weather_place_storms(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                              const cml_storms *storms) {
    weather->storms = *storms;
    cml_layer *layer = cml_roster_storms(weather);
    if (storms->count > 0) {
        const cumulus_layer settings = cml_storms_layer(storms);
        layer->course.stages[0] = cml_stage_of(&settings);
    } else if (layer) {
        cml_roster_drop(weather, field, gl, true, layer);
        cml_cache_shrink(weather, gl);
    }
}

void cml_weather_locate(cumulus_weather *weather, const cml_site *site) {
    const double radius_m = cml_wind_frame_of(site).radius_m;
    if (radius_m == weather->wind_frame.radius_m) {
        return;
    }
    weather->wind_frame.radius_m = radius_m;
    for (int i = 0; i < cml_roster_count(weather); i++) {
        cml_layer_set_radius(cml_roster_at(weather, i), radius_m, weather->moment.time);
    }
}

void cml_weather_invalidate(cumulus_weather *weather) {
    for (int i = 0; i < weather->layer_count; i++) {
        cml_cache_invalidate(weather, weather->layers[i]);
    }
}

static bool is_sudden(const cumulus_layer *a, const cumulus_layer *b) {
    const struct layer_record form = {.size = log2f(b->size),
                                      .clustering = b->clustering,
                                      .raggedness = b->raggedness,
                                      .shear = b->shear};
    return fabsf(a->coverage - b->coverage) + cml_change_of_form(a, &form) > SUDDEN_COVERAGE ||
           a->thickness > b->thickness * SUDDEN_THICKNESS_RATIO ||
           b->thickness > a->thickness * SUDDEN_THICKNESS_RATIO;
}

cml_layer cml_weather_layer_at(const cumulus_weather *weather, const cml_layer *layer,
                               double time) {
    cml_layer copy = *layer;
    cml_layer_follow_clock(&copy, weather->moment.time, time, JUMP_S);
    cml_layer_advance(&copy, time);
    return copy;
}

static void advance_layer(cumulus_weather *weather, cml_layer *layer, double last_time) {
    const double time = weather->moment.time;
    const cumulus_layer before = layer->now;
    const cml_storm_records storms_before = layer->storm_records;
    const double duration = cml_layer_duration_at(layer, last_time);
    const bool is_stepped = duration > 0.0 && fabs(time - last_time) * FEW_FRAMES > duration;
    cml_layer_follow_clock(layer, last_time, time, JUMP_S);
    const bool is_over = cml_layer_advance(layer, time);
    layer->is_shown = true;
    // The storms' heights are built into their layer's cascades.
    const bool have_storms_jumped =
        layer->storms &&
        (before.base != layer->now.base ||
         cml_storms_motion_m(storms_before.all, layer->storm_records.all) > SUDDEN_STORM_M);
    if (is_sudden(&before, &layer->now) || have_storms_jumped ||
        (is_stepped && is_over && cml_cache_is_behind(layer))) {
        cml_cache_invalidate(weather, layer);
    }
}

void cml_weather_advance(cumulus_weather *weather, cml_field *field, cml_gl *gl, double time) {
    const double last_time = weather->moment.time;
    const double elapsed = fabs(time - last_time);
    if (elapsed > JUMP_S ||
        (elapsed > SLOWEST_FRAME_S && elapsed * weather->desc.evolution > JUMP_S)) {
        cml_weather_invalidate(weather);
    }
    field->drift_revision += time != weather->moment.time;
    weather->moment.time = time;
    weather->moment.evolved_time = time * weather->desc.evolution;
    weather->has_drawn = true;

    for (int i = weather->dormant_count - 1; i >= 0; i--) {
        if (!cml_layer_is_dissolved(weather->dormant[i], time)) {
            cml_roster_wake(weather, field, gl, weather->dormant[i]);
        }
    }
    const int count_before = weather->layer_count;
    for (int i = weather->layer_count - 1; i >= 0; i--) {
        cml_layer *layer = weather->layers[i];
        advance_layer(weather, layer, last_time);
        if (!cml_layer_is_dissolved(layer, time) || cml_cache_is_behind(layer)) {
            continue;
        }
        if (layer->course.is_scheduled) {
            cml_roster_retire(weather, field, gl, layer);
        } else {
            cml_roster_drop(weather, field, gl, true, layer);
        }
    }
    if (weather->layer_count < count_before) {
        cml_cache_shrink(weather, gl);
    }
}
