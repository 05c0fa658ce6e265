#include "field/billows.h"

#include "field/billow_layout.h"
#include "field/puffs.h"
#include "gl/kernel.h"

#include <math.h>

_Static_assert((int)CML_BILLOW_SCRATCH == (int)CML_DISTANCE_SCRATCH, "one serves as the other");

// Each generation's spacing is this times that of the one before.
static const double BUD_RATIO = 0.46;
// The grid cannot resolve closer buds, so they shrink instead. MAX_BUDS in buds.comp relies on it.
static const double MIN_SPACING = 3.5;
// The period of the noise that makes wispy patches, in ramps. shape.glsl uses the same.
static const double NOISE_PERIOD = 31.0;

float cml_billows_height(const cml_billows *billows) {
    return (float)fmax(BILLOW_SKIN * billows->ramp + 0.75 * billows->size,
                       BILLOW_FRINGE * billows->ramp + 0.45 * billows->size);
}

cumulus_result cml_billows_scratch_create(cml_gl *gl, const cml_slot *slot,
                                          cml_texture scratch[CML_BILLOW_SCRATCH]) {
    const cml_texture_desc desc = {
        "billow scratch", FORMAT_R16F, {CML_XYZ(slot->size)}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER};
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_buds));
    return cml_textures_create(gl, (const cml_texture_desc[]){desc, desc}, CML_BILLOW_SCRATCH,
                               scratch);
}

void cml_billows_add_buds(const cml_billows *billows, cml_gl *gl, const cml_slot *slot,
                          int generation, int part, int parts) {
    const double wanted = billows->size * pow(BUD_RATIO, generation);
    const double spacing = fmax(wanted, MIN_SPACING);
    uint64_t stream = (uint64_t)billows->seed * CML_BUD_GENERATIONS + (uint64_t)generation;
    cml_field_buds_parameters parameters = {
        .slot_size = {CML_XYZ(slot->size)},
        .random_seed = (int)(cml_random(&stream) * 0x1p22F),
        .spacing = (float)spacing,
        .radius_scale = (float)(wanted / spacing),
        .max_depth = (float)billows->max_depth,
        .part = part,
        .parts = parts,
    };
    int tiles[3];
    for (int axis = 0; axis < 3; axis++) {
        parameters.lattice_corner[axis] =
            (float)fmod(billows->corner.at[axis] / spacing, BUD_PERIOD);
        tiles[axis] = (slot->size[axis] + BUD_TILE_SIDE - 1) / BUD_TILE_SIDE;
    }
    CML_DISPATCH(gl, field_buds, .groups = {CML_XY(tiles), (tiles[2] + parts - 1) / parts},
                 .body = {&billows->scratch[generation % 2], CML_LINEAR},
                 .budded = {&billows->scratch[1 - generation % 2], CML_WRITE},
                 .parameters = parameters);
}

cml_billow_resources cml_billows_resources(const cml_billows *billows, const cml_field *field,
                                           const cml_atlas *atlas) {
    return (cml_billow_resources){
        .depths = {&billows->scratch[CML_BUD_GENERATIONS % 2], CML_NEAREST},
        .shape_noise = {&field->noise.textures[CML_NOISE_SHAPE], CML_TILING},
        .profile_image = {&atlas->textures[CML_ATLAS_PROFILE], CML_WRITE},
        .traits_image = {&atlas->textures[CML_ATLAS_TRAITS], CML_WRITE},
    };
}

cml_field_billows_parameters cml_billows_parameters(const cml_billows *billows,
                                                    const cml_slot *slot) {
    const double period = NOISE_PERIOD * billows->ramp;
    cml_field_billows_parameters parameters = {
        .slot_size = {CML_XYZ(slot->size)},
        .ramp = billows->ramp,
        .wispiness = billows->wispiness,
        .noise_per_cell = (float)(1.0 / period),
        .max_depth = (float)billows->max_depth,
    };
    uint64_t stream = ~(uint64_t)billows->seed;
    for (int axis = 0; axis < 3; axis++) {
        parameters.noise_corner[axis] =
            (float)fmod(billows->corner.at[axis] / period, 1.0) + cml_random(&stream);
        parameters.volume_cells[axis] = (int)billows->cells[axis];
    }
    return parameters;
}
