// Changes of weather: which live layers become the new ones, which form and which dissolve.
#include "weather/weather.h"

#include "weather/cache.h"

#include <math.h>
#include <string.h>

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

static int ordinal_of(const cumulus_layer *layers, int index) {
    int ordinal = 0;
    for (int i = 0; i < index; i++) {
        ordinal += layers[i].type == layers[index].type;
    }
    return ordinal;
}

static cml_layer *find_live(const cumulus_weather *weather, uint32_t type, int ordinal) {
    for (int i = 0; i < weather->layer_count; i++) {
        if (weather->layers[i]->to.type == type && weather->layers[i]->ordinal == ordinal) {
            return weather->layers[i];
        }
    }
    return NULL;
}

static void drop(cumulus_weather *weather, cml_field *field, cml_hooks *hooks, int index) {
    cml_cache_drop_layer(weather, field, hooks, weather->layers[index]);
    cml_layer_destroy(weather->layers[index], hooks);
    weather->layer_count--;
    for (int i = index; i < weather->layer_count; i++) {
        weather->layers[i] = weather->layers[i + 1];
    }
}

static int faintest_leaving(const cumulus_weather *weather) {
    int faintest = -1;
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        if (layer->is_leaving &&
            (faintest < 0 || layer->now.coverage < weather->layers[faintest]->now.coverage)) {
            faintest = i;
        }
    }
    return faintest;
}

static bool is_sudden(const cumulus_layer *a, const cumulus_layer *b) {
    return fabsf(a->coverage - b->coverage) > SUDDEN_COVERAGE ||
           a->thickness > b->thickness * SUDDEN_THICKNESS_RATIO ||
           b->thickness > a->thickness * SUDDEN_THICKNESS_RATIO;
}

// Returns whether its change is over.
static bool advance_layer(cumulus_weather *weather, cml_layer *layer, double time) {
    const cumulus_layer before = layer->now;
    const bool is_over = cml_layer_advance(layer, time);
    if (is_sudden(&before, &layer->now)) {
        cml_cache_invalidate(weather, layer);
    }
    return is_over;
}

// Finds or makes a live layer for each one asked for; `made` lists the new ones.
static cumulus_result find_or_make(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                   const cumulus_layer *layers, int count, cml_layer **chosen,
                                   cml_layer **made, int *made_count) {
    for (int i = 0; i < count; i++) {
        chosen[i] = find_live(weather, layers[i].type, ordinal_of(layers, i));
        if (!chosen[i]) {
            chosen[i] =
                cml_layer_create(gl->hooks, &weather->desc, &layers[i], ordinal_of(layers, i));
            if (!chosen[i]) {
                return CUMULUS_ERROR_OUT_OF_MEMORY;
            }
            made[(*made_count)++] = chosen[i];
        }
    }
    return cml_cache_add_layers(weather, field, gl, made, *made_count);
}

cumulus_result cml_weather_change(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                  const cumulus_layer *layers, int count, double duration) {
    cml_layer *chosen[CUMULUS_MAX_LAYERS];
    cml_layer *made[CUMULUS_MAX_LAYERS];
    int made_count = 0;
    const cumulus_result result =
        find_or_make(weather, field, gl, layers, count, chosen, made, &made_count);
    if (result != CUMULUS_OK) {
        for (int i = 0; i < made_count; i++) {
            cml_layer_destroy(made[i], gl->hooks);
        }
        return result;
    }

    const double time = weather->moment.time;
    duration = weather->has_drawn ? duration : 0.0;
    for (int i = 0; i < weather->layer_count; i++) {
        // A transition starts from the result of any immediate change since the last frame.
        if (duration > 0.0) {
            advance_layer(weather, weather->layers[i], time);
        }
        weather->layers[i]->is_leaving = true;
    }
    for (int i = 0; i < count; i++) {
        chosen[i]->is_leaving = false;
        cml_layer_change(chosen[i], &layers[i], time, duration);
    }
    for (int i = 0; i < weather->layer_count; i++) {
        cml_layer *layer = weather->layers[i];
        if (layer->is_leaving) {
            cumulus_layer gone = layer->now;
            gone.coverage = 0.0F;
            memcpy(gone.wind, layer->to.wind, sizeof gone.wind);
            cml_layer_change(layer, &gone, time, duration);
        }
    }
    for (int i = 0; i < made_count; i++) {
        if (weather->layer_count == CML_MAX_LIVE_LAYERS) {
            drop(weather, field, gl->hooks, faintest_leaving(weather));
        }
        weather->layers[weather->layer_count++] = made[i];
    }
    return CUMULUS_OK;
}

static cml_layer *asked_layer(const cumulus_weather *weather, int index) {
    return find_live(weather, weather->asked[index].type, ordinal_of(weather->asked, index));
}

cml_vector cml_weather_offset(const cumulus_weather *weather, int index) {
    return cml_layer_offset_at(asked_layer(weather, index), 0.0);
}

void cml_weather_shift(cumulus_weather *weather, cml_field *field, int index, cml_vector offset) {
    cml_layer *layer = asked_layer(weather, index);
    offset.at[1] = 0.0;
    if (!cml_vector_equals(offset, cml_layer_offset_at(layer, 0.0))) {
        layer->offset = offset;
        layer->offset_time = 0.0;
        cml_cache_invalidate(weather, layer);
        field->drift_revision++;
    }
}

cumulus_result cml_weather_copy_layers(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                       const cumulus_weather *original) {
    for (int i = 0; i < original->layer_count; i++) {
        cml_layer *layer = cml_layer_copy(gl->hooks, original->layers[i]);
        if (!layer) {
            return CUMULUS_ERROR_OUT_OF_MEMORY;
        }
        weather->layers[weather->layer_count++] = layer;
    }
    memcpy(weather->asked, original->asked, sizeof weather->asked);
    weather->asked_count = original->asked_count;
    weather->moment.time = original->moment.time;
    weather->has_drawn = original->has_drawn;
    return cml_cache_add_layers(weather, field, gl, weather->layers, weather->layer_count);
}

void cml_weather_drop_layers(cumulus_weather *weather, cml_field *field, cml_hooks *hooks) {
    while (weather->layer_count > 0) {
        drop(weather, field, hooks, weather->layer_count - 1);
    }
}

void cml_weather_invalidate(cumulus_weather *weather) {
    for (int i = 0; i < weather->layer_count; i++) {
        cml_cache_invalidate(weather, weather->layers[i]);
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

    const int count_before = weather->layer_count;
    for (int i = weather->layer_count - 1; i >= 0; i--) {
        cml_layer *layer = weather->layers[i];
        // If the clock is set back to before a transition began, the transition carries on.
        if (time < layer->start - JUMP_S) {
            layer->start = time - fmax(last_time - layer->start, 0.0);
        }
        const bool is_stepped = layer->duration > 0.0 && elapsed * FEW_FRAMES > layer->duration;
        const bool is_over = advance_layer(weather, layer, time);
        if (is_stepped && is_over && cml_cache_is_behind(layer)) {
            cml_cache_invalidate(weather, layer);
        }
        if (is_over && layer->is_leaving && !cml_cache_is_behind(layer)) {
            drop(weather, field, gl->hooks, i);
        }
    }
    if (weather->layer_count < count_before) {
        cml_cache_shrink(weather, gl);
    }
}
