// Where and when each generation of a grown cloud may form. Lengths are in the automaton's cells.
#ifndef CML_FIELD_AUTOMATON_ENVELOPE_H
#define CML_FIELD_AUTOMATON_ENVELOPE_H

#include "field/field.h"
#include "field/puffs.h"
#include "gl/buffer.h"

// They are grown beforehand, since that would take too long in a frame. Generations take them in
// turn, mirrored and timed at random.
enum { CML_ENVELOPE_HEAPS = 7 };

typedef struct cml_heap {
    int first, count; // of its puffs in the buffer
    float top, largest_radius;
} cml_heap;

typedef struct cml_envelope {
    int box[3];
    float base;
    cml_heap heaps[CML_ENVELOPE_HEAPS];
    cml_buffer puffs;
    cml_texture ages; // shaders/field/automaton.glsl
} cml_envelope;

// Destroy it whatever the result.
cumulus_result cml_envelope_create(cml_gl *gl, const cml_puff_plan *plan, cml_envelope *envelope);
void cml_envelope_destroy(cml_gl *gl, cml_envelope *envelope);

// Puts a generation's envelope in its lane. `key` is the generation's random one.
void cml_envelope_draw(const cml_envelope *envelope, const cml_field *field, cml_gl *gl,
                       int64_t generation, uint32_t key);

#endif
