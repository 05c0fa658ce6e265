// The spherical harmonics of the sky, estimated on the CPU, for the frames in which the GPU's have
// not yet arrived. It knows the air, and the weather as one deck; it sees no placed volume,
// billboard or lamp.
#ifndef CML_OUTPUT_AMBIENT_ESTIMATE_H
#define CML_OUTPUT_AMBIENT_ESTIMATE_H

#include "light/light.h"
#include "sky/sky.h"

#include "output/layout.h"

// The result is laid out as cumulus_pass_outputs.ambient. With no atmosphere, `lights` light the
// weather, and `key` is the brightest directional one or NULL.
void cml_ambient_estimate(const cml_sky *sky, const cml_lights *lights, const cumulus_light *key,
                          const cml_space *space, double altitude_m, float harmonics[HARMONICS][3]);

#endif
