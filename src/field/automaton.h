// A cloud grown by a cellular automaton (Dobashi et al. 2000). It runs in overlapping generations,
// each of which starts afresh, so any time can be reached by replaying at most one lifetime.
#ifndef CML_FIELD_AUTOMATON_H
#define CML_FIELD_AUTOMATON_H

#include "field/automaton_envelope.h"
#include "field/billows.h"
#include "field/live_source.h"

typedef struct cml_automaton {
    cml_live_source source;
    cumulus_automaton desc;
    cml_envelope envelope;
    cml_texture cells[2]; // after even and odd steps
    cml_texture smoothed[2];
    cml_texture scratch[CML_BILLOW_SCRATCH];
    cml_atlas staging; // in which the volume's next content is built
    // The latest step in `cells`, and the times of the slot and of the staging atlas, in ticks
    // (fractions of a step). All count from the start time, and are -1 while there is no cloud.
    int64_t step, shown_tick, staged_tick;
    int stages_done; // of the staging atlas
    // The latest frame's time in ticks, and whether it was a little after that of the one before.
    double position;
    bool was_playing;
} cml_automaton;

// Sets up a zeroed automaton as the volume's content. It must be destroyed even if this fails.
cumulus_result cml_automaton_fill(cml_automaton *automaton, cml_field *field, cml_gl *gl,
                                  cumulus_volume *volume, const cumulus_automaton *desc);

extern const cml_live_kind cml_automaton_kind;

#endif
