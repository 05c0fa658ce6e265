// The octaves of a layer's random fields: their weights, and how they change in time.
#ifndef CML_WEATHER_SPECTRUM_H
#define CML_WEATHER_SPECTRUM_H

#include <cglm/types.h>

#include "weather/layer_record.h"

// Fills in the record's octaves, street_weight and synoptic_turned, from its other members.
void cml_spectrum_describe(struct layer_record *record);

#endif
