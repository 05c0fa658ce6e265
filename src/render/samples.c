#include "render/samples.h"

cumulus_result cml_samples_prepare(cml_samples *samples, cml_gl *gl, const int size[2]) {
    cml_texture *textures = samples->textures;
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_render_split_samples));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_render_near_side));
    CML_TRY(
        cml_texture_grow(gl, "depth sides", FORMAT_RGBA32F, size, &textures[CML_SAMPLES_SIDES]));
    return cml_texture_grow(gl, "near clouds", FORMAT_RGBA16F, size,
                            &textures[CML_SAMPLES_NEAR_CLOUDS]);
}

void cml_samples_stop(cml_samples *samples, cml_gl *gl) {
    cml_textures_destroy(gl, samples->textures, CML_SAMPLES_TEXTURES);
}

void cml_samples_split(const cml_samples *samples, cml_gl *gl, const cml_shared_sets *shared,
                       const cml_target *target) {
    CML_DISPATCH(gl, render_split_samples, .size = {target->viewport[2], target->viewport[3], 1},
                 .frame = shared->frame, .sample_depths = {&target->depth, CML_NEAREST},
                 .sides = {&samples->textures[CML_SAMPLES_SIDES], CML_WRITE});
}

void cml_samples_gather_near(const cml_samples *samples, cml_gl *gl, const cml_shared_sets *shared,
                             const cml_surfaces *surfaces, const int size[2]) {
    CML_DISPATCH(gl, render_near_side, .size = {CML_XY(size), 1}, .frame = shared->frame,
                 .far_layer = {&surfaces->textures[CML_SURFACE_FAR_LAYER], CML_LINEAR},
                 .auxiliary = {&surfaces->textures[CML_SURFACE_AUXILIARY], CML_NEAREST},
                 .near_clouds = {&samples->textures[CML_SAMPLES_NEAR_CLOUDS], CML_WRITE});
}
