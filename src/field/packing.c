#include "field/packing.h"

#include <string.h>

void cml_packing_append(cml_packing *packing, cumulus_volume *volume) {
    packing->volumes[packing->count] = volume;
    packing->slots[packing->count++] = volume->slot;
}

static bool is_cascade(const cumulus_volume *volume) {
    return volume->ring.family != 0;
}

// The host's volumes come first, and then the cascades from the widest down, so that they stack.
static bool comes_before(const cumulus_volume *a, const cumulus_volume *b) {
    return is_cascade(b) && (!is_cascade(a) || a->slot.size[0] > b->slot.size[0]);
}

static void sort(cumulus_volume **volumes, int count) {
    for (int i = 1; i < count; i++) {
        cumulus_volume *volume = volumes[i];
        int at = i;
        for (; at > 0 && comes_before(volume, volumes[at - 1]); at--) {
            volumes[at] = volumes[at - 1];
        }
        volumes[at] = volume;
    }
}

// Places the slots from `first` on, and enlarges `size` to hold them.
static cumulus_result place_from(cml_packing *packing, cml_hooks *hooks, int first, int size[3]) {
    for (int i = first; i < packing->count; i++) {
        CML_TRY(cml_slot_place(hooks, &packing->slots[i], packing->slots, i, size));
        cml_slot_extend(&packing->slots[i], size);
    }
    return CUMULUS_OK;
}

static cumulus_result plan_repack(cml_packing *packing, cml_hooks *hooks, int size[3]) {
    sort(packing->volumes, packing->count);
    int placed_count = 0;
    for (int i = 0; i < packing->count; i++) {
        packing->slots[i] = packing->volumes[i]->slot;
        placed_count += !is_cascade(packing->volumes[i]);
    }
    cml_slot_bounds(packing->slots, placed_count, size);
    return place_from(packing, hooks, placed_count, size);
}

static cumulus_result move_to_new_atlas(const cml_packing *packing, cml_atlas *atlas, cml_gl *gl,
                                        const int size[3]) {
    cml_atlas made;
    CML_TRY(cml_atlas_create(gl, size, atlas->precision, &made));
    for (int i = 0; i < packing->count; i++) {
        cumulus_volume *volume = packing->volumes[i];
        const cml_slot *slot = &packing->slots[i];
        if (volume->filled) {
            cml_atlas_copy(gl, atlas, volume->slot.origin, &made, slot);
        }
        volume->slot = *slot;
    }
    cml_atlas_destroy(atlas, gl);
    *atlas = made;
    return CUMULUS_OK;
}

cumulus_result cml_packing_add(cml_packing *packing, cml_atlas *atlas, cml_gl *gl,
                               cumulus_volume *const *cascades, int count) {
    const int first = packing->count;
    for (int i = 0; i < count; i++) {
        cascades[i]->slot = cml_slot_for(cascades[i]->content.cells);
        cml_packing_append(packing, cascades[i]);
    }
    int size[3] = {atlas->size[0], atlas->size[1], atlas->size[2]};
    cml_hooks silent = {0};
    if (place_from(packing, &silent, first, size) == CUMULUS_OK &&
        memcmp(size, atlas->size, sizeof size) == 0) {
        for (int i = 0; i < count; i++) {
            cascades[i]->slot = packing->slots[first + i];
        }
        return CUMULUS_OK;
    }
    CML_TRY(plan_repack(packing, gl->hooks, size));
    cml_atlas_pad(size);
    return move_to_new_atlas(packing, atlas, gl, size);
}

cumulus_result cml_packing_tighten(cml_packing *packing, cml_atlas *atlas, cml_gl *gl) {
    int size[3];
    CML_TRY(plan_repack(packing, gl->hooks, size));
    cml_atlas_pad(size);
    if (4 * cml_cell_count(size) >= 3 * cml_cell_count(atlas->size)) {
        return CUMULUS_OK;
    }
    return move_to_new_atlas(packing, atlas, gl, size);
}
