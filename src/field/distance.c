#include "field/distance.h"

#include "gl/kernel.h"

cumulus_result cml_distance_scratch_create(cml_gl *gl, const cml_slot *slot,
                                           cml_texture scratch[CML_DISTANCE_SCRATCH]) {
    const int size[3] = {slot->size[0] / 2, slot->size[1] / 2, slot->size[2] / 2};
    const cml_texture_desc desc = {
        "distance scratch", FORMAT_R16F, {CML_XYZ(size)}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER};
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_distance_seed));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_distance_spread));
    return cml_textures_create(gl, (const cml_texture_desc[]){desc, desc}, CML_DISTANCE_SCRATCH,
                               scratch);
}

void cml_distance_step(cml_gl *gl, const cml_atlas *atlas, const cml_slot *slot,
                       const cml_texture scratch[CML_DISTANCE_SCRATCH], int step) {
    const int size[3] = {slot->size[0] / 2, slot->size[1] / 2, slot->size[2] / 2};
    if (step == 0) {
        CML_DISPATCH(gl, field_distance_seed, .size = {CML_XYZ(size)},
                     .profile_atlas = {&atlas->textures[CML_ATLAS_PROFILE], CML_LINEAR},
                     .squared_distance = {&scratch[0], CML_WRITE},
                     .parameters = {CML_SLOT_PARAMETERS(slot)});
        return;
    }
    CML_DISPATCH(gl, field_distance_spread, .size = {CML_XYZ(size)},
                 .source = {&scratch[1 - step % 2], CML_NEAREST},
                 .squared_distance = {&scratch[step % 2], CML_WRITE},
                 .traits_image = {&atlas->textures[CML_ATLAS_TRAITS], CML_WRITE},
                 .parameters = {CML_SLOT_PARAMETERS(slot), .axis = step - 1});
}

void cml_distance_find(cml_gl *gl, const cml_atlas *atlas, const cml_slot *slot,
                       const cml_texture scratch[CML_DISTANCE_SCRATCH]) {
    for (int step = 0; step < CML_DISTANCE_STEPS; step++) {
        cml_distance_step(gl, atlas, slot, scratch, step);
    }
}
