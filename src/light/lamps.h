// The lights that shine in one frame, but for the key light, as its kernels see them.
#ifndef CML_LIGHT_LAMPS_H
#define CML_LIGHT_LAMPS_H

#include "core/space.h"
#include "light/light.h"

#include <cglm/types.h>

#include "light/lamp_record.h"

typedef struct cml_lamp_table {
    int count;
    const cumulus_light *lights[MAX_LAMPS];
    struct lamp_record records[MAX_LAMPS];
    uint64_t clock; // the lights'
} cml_lamp_table;

// What the lamps that reach a sphere are like. Two of these tell whether any has changed.
typedef struct cml_lamp_reach {
    uint64_t changed; // sums of their stamps; 0 if there are none
    uint64_t leapt;
    double moved_m; // the most that any has moved since `since`
    double peak;    // no irradiance in the sphere is greater
} cml_lamp_reach;

// The brightest directional light, or NULL if none shines.
const cumulus_light *cml_lights_brightest(const cml_lights *lights);

// `key` is left out, and may be NULL.
void cml_lamp_table_fill(cml_lamp_table *table, const cml_lights *lights, const cumulus_light *key,
                         const cml_space *space, cml_vector eye);

// Of what lies between two distances from a centre, which is in metres from the eye. No lamp counts
// as nearer than `blur_m`. `since` is a value of the lights' clock.
cml_lamp_reach cml_lamps_reaching(const cml_lamp_table *table, cml_vector centre, double inner_m,
                                  double outer_m, double blur_m, uint64_t since);

#endif
