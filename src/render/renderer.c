#include "render/renderer.h"

#include "core/scalar.h"

_Static_assert(MAX_VOLUMES <= 2048, "a lamp point has 11 bits for its volume");

cumulus_result cml_renderer_start(cml_renderer *renderer, cml_gl *gl) {
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_render_resolve));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_render_composite));
    CML_TRY(cml_buffer_create(gl, CML_UNIFORM_BUFFER, sizeof renderer->frame, "frame",
                              &renderer->frame_buffer));
    CML_TRY(cml_buffer_create(gl, CML_STORAGE_BUFFER, sizeof renderer->table.records,
                              "volume table", &renderer->volume_buffer));
    CML_TRY(cml_buffer_create(gl, CML_UNIFORM_BUFFER, sizeof renderer->lamps.records, "lamps",
                              &renderer->lamp_buffer));
    CML_TRY(cml_buffer_create(gl, CML_READBACK_BUFFER, COUNTER_WORDS * sizeof(uint32_t),
                              "copy of the counters", &renderer->counter_copy));
    return cml_buffer_create(gl, CML_STORAGE_BUFFER, COUNTER_WORDS * sizeof(uint32_t), "counters",
                             &renderer->counter_buffer);
}

void cml_renderer_stop(cml_renderer *renderer, cml_gl *gl) {
    cml_buffer_destroy(gl, &renderer->counter_buffer);
    cml_buffer_destroy(gl, &renderer->counter_copy);
    cml_buffer_destroy(gl, &renderer->lamp_buffer);
    cml_buffer_destroy(gl, &renderer->volume_buffer);
    cml_buffer_destroy(gl, &renderer->frame_buffer);
    cml_textures_destroy(gl, &renderer->host_colour, 1);
    cml_samples_stop(&renderer->samples, gl);
    cml_billboard_sets_stop(&renderer->billboards, gl);
}

enum { USUAL_MARCH, LAMP_MARCH, GENERAL_MARCH, MARCH_COUNT };

static int march_for(const cml_frame_block *frame) {
    const struct settings_record *settings = &frame->settings;
    const bool has_lamps = frame->lighting.lamp_count > 0;
    if (!settings->uses_light_cache || settings->debug_view >= VIEW_DISTANCE ||
        settings->is_counting || (settings->shadows_every_lamp && has_lamps)) {
        return GENERAL_MARCH;
    }
    return has_lamps ? LAMP_MARCH : USUAL_MARCH;
}

static const cml_kernel *march_kernel(const cml_frame_block *frame, bool has_billboards) {
    static const cml_kernel *const plain[MARCH_COUNT] = {
        &cml_kernel_render_march, &cml_kernel_render_lamp_march, &cml_kernel_render_general_march};
    static const cml_kernel *const with_deep_image[MARCH_COUNT] = {
        &cml_kernel_render_deep_march, &cml_kernel_render_deep_lamp_march,
        &cml_kernel_render_general_march};
    // These can keep a deep image too.
    static const cml_kernel *const with_billboards[MARCH_COUNT] = {
        &cml_kernel_billboard_march, &cml_kernel_billboard_lamp_march,
        &cml_kernel_billboard_general_march};
    if (has_billboards) {
        return with_billboards[march_for(frame)];
    }
    return (frame->target.keeps_deep_image ? with_deep_image : plain)[march_for(frame)];
}

// NULL if nothing bright can be behind the clouds.
static const cml_kernel *bright_ray_kernel(const cml_frame_block *frame, bool has_billboards) {
    if (!frame->target.shows_discs && frame->target.host_colour_source == HOST_COLOUR_NONE) {
        return NULL;
    }
    return has_billboards ? &cml_kernel_billboard_bright_rays : &cml_kernel_render_bright_rays;
}

static cumulus_result prepare_march(cml_gl *gl, const cml_frame_block *frame, bool has_billboards) {
    return cml_kernels_prepare(
        gl, (const cml_kernel *const[]){march_kernel(frame, has_billboards),
                                        bright_ray_kernel(frame, has_billboards), NULL});
}

cumulus_result cml_renderer_prepare(cml_renderer *renderer, cml_gl *gl, cml_surfaces *surfaces,
                                    bool has_volumes) {
    const cml_frame_block *frame = &renderer->frame;
    if (frame->target.host_colour_source == HOST_COLOUR_COPY) {
        CML_TRY(cml_texture_grow(gl, "copy of the host's colour", FORMAT_RGBA16F,
                                 surfaces->capacity, &renderer->host_colour));
    }
    if (march_for(frame) == LAMP_MARCH) {
        CML_TRY(cml_surfaces_add_points(surfaces, gl));
        CML_TRY(cml_kernel_prepare(gl, &cml_kernel_render_lamp_light));
    }
    if (cml_billboard_sets_are_drawn(&renderer->billboards, frame)) {
        if (has_volumes) {
            CML_TRY(prepare_march(gl, frame, true));
        }
        CML_TRY(cml_billboard_sets_prepare(&renderer->billboards, gl));
    }
    return prepare_march(gl, frame, false);
}

void cml_renderer_upload(cml_renderer *renderer, cml_gl *gl) {
    cml_buffer_fill(gl, &renderer->frame_buffer, &renderer->frame, sizeof renderer->frame);
    cml_buffer_fill(gl, &renderer->volume_buffer, renderer->table.records,
                    (size_t)renderer->table.count * sizeof(struct volume_record));
    cml_buffer_fill(gl, &renderer->lamp_buffer, renderer->lamps.records,
                    (size_t)renderer->lamps.count * sizeof(struct lamp_record));
}

cml_frame_resources cml_frame_resources_of(const cml_renderer *renderer, const cml_target *target) {
    const cml_texture *depth = target ? &target->depth : &cml_no_texture;
    if (target && target->depth_samples > 0) {
        depth = &renderer->samples.textures[CML_SAMPLES_SIDES];
    }
    const int source = target ? renderer->frame.target.host_colour_source : HOST_COLOUR_NONE;
    const cml_texture *colour =
        source == HOST_COLOUR_COPY ? &renderer->host_colour : &cml_no_texture;
    return (cml_frame_resources){
        .frame_block = {&renderer->frame_buffer, CML_READ},
        .volume_table = {&renderer->volume_buffer, CML_READ},
        .lamp_block = {&renderer->lamp_buffer, CML_READ},
        .host_depth = {depth, CML_NEAREST},
        .host_colour = {source == HOST_COLOUR_ATTACHMENT ? &target->image : colour, CML_LINEAR},
    };
}

// Along x for an axis of 0, and along y for 1.
static int ray_count(const cml_frame_block *frame, int axis) {
    return cml_ray_count(frame->ray_grid.block_side, frame->camera.viewport[2 + axis]);
}

void cml_renderer_march(cml_renderer *renderer, cml_gl *gl, const cml_shared_sets *shared,
                        const cml_surfaces *surfaces, const cml_texture *deep_image) {
    const cml_frame_block *frame = &renderer->frame;
    const bool has_billboards = renderer->billboards.table.count > 0;
    if (has_billboards) {
        cml_billboard_sets_light(&renderer->billboards, gl, shared);
    }
    if (march_for(frame) == GENERAL_MARCH) {
        const uint32_t zeros[COUNTER_WORDS] = {0};
        cml_buffer_fill(gl, &renderer->counter_buffer, zeros, sizeof zeros);
    }
    const int rays[2] = {ray_count(frame, 0), ray_count(frame, 1)};
    const cml_image far_layer = {&surfaces->textures[CML_SURFACE_FAR_LAYER], CML_WRITE};
    const cml_image auxiliary = {&surfaces->textures[CML_SURFACE_AUXILIARY], CML_WRITE};
    const cml_image distances = {&surfaces->textures[CML_SURFACE_POINT_DISTANCES], CML_WRITE};
    const cml_image weights = {&surfaces->textures[CML_SURFACE_POINT_WEIGHTS], CML_WRITE};
    CML_DISPATCH_VARIANT(
        gl, render_march, march_kernel(frame, has_billboards), .size = {CML_XY(rays), 1},
        .frame = shared->frame, .field = shared->field, .light = shared->light, .sky = shared->sky,
        .billboards = cml_billboards_resources_of(&renderer->billboards), .far_layer = far_layer,
        .auxiliary = auxiliary, .deep_image = {deep_image, CML_WRITE}, .point_distances = distances,
        .point_weights = weights, .counter_block = {&renderer->counter_buffer, CML_WRITE});
    const cml_kernel *bright_rays = bright_ray_kernel(frame, has_billboards);
    if (bright_rays) {
        CML_DISPATCH_VARIANT(gl, render_bright_rays, bright_rays,
                             .size = {(rays[0] + 1) / 2, (rays[1] + 1) / 2, 1},
                             .frame = shared->frame, .field = shared->field, .sky = shared->sky,
                             .billboards = cml_billboards_resources_of(&renderer->billboards),
                             .far_layer = far_layer, .auxiliary = auxiliary);
    }
    if (march_for(frame) == LAMP_MARCH) {
        CML_DISPATCH(gl, render_lamp_light, .size = {CML_XY(rays), 1}, .frame = shared->frame,
                     .field = shared->field, .light = shared->light, .sky = shared->sky,
                     .far_layer = far_layer, .auxiliary = auxiliary, .point_distances = distances,
                     .point_weights = weights);
    }
}

const cml_texture *cml_renderer_resolve(const cml_renderer *renderer, cml_gl *gl,
                                        const cml_shared_sets *shared, cml_surfaces *surfaces) {
    const cml_texture *textures = surfaces->textures;
    const int before = surfaces->latest;
    const int now = surfaces->latest = 1 - before;
    CML_DISPATCH(gl, render_resolve,
                 .size = {ray_count(&renderer->frame, 0), ray_count(&renderer->frame, 1), 1},
                 .frame = shared->frame,
                 .far_layer = {&textures[CML_SURFACE_FAR_LAYER], CML_LINEAR},
                 .auxiliary = {&textures[CML_SURFACE_AUXILIARY], CML_NEAREST},
                 .history = {&textures[CML_SURFACE_HISTORY + before], CML_LINEAR},
                 .history_state = {&textures[CML_SURFACE_HISTORY_STATE + before], CML_NEAREST},
                 .resolved = {&textures[CML_SURFACE_HISTORY + now], CML_WRITE},
                 .resolved_state = {&textures[CML_SURFACE_HISTORY_STATE + now], CML_WRITE});
    return &textures[CML_SURFACE_HISTORY + now];
}

const cml_texture *cml_renderer_draw_billboards(cml_renderer *renderer, cml_gl *gl,
                                                const cml_shared_sets *shared,
                                                const cml_surfaces *surfaces,
                                                const cml_texture *deep_image) {
    cml_billboard_images images = {&surfaces->textures[CML_SURFACE_FAR_LAYER], &cml_no_texture,
                                   deep_image};
    if (surfaces->quality->has_history) {
        images.layer = &surfaces->textures[CML_SURFACE_HISTORY + surfaces->latest];
        images.history_state = &surfaces->textures[CML_SURFACE_HISTORY_STATE + surfaces->latest];
    }
    cml_billboard_sets_light(&renderer->billboards, gl, shared);
    cml_billboard_sets_draw(&renderer->billboards, gl, shared, &renderer->frame.camera.viewport[2],
                            &images);
    return images.layer;
}

// The part of the framebuffer that can have cloud: x, y, width and height.
static void find_cloudy_rectangle(const cml_renderer *renderer, int rectangle[4]) {
    const cml_frame_block *frame = &renderer->frame;
    // Upsampling spreads a ray's cloud over the neighbouring blocks.
    const int margin = 2 * frame->ray_grid.block_side;
    for (int axis = 0; axis < 2; axis++) {
        const int size = frame->camera.viewport[axis + 2];
        int low = size;
        int high = 0;
        if (renderer->billboards.table.count > 0) {
            low = renderer->billboards.table.bounds[axis] - margin;
            high = renderer->billboards.table.bounds[axis + 2] + margin;
        }
        for (int i = 0; i < renderer->table.count; i++) {
            const struct volume_record *record = &renderer->table.records[i];
            if (cml_record_is_on_screen(record)) {
                low = cml_min(low, record->view.screen_bounds[axis] - margin);
                high = cml_max(high, record->view.screen_bounds[axis + 2] + margin);
            }
        }
        low = cml_max(low, 0);
        rectangle[axis] = frame->camera.viewport[axis] + low;
        rectangle[axis + 2] = cml_min(high, size) - low;
    }
}

void cml_renderer_composite(const cml_renderer *renderer, cml_gl *gl, const cml_shared_sets *shared,
                            const cml_texture *clouds, const cml_target *target) {
    int rectangle[4];
    find_cloudy_rectangle(renderer, rectangle);
    if (target->image.name) {
        CML_DISPATCH(gl, render_composite, .size = {rectangle[2], rectangle[3], 1},
                     .frame = shared->frame, .clouds = {clouds, CML_NEAREST},
                     .target_image = {&target->image, CML_WRITE},
                     .parameters = {.first_pixel = {CML_XY(rectangle)}});
        return;
    }
    const cml_render_blend_arguments arguments = {.frame = shared->frame,
                                                  .source = {clouds, CML_NEAREST}};
    cml_draw_blended(gl, target->is_tone_mapped ? CML_PAINT_TONE_MAPPED : CML_PAINT_AS_IT_IS,
                     target, rectangle, CML_BLEND_OVER, &arguments);
}

static uint64_t counted(const uint32_t words[COUNTER_WORDS], int counter) {
    return (uint64_t)words[counter + 1] << 32 | words[counter];
}

void cml_renderer_read_counts(cml_renderer *renderer, cml_gl *gl, cumulus_pass_stats *stats) {
    uint32_t words[COUNTER_WORDS];
    cml_buffer_copy(gl, &renderer->counter_buffer, &renderer->counter_copy, sizeof words);
    cml_buffer_read(gl, &renderer->counter_copy, words, sizeof words);
    stats->rays =
        (uint64_t)ray_count(&renderer->frame, 0) * (uint64_t)ray_count(&renderer->frame, 1);
    stats->samples = counted(words, COUNTER_SAMPLES);
    stats->lit_samples = counted(words, COUNTER_LIT_SAMPLES);
    stats->fetches = counted(words, COUNTER_FETCHES);
}
