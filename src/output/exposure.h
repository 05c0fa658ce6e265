// A light meter on the CPU, and the exposure that a photographer would choose from its reading.
#ifndef CML_OUTPUT_EXPOSURE_H
#define CML_OUTPUT_EXPOSURE_H

#include "light/light.h"
#include "sky/sky.h"

// `atmosphere` may be NULL. `level` is the space of the eye's site, and `weather_share` is the
// share of daylight that the weather lets down to the eye.
float cml_suggest_exposure(cumulus_atmosphere *atmosphere, const cml_lights *lights,
                           const cml_space *level, double altitude_m, double weather_share);

#endif
