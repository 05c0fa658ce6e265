// The lights of a context, its ambient light and the artist's gains.
#ifndef CML_LIGHT_LIGHT_H
#define CML_LIGHT_LIGHT_H

#include <cumulus/light.h>

#include <stdbool.h>

struct cumulus_light {
    cumulus_context *context;
    cumulus_light_desc desc;
    // Values of the lights' clock: when it last changed, and when that was by a leap.
    uint64_t changed;
    uint64_t leapt;
    double moved_m; // by its latest change
};

typedef struct cml_lights {
    cumulus_light *all[CUMULUS_MAX_LIGHTS]; // in order of creation
    int count;
    cumulus_ambient ambient;
    cumulus_gains gains;
    uint64_t clock;
    uint64_t leapt; // when any of these last did
} cml_lights;

void cml_lights_start(cml_lights *lights);

// For when the origin has moved.
void cml_lights_move_all(cml_lights *lights);

// Whether the eye would see the change from one colour to the other as a jump.
bool cml_colour_leaps(const float from[3], const float to[3]);

// The irradiance or the intensity, whichever its type has.
const float *cml_light_colour(const cumulus_light_desc *desc);

#endif
