#include "render/maps.h"

#include "output/ambient_estimate.h"
#include "output/environment.h"
#include "output/shadow.h"
#include "render/effects.h"
#include "render/history.h"
#include "render/stages.h"
#include "weather/shell.h"

#include <math.h>

static const double FACE_NEAR_PLANE_M = 0.01;
// If the key light turns by more radians than this in a frame, all six faces are drawn again.
static const double LIGHT_JUMP = 0.05;
// After a frame that took longer than this, a shadow map is drawn whole.
static const double LONGEST_FRAME_S = 0.25;

cumulus_result cml_shadow_render(cumulus_pass *pass, const cumulus_frame *frame,
                                 const cml_site *site) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_frame_block *block = &context->renderer.frame;
    cml_stage_describe(pass, frame, site);
    CML_TRY(cml_shadow_prepare(&pass->outputs, gl, &pass->desc));
    if (context->weather) {
        CML_TRY(cml_kernels_prepare(gl, cml_kernels_weather_shell_shadow));
    }
    CML_TRY(cml_stage_advance(pass, frame, site, NULL, NULL));
    const bool may_reuse_map = pass->history_length > 0 && !frame->camera_cut &&
                               pass->desc.quality < CUMULUS_QUALITY_HIGH &&
                               fabs(frame->time - pass->previous_time) <= LONGEST_FRAME_S;
    const cml_vector to_light = cml_vector_unit(cml_vector_of(context->renderer.to_key));
    const cml_shadow_rays rays =
        cml_shadow_aim(&pass->outputs, &pass->desc, &context->space, site, to_light, may_reuse_map);
    block->camera = rays.camera;
    block->ray_grid = rays.grid;
    pass->history_length = 1;
    pass->previous_time = frame->time;
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_MARCH);
    cml_stage_upload(context);
    const cml_shared_sets shared = cml_stage_shared_sets(context, NULL);
    cml_shadow_draw(&pass->outputs, gl, &shared, block);
    if (context->weather) {
        cml_shells_cast_shadows(context->weather, gl, &shared, site, block,
                                &pass->outputs.textures[CML_OUTPUT_DEEP], pass->outputs.scroll);
    }
    cml_outputs_filter_deep_image(&pass->outputs, gl, true,
                                  &pass->outputs.textures[CML_OUTPUT_SHADOW]);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COUNT);
    return CUMULUS_OK;
}

static void draw_face(cumulus_pass *pass, const cml_shared_sets *shared, const cumulus_frame *frame,
                      cml_vector eye, int face) {
    cumulus_context *context = pass->context;
    const cml_space *space = &context->space;
    const cumulus_frame own =
        cml_environment_frame(frame, &pass->desc, cml_affine_point(space->host_from_world, eye),
                              FACE_NEAR_PLANE_M / space->metres_per_unit, face);
    const cml_camera camera = cml_camera_of_usual(space, &own);
    const cml_shown shown = cml_stage_aim(pass, &own, &camera);
    cml_renderer_upload(&context->renderer, &context->gl);
    const cml_texture *clouds =
        cml_effects_overlay(pass, shared, cml_stage_draw_clouds(pass, shared, shown), false);
    cml_environment_store_face(&pass->outputs, &context->gl, shared, face, clouds);
}

cumulus_result cml_environment_render(cumulus_pass *pass, const cumulus_frame *frame,
                                      const cml_site *site) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_outputs *outputs = &pass->outputs;
    const int side = FACE_RAYS * (int)pass->desc.environment_resolution;
    CML_TRY(cml_effects_describe(pass, frame, site));
    cml_stage_describe(pass, frame, site);
    context->renderer.frame.target.keeps_deep_image = context->renderer.overlay.flashes.count > 0;
    CML_TRY(cml_stage_prepare_clouds(pass, (const int[]){side, side}));
    CML_TRY(cml_environment_prepare(outputs, gl, &pass->desc));
    CML_TRY(cml_stage_advance(pass, frame, site, NULL, NULL));
    const cml_shared_sets shared = cml_stage_shared_sets(context, NULL);
    cml_history_view_all_round(&context->renderer.table);
    cml_stage_light(pass, &shared, false);
    const cml_vector to_light = cml_vector_of(context->renderer.to_key);
    const bool draws_all = !outputs->has_every_face || frame->camera_cut ||
                           cml_vector_distance(to_light, outputs->to_light) > LIGHT_JUMP;
    outputs->to_light = to_light;
    if (draws_all) {
        const cml_space level = cml_site_space(site, &context->space);
        float estimate[HARMONICS][3];
        cml_ambient_estimate(&context->sky, &context->lights,
                             cml_lights_brightest(&context->lights), &level,
                             context->renderer.frame.planet.eye_altitude_m, estimate);
        cml_environment_cut(outputs, pass->frame_count, &estimate[0][0]);
    }
    for (uint32_t i = 0; i < (draws_all ? CUBE_FACES : pass->desc.faces_per_frame); i++) {
        draw_face(pass, &shared, frame, site->point, outputs->next_face);
        outputs->next_face = (outputs->next_face + 1) % CUBE_FACES;
    }
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COMPOSITE);
    cml_environment_finish(outputs, gl, &shared, pass->frame_count);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COUNT);
    return CUMULUS_OK;
}
