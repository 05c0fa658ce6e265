#include "weather/cache.h"

_Static_assert(CML_MAX_LIVE_LAYERS *CML_MAX_LEVELS + CUMULUS_MAX_LAYERS * CML_MAX_LEVELS <=
                   MAX_CASCADES,
               "the field has ids for every cascade, and for new ones before the old are dropped");

// A cascade is up to date with a transition within this coverage, and this share of the thickness.
static const float SETTLED_DIFFERENCE = 0.001F;

static void enlarge_for(cml_layer *const *layers, int count, int size[3]) {
    for (int i = 0; i < count; i++) {
        const cml_slot slot = cml_slot_for(layers[i]->clipmaps->cascades[0].volume.content.cells);
        cml_slot_extend(&slot, size);
    }
}

static cumulus_result add_layers(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                 cml_layer *const *layers, int count) {
    for (int i = 0; i < count; i++) {
        layers[i]->clipmaps = cml_allocate(gl->hooks, sizeof(cml_clipmap), "a layer of weather");
        if (!layers[i]->clipmaps) {
            return CUMULUS_ERROR_OUT_OF_MEMORY;
        }
    }
    for (int i = 0; i < count; i++) {
        CML_TRY(cml_layer_add_cascades(layers[i], field, gl, weather->desc.resolution));
    }
    int size[3] = {0, 0, 0};
    enlarge_for(weather->layers, weather->layer_count, size);
    enlarge_for(layers, count, size);
    return cml_builder_fit(&weather->builder, gl, size);
}

cumulus_result cml_cache_add_layers(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                    cml_layer *const *layers, int count) {
    const cumulus_result result = add_layers(weather, field, gl, layers, count);
    for (int i = 0; result != CUMULUS_OK && i < count; i++) {
        cml_cache_drop_layer(weather, field, gl->hooks, layers[i]);
    }
    if (result != CUMULUS_OK) {
        cml_field_trim(field, gl);
    }
    return result;
}

void cml_cache_drop_layer(cumulus_weather *weather, cml_field *field, cml_hooks *hooks,
                          cml_layer *layer) {
    if (!layer->clipmaps) {
        return;
    }
    weather->builder.cascade = NULL;
    for (int level = 0; level < layer->clipmaps->level_count; level++) {
        cml_field_remove(field, &layer->clipmaps->cascades[level].volume);
    }
    cml_release(hooks, layer->clipmaps, sizeof(cml_clipmap));
    layer->clipmaps = NULL;
}

void cml_cache_shrink(cumulus_weather *weather, cml_gl *gl) {
    int size[3] = {0, 0, 0};
    enlarge_for(weather->layers, weather->layer_count, size);
    (void)cml_builder_fit(&weather->builder, gl, size);
}

void cml_cache_invalidate(cumulus_weather *weather, cml_layer *layer) {
    weather->builder.cascade = NULL;
    for (int level = 0; level < layer->clipmaps->level_count; level++) {
        layer->clipmaps->cascades[level].is_built = false;
    }
}

// Whether any cascade still shows an earlier point of a transition.
bool cml_cache_is_behind(const cml_layer *layer) {
    for (int level = 0; level < layer->clipmaps->level_count; level++) {
        const struct cascade_record *built = &layer->clipmaps->cascades[level].plan.record;
        if (layer->clipmaps->cascades[level].is_built &&
            (fabsf(built->coverage - layer->now.coverage) > SETTLED_DIFFERENCE ||
             fabsf(built->thickness_m / layer->now.thickness - 1.0F) > SETTLED_DIFFERENCE)) {
            return true;
        }
    }
    return false;
}
