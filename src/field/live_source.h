// What keeps a volume's content changing with time: an automaton, or keyframes. Each has this as
// its first member.
#ifndef CML_FIELD_LIVE_SOURCE_H
#define CML_FIELD_LIVE_SOURCE_H

#include "field/field.h"

typedef struct cml_live_source cml_live_source;

typedef struct cml_live_kind {
    const char *name;
    size_t size; // of the whole struct
    // Rewrites the volume's slot for a frame's time. It allocates nothing.
    void (*advance)(cml_field *field, cml_gl *gl, cumulus_volume *volume, double time);
    // Deletes its GL objects.
    void (*destroy)(cml_live_source *source, cml_gl *gl);
} cml_live_kind;

struct cml_live_source {
    const cml_live_kind *kind;
    // field/sources.c keeps them in a list, and frees those that no volume uses.
    cml_live_source *next;
    bool is_in_use;
};

#endif
