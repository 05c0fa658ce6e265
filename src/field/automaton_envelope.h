// The envelope of an automaton's generation: for each cell, the range of ages in which cloud may
// form there. It is drawn from a generated cumulus. Lengths are in the automaton's cells.
#ifndef CML_FIELD_AUTOMATON_ENVELOPE_H
#define CML_FIELD_AUTOMATON_ENVELOPE_H

#include "field/field.h"
#include "field/puffs.h"
#include "gl/buffer.h"

// Generating a shape would take too long within a frame, so this many are made up front.
// Generations use them in turn, with random mirroring and timing.
enum { CML_ENVELOPE_SHAPES = 7 };

typedef struct cml_envelope_shape {
    int first, count; // of its puffs in the buffer
    float top, largest_radius;
} cml_envelope_shape;

typedef struct cml_envelope {
    int box[3];
    float base;
    cml_envelope_shape shapes[CML_ENVELOPE_SHAPES];
    cml_buffer puffs;
    cml_texture ages; // packed as in shaders/field/automaton.glsl
} cml_envelope;

// The envelope must be destroyed even if this fails.
cumulus_result cml_envelope_create(cml_gl *gl, const cml_puff_plan *plan, cml_envelope *envelope);
void cml_envelope_destroy(cml_gl *gl, cml_envelope *envelope);

// Draws a generation's envelope into the half of `ages` that its parity selects.
void cml_envelope_draw(const cml_envelope *envelope, const cml_field *field, cml_gl *gl,
                       int64_t generation, uint32_t seed);

#endif
