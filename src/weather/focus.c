#include "weather/focus.h"

#include "weather/weather.h"

#include <string.h>

// A focus is freed when its pass has not needed it for this many frames. When memory has been
// refused, it is not asked for again for as long.
enum { IDLE_FRAMES = 120 };
// A view gets a focus of its own when it is this far from any other, and gives it up within the
// second distance. They are for each cell of the weather's resolution: 1.9 and 1.2 km by default.
static const double APART_M = 5.0;
static const double TOGETHER_M = 3.0;
// A lens gets insets from the first zoom, and keeps them down to the second.
static const double ZOOMED_IN = 3.0;
static const double ZOOMED_OUT = 2.5;
// Nested cascades are fine enough for pixels of this many radians over the weather's resolution,
// however narrow the view.
static const double SERVED_PIXEL = 0.8;

static void release(cumulus_weather *weather, cml_field *field, int focus) {
    for (int i = 0; i < weather->layer_count; i++) {
        cml_clipmap_stop(&weather->layers[i]->clipmaps[focus], field);
    }
    memset(&weather->foci[focus], 0, sizeof weather->foci[focus]);
    weather->builder.cascade = NULL;
}

// The primary focus always has ids for its cascades. A failure here is not the host's to handle, so
// it is not reported.
static bool provide(cumulus_weather *weather, cml_field *field, cml_gl *gl, int focus) {
    cml_hooks *host_hooks = gl->hooks;
    const cml_hooks before = *host_hooks;
    host_hooks->log = NULL;
    bool has_all = true;
    for (int i = 0; i < weather->layer_count && has_all; i++) {
        cml_layer *layer = weather->layers[i];
        has_all = layer->clipmaps[focus].count > 0 ||
                  (field->cascade_count + CML_MAX_LEVELS <= MAX_CASCADES - CML_PRIMARY_CASCADES &&
                   cml_clipmap_start(&layer->clipmaps[focus], layer->kind, field, gl,
                                     weather->desc.resolution,
                                     weather->foci[focus].has_insets) == CUMULUS_OK);
    }
    host_hooks->log = before.log;
    memcpy(host_hooks->error, before.error, sizeof before.error);
    return has_all;
}

static int find(const cumulus_weather *weather, const void *pass, bool has_insets) {
    for (int focus = 1; focus < CML_MAX_FOCI; focus++) {
        if (weather->foci[focus].pass == pass && weather->foci[focus].has_insets == has_insets) {
            return focus;
        }
    }
    return -1;
}

// The pass's own focus of that kind, which is made if need be. -1 if there is no room.
static int claim(cumulus_weather *weather, cml_field *field, cml_gl *gl, const void *pass,
                 bool has_insets, uint64_t frame) {
    int focus = find(weather, pass, has_insets);
    if (focus < 0 && frame >= weather->retry_frame) {
        focus = find(weather, NULL, false);
    }
    if (focus < 0) {
        return -1;
    }
    weather->foci[focus].pass = pass;
    weather->foci[focus].has_insets = has_insets;
    weather->foci[focus].frame = frame;
    if (!provide(weather, field, gl, focus)) {
        release(weather, field, focus);
        weather->retry_frame = frame + IDLE_FRAMES;
        return -1;
    }
    return focus;
}

static bool has_every_layer(const cumulus_weather *weather, int focus) {
    for (int i = 0; i < weather->layer_count; i++) {
        if (weather->layers[i]->clipmaps[focus].count == 0) {
            return false;
        }
    }
    return true;
}

// Along the ground.
static double distance_m(const cml_site *a, const cml_site *b) {
    return cml_vector_distance(cml_matrix_column(a->world_from_level, 3),
                               cml_matrix_column(b->world_from_level, 3));
}

static int choose_nested(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                         const cml_weather_view *view, uint64_t frame) {
    const int own = find(weather, view->pass, false);
    int nearest = 0;
    double nearest_m = view->is_primary ? 0.0 : distance_m(view->site, &weather->foci[0].site);
    for (int i = 1; i < CML_MAX_FOCI; i++) {
        const cml_focus *other = &weather->foci[i];
        if (i != own && other->pass && !other->has_insets && has_every_layer(weather, i) &&
            distance_m(view->site, &other->site) < nearest_m) {
            nearest = i;
            nearest_m = distance_m(view->site, &other->site);
        }
    }
    if (view->is_view && nearest_m > (own >= 0 ? TOGETHER_M : APART_M) * weather->desc.resolution) {
        const int claimed = claim(weather, field, gl, view->pass, false, frame);
        return claimed >= 0 ? claimed : nearest;
    }
    if (own >= 0) {
        release(weather, field, own);
    }
    return nearest;
}

cml_shown_foci cml_foci_choose(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                               const cml_weather_view *view, uint64_t frame) {
    for (int focus = 1; focus < CML_MAX_FOCI; focus++) {
        if (weather->foci[focus].pass && frame - weather->foci[focus].frame > IDLE_FRAMES) {
            release(weather, field, focus);
        }
    }
    if (view->is_primary) {
        weather->foci[0].pass = view->pass;
    }
    cml_shown_foci shown = {choose_nested(weather, field, gl, view, frame), -1};
    const int insets = find(weather, view->pass, true);
    const double leeway = insets >= 0 ? ZOOMED_OUT / ZOOMED_IN : 1.0;
    if (cml_lens_zoom(view->lens) >= leeway * ZOOMED_IN &&
        leeway * view->lens.pixel_angle * weather->desc.resolution < SERVED_PIXEL) {
        shown.insets = claim(weather, field, gl, view->pass, true, frame);
    } else if (insets >= 0) {
        // Their memory is kept for a while, in case it zooms in again.
        for (int i = 0; i < weather->layer_count * CML_INSETS; i++) {
            weather->layers[i / CML_INSETS]->clipmaps[insets].cascades[i % CML_INSETS].is_built =
                false;
        }
    }
    return shown;
}
