#include "render/renderer.h"

#include "core/scalar.h"
#include "render/layout.h"

_Static_assert(MAX_VOLUMES <= 2048, "a point has 11 bits for its volume");

cumulus_result cml_renderer_start(cml_renderer *renderer, cml_gl *gl) {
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

static bool needs_general_march(const cml_frame_block *frame) {
    const struct settings_record *settings = &frame->settings;
    return !settings->uses_light_cache || settings->debug_view >= VIEW_DISTANCE ||
           settings->is_counting || settings->is_exact;
}

// The kernel that stores the rays' layers.
static const cml_kernel *shading_kernel(const cml_frame_block *frame, bool has_billboards) {
    if (needs_general_march(frame)) {
        return has_billboards ? &cml_kernel_billboard_general_march
                              : &cml_kernel_render_general_march;
    }
    if (has_billboards) {
        return &cml_kernel_billboard_shade;
    }
    return frame->lighting.lamp_count > 0 ? &cml_kernel_render_lamp_shade
                                          : &cml_kernel_render_shade;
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
        gl, (const cml_kernel *const[]){shading_kernel(frame, has_billboards),
                                        bright_ray_kernel(frame, has_billboards), NULL});
}

cumulus_result cml_renderer_prepare(cml_renderer *renderer, cml_gl *gl, cml_surfaces *surfaces,
                                    bool has_volumes) {
    const cml_frame_block *frame = &renderer->frame;
    if (frame->target.host_colour_source == HOST_COLOUR_COPY) {
        int size[3] = {CML_XY(surfaces->capacity), 1};
        cml_pad_sides(size);
        CML_TRY(cml_texture_grow(gl, "copy of the host's colour", FORMAT_RGBA16F, size,
                                 &renderer->host_colour));
    }
    if (has_volumes && !needs_general_march(frame)) {
        CML_TRY(cml_kernel_prepare(gl, &cml_kernel_render_march));
    }
    if (cml_billboard_sets_are_drawn(&renderer->billboards, frame)) {
        if (has_volumes) {
            CML_TRY(prepare_march(gl, frame, true));
        }
        CML_TRY(cml_billboard_sets_prepare(&renderer->billboards, gl));
    }
    return has_volumes ? prepare_march(gl, frame, false) : CUMULUS_OK;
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
        .host_colour = {cml_texture_or(source == HOST_COLOUR_ATTACHMENT ? &target->image : colour,
                                       CML_LIKE_FLOAT_PICTURE),
                        CML_LINEAR},
    };
}

// Along x for an axis of 0, and along y for 1.
static int ray_count(const cml_frame_block *frame, int axis) {
    return cml_ray_count(frame->ray_grid.block_side, frame->camera.viewport[2 + axis]);
}

// The march's work groups along an axis, which come in tiles of 2x2.
static int group_count(const cml_frame_block *frame, int axis) {
    return 2 * cml_ray_count(2 * (axis == 0 ? GROUP_WIDTH : GROUP_HEIGHT), ray_count(frame, axis));
}

void cml_renderer_march(const cml_renderer *renderer, cml_gl *gl, const cml_shared_sets *shared,
                        const cml_surfaces *surfaces) {
    const cml_frame_block *frame = &renderer->frame;
    if (!needs_general_march(frame)) {
        CML_DISPATCH(gl, render_march, .groups = {group_count(frame, 0), group_count(frame, 1), 1},
                     .frame = shared->frame, .field = shared->field,
                     .contrast_image = {&surfaces->textures[CML_SURFACE_CONTRAST], CML_READ},
                     .far_layer = {&surfaces->textures[CML_SURFACE_FAR_LAYER], CML_WRITE},
                     .auxiliary = {&surfaces->textures[CML_SURFACE_AUXILIARY], CML_WRITE},
                     .rate_image = {&surfaces->textures[CML_SURFACE_RATES], CML_WRITE});
    }
}

void cml_renderer_shade(cml_renderer *renderer, cml_gl *gl, const cml_shared_sets *shared,
                        const cml_surfaces *surfaces, const cml_texture *deep_image) {
    const cml_frame_block *frame = &renderer->frame;
    const bool has_billboards = renderer->billboards.table.count > 0;
    if (has_billboards) {
        cml_billboard_sets_light(&renderer->billboards, gl, shared);
    }
    const int rays[2] = {ray_count(frame, 0), ray_count(frame, 1)};
    const cml_billboards_resources billboards = cml_billboards_resources_of(&renderer->billboards);
    const cml_image far_layer = {&surfaces->textures[CML_SURFACE_FAR_LAYER], CML_WRITE};
    const cml_image auxiliary = {&surfaces->textures[CML_SURFACE_AUXILIARY], CML_WRITE};
    const cml_image contrast = {&surfaces->textures[CML_SURFACE_CONTRAST], CML_READ};
    if (needs_general_march(frame)) {
        const uint32_t zeros[COUNTER_WORDS] = {0};
        cml_buffer_fill(gl, &renderer->counter_buffer, zeros, sizeof zeros);
        CML_DISPATCH_VARIANT(gl, render_general_march, shading_kernel(frame, has_billboards),
                             .groups = {group_count(frame, 0), group_count(frame, 1), 1},
                             .frame = shared->frame, .field = shared->field, .light = shared->light,
                             .sky = shared->sky, .billboards = billboards, .far_layer = far_layer,
                             .auxiliary = auxiliary, .deep_image = {deep_image, CML_WRITE},
                             .contrast_image = contrast,
                             .counter_block = {&renderer->counter_buffer, CML_WRITE});
    } else {
        CML_DISPATCH_VARIANT(gl, render_shade, shading_kernel(frame, has_billboards),
                             .groups = {group_count(frame, 0), group_count(frame, 1), 1},
                             .frame = shared->frame, .field = shared->field, .light = shared->light,
                             .sky = shared->sky, .billboards = billboards, .far_layer = far_layer,
                             .auxiliary = auxiliary, .deep_image = {deep_image, CML_WRITE},
                             .rate_image = {&surfaces->textures[CML_SURFACE_RATES], CML_READ});
    }
    const cml_kernel *bright_rays = bright_ray_kernel(frame, has_billboards);
    if (bright_rays) {
        CML_DISPATCH_VARIANT(
            gl, render_bright_rays, bright_rays, .size = {(rays[0] + 1) / 2, (rays[1] + 1) / 2, 1},
            .frame = shared->frame, .field = shared->field, .sky = shared->sky,
            .billboards = billboards, .far_layer = far_layer, .auxiliary = auxiliary,
            .contrast_image = {contrast.texture, CML_WRITE});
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
                 .contrast_image = {&textures[CML_SURFACE_CONTRAST], CML_WRITE},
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
    const bool is_anywhere = renderer->shows_shells || cml_overlay_is_shown(&renderer->overlay);
    // Upsampling spreads a ray's cloud over the neighbouring blocks.
    const int margin = 2 * frame->ray_grid.block_side;
    for (int axis = 0; axis < 2; axis++) {
        const int size = frame->camera.viewport[axis + 2];
        int low = is_anywhere ? 0 : size;
        int high = is_anywhere ? size : 0;
        if (renderer->billboards.table.count > 0) {
            low = cml_min(low, renderer->billboards.table.bounds[axis] - margin);
            high = cml_max(high, renderer->billboards.table.bounds[axis + 2] + margin);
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
    stats->rays = counted(words, COUNTER_RAYS);
    stats->samples = counted(words, COUNTER_SAMPLES);
    stats->lit_samples = counted(words, COUNTER_LIT_SAMPLES);
    stats->fetches = counted(words, COUNTER_FETCHES);
}
