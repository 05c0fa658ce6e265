// When and where lightning strikes, and how bright it is. It calls no GL.
#ifndef CML_WEATHER_LIGHTNING_H
#define CML_WEATHER_LIGHTNING_H

#include "core/site.h"

#include <cumulus/storm.h>

typedef struct cml_strike {
    uint32_t kind;
    uint32_t seed;
    double time;
    cml_vector from, to; // in the world
    float brightness;
} cml_strike;

// All zero at first.
typedef struct cml_called_strikes {
    cml_strike all[CUMULUS_MAX_CALLED_STRIKES];
    int count;
    int next; // to be replaced
} cml_called_strikes;

// The weather, and the world that its strikes are in.
typedef struct cml_lightning_scene {
    const cumulus_weather *weather;
    const cml_space *space;
    double radius_m;
} cml_lightning_scene;

// Whether any frame may have a strike.
bool cml_lightning_is_possible(const cumulus_weather *weather);

// The first strike in (after, until]. Returns whether there is one.
bool cml_lightning_find(const cml_lightning_scene *scene, double after, double until,
                        cml_strike *found);
// Adds a strike to the scene's `called` ones.
void cml_lightning_call(const cml_lightning_scene *scene, cml_called_strikes *called,
                        cml_strike strike);

// A strike's intensity at one time, for the default sun: that of its main channel as a whole, and
// what that would be if it shone as its branches do.
typedef struct cml_strike_intensity {
    double channel;
    double branches;
} cml_strike_intensity;

cml_strike_intensity cml_strike_intensity_at(const cml_strike *strike, double time);

#endif
