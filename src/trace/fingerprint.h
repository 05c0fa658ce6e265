// A hash of all that a path-traced picture depends on. When it changes, the picture starts again.
// Exposure is left out, as the film is kept without it, and so is the host's depth, which each
// pixel watches for itself.
#ifndef CML_TRACE_FINGERPRINT_H
#define CML_TRACE_FINGERPRINT_H

#include "field/table.h"
#include "light/lamps.h"
#include "sky/sky.h"

// One frame, once its field and its sky are up to date.
typedef struct cml_traced_scene {
    const cml_frame_block *frame;
    const cml_volume_table *volumes;
    const cml_lights *lights;
    const cml_lamp_table *lamps;
    const cml_sky *sky;
} cml_traced_scene;

uint64_t cml_fingerprint_of(const cml_traced_scene *scene);

#endif
