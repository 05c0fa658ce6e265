#include "weather/layer.h"

#include "core/scalar.h"

#include <math.h>

cml_layer *cml_layer_create(cml_hooks *hooks, const cumulus_weather_desc *desc,
                            const cumulus_layer *settings, int ordinal) {
    cml_layer *made = cml_allocate(hooks, sizeof *made, "a layer of weather");
    if (!made) {
        return NULL;
    }
    made->kind = cml_cloud_kind_of(settings->type);
    made->ordinal = ordinal;
    made->seed = desc->seed * 2654435761U + settings->type * 8U + (uint32_t)ordinal;
    made->to = *settings;
    made->to.coverage = 0.0F;
    made->from = made->now = made->to;
    return made;
}

cml_layer *cml_layer_copy(cml_hooks *hooks, const cml_layer *original) {
    cml_layer *made = cml_allocate(hooks, sizeof *made, "a layer of weather");
    if (made) {
        *made = *original;
        made->clipmaps = NULL;
    }
    return made;
}

void cml_layer_destroy(cml_layer *layer, cml_hooks *hooks) {
    cml_release(hooks, layer, sizeof *layer);
}

cml_vector cml_layer_offset_at(const cml_layer *layer, double time) {
    const double elapsed = time - layer->offset_time;
    return (cml_vector){{layer->offset.at[0] + layer->to.wind[0] * elapsed, 0.0,
                         layer->offset.at[2] + layer->to.wind[2] * elapsed}};
}

cml_matrix cml_layer_carriage(const cml_layer *layer, double time) {
    return cml_translation(cml_layer_offset_at(layer, time));
}

void cml_layer_change(cml_layer *layer, const cumulus_layer *to, double time, double duration) {
    layer->offset = cml_layer_offset_at(layer, time);
    layer->offset_time = time;
    layer->from = layer->now;
    layer->to = *to;
    layer->start = time;
    layer->duration = duration;
}

static float blend(float from, float to, double share) {
    return (float)(from + (to - from) * share);
}

bool cml_layer_advance(cml_layer *layer, double time) {
    layer->heading = atan2(layer->to.wind[2], layer->to.wind[0]);
    if (layer->duration <= 0.0 || time >= layer->start + layer->duration) {
        layer->duration = 0.0;
        layer->now = layer->to;
        return true;
    }
    const double share = cml_smoothstep(0.0, 1.0, (time - layer->start) / layer->duration);
    layer->now.coverage = blend(layer->from.coverage, layer->to.coverage, share);
    layer->now.base = blend(layer->from.base, layer->to.base, share);
    layer->now.thickness = blend(layer->from.thickness, layer->to.thickness, share);
    layer->now.density = blend(layer->from.density, layer->to.density, share);
    return false;
}
