// What a layer is asked to be around an eye: shaders/weather/conditions.glsl on the CPU, at the
// texels of the sky's deck map.
#ifndef CML_WEATHER_CONDITIONS_H
#define CML_WEATHER_CONDITIONS_H

#include "sky/overcast.h"
#include "weather/describe.h"
#include "weather/synoptic.h"

typedef struct cml_conditions {
    float coverage;
    float base_m; // an altitude
    float thickness_m;
    float density;
} cml_conditions;

// The synoptic field varies slowly, so it is found for every third texel.
enum { CML_SYNOPTIC_STRIDE = 3, CML_SYNOPTIC_SIDE = (DECK_MAP_SIDE - 1) / CML_SYNOPTIC_STRIDE + 1 };

// All layers share it. All zero at first.
typedef struct cml_synoptic_grid {
    uint64_t key; // a hash of what it was found for
    float values[CML_SYNOPTIC_SIDE][CML_SYNOPTIC_SIDE][CML_SYNOPTIC_VALUES];
} cml_synoptic_grid;

// All zero at first, which is a clear sky.
typedef struct cml_condition_grid {
    uint64_t key;
    cml_conditions texels[DECK_MAP_SIDE][DECK_MAP_SIDE]; // by Z and then X of the level frame
} cml_condition_grid;

// Finds them again, and the synoptic field if need be, once they would have changed enough to show.
void cml_conditions_update(cml_condition_grid *grid, cml_synoptic_grid *synoptic,
                           const cml_mapped_layer *mapped, const cml_site *site);
// Over a site, blurred to about that spacing. It needs no grid, and has none of its steps.
cml_conditions cml_conditions_over(const cml_mapped_layer *mapped, const cml_site *site,
                                   double spacing_m);
// At a level offset from the eye.
cml_conditions cml_conditions_near(const cml_condition_grid *grid, double x_m, double z_m);

#endif
