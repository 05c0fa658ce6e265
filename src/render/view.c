// Check, prepare, draw, remember. All that can fail comes before the drawing.
#include "render/view.h"

#include "core/bindings.h"
#include "gl/target_image.h"
#include "output/veil.h"
#include "render/describe.h"
#include "render/stages.h"

static cumulus_result check_target(cml_gl *gl, const cumulus_frame *frame, cml_target *target) {
    const int32_t *viewport = frame->viewport;
    *target = (cml_target){.framebuffer = frame->framebuffer,
                           .viewport = {viewport[0], viewport[1], viewport[2], viewport[3]},
                           .is_tone_mapped = frame->tone_map};
    CML_TRY(cml_target_check(gl, target));
    cml_target_image_find(gl, target, UNIT_ATTACHMENT);
    if (frame->depth_texture) {
        return cml_target_bind_depth(gl, target, UNIT_HOST_DEPTH, frame->depth_texture);
    }
    return CUMULUS_OK;
}

static cumulus_result prepare(cumulus_pass *pass, const cml_camera *camera,
                              const cml_target *target) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    CML_TRY(cml_stage_prepare_clouds(pass, camera->size));
    CML_TRY(cml_sky_prepare(&context->sky, gl, target, pass->surfaces.capacity));
    CML_TRY(cml_draw_prepare(gl, target));
    if (target->depth_samples > 0) {
        CML_TRY(cml_samples_prepare(&context->renderer.samples, gl, pass->surfaces.capacity));
    }
    if (!pass->desc.keep_textures) {
        return cml_outputs_fit(&pass->outputs, gl, NULL, 0);
    }
    const int rays[2] = {cml_ray_count(pass->governor.now.block_side, camera->size[0]),
                         cml_ray_count(pass->governor.now.block_side, camera->size[1])};
    return cml_veil_prepare(&pass->outputs, &context->output_kernels, gl, camera->size, rays);
}

static void composite(cumulus_context *context, const cml_texture *clouds,
                      const cml_target *target) {
    cml_renderer *renderer = &context->renderer;
    if (cml_sky_is_drawn(&context->sky, &renderer->frame)) {
        cml_sky_composite(&context->sky, &context->gl, &renderer->frame, clouds, target);
    } else if (clouds) {
        cml_renderer_composite(renderer, &context->gl, clouds, target);
    }
}

static void composite_near_side(cumulus_pass *pass, cml_shown shown, const cml_target *target) {
    cml_renderer *renderer = &pass->context->renderer;
    cml_gl *gl = &pass->context->gl;
    const cml_texture *clouds = &renderer->samples.textures[CML_SAMPLES_NEAR_CLOUDS];
    renderer->frame.is_near_side = true;
    cml_renderer_upload(renderer, gl);
    // The draws of the far side must be done with the textures that these kernels write.
    cml_kernels_finish(gl);
    if (shown == CML_SHOWS_VOLUMES) {
        cml_surfaces_bind_rays(&pass->surfaces, gl);
        cml_samples_gather_near(&renderer->samples, gl, &target->viewport[2]);
    } else if (shown == CML_SHOWS_BILLBOARDS) {
        cml_billboard_sets_draw(&renderer->billboards, gl, &target->viewport[2], clouds, NULL);
    }
    composite(pass->context, shown == CML_SHOWS_NO_CLOUD ? NULL : clouds, target);
}

static void draw(cumulus_pass *pass, const cumulus_frame *frame, const cml_target *target,
                 cml_shown shown) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_renderer *renderer = &context->renderer;
    cml_stage_light(pass);
    if (target->depth_samples > 0) {
        cml_samples_split(&renderer->samples, gl, frame->depth_texture, &target->viewport[2]);
    }
    if (renderer->frame.shows_host_colour) {
        const cml_texture colour = {.name = target->image.texture, .target = GL_TEXTURE_2D};
        cml_texture_bind(gl, UNIT_HOST_COLOUR, &colour, CML_SAMPLER_LINEAR);
    }
    const cml_texture *clouds = cml_stage_draw_clouds(pass, shown);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COMPOSITE);
    if (pass->desc.keep_textures) {
        cml_veil_fill(&pass->outputs, &context->output_kernels, gl,
                      clouds ? clouds : &context->sky.blanks[0], clouds != NULL);
    }
    composite(context, clouds, target);
    if (target->depth_samples > 0) {
        composite_near_side(pass, shown, target);
    }
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COUNT);
    if (shown == CML_SHOWS_VOLUMES && renderer->frame.is_counting) {
        cml_renderer_read_counts(renderer, gl, &pass->meter.stats);
    }
}

static void remember(cumulus_pass *pass, const cumulus_frame *frame, const cml_camera *camera) {
    const cml_field *field = &pass->context->field;
    for (int i = 0; i < field->volume_count; i++) {
        const cumulus_volume *volume = field->volumes[i];
        pass->previous_placements[volume->id] =
            (cml_placement){volume->created, volume->world_from_local};
    }
    pass->previous_camera = *camera;
    pass->previous_light = cml_lighting_of(&pass->context->lights, &pass->context->renderer.frame);
    cml_lamps_remember(&pass->context->renderer.lamps, &pass->previous_lamps);
    pass->previous_time = frame->time;
    pass->previous_exposure = frame->exposure;
    cumulus_pass_stats *stats = &pass->meter.stats;
    if (stats->frame > 0 && stats->ray_spacing == 0) {
        const cml_effort effort = pass->governor.past[stats->frame % CML_GOVERNED_FRAMES];
        stats->ray_spacing = (uint32_t)effort.block_side;
        stats->step_factor = effort.step_factor;
    }
}

cumulus_result cml_view_render(cumulus_pass *pass, const cumulus_frame *frame,
                               const cml_camera *camera) {
    cumulus_context *context = pass->context;
    cml_target target;
    CML_TRY(check_target(&context->gl, frame, &target));
    cml_stage_describe(pass, frame, camera->eye);
    cml_describe_target(pass, frame, &target, &context->renderer.frame);
    CML_TRY(prepare(pass, camera, &target));
    CML_TRY(cml_stage_advance(pass, frame, camera->eye, camera->is_orthographic));
    if (frame->camera_cut) {
        pass->history_length = 0;
    }
    const cml_shown shown = cml_stage_aim(pass, frame, camera);
    if (shown != CML_SHOWS_NO_CLOUD || context->sky.atmosphere || pass->desc.keep_textures) {
        draw(pass, frame, &target, shown);
    }
    cml_meter_advance_to(&pass->meter, &context->gl, CML_STAGE_COUNT);
    pass->history_length = shown == CML_SHOWS_NO_CLOUD
                               ? 0
                               : pass->history_length + pass->surfaces.quality->has_history;
    remember(pass, frame, camera);
    return CUMULUS_OK;
}
