// Named spans of commands, for frame debuggers.
#ifndef CML_GL_DEBUG_GROUP_H
#define CML_GL_DEBUG_GROUP_H

#include "gl/device.h"

// Returns what to hand to cml_debug_group_pop: false if the host's stack is full.
bool cml_debug_group_push(const cml_gl *gl, const char *name);
void cml_debug_group_pop(const cml_gl *gl, bool was_pushed);

#endif
