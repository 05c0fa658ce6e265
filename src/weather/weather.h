// The layers of a context's weather, and the work that keeps them up to date.
#ifndef CML_WEATHER_WEATHER_H
#define CML_WEATHER_WEATHER_H

#include "field/table.h"
#include "schedule/scheduler.h"
#include "sky/overcast.h"
#include "weather/builder.h"

// Those that were asked for, and those that are still dissolving.
enum { CML_MAX_LIVE_LAYERS = 2 * CUMULUS_MAX_LAYERS };

struct cumulus_weather {
    cumulus_context *context;
    cumulus_weather_desc desc;
    // In the host's axes; the live layers' winds are in the world's.
    cumulus_layer asked[CUMULUS_MAX_LAYERS];
    int asked_count;
    cml_layer *layers[CML_MAX_LIVE_LAYERS];
    int layer_count;

    cml_builder builder;
    cml_texture map; // one texel when there is none
    cml_weather_moment moment;
    bool has_drawn;
};

// Starts a change to `layers`, whose winds are in the world's axes. On failure nothing changes.
cumulus_result cml_weather_change(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                  const cumulus_layer *layers, int count, double duration);
// The offset at time 0 of one of the host's layers, extrapolated with its present wind.
cml_vector cml_weather_offset(const cumulus_weather *weather, int index);
void cml_weather_shift(cumulus_weather *weather, cml_field *field, int index, cml_vector offset);
// Copies another weather's layers, with their offsets and transitions, into one that has none.
// After a failure it can only be destroyed.
cumulus_result cml_weather_copy_layers(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                       const cumulus_weather *original);
// Frees the layers, with no GL call.
void cml_weather_drop_layers(cumulus_weather *weather, cml_field *field, cml_hooks *hooks);
// Marks every cascade to be rebuilt before it is next drawn.
void cml_weather_invalidate(cumulus_weather *weather);

// The map is checked; NULL removes it.
cumulus_result cml_weather_replace_map(cumulus_weather *weather, cml_gl *gl,
                                       const cumulus_weather_map *map);

// Moves the layers on to `time`, and drops those that have dissolved.
void cml_weather_advance(cumulus_weather *weather, cml_field *field, cml_gl *gl, double time);
// Builds what a pass needs at once, and the frame's share of the rest. Then places the cascades for
// the pass's eye. They are centred on that of the primary pass.
void cml_weather_update(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                        cml_scheduler *scheduler, const cml_site *site, bool is_primary);

// The layers as one deck, which shades the air under them.
cml_overcast cml_weather_overcast(const cumulus_weather *weather);
// Fills in how much of each volume's sky is covered by the layers above it, and how much light the
// layers below reflect.
void cml_weather_shelter(const cumulus_weather *weather, cml_volume_table *table);

#endif
