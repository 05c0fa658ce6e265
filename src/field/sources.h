// What mesh clouds, grown clouds and animated ones keep between calls.
#ifndef CML_FIELD_SOURCES_H
#define CML_FIELD_SOURCES_H

#include "field/automaton.h"
#include "field/keyframes.h"
#include "field/mesh.h"

// All zero at first.
typedef struct cml_sources {
    cml_mesh_scratch meshes;
    // A linked list. The host may destroy a volume while no GL context is current, so its source
    // stays here until the next call that has one.
    cml_live_source *live;
} cml_sources;

// Gives a volume an automaton. On failure it keeps its old content.
cumulus_result cml_sources_set_automaton(cml_sources *sources, cml_field *field, cml_gl *gl,
                                         cumulus_volume *volume, const cumulus_automaton *desc);

// The same for one more keyframe. The first replaces any other content.
cumulus_result cml_sources_add_keyframe(cml_sources *sources, cml_field *field, cml_gl *gl,
                                        const cml_space *space, cumulus_volume *volume,
                                        const cumulus_grid *grid, double time);

// Brings the live sources to a frame's time, and gives back what is no longer used.
void cml_sources_advance(cml_sources *sources, cml_field *field, cml_gl *gl, double time);

// `stop` deletes the GL objects. `forget` then frees the CPU's memory, and works without GL.
void cml_sources_stop(cml_sources *sources, cml_gl *gl);
void cml_sources_forget(cml_sources *sources, cml_hooks *hooks);

#endif
