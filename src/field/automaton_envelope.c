#include "field/automaton_envelope.h"

#include "core/bindings.h"
#include "field/automaton_layout.h"
#include "gl/state.h"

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
                                   GL_R32UI,
                                   {box[0], box[1], 2 * box[2]},
                                   CML_ONE_LEVEL,
                                   CML_ACCOUNT_FIELD};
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
        cml_buffer_create(gl, GL_SHADER_STORAGE_BUFFER, bytes, "automaton puffs", &envelope->puffs);
    if (result == CUMULUS_OK) {
        cml_buffer_fill(gl, &envelope->puffs, STORAGE_SLOT_ENVELOPE_PUFFS, puffs, bytes);
    }
    cml_release(gl->hooks, puffs, room);
    return result;
}

void cml_envelope_destroy(cml_gl *gl, cml_envelope *envelope) {
    cml_buffer_destroy(gl, &envelope->puffs);
    cml_textures_destroy(gl, &envelope->ages, 1);
}

void cml_envelope_draw(const cml_envelope *envelope, const cml_field *field, cml_gl *gl,
                       const cml_program *clear, const cml_program *kernel, int64_t generation,
                       uint32_t key) {
    const int *box = envelope->box;
    const int lane = (int)(generation % 2);
    cml_texture_bind_image(gl, IMAGE_OUTPUT, &envelope->ages);
    cml_program_set_ints(gl, clear, LOCATION_SLOT_ORIGIN, (const int[]){0, 0, lane * box[2]});
    cml_program_set_ints(gl, clear, LOCATION_SLOT_SIZE, box);
    cml_kernel_run(gl, clear, box[0], box[1], box[2]);
    cml_kernels_finish(gl);

    const cml_heap *heap = &envelope->heaps[generation % CML_ENVELOPE_HEAPS];
    uint64_t stream = key;
    float noise_offset[4] = {0};
    for (int axis = 0; axis < 3; axis++) {
        noise_offset[axis] = cml_random(&stream);
    }
    cml_program_set_int(gl, kernel, LOCATION_INDEX, lane);
    cml_program_set_ints(gl, kernel, LOCATION_AUTOMATON_BOX, box);
    cml_program_set_ints(gl, kernel, LOCATION_ENVELOPE_HEAP,
                         (const int[]){heap->first, (int)(key & 1U), (int)(key & 2U)});
    cml_program_set_floats(gl, kernel, LOCATION_ENVELOPE_SCALES,
                           (const float[]){envelope->base, heap->top, heap->largest_radius, 0.0F});
    cml_program_set_floats(gl, kernel, LOCATION_ENVELOPE_NOISE, noise_offset);
    cml_texture_bind(gl, UNIT_NOISE, &field->noise.textures[CML_NOISE_SHAPE], CML_SAMPLER_TILING);
    cml_gl_bind_buffer_slot(gl, GL_SHADER_STORAGE_BUFFER, STORAGE_SLOT_ENVELOPE_PUFFS,
                            envelope->puffs.name);
    cml_kernel_run(gl, kernel, heap->count * kernel->group_size[0], 1, 1);
    cml_kernels_finish(gl);
}
