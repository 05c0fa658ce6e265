#include "field/automaton_envelope.h"

#include "field/automaton_layout.h"
#include "gl/kernel.h"

#include <math.h>

// Each puff is a work group, of which OpenGL guarantees this many. The smallest clouds come last.
enum { MAX_PUFFS = 65535 };

static cml_envelope_shape generate_shape(cml_puff_plan plan, int index, cml_puff *puffs,
                                         int first) {
    plan.seed += (uint32_t)index * 0x9e3779b9U;
    const size_t count = cml_puffs_grow(&plan, puffs + first, MAX_PUFFS);
    cml_envelope_shape shape = {first, count < MAX_PUFFS ? (int)count : MAX_PUFFS, plan.base + 1.0F,
                                1.0F};
    for (int i = first; i < first + shape.count; i++) {
        shape.top = fmaxf(shape.top, puffs[i].centre[1] + puffs[i].radius);
        shape.largest_radius = fmaxf(shape.largest_radius, puffs[i].radius);
    }
    return shape;
}

cumulus_result cml_envelope_create(cml_gl *gl, const cml_puff_plan *plan, cml_envelope *envelope) {
    int *box = envelope->box;
    for (int axis = 0; axis < 3; axis++) {
        box[axis] = (int)plan->box[axis];
    }
    envelope->base = plan->base;
    const cml_texture_desc desc = {"automaton envelope",
                                   FORMAT_R32UI,
                                   {CML_XY(box), 2 * box[2]},
                                   CML_ONE_LEVEL,
                                   CML_ACCOUNT_FIELD};
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_clear));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_automaton_envelope));
    CML_TRY(cml_textures_create(gl, &desc, 1, &envelope->ages));

    const size_t capacity_bytes = sizeof(cml_puff[CML_ENVELOPE_SHAPES][MAX_PUFFS]);
    cml_puff *puffs = cml_allocate(gl->hooks, capacity_bytes, "the envelope of an automaton");
    if (!puffs) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    int count = 0;
    for (int i = 0; i < CML_ENVELOPE_SHAPES; i++) {
        envelope->shapes[i] = generate_shape(*plan, i, puffs, count);
        count += envelope->shapes[i].count;
    }
    const size_t bytes = (size_t)(count > 0 ? count : 1) * sizeof *puffs;
    const cumulus_result result =
        cml_buffer_create(gl, CML_STORAGE_BUFFER, bytes, "automaton puffs", &envelope->puffs);
    if (result == CUMULUS_OK) {
        cml_buffer_fill(gl, &envelope->puffs, puffs, bytes);
    }
    cml_release(gl->hooks, puffs, capacity_bytes);
    return result;
}

void cml_envelope_destroy(cml_gl *gl, cml_envelope *envelope) {
    cml_buffer_destroy(gl, &envelope->puffs);
    cml_textures_destroy(gl, &envelope->ages, 1);
}

void cml_envelope_draw(const cml_envelope *envelope, const cml_field *field, cml_gl *gl,
                       int64_t generation, uint32_t seed) {
    const int *box = envelope->box;
    const int parity = (int)(generation % 2);
    const cml_image ages = {&envelope->ages, CML_WRITE};
    CML_DISPATCH(gl, field_clear, .size = {CML_XYZ(box)}, .words = ages,
                 .parameters = {.origin = {0, 0, parity * box[2]}, .size = {CML_XYZ(box)}});

    const cml_envelope_shape *shape = &envelope->shapes[generation % CML_ENVELOPE_SHAPES];
    cml_field_automaton_envelope_parameters parameters = {
        .box = {CML_XYZ(box)},
        .parity = parity,
        .first_puff = shape->first,
        .is_mirrored = {(int)(seed & 1U), (int)(seed & 2U)},
        .base_height = envelope->base,
        .top_height = shape->top,
        .largest_radius = shape->largest_radius,
    };
    uint64_t stream = seed;
    for (int axis = 0; axis < 3; axis++) {
        parameters.noise_offset[axis] = cml_random(&stream);
    }
    CML_DISPATCH(gl, field_automaton_envelope, .groups = {shape->count, 1, 1},
                 .shape_noise = {&field->noise.textures[CML_NOISE_SHAPE], CML_TILING},
                 .puff_table = {&envelope->puffs, CML_READ}, .envelope = ages,
                 .parameters = parameters);
}
