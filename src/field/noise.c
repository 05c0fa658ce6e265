#include "field/noise.h"

#include "core/bindings.h"
#include "field/layout.h"
#include "gl/program.h"
#include "gl/state.h"

static void fill_mip_levels(cml_gl *gl, const cml_program *halve, const cml_texture *texture) {
    for (int level = 1; level < texture->levels; level++) {
        const int side = texture->size[0] >> level;
        cml_gl_bind_image(gl, IMAGE_SECOND_OUTPUT, texture->name, level - 1, texture->format);
        cml_gl_bind_image(gl, IMAGE_OUTPUT, texture->name, level, texture->format);
        cml_kernel_run(gl, halve, side, side, side);
        cml_kernels_finish(gl);
    }
}

cumulus_result cml_noise_create(cml_noise *noise, cml_gl *gl) {
    enum { SHAPE = SHAPE_NOISE_SIDE, DETAIL = DETAIL_NOISE_SIDE };
    static const cml_texture_desc descs[CML_NOISE_TEXTURES] = {
        {"shape noise", GL_RGBA8, {SHAPE, SHAPE, SHAPE}, CML_MIP_LEVELS, CML_ACCOUNT_NOISE},
        {"detail noise", GL_RGBA8, {DETAIL, DETAIL, DETAIL}, CML_MIP_LEVELS, CML_ACCOUNT_NOISE},
    };
    cml_program *kernels = noise->kernels;
    CML_TRY(cml_textures_create(gl, descs, CML_NOISE_TEXTURES, noise->textures));
    CML_TRY(cml_kernel_create(gl, &cml_shader_field_shape_noise_comp, &kernels[CML_NOISE_SHAPE]));
    CML_TRY(cml_kernel_create(gl, &cml_shader_field_detail_noise_comp, &kernels[CML_NOISE_DETAIL]));
    return cml_kernel_create(gl, &cml_shader_field_noise_mip_comp, &noise->mip_kernel);
}

void cml_noise_destroy(cml_noise *noise, cml_gl *gl) {
    cml_program_destroy(gl, &noise->mip_kernel);
    for (int i = 0; i < CML_NOISE_TEXTURES; i++) {
        cml_program_destroy(gl, &noise->kernels[i]);
    }
    cml_textures_destroy(gl, noise->textures, CML_NOISE_TEXTURES);
}

void cml_noise_generate(cml_noise *noise, cml_gl *gl) {
    if (noise->is_generated) {
        return;
    }
    // Earlier kernels may have had the textures bound.
    cml_kernels_finish(gl);
    for (int i = 0; i < CML_NOISE_TEXTURES; i++) {
        const cml_texture *texture = &noise->textures[i];
        const int side = texture->size[0];
        cml_texture_bind_image(gl, IMAGE_OUTPUT, texture);
        cml_kernel_run(gl, &noise->kernels[i], side, side, side);
        cml_kernels_finish(gl);
        fill_mip_levels(gl, &noise->mip_kernel, texture);
    }
    noise->is_generated = true;
}
