// cumulus_render and cumulus_pass_prepare: they check the frame, and hand it to the pass's kind.
#include <cumulus/loading.h>

#include "core/check.h"
#include "core/growable.h"
#include "gl/state.h"
#include "render/context.h"
#include "render/maps.h"
#include "render/view.h"

static const cumulus_frame DEFAULT_FRAME = {.view = CML_IDENTITY_ELEMENTS,
                                            .exposure = 1.0F,
                                            .ray_start = -1.0,
                                            .terrain_shadow_from_world = CML_IDENTITY_ELEMENTS,
                                            .shelter_from_world = CML_IDENTITY_ELEMENTS,
                                            .motion_scale = {1.0F, 1.0F}};
static const cml_growable FRAME = CML_GROWABLE(cumulus_frame, DEFAULT_FRAME, ray_start);

void cumulus_frame_init(cumulus_frame *frame, size_t size) {
    cml_growable_init(&FRAME, frame, size);
}

static cumulus_result check_viewport(cml_hooks *hooks, const int32_t viewport[4]) {
    const int most = CUMULUS_MAX_VIEWPORT_SIDE;
    const double at[4] = {viewport[0], viewport[1], viewport[2], viewport[3]};
    if (viewport[2] > most || viewport[3] > most) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT,
                        "cumulus_frame.viewport is %dx%d; the limit is %d a side", (int)viewport[2],
                        (int)viewport[3], most);
    }
    CML_TRY(cml_check_range(hooks, "cumulus_frame.viewport[2]", at[2], 0, most));
    CML_TRY(cml_check_range(hooks, "cumulus_frame.viewport[3]", at[3], 0, most));
    return cml_check_doubles(hooks, "cumulus_frame.viewport", at, 2, -2 * most, 2 * most - 1);
}

// Checks all but its matrices and GL names.
static cumulus_result read_frame(cml_hooks *hooks, const cumulus_frame *theirs,
                                 cumulus_frame *frame) {
    CML_TRY(cml_growable_read(hooks, &FRAME, theirs, true, frame));
    CML_TRY(check_viewport(hooks, frame->viewport));
    CML_TRY(cml_check_choice(hooks, "cumulus_frame.depth_convention", frame->depth_convention,
                             CUMULUS_DEPTH_LOGARITHMIC));
    CML_TRY(cml_check_range(hooks, "cumulus_frame.time", frame->time, -1e12, 1e12));
    CML_TRY(cml_check_range(hooks, "cumulus_frame.exposure", frame->exposure, 0, 1e12));
    if (frame->depth_convention == CUMULUS_DEPTH_LOGARITHMIC) {
        CML_TRY(cml_check_range(hooks, "cumulus_frame.logarithmic_far", frame->logarithmic_far,
                                1e-3, 1e30));
    }
    if (frame->ray_start != DEFAULT_FRAME.ray_start) {
        CML_TRY(cml_check_range(hooks, "cumulus_frame.ray_start", frame->ray_start, 0, 1e12));
    }
    CML_TRY(cml_check_choice(hooks, "cumulus_frame.write_motion", frame->write_motion, 1));
    CML_TRY(cml_check_floats(hooks, "cumulus_frame.jitter", frame->jitter, 2, -16, 16));
    CML_TRY(
        cml_check_floats(hooks, "cumulus_frame.motion_scale", frame->motion_scale, 2, -1e3, 1e3));
    CML_TRY(cml_check_choice(hooks, "cumulus_frame.tone_map", frame->tone_map, 1));
    return cml_check_choice(hooks, "cumulus_frame.camera_cut", frame->camera_cut, 1);
}

// A minimised window often comes with a NaN aspect ratio and no framebuffer.
static bool is_empty(const cumulus_frame *frame) {
    return frame->viewport[2] == 0 || frame->viewport[3] == 0;
}

static cumulus_result render_view(cumulus_pass *pass, const cumulus_frame *frame) {
    cumulus_context *context = pass->context;
    if (is_empty(frame)) {
        return CUMULUS_OK;
    }
    cml_camera camera;
    CML_TRY(cml_camera_of(&context->hooks, &context->space, frame, &camera));
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result = cml_view_render(pass, frame, &camera);
    cml_gl_leave(&context->gl);
    return result;
}

static cumulus_result render_map(cumulus_pass *pass, const cumulus_frame *frame) {
    cumulus_context *context = pass->context;
    CML_TRY(cml_check_affine(&context->hooks, "cumulus_frame.view", frame->view));
    const cml_site site = cml_context_site(context, cml_camera_eye(&context->space, frame));
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result = pass->desc.kind == CUMULUS_PASS_SHADOW
                                      ? cml_shadow_render(pass, frame, &site)
                                      : cml_environment_render(pass, frame, &site);
    cml_gl_leave(&context->gl);
    return result;
}

cumulus_result cumulus_render(cumulus_pass *pass, const cumulus_frame *frame) {
    if (!pass) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_frame known;
    CML_TRY(read_frame(&pass->context->hooks, frame, &known));
    return pass->desc.kind == CUMULUS_PASS_VIEW ? render_view(pass, &known)
                                                : render_map(pass, &known);
}

cumulus_result cumulus_pass_prepare(cumulus_pass *pass, const cumulus_frame *frame,
                                    float *progress) {
    if (!pass) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = pass->context;
    if (pass->desc.kind != CUMULUS_PASS_VIEW) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the pass is no view; prepare the view, whose clouds it shares");
    }
    cumulus_frame known;
    CML_TRY(read_frame(&context->hooks, frame, &known));
    CML_TRY(cml_check_output(&context->hooks, "progress", progress));
    if (is_empty(&known)) {
        *progress = 1.0F;
        return CUMULUS_OK;
    }
    cml_camera camera;
    CML_TRY(cml_camera_of(&context->hooks, &context->space, &known, &camera));
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result = cml_view_prepare(pass, &known, &camera, progress);
    cml_gl_leave(&context->gl);
    return result;
}
