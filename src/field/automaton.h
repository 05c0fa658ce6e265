// A cloud that a cellular automaton grows. No cell outlives its generation, so the state at any
// time follows from at most one lifetime of steps.
#ifndef CML_FIELD_AUTOMATON_H
#define CML_FIELD_AUTOMATON_H

#include "field/automaton_envelope.h"
#include "field/billows.h"

typedef struct cml_automaton {
    cumulus_automaton desc;
    cml_envelope envelope;
    cml_texture cells[2]; // after even and odd steps
    cml_texture smoothed[2];
    cml_texture scratch[CML_BILLOW_SCRATCH];
    // Since the start, or -1 while there is no cloud: the latest step in `cells`, and the moment
    // that the slot shows, in fractions of a step.
    int64_t step, tick;
    // For field/sources.c.
    struct cml_automaton *next;
    bool is_in_use;
} cml_automaton;

// Gives the volume an empty slot and `automaton`, which is zeroed. Destroy it whatever the result.
cumulus_result cml_automaton_fill(cml_automaton *automaton, cml_field *field, cml_gl *gl,
                                  cumulus_volume *volume, const cumulus_automaton *desc);
// Its GL objects.
void cml_automaton_destroy(cml_automaton *automaton, cml_gl *gl);

// Brings the slot of a volume that has an automaton to a time. It allocates nothing.
void cml_automaton_advance(cml_field *field, cml_gl *gl, cumulus_volume *volume, double time);

#endif
