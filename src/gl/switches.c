#include "gl/switches.h"

static void apply(const cml_gl *gl, GLenum capability, bool is_indexed, bool is_enabled) {
    if (is_indexed) {
        (is_enabled ? gl->call.Enablei : gl->call.Disablei)(capability, 0);
    } else {
        (is_enabled ? gl->call.Enable : gl->call.Disable)(capability);
    }
}

static void set(const cml_gl *gl, cml_switches *hosts, GLenum capability, bool is_indexed,
                bool wanted) {
    const bool was_enabled =
        is_indexed ? gl->call.IsEnabledi(capability, 0) : gl->call.IsEnabled(capability);
    if (was_enabled != wanted) {
        hosts->changed[hosts->count].capability = capability;
        hosts->changed[hosts->count].is_indexed = is_indexed;
        hosts->changed[hosts->count++].was_enabled = was_enabled;
        apply(gl, capability, is_indexed, wanted);
    }
}

void cml_switch_set(const cml_gl *gl, cml_switches *hosts, GLenum capability, bool wanted) {
    set(gl, hosts, capability, false, wanted);
}

void cml_switch_off_for_first_viewport(const cml_gl *gl, cml_switches *hosts, GLenum capability) {
    set(gl, hosts, capability, true, false);
}

void cml_switches_restore(const cml_gl *gl, const cml_switches *hosts) {
    for (int i = 0; i < hosts->count; i++) {
        apply(gl, hosts->changed[i].capability, hosts->changed[i].is_indexed,
              hosts->changed[i].was_enabled);
    }
}
