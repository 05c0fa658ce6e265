// The lights of a context, its ambient light and the artist's gains.
#ifndef CML_LIGHT_LIGHT_H
#define CML_LIGHT_LIGHT_H

#include <cumulus/light.h>

#include <stdbool.h>

struct cumulus_light {
    cumulus_context *context;
    cumulus_light_desc desc;
    int id; // the same for its life, and no other light's
    // Values of the lights' clock: when it last changed other than by moving, and last jumped.
    uint64_t changed;
    uint64_t jumped;
    // The sum of its changes other than moves. More than 1 at once is a jump, which the eye would
    // see.
    double total_change;
};

typedef struct cml_lights {
    cumulus_light *all[CUMULUS_MAX_LIGHTS]; // in order of creation
    int count;
    cumulus_ambient ambient;
    cumulus_gains gains;
    uint64_t clock;
    uint64_t jumped; // when any of these last did
} cml_lights;

// Gives a light a new desc, and notes how far that is from its old one.
void cml_light_change(cml_lights *lights, cumulus_light *light, const cumulus_light_desc *desc);

// Whether the eye would see the change from one colour to the other as a jump.
bool cml_colour_jumps(const float from[3], const float to[3]);

// The irradiance or the intensity, whichever its type has.
const float *cml_light_colour(const cumulus_light_desc *desc);

#endif
