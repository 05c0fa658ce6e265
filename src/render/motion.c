#include "render/motion.h"

#include "gl/target_image.h"
#include "render/context.h"
#include "render/pass.h"

#include <math.h>

static const struct {
    const char *name;
    int format;
    const char *format_name;
} TEXTURES[CML_MOTION_TEXTURES] = {
    {"motion_texture", FORMAT_RG16F, "GL_RG16F"},
    {"device_depth_texture", FORMAT_R32F, "GL_R32F"},
    {"reactive_texture", FORMAT_R8, "GL_R8"},
    {"deep image", FORMAT_RGBA16F, NULL},
};

cumulus_result cml_motion_check(cumulus_pass *pass, const cumulus_frame *frame) {
    cml_gl *gl = &pass->context->gl;
    const uint32_t names[CML_MOTION_OUTPUTS] = {frame->motion_texture, frame->device_depth_texture,
                                                frame->reactive_texture};
    const int32_t *viewport = frame->viewport;
    pass->motion.is_wanted = frame->write_motion;
    for (int i = 0; i < CML_MOTION_OUTPUTS; i++) {
        cml_texture *image = &pass->motion.hosts[i];
        *image = (cml_texture){0};
        if (!frame->write_motion || !names[i]) {
            continue;
        }
        CML_TRY(cml_target_check_map(gl, TEXTURES[i].name, names[i], image));
        if (!cml_bound_texture_as_image(gl, TEXTURES[i].format, image)) {
            return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                            "cumulus_frame.%s %u must be %s, and complete from level 0 under its "
                            "own filter",
                            TEXTURES[i].name, (unsigned)names[i], TEXTURES[i].format_name);
        }
        if (viewport[0] < 0 || viewport[1] < 0 || viewport[0] + viewport[2] > image->size[0] ||
            viewport[1] + viewport[3] > image->size[1]) {
            return CML_FAIL(gl->hooks, CUMULUS_ERROR_FRAMEBUFFER,
                            "cumulus_frame.%s %u is %dx%d, which does not cover the viewport",
                            TEXTURES[i].name, (unsigned)names[i], image->size[0], image->size[1]);
        }
    }
    return CUMULUS_OK;
}

// A width of 0 gives the texture back.
static cumulus_result fit(cml_gl *gl, const cml_texture_desc *desc, cml_texture *texture) {
    if (texture->size[0] == desc->size[0] && texture->size[1] == desc->size[1]) {
        return CUMULUS_OK;
    }
    cml_texture made = {0};
    if (desc->size[0] > 0) {
        CML_TRY(cml_textures_create(gl, desc, 1, &made));
        cml_texture_share(gl, &made);
    }
    cml_textures_destroy(gl, texture, 1);
    *texture = made;
    return CUMULUS_OK;
}

cumulus_result cml_motion_prepare(cumulus_pass *pass, const cml_camera *camera) {
    cml_gl *gl = &pass->context->gl;
    cml_motion *motion = &pass->motion;
    if (motion->is_wanted) {
        CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_motion));
    }
    for (int i = 0; i < CML_MOTION_TEXTURES; i++) {
        const bool is_deep = i == CML_MOTION_DEEP;
        const bool is_needed =
            motion->is_wanted && (is_deep ? !pass->desc.keep_textures : !motion->hosts[i].name);
        const int *size =
            is_deep ? pass->surfaces.textures[CML_SURFACE_FAR_LAYER].size : camera->size;
        const cml_texture_desc desc = CML_PASS_TEXTURE(
            TEXTURES[i].name, TEXTURES[i].format, is_deep ? CML_LAYERS : CML_ONE_LEVEL,
            is_needed ? size[0] : 0, is_needed ? size[1] : 0, is_deep ? 2 : 0);
        CML_TRY(fit(gl, &desc, &motion->own[i]));
    }
    return CUMULUS_OK;
}

void cml_motion_write(const cumulus_pass *pass, const cml_shared_sets *shared,
                      const cml_motion_inputs *inputs) {
    const cml_motion *motion = &pass->motion;
    const cumulus_frame *frame = inputs->frame;
    const cml_camera *camera = inputs->camera;
    // Unlike the clouds' own history, this goes on at any quality and in a clear sky.
    const bool has_previous = pass->previous_camera.size[0] > 0 && !frame->camera_cut;
    const float *jitter_before = has_previous ? motion->previous_jitter : frame->jitter;
    float rows[3][4];
    cml_matrix_store_rows(
        cml_matrix_product(
            cml_camera_pixels_from(has_previous ? &pass->previous_camera : camera, camera->eye),
            cml_affine_linear_part(pass->context->renderer.latest_site.world_from_eye)),
        3, rows);
    cml_output_motion_parameters parameters = {
        .previous_x = {CML_XYZW(rows[0])},
        .previous_y = {CML_XYZW(rows[1])},
        .previous_w = {CML_XYZW(rows[2])},
        .jitter_change = {jitter_before[0] - frame->jitter[0], jitter_before[1] - frame->jitter[1]},
        .scale = {CML_XY(frame->motion_scale)},
        .depth_kind = camera->is_reversed ? DEPTH_REVERSED : DEPTH_FORWARD,
        .has_clouds = inputs->clouds->name != 0,
        .has_overlay = inputs->overlaid != inputs->clouds,
        .has_ray_motion = inputs->are_rays_marched && pass->history_length > 0,
    };
    if (frame->depth_convention == CUMULUS_DEPTH_LOGARITHMIC) {
        parameters.depth_kind = DEPTH_LOGARITHMIC;
        parameters.log2_far = (float)log2(1.0 + frame->logarithmic_far);
    }
    const cml_texture *outputs[CML_MOTION_OUTPUTS];
    for (int i = 0; i < CML_MOTION_OUTPUTS; i++) {
        parameters.is_hosts[i] = motion->hosts[i].name != 0;
        outputs[i] = motion->hosts[i].name ? &motion->hosts[i] : &motion->own[i];
    }
    CML_DISPATCH(&pass->context->gl, output_motion, .size = {CML_XY(camera->size), 1},
                 .frame = shared->frame, .clouds = {inputs->clouds, CML_NEAREST},
                 .overlaid = {inputs->overlaid, CML_NEAREST},
                 .deep_image = {inputs->deep_image, CML_NEAREST},
                 .auxiliary = {&pass->surfaces.textures[CML_SURFACE_AUXILIARY], CML_NEAREST},
                 .motion_image = {outputs[CML_MOTION_VECTORS], CML_WRITE},
                 .depth_image = {outputs[CML_MOTION_DEPTH], CML_WRITE},
                 .reactive_image = {outputs[CML_MOTION_REACTIVE], CML_WRITE},
                 .parameters = parameters);
}
