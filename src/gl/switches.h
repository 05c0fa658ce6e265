// Capabilities (glEnable and glDisable) that are set for one draw or upload, and then set back.
#ifndef CML_GL_SWITCHES_H
#define CML_GL_SWITCHES_H

#include "gl/device.h"

enum { CML_MAX_SWITCHES = 64 };

// Those that differed from what we wanted. Start with `count` at 0.
typedef struct cml_switches {
    struct {
        GLenum capability;
        bool is_indexed;
        bool was_enabled;
    } changed[CML_MAX_SWITCHES];
    int count;
} cml_switches;

void cml_switch_set(const cml_gl *gl, cml_switches *hosts, GLenum capability, bool wanted);
// For a capability that each viewport has. The others keep theirs.
void cml_switch_off_for_first_viewport(const cml_gl *gl, cml_switches *hosts, GLenum capability);
void cml_switches_restore(const cml_gl *gl, const cml_switches *hosts);

#endif
