// What the files of the public calls on weather share.
#ifndef CML_API_WEATHER_H
#define CML_API_WEATHER_H

#include "render/context.h"

// Gives the weather the globe's present radius, without waiting for the next frame. No cloud
// moves, so calls that only read may use it.
void cml_weather_catch_up(const cumulus_weather *weather);
// Refuses a weather from another kind of world, or from another anchor. `source` names it.
cumulus_result cml_check_same_world(cumulus_context *context, const char *source, bool is_on_globe,
                                    double latitude, double longitude);

// A wind or an offset, from the host's axes to the world's or back.
void cml_weather_vector_to_world(const cumulus_weather *weather, double vector[3]);
void cml_weather_vector_to_host(const cumulus_weather *weather, double vector[3]);

// It fails for a NULL weather too.
cumulus_result cml_check_layer_index(const cumulus_weather *weather, size_t index);
cumulus_result cml_check_weather_desc(cml_hooks *hooks, const cumulus_weather_desc *desc);

#endif
