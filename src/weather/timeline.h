// The stages of all the layers as one list, in the form that cumulus_weather_get_stage describes.
#ifndef CML_WEATHER_TIMELINE_H
#define CML_WEATHER_TIMELINE_H

#include "weather/weather.h"

// The bound on a layer's wind in m/s, and on the duration of a change in seconds.
#define CML_GREATEST_WIND 1000.0
#define CML_LONGEST_CHANGE_S 1e9

typedef struct cml_timeline {
    cumulus_layer_stage stages[CUMULUS_MAX_STAGES];
    int count;
} cml_timeline;

// Those that ease.
cumulus_result cml_check_settings(cml_hooks *hooks, const cumulus_layer *layer);

void cml_timeline_get(const cumulus_weather *weather, cml_timeline *timeline);
// Checks a timeline, and replaces the weather's layers and its seed. On failure nothing changes.
// It leaves the list of the layers that were asked for to the caller.
cumulus_result cml_timeline_set(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                const cml_timeline *timeline, uint32_t seed);

#endif
