// Moves each billboard by the wind, wraps it around the camera, lowers it with the planet's curve,
// and culls it against the view frustum.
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
    vec3 wind;
    float distance_m;
    float opacity;
} cml_visible_billboard;

// The camera and the times of the frame that billboards are drawn for.
typedef struct cml_billboard_frame {
    const cml_camera *camera; // in the eye's frame
    const cml_space *space;
    const cml_site *site;
    const cml_frame_block *block; // with its camera, planet and key light
    double time;
    double previous_time;
} cml_billboard_frame;

// Stores the set's billboards that may be on screen in `list`, and returns how many.
int cml_billboards_cull(const cumulus_billboards *set, const cml_sheet_region *region,
                        const cml_billboard_frame *frame, cml_visible_billboard *list);

#endif
