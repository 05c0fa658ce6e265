// The weather's own variation over hundreds of kilometres. This is shaders/weather/synoptic.glsl on
// the CPU, for the light of the air; that file explains it.
#ifndef CML_WEATHER_SYNOPTIC_H
#define CML_WEATHER_SYNOPTIC_H

#include "weather/describe.h"

// A point at sea level, in a layer record's level frame.
typedef struct cml_ground {
    cml_vector point;
    cml_vector up;
} cml_ground;

// The field, the variance that is left out of it, and its FRINGE_OCTAVE.
enum { CML_SYNOPTIC_VALUES = 3 };

void cml_synoptic_at(const struct layer_record *layer, cml_ground here, double spacing_m,
                     float field[CML_SYNOPTIC_VALUES]);
float cml_varied_coverage(const struct layer_record *layer, cml_ground here,
                          const float field[CML_SYNOPTIC_VALUES]);

#endif
