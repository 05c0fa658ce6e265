#include "output/outputs.h"

#include <string.h>

static bool suits(const cml_outputs *outputs, const cml_texture_desc *descs, int count) {
    for (int i = 0; i < CML_OUTPUT_TEXTURES; i++) {
        const int *size = outputs->textures[i].size;
        if (i < count ? size[0] != descs[i].size[0] || size[1] != descs[i].size[1] : size[0] > 0) {
            return false;
        }
    }
    return true;
}

cumulus_result cml_outputs_fit(cml_outputs *outputs, cml_gl *gl, const cml_texture_desc *descs,
                               int count) {
    if (suits(outputs, descs, count)) {
        return CUMULUS_OK;
    }
    cml_texture made[CML_OUTPUT_TEXTURES] = {{0}};
    CML_TRY(cml_textures_create(gl, descs, count, made));
    for (int i = 0; i < count; i++) {
        cml_texture_share(gl, &made[i]);
    }
    cml_textures_destroy(gl, outputs->textures, CML_OUTPUT_TEXTURES);
    memcpy(outputs->textures, made, sizeof made);
    outputs->has_every_face = false;
    return CUMULUS_OK;
}

void cml_outputs_stop(cml_outputs *outputs, cml_gl *gl, bool has_gl) {
    cml_textures_release(gl, outputs->textures, CML_OUTPUT_TEXTURES, has_gl);
    cml_buffer_release(gl, &outputs->sums, has_gl);
    cml_readback_stop(gl, &outputs->readback, has_gl);
}

void cml_outputs_filter_deep_image(const cml_outputs *outputs, cml_gl *gl, bool has_clouds,
                                   const cml_texture *shadow) {
    const cml_texture *depth = &outputs->textures[CML_OUTPUT_DEPTH];
    const int rows = (depth->size[1] + DEEP_FILTER_ROWS - 1) / DEEP_FILTER_ROWS;
    CML_DISPATCH(gl, output_deep_filter, .size = {depth->size[0], rows, 1},
                 .rays = {&outputs->textures[CML_OUTPUT_DEEP], CML_NEAREST},
                 .depth_image = {depth, CML_WRITE}, .shadow_image = {shadow, CML_WRITE},
                 .parameters = {.scroll = {CML_XY(outputs->scroll)},
                                .has_clouds = has_clouds,
                                .is_shadow = shadow->name != 0});
}
