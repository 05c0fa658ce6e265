// Turns built cascades into volumes of the world, as one eye sees them.
#ifndef CML_WEATHER_PLACEMENT_H
#define CML_WEATHER_PLACEMENT_H

#include "weather/clipmap.h"

typedef struct cml_placing {
    const cml_mapped_layer *mapped;
    const cml_site *site;
    int focus;     // whose nested cascades cast their shadows on these
    bool is_aside; // the pass that is drawing does not show them
} cml_placing;

// Also gives each its ring, and returns the distance at which the last ends.
double cml_place_nested(cml_clipmap *clipmap, const cml_placing *placing);
// These have their rings from weather/insets.h. `nested` are the layer's around the same eye.
void cml_place_insets(cml_clipmap *insets, const cml_clipmap *nested, const cml_placing *placing);

#endif
