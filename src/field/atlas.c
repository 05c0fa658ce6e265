#include "field/atlas.h"

#include "core/scalar.h"
#include "field/layout.h"
#include "gl/copy.h"
#include "gl/kernel.h"

#include <string.h>

void cml_atlas_copy(cml_gl *gl, const cml_atlas *from, const int origin[3], const cml_atlas *to,
                    const cml_slot *slot) {
    for (int i = 0; i < CML_ATLAS_TEXTURES; i++) {
        const int cell = i == CML_ATLAS_TRAITS ? 2 : 1;
        int source[3];
        int target[3];
        int size[3];
        for (int axis = 0; axis < 3; axis++) {
            source[axis] = origin[axis] / cell;
            target[axis] = slot->origin[axis] / cell;
            size[axis] = slot->size[axis] / cell;
        }
        cml_texture_copy(gl, &from->textures[i], source, &to->textures[i], target, size);
    }
}

cumulus_result cml_atlas_create(cml_gl *gl, const int size[3], cml_precision precision,
                                cml_atlas *atlas) {
    const int format = precision == CML_BYTES ? FORMAT_R8 : FORMAT_R16F;
    const int half[3] = {size[0] / 2, size[1] / 2, size[2] / 2};
    const cml_texture_desc descs[CML_ATLAS_TEXTURES] = {
        {"profile atlas", format, {CML_XYZ(size)}, CML_ONE_LEVEL, CML_ACCOUNT_FIELD},
        {"traits atlas", FORMAT_RGBA8, {CML_XYZ(half)}, CML_ONE_LEVEL, CML_ACCOUNT_FIELD},
    };
    cml_atlas made = {.size = {CML_XYZ(size)}, .precision = precision};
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

void cml_atlas_pad(int size[3]) {
    for (int axis = 0; axis < 3; axis++) {
        while (size[axis] > 0 && size[axis] < CML_ATLAS_MAX_SIDE &&
               (size[axis] & (size[axis] - 1)) == 0) {
            size[axis] += SLOT_ALIGNMENT;
        }
    }
}

static cumulus_result reallocate(cml_atlas *atlas, cml_gl *gl, const int needed[3],
                                 cml_precision precision, const cml_slot *kept, int count) {
    int size[3] = {needed[0], needed[1], needed[2]};
    cml_atlas_pad(size);
    if (memcmp(size, atlas->size, sizeof atlas->size) == 0 && precision == atlas->precision) {
        return CUMULUS_OK;
    }
    cml_atlas made;
    CML_TRY(cml_atlas_create(gl, size, precision, &made));
    for (int i = 0; i < count; i++) {
        cml_atlas_copy(gl, atlas, kept[i].origin, &made, &kept[i]);
    }
    cml_atlas_destroy(atlas, gl);
    *atlas = made;
    return CUMULUS_OK;
}

// A side that must grow does so by a quarter at least, so that adding many volumes copies each only
// a few times.
static int grown(int side, int needed) {
    if (needed <= side) {
        return side;
    }
    const int roomy = side + side / (4 * SLOT_ALIGNMENT) * SLOT_ALIGNMENT;
    return cml_min(cml_max(needed, roomy), CML_ATLAS_MAX_SIDE);
}

cumulus_result cml_atlas_reserve(cml_atlas *atlas, cml_gl *gl, cml_precision precision,
                                 cml_slot *slot, const cml_slot *others, int count) {
    // A lone volume gets an atlas of its own size, whatever was there before.
    int size[3] = {0, 0, 0};
    if (count > 0) {
        memcpy(size, atlas->size, sizeof size);
    }
    CML_TRY(cml_slot_place(gl->hooks, slot, others, count, size));
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = grown(size[axis], slot->origin[axis] + slot->size[axis]);
    }
    return reallocate(atlas, gl, size, precision, others, count);
}

cumulus_result cml_atlas_trim(cml_atlas *atlas, cml_gl *gl, cml_precision precision,
                              const cml_slot *slots, int count) {
    int needed[3];
    cml_slot_bounds(slots, count, needed);
    const bool shrinks = 2 * cml_cell_count(needed) < cml_cell_count(atlas->size);
    return reallocate(atlas, gl, shrinks ? needed : atlas->size, precision, slots, count);
}
