#include "render/renderer.h"

#include "core/bindings.h"
#include "core/scalar.h"
#include "gl/target_image.h"

_Static_assert(MAX_VOLUMES <= 2048, "a lamp point has 11 bits for its volume");
_Static_assert(sizeof(struct frame_record) % sizeof(vec4) == 0, "as std140 lays out a struct");

cumulus_result cml_renderer_start(cml_renderer *renderer, cml_gl *gl) {
    CML_TRY(cml_kernel_create(gl, &cml_shader_render_resolve_comp, &renderer->resolve));
    CML_TRY(cml_kernel_create(gl, &cml_shader_render_composite_comp, &renderer->composite_kernel));
    CML_TRY(cml_buffer_create(gl, GL_UNIFORM_BUFFER, sizeof renderer->frame, "frame",
                              &renderer->frame_buffer));
    CML_TRY(cml_buffer_create(gl, GL_SHADER_STORAGE_BUFFER, sizeof renderer->table.records,
                              "volume table", &renderer->volume_buffer));
    CML_TRY(cml_buffer_create(gl, GL_UNIFORM_BUFFER, sizeof renderer->lamps.records, "lamps",
                              &renderer->lamp_buffer));
    CML_TRY(cml_buffer_create(gl, GL_COPY_WRITE_BUFFER, COUNTER_WORDS * sizeof(uint32_t),
                              "copy of the counters", &renderer->counter_copy));
    return cml_buffer_create(gl, GL_SHADER_STORAGE_BUFFER, COUNTER_WORDS * sizeof(uint32_t),
                             "counters", &renderer->counter_buffer);
}

void cml_renderer_stop(cml_renderer *renderer, cml_gl *gl) {
    cml_buffer_destroy(gl, &renderer->counter_buffer);
    cml_buffer_destroy(gl, &renderer->counter_copy);
    cml_buffer_destroy(gl, &renderer->lamp_buffer);
    cml_buffer_destroy(gl, &renderer->volume_buffer);
    cml_buffer_destroy(gl, &renderer->frame_buffer);
    cml_samples_stop(&renderer->samples, gl);
    cml_program_destroy(gl, &renderer->composite_kernel);
    cml_program_destroy(gl, &renderer->resolve);
    cml_program_destroy(gl, &renderer->lamp_light);
    for (int i = 0; i < CML_BESIDES_COUNT * CML_MARCH_COUNT; i++) {
        cml_program_destroy(gl, &renderer->marches[i / CML_MARCH_COUNT][i % CML_MARCH_COUNT]);
    }
    cml_billboard_sets_stop(&renderer->billboards, gl);
}

static int march_for(const struct frame_record *frame) {
    if (!frame->uses_light_cache || frame->view >= VIEW_DISTANCE || frame->is_counting ||
        (frame->shadows_every_lamp && frame->lamp_count > 0)) {
        return CML_MARCH_GENERAL;
    }
    return frame->lamp_count > 0 ? CML_MARCH_LAMPS : CML_MARCH_USUAL;
}

static int besides_for(const struct frame_record *frame) {
    return frame->keeps_parts ? CML_BESIDES_PARTS : CML_BESIDES_NOTHING;
}

static cumulus_result provide_march(cml_renderer *renderer, cml_gl *gl, int besides, int march) {
    const cml_shader *const shaders[CML_BESIDES_COUNT][CML_MARCH_COUNT] = {
        {&cml_shader_render_march_comp, &cml_shader_render_lamp_march_comp,
         &cml_shader_render_general_march_comp},
        {&cml_shader_render_parts_march_comp, &cml_shader_render_parts_lamp_march_comp,
         &cml_shader_render_general_march_comp},
        {&cml_shader_billboard_march_comp, &cml_shader_billboard_lamp_march_comp,
         &cml_shader_billboard_general_march_comp},
    };
    return cml_kernel_provide(gl, shaders[besides][march], &renderer->marches[besides][march]);
}

cumulus_result cml_renderer_prepare(cml_renderer *renderer, cml_gl *gl, cml_surfaces *surfaces,
                                    bool has_volumes) {
    const int march = march_for(&renderer->frame);
    if (march == CML_MARCH_LAMPS) {
        CML_TRY(cml_surfaces_add_points(surfaces, gl));
        CML_TRY(cml_kernel_provide(gl, &cml_shader_render_lamp_light_comp, &renderer->lamp_light));
    }
    if (cml_billboard_sets_are_drawn(&renderer->billboards, &renderer->frame)) {
        if (has_volumes) {
            CML_TRY(provide_march(renderer, gl, CML_BESIDES_BILLBOARDS, march));
        }
        CML_TRY(cml_billboard_sets_prepare(&renderer->billboards, gl));
    }
    return provide_march(renderer, gl, besides_for(&renderer->frame), march);
}

void cml_renderer_upload(cml_renderer *renderer, cml_gl *gl) {
    cml_buffer_fill(gl, &renderer->frame_buffer, UNIFORM_SLOT_FRAME, &renderer->frame,
                    sizeof renderer->frame);
    cml_buffer_fill(gl, &renderer->volume_buffer, STORAGE_SLOT_VOLUMES, renderer->table.records,
                    (size_t)renderer->table.count * sizeof(struct volume_record));
    cml_buffer_fill(gl, &renderer->lamp_buffer, UNIFORM_SLOT_LAMPS, renderer->lamps.records,
                    (size_t)renderer->lamps.count * sizeof(struct lamp_record));
}

void cml_renderer_march(cml_renderer *renderer, cml_gl *gl, const cml_surfaces *surfaces) {
    const struct frame_record *frame = &renderer->frame;
    const cml_texture *textures = surfaces->textures;
    const int march = march_for(frame);
    const cml_program *kernel = &renderer->marches[besides_for(frame)][march];
    if (renderer->billboards.table.count > 0) {
        kernel = &renderer->marches[CML_BESIDES_BILLBOARDS][march];
        cml_billboard_sets_light(&renderer->billboards, gl);
        cml_texture_bind_image(gl, IMAGE_SHEET, &renderer->billboards.sheet.texture);
    }
    if (march == CML_MARCH_GENERAL) {
        const uint32_t zeros[COUNTER_WORDS] = {0};
        // The march before this one may still be counting.
        gl->call.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        cml_buffer_fill(gl, &renderer->counter_buffer, STORAGE_SLOT_COUNTERS, zeros, sizeof zeros);
    }
    cml_texture_bind_image(gl, IMAGE_FAR_LAYER, &textures[CML_SURFACE_FAR_LAYER]);
    cml_texture_bind_image(gl, IMAGE_NOTES, &textures[CML_SURFACE_NOTES]);
    if (march == CML_MARCH_LAMPS) {
        cml_texture_bind_image(gl, IMAGE_POINT_DISTANCES, &textures[CML_SURFACE_POINT_DISTANCES]);
        cml_texture_bind_image(gl, IMAGE_POINT_WEIGHTS, &textures[CML_SURFACE_POINT_WEIGHTS]);
    }
    const int columns = cml_ray_count(frame->block_side, frame->viewport[2]);
    const int rows = cml_ray_count(frame->block_side, frame->viewport[3]);
    cml_kernel_run(gl, kernel, columns, rows, 1);
    cml_kernels_finish(gl);
    if (march == CML_MARCH_LAMPS) {
        cml_kernel_run(gl, &renderer->lamp_light, columns, rows, 1);
        cml_kernels_finish(gl);
    }
}

const cml_texture *cml_renderer_resolve(cml_renderer *renderer, cml_gl *gl,
                                        cml_surfaces *surfaces) {
    const cml_texture *textures = surfaces->textures;
    const int before = surfaces->latest;
    const int now = surfaces->latest = 1 - before;
    cml_surfaces_bind_rays(surfaces, gl);
    cml_texture_bind(gl, UNIT_HISTORY, &textures[CML_SURFACE_HISTORY + before], CML_SAMPLER_LINEAR);
    cml_texture_bind(gl, UNIT_HISTORY_STATE, &textures[CML_SURFACE_HISTORY_STATE + before],
                     CML_SAMPLER_NEAREST);
    cml_texture_bind_image(gl, IMAGE_OUTPUT, &textures[CML_SURFACE_HISTORY + now]);
    cml_texture_bind_image(gl, IMAGE_SECOND_OUTPUT, &textures[CML_SURFACE_HISTORY_STATE + now]);
    cml_kernel_run(gl, &renderer->resolve,
                   cml_ray_count(renderer->frame.block_side, renderer->frame.viewport[2]),
                   cml_ray_count(renderer->frame.block_side, renderer->frame.viewport[3]), 1);
    cml_kernels_finish(gl);
    return &textures[CML_SURFACE_HISTORY + now];
}

const cml_texture *cml_renderer_draw_billboards(cml_renderer *renderer, cml_gl *gl,
                                                cml_surfaces *surfaces) {
    const cml_texture *layer = &surfaces->textures[CML_SURFACE_FAR_LAYER];
    const cml_texture *state = NULL;
    if (surfaces->quality->has_history) {
        layer = &surfaces->textures[CML_SURFACE_HISTORY + surfaces->latest];
        state = &surfaces->textures[CML_SURFACE_HISTORY_STATE + surfaces->latest];
    }
    cml_billboard_sets_light(&renderer->billboards, gl);
    cml_billboard_sets_draw(&renderer->billboards, gl, &renderer->frame.viewport[2], layer, state);
    return layer;
}

// The part of the framebuffer that can have cloud: x, y, width and height.
static void find_cloudy_rectangle(const cml_renderer *renderer, int rectangle[4]) {
    const struct frame_record *frame = &renderer->frame;
    // Upsampling spreads a ray's cloud over the neighbouring blocks.
    const int margin = 2 * frame->block_side;
    for (int axis = 0; axis < 2; axis++) {
        const int size = frame->viewport[axis + 2];
        int low = size;
        int high = 0;
        if (renderer->billboards.table.count > 0) {
            low = renderer->billboards.table.bounds[axis] - margin;
            high = renderer->billboards.table.bounds[axis + 2] + margin;
        }
        for (int i = 0; i < renderer->table.count; i++) {
            const struct volume_record *record = &renderer->table.records[i];
            if (cml_record_is_on_screen(record)) {
                low = cml_least(low, record->screen_bounds[axis] - margin);
                high = cml_greatest(high, record->screen_bounds[axis + 2] + margin);
            }
        }
        low = cml_greatest(low, 0);
        rectangle[axis] = frame->viewport[axis] + low;
        rectangle[axis + 2] = cml_least(high, size) - low;
    }
}

void cml_renderer_composite(cml_renderer *renderer, cml_gl *gl, const cml_texture *clouds,
                            const cml_target *target) {
    cml_texture_bind(gl, UNIT_SOURCE, clouds, CML_SAMPLER_NEAREST);
    int rectangle[4];
    find_cloudy_rectangle(renderer, rectangle);
    if (target->image.texture) {
        const cml_program *kernel = &renderer->composite_kernel;
        cml_program_set_ints(gl, kernel, LOCATION_FIRST_PIXEL,
                             (const int[]){rectangle[0], rectangle[1], 0});
        cml_target_image_bind(gl, &target->image, IMAGE_TARGET, kernel, LOCATION_TARGET);
        cml_target_image_blend(gl, kernel, rectangle[2], rectangle[3]);
        return;
    }
    const bool is_linear = renderer->frame.output_kind == OUTPUT_LINEAR;
    cml_draw_blended(gl, is_linear ? CML_PAINT_AS_IT_IS : CML_PAINT_TONE_MAPPED, target, rectangle,
                     CML_BLEND_OVER);
}

static uint64_t counted(const uint32_t words[COUNTER_WORDS], int counter) {
    return (uint64_t)words[counter + 1] << 32 | words[counter];
}

void cml_renderer_read_counts(cml_renderer *renderer, cml_gl *gl, cumulus_pass_stats *stats) {
    uint32_t words[COUNTER_WORDS];
    cml_buffer_read(gl, &renderer->counter_buffer, &renderer->counter_copy, words);
    stats->rays = (uint64_t)cml_ray_count(renderer->frame.block_side, renderer->frame.viewport[2]) *
                  (uint64_t)cml_ray_count(renderer->frame.block_side, renderer->frame.viewport[3]);
    stats->samples = counted(words, COUNTER_SAMPLES);
    stats->lit_samples = counted(words, COUNTER_LIT_SAMPLES);
    stats->fetches = counted(words, COUNTER_FETCHES);
}
