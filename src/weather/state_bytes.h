// The weather's state as bytes that a host can keep or send. docs/weather_control.md has the
// format.
#ifndef CML_WEATHER_STATE_BYTES_H
#define CML_WEATHER_STATE_BYTES_H

#include "weather/timeline.h"

typedef struct cml_weather_state {
    uint32_t seed;
    uint32_t is_on_globe;
    double evolution;
    double variety;
    double latitude, longitude; // of the anchor; 0 in a flat world
    double freezing_level;
    cml_storms storms;
    cml_timeline timeline;
} cml_weather_state;

size_t cml_state_bytes_size(const cml_weather_state *state);
void cml_state_bytes_write(const cml_weather_state *state, uint8_t *bytes);
// Checks that the bytes are whole and of a known version, but not what their values are.
cumulus_result cml_state_bytes_read(cml_hooks *hooks, const uint8_t *bytes, size_t size,
                                    cml_weather_state *state);

#endif
