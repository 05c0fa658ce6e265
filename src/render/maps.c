#include "render/maps.h"

#include "output/ambient_estimate.h"
#include "output/environment.h"
#include "output/shadow.h"
#include "render/stages.h"

#include <cglm/ivec4.h>
#include <math.h>

static const double FACE_NEAR_PLANE_M = 0.01;
// Radians in a frame. Faces that were lit from further off are of no use.
static const double LIGHT_JUMP = 0.05;
// A shadow map is drawn whole after a longer one.
static const double LONGEST_FRAME_S = 0.25;

cumulus_result cml_shadow_render(cumulus_pass *pass, const cumulus_frame *frame, cml_vector eye) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    struct frame_record *record = &context->renderer.frame;
    cml_stage_describe(pass, frame, eye);
    CML_TRY(cml_shadow_prepare(&pass->outputs, &context->output_kernels, gl, &pass->desc));
    CML_TRY(cml_stage_advance(pass, frame, eye, false));
    const bool may_last = pass->history_length > 0 && !frame->camera_cut &&
                          pass->desc.quality < CUMULUS_QUALITY_HIGH &&
                          fabs(frame->time - pass->previous_time) <= LONGEST_FRAME_S;
    cml_shadow_aim(&pass->outputs, &pass->desc, &context->space, eye, may_last, record);
    pass->history_length = 1;
    pass->previous_time = frame->time;
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_MARCH);
    cml_stage_bind_field(context);
    cml_shadow_draw(&pass->outputs, &context->output_kernels, gl, &context->sky.overcast, record);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COUNT);
    return CUMULUS_OK;
}

// Once for all the faces, between which every volume is on screen.
static void light_all_round(cumulus_pass *pass) {
    cml_volume_table *table = &pass->context->renderer.table;
    for (int i = 0; i < table->count; i++) {
        glm_ivec4_copy((ivec4){0, 0, 1, 1}, table->records[i].screen_bounds);
    }
    cml_stage_light(pass);
}

static void draw_face(cumulus_pass *pass, const cumulus_frame *frame, cml_vector eye, int face) {
    cumulus_context *context = pass->context;
    const cml_space *space = &context->space;
    const cumulus_frame own =
        cml_environment_frame(frame, &pass->desc, cml_affine_point(space->host_from_world, eye),
                              FACE_NEAR_PLANE_M / space->metres_per_unit, face);
    const cml_camera camera = cml_camera_of_usual(space, &own);
    const cml_shown shown = cml_stage_aim(pass, &own, &camera);
    cml_renderer_upload(&context->renderer, &context->gl);
    const cml_texture *clouds = cml_stage_draw_clouds(pass, shown);
    cml_environment_store_face(&pass->outputs, &context->output_kernels, &context->gl, face,
                               clouds ? clouds : &context->sky.blanks[0], clouds != NULL);
}

cumulus_result cml_environment_render(cumulus_pass *pass, const cumulus_frame *frame,
                                      cml_vector eye) {
    cumulus_context *context = pass->context;
    cml_gl *gl = &context->gl;
    cml_outputs *outputs = &pass->outputs;
    const int side = FACE_RAYS * (int)pass->desc.environment_resolution;
    cml_stage_describe(pass, frame, eye);
    CML_TRY(cml_stage_prepare_clouds(pass, (const int[]){side, side}));
    CML_TRY(cml_environment_prepare(outputs, &context->output_kernels, gl, &pass->desc));
    CML_TRY(cml_stage_advance(pass, frame, eye, false));
    light_all_round(pass);
    const cml_vector to_light = cml_vector_of(context->renderer.frame.to_sun);
    const bool draws_all = !outputs->has_every_face || frame->camera_cut ||
                           cml_vector_distance(to_light, outputs->to_light) > LIGHT_JUMP;
    outputs->to_light = to_light;
    if (draws_all) {
        float estimate[HARMONICS][3];
        cml_ambient_estimate(&context->sky, &context->lights,
                             cml_lights_brightest(&context->lights), &context->space,
                             context->renderer.frame.eye_altitude_m, estimate);
        cml_environment_cut(outputs, pass->frame_count, &estimate[0][0]);
    }
    for (uint32_t i = 0; i < (draws_all ? CUBE_FACES : pass->desc.faces_per_frame); i++) {
        draw_face(pass, frame, eye, outputs->next_face);
        outputs->next_face = (outputs->next_face + 1) % CUBE_FACES;
    }
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COMPOSITE);
    cml_environment_finish(outputs, &context->output_kernels, gl, pass->frame_count);
    cml_meter_advance_to(&pass->meter, gl, CML_STAGE_COUNT);
    return CUMULUS_OK;
}
