// Where the wind, the wrap and the planet's curve put each billboard, and whether it is in view.
#ifndef CML_BILLBOARD_CULL_H
#define CML_BILLBOARD_CULL_H

#include "billboard/set.h"
#include "billboard/sheet.h"
#include "core/camera.h"

// A billboard that may be on screen.
typedef struct cml_visible_billboard {
    const cumulus_billboards *set;
    const cml_billboard *billboard;
    int picture;
    vec3 centre; // from the eye
    vec3 box;    // metres wide, high and deep
    vec3 normal; // away from the eye
    float distance_m;
    float opacity;
} cml_visible_billboard;

// What a frame looks at its billboards with.
typedef struct cml_billboard_frame {
    const cml_camera *camera;
    const cml_frame_block *block; // with its camera, planet and key light
    double time;
    double previous_time;
} cml_billboard_frame;

// Stores those of a set that may be on screen, and returns how many.
int cml_billboards_cull(const cumulus_billboards *set, const cml_band *band,
                        const cml_billboard_frame *frame, cml_visible_billboard *visible);

#endif
