#include "weather/roster.h"

#include "weather/cache.h"

#include <string.h>

int cml_ordinal_of(const cumulus_layer *layers, int index) {
    int ordinal = 0;
    for (int i = 0; i < index; i++) {
        ordinal += layers[i].type == layers[index].type;
    }
    return ordinal;
}

int cml_roster_count(const cumulus_weather *weather) {
    return weather->layer_count + weather->dormant_count;
}

cml_layer *cml_roster_at(const cumulus_weather *weather, int index) {
    return index < weather->layer_count ? weather->layers[index]
                                        : weather->dormant[index - weather->layer_count];
}

cml_layer *cml_roster_find(const cumulus_weather *weather, uint32_t type, int ordinal) {
    for (int i = 0; i < cml_roster_count(weather); i++) {
        cml_layer *layer = cml_roster_at(weather, i);
        if (layer->to.type == type && layer->ordinal == ordinal) {
            return layer;
        }
    }
    return NULL;
}

cml_layer *cml_roster_storms(const cumulus_weather *weather) {
    return cml_roster_find(weather, CUMULUS_CLOUD_CUMULONIMBUS, CML_STORMS_ORDINAL);
}

cml_layer *cml_roster_asked(const cumulus_weather *weather, int index) {
    return cml_roster_find(weather, weather->asked[index].type,
                           cml_ordinal_of(weather->asked, index));
}

static bool is_among(cml_layer *const *layers, int count, const cml_layer *layer) {
    while (count > 0 && layers[count - 1] != layer) {
        count--;
    }
    return count > 0;
}

bool cml_roster_is_live(const cumulus_weather *weather, const cml_layer *layer) {
    return is_among(weather->layers, weather->layer_count, layer);
}

// The others keep their order.
static void remove_from(cml_layer **layers, int *count, const cml_layer *layer) {
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        if (layers[i] != layer) {
            layers[kept++] = layers[i];
        }
    }
    *count = kept;
}

cumulus_result cml_intake_add(cml_intake *intake, const cumulus_weather *weather, cml_hooks *hooks,
                              const cumulus_layer *settings, int ordinal) {
    cml_layer *layer = cml_roster_find(weather, settings->type, ordinal);
    if (!layer) {
        layer =
            cml_layer_create(hooks, weather->desc.seed, &weather->wind_frame, settings, ordinal);
    }
    if (!layer) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    intake->layers[intake->count++] = layer;
    if (!cml_roster_is_live(weather, layer)) {
        intake->joining[intake->joining_count++] = layer;
    }
    return CUMULUS_OK;
}

bool cml_intake_omits(const cml_intake *intake, const cml_layer *layer) {
    return !layer->storms && !is_among(intake->layers, intake->count, layer);
}

cumulus_result cml_intake_prepare(const cml_intake *intake, cumulus_weather *weather,
                                  cml_field *field, cml_gl *gl, cumulus_result result) {
    if (result == CUMULUS_OK && intake->joining_count > 0) {
        result = cml_cache_add_layers(weather, field, gl, intake->joining, intake->joining_count);
    }
    for (int i = 0; result != CUMULUS_OK && i < intake->joining_count; i++) {
        if (!is_among(weather->dormant, weather->dormant_count, intake->joining[i])) {
            cml_layer_destroy(intake->joining[i], gl, true);
        }
    }
    return result;
}

static cml_layer *faintest_leaving(const cumulus_weather *weather, double time) {
    cml_layer *faintest = NULL;
    for (int i = 0; i < cml_roster_count(weather); i++) {
        cml_layer *layer = cml_roster_at(weather, i);
        if (layer->course.is_leaving &&
            (!faintest || cml_layer_settings_at(layer, time).coverage <
                              cml_layer_settings_at(faintest, time).coverage)) {
            faintest = layer;
        }
    }
    return faintest;
}

void cml_intake_admit(const cml_intake *intake, cumulus_weather *weather, cml_field *field,
                      cml_gl *gl, double time) {
    for (int i = 0; i < intake->joining_count; i++) {
        remove_from(weather->dormant, &weather->dormant_count, intake->joining[i]);
    }
    const bool has_storms =
        cml_roster_storms(weather) || (intake->count > 0 && intake->layers[0]->storms);
    while (cml_roster_count(weather) + intake->joining_count > CML_MAX_TIMED_LAYERS + has_storms) {
        cml_roster_drop(weather, field, gl, true, faintest_leaving(weather, time));
    }
    for (int i = 0; i < intake->joining_count; i++) {
        weather->layers[weather->layer_count++] = intake->joining[i];
    }
}

void cml_roster_drop(cumulus_weather *weather, cml_field *field, cml_gl *gl, bool has_gl,
                     cml_layer *layer) {
    cml_cache_drop_layer(weather, field, gl->hooks, layer);
    remove_from(weather->layers, &weather->layer_count, layer);
    remove_from(weather->dormant, &weather->dormant_count, layer);
    cml_layer_destroy(layer, gl, has_gl);
}

void cml_roster_retire(cumulus_weather *weather, cml_field *field, cml_gl *gl, cml_layer *layer) {
    cml_cache_drop_layer(weather, field, gl->hooks, layer);
    remove_from(weather->layers, &weather->layer_count, layer);
    weather->dormant[weather->dormant_count++] = layer;
}

void cml_roster_wake(cumulus_weather *weather, cml_field *field, cml_gl *gl, cml_layer *layer) {
    if (cml_cache_add_layers(weather, field, gl, &layer, 1) == CUMULUS_OK) {
        remove_from(weather->dormant, &weather->dormant_count, layer);
        weather->layers[weather->layer_count++] = layer;
    }
}

cumulus_result cml_roster_copy(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                               const cumulus_weather *original) {
    weather->storms = original->storms;
    for (int i = 0; i < cml_roster_count(original); i++) {
        const cml_layer *source = cml_roster_at(original, i);
        cml_layer *layer = cml_layer_create(gl->hooks, weather->desc.seed, &weather->wind_frame,
                                            &source->to, source->ordinal);
        if (!layer) {
            return CUMULUS_ERROR_OUT_OF_MEMORY;
        }
        layer->course = source->course;
        layer->storms = source->storms ? &weather->storms : NULL;
        cml_layer_advance(layer, original->moment.time);
        if (i < original->layer_count) {
            weather->layers[weather->layer_count++] = layer;
        } else {
            weather->dormant[weather->dormant_count++] = layer;
        }
        CML_TRY(cml_map_copy(&layer->map, gl, &source->map));
    }
    CML_TRY(cml_map_copy(&weather->map, gl, &original->map));
    memcpy(weather->asked, original->asked, sizeof weather->asked);
    weather->asked_count = original->asked_count;
    weather->moment.time = original->moment.time;
    weather->has_drawn = original->has_drawn;
    return cml_cache_add_layers(weather, field, gl, weather->layers, weather->layer_count);
}
