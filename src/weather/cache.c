#include "weather/cache.h"

#include <math.h>

_Static_assert(CML_PRIMARY_CASCADES <= MAX_CASCADES, "the field has ids for the primary focus");

// A cascade is up to date with a transition within this coverage, and this share of the thickness.
static const float SETTLED_DIFFERENCE = 0.001F;
static const size_t CLIPMAPS_SIZE = CML_MAX_FOCI * sizeof(cml_clipmap);

static void enlarge_for(cml_layer *const *layers, int count, int size[3]) {
    for (int i = 0; i < count; i++) {
        const cml_slot slot = cml_slot_for(layers[i]->clipmaps[0].cascades[0].volume.content.cells);
        cml_slot_extend(&slot, size);
    }
}

static cumulus_result add_layers(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                 cml_layer *const *layers, int count) {
    for (int i = 0; i < count; i++) {
        layers[i]->clipmaps = cml_allocate(gl->hooks, CLIPMAPS_SIZE, "a layer of weather");
        if (!layers[i]->clipmaps) {
            return CUMULUS_ERROR_OUT_OF_MEMORY;
        }
    }
    // The atlas grows only once the host's allocator can no longer refuse.
    for (int i = 0; i < count; i++) {
        CML_TRY(cml_clipmap_start(&layers[i]->clipmaps[0], layers[i]->kind, field, gl,
                                  weather->desc.resolution, false));
    }
    int size[3] = {0, 0, 0};
    enlarge_for(weather->layers, weather->layer_count, size);
    enlarge_for(layers, count, size);
    return cml_builder_fit(&weather->builder, gl, size);
}

cumulus_result cml_cache_add_layers(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                    cml_layer *const *layers, int count) {
    const cumulus_result result = add_layers(weather, field, gl, layers, count);
    if (result != CUMULUS_OK) {
        for (int i = 0; i < count; i++) {
            cml_cache_drop_layer(weather, field, gl->hooks, layers[i]);
        }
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
    for (int focus = 0; focus < CML_MAX_FOCI; focus++) {
        cml_clipmap_stop(&layer->clipmaps[focus], field);
    }
    cml_release(hooks, layer->clipmaps, CLIPMAPS_SIZE);
    layer->clipmaps = NULL;
}

void cml_cache_shrink(cumulus_weather *weather, cml_gl *gl) {
    int size[3] = {0, 0, 0};
    enlarge_for(weather->layers, weather->layer_count, size);
    // With no memory for a smaller staging atlas, the larger one still serves.
    (void)cml_builder_fit(&weather->builder, gl, size);
}

void cml_cache_invalidate(cumulus_weather *weather, cml_layer *layer) {
    weather->builder.cascade = NULL;
    for (int focus = 0; layer->clipmaps && focus < CML_MAX_FOCI; focus++) {
        cml_clipmap *clipmap = &layer->clipmaps[focus];
        clipmap->conditions.key = 0;
        weather->foci[focus].deck_key = 0;
        for (int i = 0; i < clipmap->count; i++) {
            clipmap->cascades[i].is_built = false;
        }
    }
}

bool cml_cache_is_behind(const cml_layer *layer) {
    for (int i = 0; layer->clipmaps && i < CML_MAX_FOCI * CML_MAX_LEVELS; i++) {
        const cml_cascade *cascade =
            &layer->clipmaps[i / CML_MAX_LEVELS].cascades[i % CML_MAX_LEVELS];
        const struct layer_record *built = &cascade->plan.record;
        if (cascade->is_built &&
            (fabsf(built->coverage - layer->now.coverage) + cml_change_of_form(&layer->now, built) >
                 SETTLED_DIFFERENCE ||
             fabsf(built->thickness_m / layer->now.thickness - 1.0F) > SETTLED_DIFFERENCE)) {
            return true;
        }
    }
    return false;
}
