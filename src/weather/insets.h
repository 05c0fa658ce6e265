// Through a long lens, distant cloud needs cells as fine as near cloud does. Insets are cascades in
// a row along such a view, each for a range of distances, like the cascades of a shadow map.
#ifndef CML_WEATHER_INSETS_H
#define CML_WEATHER_INSETS_H

#include "core/camera.h"
#include "weather/clipmap.h"

// A cone around all of a view's rays.
typedef struct cml_lens {
    cml_vector axis; // in the eye's level frame
    double sines[2]; // of the lowest ray's elevation, and of the highest's
    double spread;   // the tangent of its half angle; 0 if the pass is not a perspective view
    double pixel_angle;
} cml_lens;

// The camera is NULL for a pass that is not a view.
cml_lens cml_lens_of(const cml_camera *camera, const cumulus_frame *frame, const cml_site *site);
// Against a 60 degree lens at 16:9.
double cml_lens_zoom(cml_lens lens);

// Gives the insets their rings, which follow on from each other. It keeps those that still serve,
// and marks the others as not built. Those that must be built get `true` in `is_wanted`, and their
// aim. Returns the distance at which the first starts, or INFINITY if the lens needs none.
double cml_insets_arrange(cml_clipmap *insets, const cml_mapped_layer *mapped, const cml_site *site,
                          cml_lens lens, double reach_m, bool is_wanted[CML_INSETS],
                          cml_cascade_aim aims[CML_INSETS]);

#endif
