// Where the wind, the wrap and the planet's curve put each billboard, and whether it is in view.
#ifndef CML_BILLBOARD_SIGHTING_H
#define CML_BILLBOARD_SIGHTING_H

#include "billboard/set.h"
#include "billboard/sheet.h"
#include "core/camera.h"

// A billboard that may be on screen.
typedef struct cml_sighted {
    const cumulus_billboards *set;
    const cml_billboard *billboard;
    int picture;
    vec3 centre; // from the eye
    vec3 box;    // metres wide, high and deep
    vec3 normal; // away from the eye
    float distance_m;
    float opacity;
} cml_sighted;

// What a frame looks at its billboards with.
typedef struct cml_outlook {
    const cml_camera *camera;
    const cml_frame_block *frame; // with its camera, planet and key light
    double time;
    double previous_time;
} cml_outlook;

// Stores those of a set that may be on screen, and returns how many.
int cml_sight(const cumulus_billboards *set, const cml_band *band, const cml_outlook *outlook,
              cml_sighted *sightings);

#endif
