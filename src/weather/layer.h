// One layer of the weather as a function of time: its settings, and how far the wind has carried
// it.
#ifndef CML_WEATHER_LAYER_H
#define CML_WEATHER_LAYER_H

#include "core/hooks.h"
#include "core/site.h"
#include "weather/kinds.h"
#include "weather/map.h"

typedef struct cml_layer {
    const cml_cloud_kind *kind;
    uint32_t seed;
    int ordinal; // among the layers of its type

    // The change that is under way, and how far it has got.
    cumulus_layer from, to, now;
    double start, duration;
    bool is_leaving;
    // Where its rows and fibres point now, in radians from east toward south. They have no sense,
    // so it counts only modulo pi.
    double heading;

    // The wind had carried it to `offset` at `offset_time`; it blows as `to` says.
    cml_vector offset;
    double offset_time;

    cml_map map;                   // its own; all zero if it has none
    struct cml_clipmap *clipmaps; // weather/cache.h owns them
} cml_layer;

// A layer with no coverage and no cascades yet. NULL, with a message, if there is no memory.
cml_layer *cml_layer_create(cml_hooks *hooks, const cumulus_weather_desc *desc,
                            const cumulus_layer *settings, int ordinal);
// A copy of a layer, without its cascades.
cml_layer *cml_layer_copy(cml_hooks *hooks, const cml_layer *original);
// The cache must have let go of it.
void cml_layer_destroy(cml_layer *layer, cml_hooks *hooks);

// How far the wind will have carried the layer by `time`, if it does not change.
cml_vector cml_layer_offset_at(const cml_layer *layer, double time);
// The same as a rigid motion: from the frame in which its clouds stand still to the planet's.
cml_matrix cml_layer_carriage(const cml_layer *layer, double time);
// Starts a change at `time`, from what the layer then is.
void cml_layer_change(cml_layer *layer, const cumulus_layer *to, double time, double duration);
// Sets `now` and `heading`, and returns whether the change is over.
bool cml_layer_advance(cml_layer *layer, double time);

#endif
