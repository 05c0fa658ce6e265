// A cloud grown by a cellular automaton (Dobashi et al. 2000). It runs in overlapping generations,
// each of which starts afresh, so any time can be reached by replaying at most one lifetime.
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
    // The latest step in `cells`, and the time that the slot shows, in ticks (fractions of a step).
    // Both count from the start time, and are -1 while there is no cloud.
    int64_t step, tick;
    // field/sources.c keeps automata in a list, and frees those that no volume uses.
    struct cml_automaton *next;
    bool is_in_use;
} cml_automaton;

// Sets up a zeroed automaton as the volume's content. It must be destroyed even if this fails.
cumulus_result cml_automaton_fill(cml_automaton *automaton, cml_field *field, cml_gl *gl,
                                  cumulus_volume *volume, const cumulus_automaton *desc);
// Deletes its GL objects; the caller frees the struct.
void cml_automaton_destroy(cml_automaton *automaton, cml_gl *gl);

// Steps a volume's automaton to `time` and rewrites its slot. It allocates nothing.
void cml_automaton_advance(cml_field *field, cml_gl *gl, cumulus_volume *volume, double time);

#endif
