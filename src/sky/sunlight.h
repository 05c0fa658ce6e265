// Direct sunlight and moonlight at an altitude: key_light_at of shaders/sky/air.glsl, on the CPU.
#ifndef CML_SKY_SUNLIGHT_H
#define CML_SKY_SUNLIGHT_H

#include "sky/sky.h"

cumulus_sunlight cml_sunlight_through_air(const cumulus_atmosphere *atmosphere,
                                          const cml_space *space, double altitude_m,
                                          float weather_haze_per_m);

#endif
