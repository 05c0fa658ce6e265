// The shape of a bolt of lightning.
#ifndef CML_WEATHER_BOLT_H
#define CML_WEATHER_BOLT_H

#include "weather/lightning.h"

#include <cglm/types.h>

#include "weather/precipitation_record.h"

enum { CML_MAX_BOLT_PARTS = 1536 };

typedef struct cml_bolt {
    cml_vector from, to;
    cml_matrix from_planet; // turns its random directions, so that every eye sees the same shape
    uint32_t seed;
    cml_strike_intensity intensity;
} cml_bolt;

// Returns how many straight parts it has.
int cml_bolt_channels(const cml_bolt *bolt, struct channel_record channels[CML_MAX_BOLT_PARTS]);

#endif
