// What shaders have used since the latest barrier. Only gl/barriers.c reads it.
#ifndef CML_GL_BARRIER_STATE_H
#define CML_GL_BARRIER_STATE_H

#include "gl/binding.h"

// More than one shader can bind, twice over. A longer run of commands gets an extra barrier.
enum { CML_TRACKED_USES = 64 };

typedef struct cml_use {
    uint32_t name;
    bool is_buffer;
    cml_access access;
} cml_use;

// All zero at first.
typedef struct cml_barrier_state {
    // The first `earlier_count` are of earlier commands, and the rest of the one being set up.
    cml_use uses[CML_TRACKED_USES];
    int count, earlier_count;
    bool is_barrier_needed;
    // In the current call.
    bool has_waited_for_host;
    bool has_written_shared;
} cml_barrier_state;

#endif
