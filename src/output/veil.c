#include "output/veil.h"

cumulus_result cml_veil_prepare(cml_outputs *outputs, cml_gl *gl, const int pixels[2],
                                const int rays[2]) {
    const cml_texture_desc descs[] = {
        CML_PASS_TEXTURE("deep image", FORMAT_RGBA16F, CML_LAYERS, rays[0], rays[1], 2),
        CML_PASS_TEXTURE("cloud depth", FORMAT_RGBA16F, CML_LAYERS, rays[0], rays[1], 2),
        CML_PASS_TEXTURE("cloud colour", FORMAT_RGBA16F, CML_ONE_LEVEL, pixels[0], pixels[1], 0),
        CML_PASS_TEXTURE("haze", FORMAT_RGBA16F, CML_ONE_LEVEL, VEIL_SIDE, VEIL_SIDE,
                         2 * VEIL_SLICES),
    };
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_deep_filter));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_veil_colour));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_veil_haze));
    return cml_outputs_fit(outputs, gl, descs, CML_COUNT(descs));
}

void cml_veil_fill(const cml_outputs *outputs, cml_gl *gl, const cml_shared_sets *shared,
                   const cml_texture *clouds, bool has_deep_image) {
    const cml_texture *colour = &outputs->textures[CML_OUTPUT_COLOUR];
    const bool has_clouds = clouds->name != 0;
    CML_DISPATCH(gl, output_veil_colour, .size = {CML_XY(colour->size), 1}, .frame = shared->frame,
                 .clouds = {clouds, CML_NEAREST}, .colour_image = {colour, CML_WRITE},
                 .parameters = {.has_clouds = has_clouds});
    CML_DISPATCH(gl, output_veil_haze, .size = {VEIL_SIDE, VEIL_SIDE, VEIL_SLICES},
                 .frame = shared->frame, .sky = shared->sky,
                 .haze_image = {&outputs->textures[CML_OUTPUT_HAZE], CML_WRITE});
    cml_outputs_filter_deep_image(outputs, gl, has_deep_image, &cml_no_texture);
}
