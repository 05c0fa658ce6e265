// Check, prepare, draw, remember. All that can fail comes before the drawing.
#include "render/view.h"

#include "gl/target_copy.h"
#include "gl/target_image.h"
#include "output/veil.h"
#include "render/describe.h"
#include "render/effects.h"
#include "render/history.h"
#include "render/stages.h"

#include <string.h>

static cumulus_result check_target(cml_gl *gl, const cumulus_frame *frame, cml_target *target) {
    const int32_t *viewport = frame->viewport;
    *target = (cml_target){.framebuffer = frame->framebuffer,
                           .viewport = {viewport[0], viewport[1], viewport[2], viewport[3]},
                           .is_tone_mapped = frame->tone_map};
    CML_TRY(cml_target_check(gl, target));
    cml_target_image_find(gl, target);
    if (frame->depth_texture) {
        return cml_target_check_depth(gl, target, frame->depth_texture);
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
    CML_TRY(cml_motion_prepare(pass, camera));
    if (!pass->desc.keep_textures) {
        return cml_outputs_fit(&pass->outputs, gl, NULL, 0);
    }
    const int rays[2] = {cml_ray_count(pass->governor.now.block_side, camera->size[0]),
                         cml_ray_count(pass->governor.now.block_side, camera->size[1])};
    return cml_veil_prepare(&pass->outputs, gl, camera->size, rays);
}

static void composite(cumulus_context *context, const cml_shared_sets *shared,
                      const cml_texture *clouds, const cml_target *target) {
    const cml_renderer *renderer = &context->renderer;
    if (cml_sky_is_drawn(&context->sky, &renderer->frame)) {
        cml_sky_composite(&context->sky, &context->gl, shared, &renderer->frame, clouds, target);
    } else if (clouds->name) {
        cml_renderer_composite(renderer, &context->gl, shared, clouds, target);
    }
}

static void composite_near_side(cumulus_pass *pass, const cml_shared_sets *shared, cml_shown shown,
                                const cml_target *target) {
    cml_renderer *renderer = &pass->context->renderer;
    cml_gl *gl = &pass->context->gl;
    const int *size = &target->viewport[2];
    const cml_texture *clouds = &renderer->samples.textures[CML_SAMPLES_NEAR_CLOUDS];
    renderer->frame.target = cml_describe_target(pass, target, true);
    cml_renderer_upload(renderer, gl);
    if (shown == CML_SHOWS_VOLUMES && pass->surfaces.quality->is_traced) {
        cml_tracer_develop(&pass->tracer, gl, shared, clouds, &cml_no_texture);
    } else if (shown == CML_SHOWS_VOLUMES) {
        cml_samples_gather_near(&renderer->samples, gl, shared, &pass->surfaces, size);
    } else if (shown == CML_SHOWS_BILLBOARDS) {
        const cml_billboard_images images = {clouds, &cml_no_texture, &cml_no_texture};
        cml_billboard_sets_draw(&renderer->billboards, gl, shared, size, &images);
    } else {
        clouds = &cml_no_texture;
    }
    composite(pass->context, shared, cml_effects_overlay(pass, shared, clouds, true), target);
}

static void read_counts(cumulus_pass *pass) {
    cumulus_pass_stats *stats = &pass->meter.stats;
    if (pass->surfaces.quality->is_traced) {
        stats->rays = pass->tracer.paths;
        stats->samples = pass->tracer.steps;
        stats->lit_samples = pass->tracer.collisions;
    } else {
        cml_renderer_read_counts(&pass->context->renderer, &pass->context->gl, stats);
    }
}

static void draw(cumulus_pass *pass, const cumulus_frame *frame, const cml_camera *camera,
                 const cml_target *target, cml_shown shown) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_renderer *renderer = &context->renderer;
    const cml_shared_sets shared = cml_stage_shared_sets(context, target);
    cml_stage_light(pass, &shared, false);
    if (shown != CML_SHOWS_NO_CLOUD &&
        renderer->frame.target.host_colour_source == HOST_COLOUR_COPY) {
        cml_target_copy(gl, target, &renderer->host_colour);
    }
    if (target->depth_samples > 0) {
        cml_samples_split(&renderer->samples, gl, &shared, target);
    }
    const cml_texture *clouds = cml_stage_draw_clouds(pass, &shared, shown);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COMPOSITE);
    const cml_texture *overlaid = cml_effects_overlay(pass, &shared, clouds, false);
    if (pass->desc.keep_textures) {
        cml_veil_fill(&pass->outputs, gl, &shared, overlaid, clouds->name != 0);
    }
    composite(context, &shared, overlaid, target);
    if (target->depth_samples > 0) {
        composite_near_side(pass, &shared, shown, target);
    }
    // Last, since the host's device_depth_texture may be its depth_texture.
    if (pass->motion.is_wanted) {
        cml_motion_write(pass, &shared,
                         &(cml_motion_inputs){frame, camera, clouds, overlaid,
                                              cml_effects_deep_image(pass),
                                              shown == CML_SHOWS_VOLUMES});
    }
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COUNT);
    if (shown == CML_SHOWS_VOLUMES && renderer->frame.settings.is_counting) {
        read_counts(pass);
    }
}

// The stats are of an earlier frame, whose effort the governor still knows.
static void add_effort_to_stats(cumulus_pass *pass) {
    cumulus_pass_stats *stats = &pass->meter.stats;
    if (stats->frame > 0 && stats->ray_spacing == 0) {
        const cml_effort effort = pass->governor.past[stats->frame % CML_GOVERNED_FRAMES];
        stats->ray_spacing = (uint32_t)effort.block_side;
        stats->step_factor = effort.step_factor;
    }
}

// All that can fail. It ends with the clouds at the frame's time.
static cumulus_result begin(cumulus_pass *pass, const cumulus_frame *frame,
                            const cml_camera *camera, cml_target *target,
                            cml_weather_slice *slice) {
    cumulus_context *context = pass->context;
    CML_TRY(check_target(&context->gl, frame, target));
    CML_TRY(cml_motion_check(pass, frame));
    const cml_site site = cml_context_site(context, camera->eye);
    CML_TRY(cml_effects_describe(pass, frame, &site));
    cml_stage_describe(pass, frame, &site);
    context->renderer.frame.target = cml_describe_target(pass, target, false);
    CML_TRY(prepare(pass, camera, target));
    return cml_stage_advance(pass, frame, &site, camera, slice);
}

cumulus_result cml_view_prepare(cumulus_pass *pass, const cumulus_frame *frame,
                                const cml_camera *camera, float *progress) {
    cml_target target;
    cml_weather_slice slice = {0};
    CML_TRY(begin(pass, frame, camera, &target, &slice));
    int steps_left = slice.missing + CML_COLD_ROUNDS;
    if (!slice.has_built) {
        cml_stage_aim(pass, frame, camera);
        const cml_shared_sets shared = cml_stage_shared_sets(pass->context, &target);
        steps_left = cml_stage_light(pass, &shared, true);
    }
    cml_meter_advance_to(&pass->meter, &pass->context->gl, CML_STAGE_COUNT);
    add_effort_to_stats(pass);
    *progress = 1.0F - (float)steps_left / (float)(slice.needed + CML_COLD_ROUNDS);
    return CUMULUS_OK;
}

cumulus_result cml_view_render(cumulus_pass *pass, const cumulus_frame *frame,
                               const cml_camera *camera) {
    cumulus_context *context = pass->context;
    cml_target target;
    CML_TRY(begin(pass, frame, camera, &target, NULL));
    if (frame->camera_cut) {
        pass->history_length = 0;
    }
    const cml_shown shown = cml_stage_aim(pass, frame, camera);
    if (frame->camera_cut || shown == CML_SHOWS_NO_CLOUD) {
        pass->tracer.paths_per_pixel = 0;
    }
    if (shown != CML_SHOWS_NO_CLOUD || context->sky.atmosphere || pass->desc.keep_textures ||
        frame->write_motion || cml_overlay_is_shown(&context->renderer.overlay)) {
        draw(pass, frame, camera, &target, shown);
    }
    cml_meter_advance_to(&pass->meter, &context->gl, CML_STAGE_COUNT);
    pass->history_length = shown == CML_SHOWS_NO_CLOUD
                               ? 0
                               : pass->history_length + pass->surfaces.quality->has_history;
    cml_history_remember(pass, camera, frame->time);
    memcpy(pass->motion.previous_jitter, frame->jitter, sizeof frame->jitter);
    add_effort_to_stats(pass);
    return CUMULUS_OK;
}
