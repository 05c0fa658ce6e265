#include "field/atlas.h"

#include "gl/kernel.h"

cumulus_result cml_atlas_create(cml_gl *gl, const int size[3], cml_precision precision,
                                cml_atlas *atlas) {
    const int format = precision == CML_BYTES ? FORMAT_R8 : FORMAT_R16F;
    int padded[3] = {CML_XYZ(size)};
    cml_pad_sides(padded);
    const int half[3] = {padded[0] / 2, padded[1] / 2, padded[2] / 2};
    const cml_texture_desc descs[CML_ATLAS_TEXTURES] = {
        {"staged profile", format, {CML_XYZ(padded)}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER},
        {"staged traits", FORMAT_RGBA8, {CML_XYZ(half)}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER},
    };
    cml_atlas made = {.size = {CML_XYZ(size)}};
    if (size[0] > 0) {
        CML_TRY(cml_textures_create(gl, descs, CML_ATLAS_TEXTURES, made.textures));
    }
    *atlas = made;
    return CUMULUS_OK;
}

void cml_atlas_destroy(cml_atlas *atlas, cml_gl *gl) {
    cml_textures_destroy(gl, atlas->textures, CML_ATLAS_TEXTURES);
    *atlas = (cml_atlas){0};
}
