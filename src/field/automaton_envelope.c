#include "field/automaton_envelope.h"

#include "field/automaton_layout.h"
#include "gl/kernel.h"

#include <math.h>

// The work groups that OpenGL allows a dispatch. A heap's last puffs are its smallest clouds'.
enum { MOST_PUFFS = 65535 };

static cml_heap grow_heap(cml_puff_plan plan, int index, cml_puff *puffs, int first) {
    plan.seed += (uint32_t)index * 0x9e3779b9U;
    const size_t count = cml_puffs_grow(&plan, puffs + first, MOST_PUFFS);
    cml_heap heap = {first, count < MOST_PUFFS ? (int)count : MOST_PUFFS, plan.base + 1.0F, 1.0F};
    for (int i = first; i < first + heap.count; i++) {
        heap.top = fmaxf(heap.top, puffs[i].centre[1] + puffs[i].radius);
        heap.largest_radius = fmaxf(heap.largest_radius, puffs[i].radius);
    }
    return heap;
}

cumulus_result cml_envelope_create(cml_gl *gl, const cml_puff_plan *plan, cml_envelope *envelope) {
    int *box = envelope->box;
    for (int axis = 0; axis < 3; axis++) {
        box[axis] = (int)plan->box[axis];
    }
    envelope->base = plan->base;
    const cml_texture_desc desc = {"automaton envelope",
                                   FORMAT_R32UI,
                                   {box[0], box[1], 2 * box[2]},
                                   CML_ONE_LEVEL,
                                   CML_ACCOUNT_FIELD};
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_clear));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_automaton_envelope));
    CML_TRY(cml_textures_create(gl, &desc, 1, &envelope->ages));

    const size_t room = sizeof(cml_puff[CML_ENVELOPE_HEAPS][MOST_PUFFS]);
    cml_puff *puffs = cml_allocate(gl->hooks, room, "the envelope of an automaton");
    if (!puffs) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    int count = 0;
    for (int i = 0; i < CML_ENVELOPE_HEAPS; i++) {
        envelope->heaps[i] = grow_heap(*plan, i, puffs, count);
        count += envelope->heaps[i].count;
    }
    const size_t bytes = (size_t)(count > 0 ? count : 1) * sizeof *puffs;
    const cumulus_result result =
        cml_buffer_create(gl, CML_STORAGE_BUFFER, bytes, "automaton puffs", &envelope->puffs);
    if (result == CUMULUS_OK) {
        cml_buffer_fill(gl, &envelope->puffs, puffs, bytes);
    }
    cml_release(gl->hooks, puffs, room);
    return result;
}

void cml_envelope_destroy(cml_gl *gl, cml_envelope *envelope) {
    cml_buffer_destroy(gl, &envelope->puffs);
    cml_textures_destroy(gl, &envelope->ages, 1);
}

void cml_envelope_draw(const cml_envelope *envelope, const cml_field *field, cml_gl *gl,
                       int64_t generation, uint32_t key) {
    const int *box = envelope->box;
    const int lane = (int)(generation % 2);
    const cml_image ages = {&envelope->ages, CML_WRITE};
    CML_DISPATCH(gl, field_clear, .size = {CML_XYZ(box)}, .words = ages,
                 .parameters = {.origin = {0, 0, lane * box[2]}, .size = {CML_XYZ(box)}});

    const cml_heap *heap = &envelope->heaps[generation % CML_ENVELOPE_HEAPS];
    cml_field_automaton_envelope_parameters parameters = {
        .box = {CML_XYZ(box)},
        .lane = lane,
        .first_puff = heap->first,
        .is_mirrored = {(int)(key & 1U), (int)(key & 2U)},
        .base_height = envelope->base,
        .top_height = heap->top,
        .largest_radius = heap->largest_radius,
    };
    uint64_t stream = key;
    for (int axis = 0; axis < 3; axis++) {
        parameters.noise_offset[axis] = cml_random(&stream);
    }
    CML_DISPATCH(gl, field_automaton_envelope, .groups = {heap->count, 1, 1},
                 .shape_noise = {&field->noise.textures[CML_NOISE_SHAPE], CML_TILING},
                 .puff_table = {&envelope->puffs, CML_READ}, .envelope = ages,
                 .parameters = parameters);
}
