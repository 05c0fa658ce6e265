// The state of every subsystem. Only the public calls and the stages of a frame include this.
#ifndef CML_RENDER_CONTEXT_H
#define CML_RENDER_CONTEXT_H

#include "core/hooks.h"
#include "core/site.h"
#include "edit/edits.h"
#include "field/field.h"
#include "field/sources.h"
#include "gl/device.h"
#include "light/cache.h"
#include "light/light.h"
#include "output/outputs.h"
#include "render/renderer.h"
#include "schedule/frames.h"
#include "sky/sky.h"
#include "weather/weather.h"

#include <cumulus/query.h>

struct cumulus_context {
    cumulus_context_desc desc;
    cml_hooks hooks;
    cml_space space;
    cml_gl gl;
    cml_frame_clock clock;
    cml_scheduler scheduler;
    cml_field field;
    cml_sources sources;
    cumulus_weather *weather;
    cml_edits edits;
    cml_lights lights;
    cml_light_cache light_cache;
    cml_sky sky;
    cml_renderer renderer;
    cumulus_query *queries; // a list
};

// Even a call that only reads may fail, and say why.
static inline cml_hooks *cml_hooks_in(const cumulus_context *context) {
    return context->gl.hooks;
}

static inline cml_site cml_context_site(const cumulus_context *context, cml_vector point) {
    return cml_site_of(&context->space, point, cml_sky_planet_radius(&context->sky));
}

// There must be weather.
static inline cml_lightning_scene cml_context_lightning(const cumulus_context *context) {
    return (cml_lightning_scene){context->weather, &context->space,
                                 cml_sky_planet_radius(&context->sky)};
}

// Checks one of the host's positions, and finds its site.
cumulus_result cml_context_read_position(const cumulus_context *context, const double position[3],
                                         cml_site *site);

#endif
