// The cascades that hold the layers around the cameras.
#ifndef CML_WEATHER_CACHE_H
#define CML_WEATHER_CACHE_H

#include "weather/weather.h"

// Gives cascades to layers that are about to join the weather. On failure none has any.
cumulus_result cml_cache_add_layers(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                    cml_layer *const *layers, int count);
// Frees a layer's cascades, if it has any, with no GL call.
void cml_cache_drop_layer(cumulus_weather *weather, cml_field *field, cml_hooks *hooks,
                          cml_layer *layer);
// Gives back the memory that only dropped layers needed.
void cml_cache_shrink(cumulus_weather *weather, cml_gl *gl);

// Marks a layer's cascades to be rebuilt before they are next drawn.
void cml_cache_invalidate(cumulus_weather *weather, cml_layer *layer);
// Whether any of them still shows an earlier point of a change.
bool cml_cache_is_behind(const cml_layer *layer);

#endif
