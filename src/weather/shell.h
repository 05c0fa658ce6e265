// The weather beyond its cascades, where each pass evaluates its function directly: for the rays of
// a view or of a shadow map, and for queries. These follow cml_weather_update, for the same pass.
#ifndef CML_WEATHER_SHELL_H
#define CML_WEATHER_SHELL_H

#include "gl/shared_sets.h"
#include "sky/sky.h"
#include "weather/weather.h"

// What a march or the path tracer has left.
typedef struct cml_shell_images {
    const cml_texture *far_layer;
    const cml_texture *auxiliary;
    const cml_texture *deep_image;
    bool is_traced; // so the auxiliary layers hold nothing
} cml_shell_images;

// Whether an eye can see any layer's shell.
bool cml_shells_are_in_sight(const cumulus_weather *weather, const cml_site *site,
                             bool is_orthographic);

void cml_shells_draw(cumulus_weather *weather, cml_gl *gl, const cml_shared_sets *shared,
                     const cml_sky *sky, const cml_site *site, const cml_frame_block *frame,
                     const cml_shell_images *images);
// `scroll` is the shadow map's.
void cml_shells_cast_shadows(cumulus_weather *weather, cml_gl *gl, const cml_shared_sets *shared,
                             const cml_site *site, const cml_frame_block *frame,
                             const cml_texture *deep_image, const int scroll[2]);
// Adds to the answers that the volumes have given.
void cml_shells_answer(cumulus_weather *weather, cml_gl *gl, const cml_field *field,
                       const cml_site *site, const cml_buffer *questions, const cml_buffer *answers,
                       int count);

#endif
