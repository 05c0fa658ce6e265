// What is drawn over the resolved clouds, since it is too brief for their history: lightning, and
// the drops and flakes that pass the camera.
#ifndef CML_WEATHER_OVERLAY_H
#define CML_WEATHER_OVERLAY_H

#include "core/camera.h"
#include "sky/terrain.h"
#include "weather/flashes.h"
#include "weather/precipitation.h"

enum {
    CML_OVERLAY_STROKES,
    CML_OVERLAY_CLOUDS, // the result
    CML_OVERLAY_GLOW,
    CML_OVERLAY_DEEP, // for a pass that keeps no deep image of its own
    CML_OVERLAY_TEXTURES
};

// All zero at first. It keeps nothing between passes, so they share it.
typedef struct cml_overlay {
    cml_texture textures[CML_OVERLAY_TEXTURES];
    cml_buffer particle_buffer, lightning_buffer, channel_buffer;
    struct channel_record channels[MAX_SHOWN_STRIKES * CML_MAX_BOLT_PARTS];
} cml_overlay;

// What one view shows.
typedef struct cml_overlay_view {
    cml_flashes flashes;
    bool has_particles;
    cml_camera camera; // in its eye's frame
    cml_vector eye_velocity;
    cml_host_map shelter;
    double time;
    uint32_t seed;
} cml_overlay_view;

static inline bool cml_overlay_is_shown(const cml_overlay_view *view) {
    return view->has_particles || view->flashes.count > 0;
}

void cml_overlay_stop(cml_overlay *overlay, cml_gl *gl);

// For a view of up to that many pixels and rays.
cumulus_result cml_overlay_prepare(cml_overlay *overlay, cml_gl *gl, const int pixels[2],
                                   const int rays[2], bool has_particles, bool has_lightning);

// Draws the strokes and finds the glow. `deep_image` is cml_no_texture if no cloud is on screen.
void cml_overlay_draw(cml_overlay *overlay, cml_gl *gl, const cml_shared_sets *shared,
                      const cml_overlay_view *view, const cml_volume_table *table,
                      const cml_precipitation *precipitation, const cml_texture *deep_image,
                      int block_side);
// After that, returns a copy of `clouds` with them added. `clouds` may be cml_no_texture.
const cml_texture *cml_overlay_apply(const cml_overlay *overlay, cml_gl *gl,
                                     const cml_shared_sets *shared, const cml_overlay_view *view,
                                     const cml_texture *clouds, bool has_strokes);

#endif
