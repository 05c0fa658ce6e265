// What the passes of a context share: the buffers that describe a frame, and the stages that
// draw its clouds.
#ifndef CML_RENDER_RENDERER_H
#define CML_RENDER_RENDERER_H

#include "billboard/sets.h"
#include "field/table.h"
#include "gl/buffer.h"
#include "gl/draw.h"
#include "light/lamps.h"
#include "render/samples.h"
#include "render/surfaces.h"
#include "weather/overlay.h"

#include <cumulus/pass.h>

typedef struct cml_renderer {
    cumulus_pass *passes; // a list
    cml_buffer frame_buffer;
    cml_buffer volume_buffer;
    cml_buffer lamp_buffer;
    cml_buffer counter_buffer, counter_copy;
    cml_billboard_sets billboards;
    cml_samples samples;
    cml_texture host_colour; // a copy, once a target has needed one
    // Of the frame being drawn, or else the latest.
    cml_site latest_site; // of the eye
    double latest_time;
    // The key light in the world. The frame block's is in level axes, which turn as the eye moves.
    float to_key[3];
    cml_frame_block frame;
    cml_volume_table table;
    cml_lamp_table lamps;
    bool shows_shells;        // of the weather, which may be anywhere in the picture
    cml_overlay_view overlay; // and so may this
} cml_renderer;

cumulus_result cml_renderer_start(cml_renderer *renderer, cml_gl *gl);
void cml_renderer_stop(cml_renderer *renderer, cml_gl *gl);

// Makes sure that there are kernels for `frame`, and what they write to.
cumulus_result cml_renderer_prepare(cml_renderer *renderer, cml_gl *gl, cml_surfaces *surfaces,
                                    bool has_volumes);
// Sends `frame`, `table` and `lamps` to the GPU.
void cml_renderer_upload(cml_renderer *renderer, cml_gl *gl);

// `target` is NULL for a pass that has none.
cml_frame_resources cml_frame_resources_of(const cml_renderer *renderer, const cml_target *target);

// Finds the rays' points. It reads no light, so it can overlap the work that renews that.
void cml_renderer_march(const cml_renderer *renderer, cml_gl *gl, const cml_shared_sets *shared,
                        const cml_surfaces *surfaces);
// Shades them into the layers, with any billboards that are on screen. `deep_image` may be
// cml_no_texture.
void cml_renderer_shade(cml_renderer *renderer, cml_gl *gl, const cml_shared_sets *shared,
                        const cml_surfaces *surfaces, const cml_texture *deep_image);
// For a quality with history. Returns the texture that holds the finished clouds.
const cml_texture *cml_renderer_resolve(const cml_renderer *renderer, cml_gl *gl,
                                        const cml_shared_sets *shared, cml_surfaces *surfaces);
// In place of those two, for a frame with only billboards on screen.
const cml_texture *cml_renderer_draw_billboards(cml_renderer *renderer, cml_gl *gl,
                                                const cml_shared_sets *shared,
                                                const cml_surfaces *surfaces,
                                                const cml_texture *deep_image);
void cml_renderer_composite(const cml_renderer *renderer, cml_gl *gl, const cml_shared_sets *shared,
                            const cml_texture *clouds, const cml_target *target);

// Waits for the march's counts.
void cml_renderer_read_counts(cml_renderer *renderer, cml_gl *gl, cumulus_pass_stats *stats);

#endif
