#include "field/noise.h"

#include "field/layout.h"
#include "gl/kernel.h"

static void fill_mip_levels(cml_gl *gl, const cml_texture *texture) {
    for (int level = 1; level < texture->levels; level++) {
        const int side = texture->size[0] >> level;
        const cml_texture larger = cml_texture_level(texture, level - 1);
        const cml_texture smaller = cml_texture_level(texture, level);
        CML_DISPATCH(gl, field_noise_mip, .size = {side, side, side}, .larger = {&larger, CML_READ},
                     .smaller = {&smaller, CML_WRITE});
    }
}

cumulus_result cml_noise_create(cml_noise *noise, cml_gl *gl) {
    enum { SHAPE = SHAPE_NOISE_SIDE, DETAIL = DETAIL_NOISE_SIDE, WHITE = WHITE_NOISE_SIDE };
    static const cml_texture_desc descs[CML_NOISE_TEXTURES] = {
        {"shape noise", FORMAT_RGBA8, {SHAPE, SHAPE, SHAPE}, CML_MIP_LEVELS, CML_ACCOUNT_NOISE},
        {"detail noise", FORMAT_RGBA8, {DETAIL, DETAIL, DETAIL}, CML_MIP_LEVELS, CML_ACCOUNT_NOISE},
        {"white noise", FORMAT_RGBA8, {WHITE, WHITE, WHITE}, CML_ONE_LEVEL, CML_ACCOUNT_NOISE},
    };
    return cml_textures_create(gl, descs, CML_NOISE_TEXTURES, noise->textures);
}

void cml_noise_destroy(cml_noise *noise, cml_gl *gl) {
    cml_textures_destroy(gl, noise->textures, CML_NOISE_TEXTURES);
}

cumulus_result cml_noise_prepare(cml_gl *gl) {
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_white_noise));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_shape_noise));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_detail_noise));
    return cml_kernel_prepare(gl, &cml_kernel_field_noise_mip);
}

void cml_noise_generate(cml_noise *noise, cml_gl *gl) {
    if (noise->is_generated) {
        return;
    }
    const cml_texture *shape = &noise->textures[CML_NOISE_SHAPE];
    const cml_texture *detail = &noise->textures[CML_NOISE_DETAIL];
    CML_DISPATCH(gl, field_shape_noise, .size = {CML_XYZ(shape->size)},
                 .noise_image = {shape, CML_WRITE});
    CML_DISPATCH(gl, field_detail_noise, .size = {CML_XYZ(detail->size)},
                 .noise_image = {detail, CML_WRITE});
    const cml_texture *white = &noise->textures[CML_NOISE_WHITE];
    CML_DISPATCH(gl, field_white_noise, .size = {CML_XYZ(white->size)},
                 .noise_image = {white, CML_WRITE});
    fill_mip_levels(gl, shape);
    fill_mip_levels(gl, detail);
    noise->is_generated = true;
}
