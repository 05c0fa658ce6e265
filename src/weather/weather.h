// The layers of a context's weather, and the work that keeps them up to date.
#ifndef CML_WEATHER_WEATHER_H
#define CML_WEATHER_WEATHER_H

#include "field/table.h"
#include "schedule/scheduler.h"
#include "weather/builder.h"
#include "weather/focus.h"
#include "weather/lightning.h"
#include "weather/overlay.h"
#include "weather/precipitation.h"

// The timeline has the layers that were asked for, and those that are still dissolving. The placed
// storms have one more.
enum {
    CML_MAX_TIMED_LAYERS = 2 * CUMULUS_MAX_LAYERS,
    CML_MAX_LIVE_LAYERS = CML_MAX_TIMED_LAYERS + 1
};
// Their cascades for one focus, with those of an imported state before the old are dropped.
enum { CML_PRIMARY_CASCADES = 2 * CML_MAX_LIVE_LAYERS * CML_MAX_LEVELS };

struct cumulus_weather {
    cumulus_context *context;
    cumulus_weather_desc desc;
    // In the host's axes; the live layers' winds are in the world's.
    cumulus_layer asked[CUMULUS_MAX_LAYERS];
    int asked_count;
    cml_layer *layers[CML_MAX_LIVE_LAYERS];
    int layer_count;
    // Layers that a scheduled change has dissolved, kept without cascades in case the clock goes
    // back. With the live ones, they are at most CML_MAX_LIVE_LAYERS.
    cml_layer *dormant[CML_MAX_LIVE_LAYERS];
    int dormant_count;
    cml_wind_frame wind_frame;
    cml_map map; // the shared one
    cml_storms storms;
    cml_called_strikes strikes;

    cml_focus foci[CML_MAX_FOCI];
    cml_shown_foci shown; // by the latest pass
    uint64_t retry_frame; // no focus is made before this
    cml_builder builder;
    cml_precipitation precipitation;
    cml_overlay overlay;
    cml_weather_moment moment;
    bool has_drawn;
};

// Starts a change to `layers`, whose winds are in the world's axes. On failure nothing changes.
cumulus_result cml_weather_change(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                  const cumulus_layer *layers, int count, cml_timing timing);
// Gives the weather a layer for placed storms, if it has none and `storms` has any.
cumulus_result cml_weather_reserve_storms(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                          const cml_storms *storms);
// After that, makes them the weather's. If there are none, the layer goes.
void cml_weather_place_storms(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                              const cml_storms *storms);
// Follows a change of a globe's radius, of which any site tells.
void cml_weather_locate(cumulus_weather *weather, const cml_site *site);
// Marks every cascade to be rebuilt before it is next drawn.
void cml_weather_invalidate(cumulus_weather *weather);
// The map that applies to a layer, or NULL.
static inline const cml_map *cml_weather_map_for(const cumulus_weather *weather,
                                                 const cml_layer *layer) {
    if (cml_map_exists(&layer->map)) {
        return &layer->map;
    }
    const bool is_shared = cml_map_exists(&weather->map) && !layer->kind->is_high && !layer->storms;
    return is_shared ? &weather->map : NULL;
}

static inline cml_mapped_layer cml_weather_mapped(const cumulus_weather *weather,
                                                  const cml_layer *layer) {
    return (cml_mapped_layer){layer, cml_weather_map_for(weather, layer), &weather->moment};
}

// For the site's own level frame.
static inline struct layer_record cml_weather_describe_at(const cumulus_weather *weather,
                                                          const cml_layer *layer,
                                                          const cml_site *site) {
    const cml_mapped_layer mapped = cml_weather_mapped(weather, layer);
    return cml_describe_layer(&mapped, site, cml_layer_from_level(&mapped, site));
}

// A copy of a layer as a frame at `time` would have it. It shares the layer's map and cascades.
cml_layer cml_weather_layer_at(const cumulus_weather *weather, const cml_layer *layer, double time);
// Moves the layers on to `time`, and drops those that have dissolved.
void cml_weather_advance(cumulus_weather *weather, cml_field *field, cml_gl *gl, double time);
// Builds what a pass needs at once, and the frame's share of the rest. Then places the cascades for
// the pass's eye. The field's atlases may be replaced.
void cml_weather_update(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                        cml_scheduler *scheduler, const cml_weather_view *view);

#endif
