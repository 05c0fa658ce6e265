// The lights of a context, and its ambient light.
#ifndef CML_LIGHT_LIGHT_H
#define CML_LIGHT_LIGHT_H

#include "core/matrix.h"

#include <cumulus/light.h>

struct cumulus_light {
    cumulus_context *context;
    cumulus_light_desc desc;
    cml_vector to_light; // in the world, of length 1
};

typedef struct cml_lights {
    cumulus_light *all[CUMULUS_MAX_LIGHTS]; // in order of creation
    int count;
    cumulus_ambient ambient;
} cml_lights;

void cml_lights_start(cml_lights *lights);

// Lists the lights that give any light, the brightest first, and returns how many there are.
int cml_lights_shining(const cml_lights *lights, const cumulus_light *shining[CUMULUS_MAX_LIGHTS]);

#endif
