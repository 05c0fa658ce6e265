#include "output/veil.h"

#include "core/bindings.h"

cumulus_result cml_veil_prepare(cml_outputs *outputs, cml_output_kernels *kernels, cml_gl *gl,
                                const int pixels[2], const int rays[2]) {
    const cml_texture_desc descs[] = {
        {"ray parts", GL_RGBA16F, {rays[0], rays[1], 2}, CML_LAYERS, CML_ACCOUNT_PASS},
        {"cloud depth", GL_RGBA16F, {rays[0], rays[1], 2}, CML_LAYERS, CML_ACCOUNT_PASS},
        {"cloud colour", GL_RGBA16F, {pixels[0], pixels[1], 0}, CML_ONE_LEVEL, CML_ACCOUNT_PASS},
        {"haze",
         GL_RGBA16F,
         {VEIL_SIDE, VEIL_SIDE, 2 * VEIL_SLICES},
         CML_ONE_LEVEL,
         CML_ACCOUNT_PASS},
    };
    CML_TRY(cml_output_kernel_provide(kernels, gl, CML_KERNEL_SMOOTH_PARTS));
    CML_TRY(cml_output_kernel_provide(kernels, gl, CML_KERNEL_VEIL_COLOUR));
    CML_TRY(cml_output_kernel_provide(kernels, gl, CML_KERNEL_VEIL_HAZE));
    return cml_outputs_fit(outputs, gl, descs, CML_COUNT(descs));
}

void cml_veil_fill(const cml_outputs *outputs, const cml_output_kernels *kernels, cml_gl *gl,
                   const cml_texture *clouds, bool has_clouds) {
    const cml_texture *colour = &outputs->textures[CML_OUTPUT_COLOUR];
    const cml_program *copy = &kernels->programs[CML_KERNEL_VEIL_COLOUR];
    cml_texture_bind(gl, UNIT_SOURCE, clouds, CML_SAMPLER_NEAREST);
    cml_texture_bind_image(gl, IMAGE_OUTPUT, colour);
    cml_program_set_int(gl, copy, LOCATION_HAS_CLOUDS, has_clouds);
    cml_kernel_run(gl, copy, colour->size[0], colour->size[1], 1);

    cml_texture_bind_image(gl, IMAGE_OUTPUT, &outputs->textures[CML_OUTPUT_HAZE]);
    cml_kernel_run(gl, &kernels->programs[CML_KERNEL_VEIL_HAZE], VEIL_SIDE, VEIL_SIDE, VEIL_SLICES);

    cml_outputs_smooth_parts(outputs, kernels, gl, has_clouds, false);
    cml_outputs_hand_over(gl);
}
