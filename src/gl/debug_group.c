#include "gl/debug_group.h"

// A push or a pop also sends a debug message, which would fill the host's log every frame.
// Debuggers see the calls whether or not output is on.
static bool silence(const cml_gl *gl) {
    const bool was_on = gl->call.IsEnabled(GL_DEBUG_OUTPUT);
    if (was_on) {
        gl->call.Disable(GL_DEBUG_OUTPUT);
    }
    return was_on;
}

bool cml_debug_group_push(const cml_gl *gl, const char *name) {
    GLint depth = 0;
    gl->call.GetIntegerv(GL_DEBUG_GROUP_STACK_DEPTH, &depth);
    if (depth >= gl->max_debug_groups) {
        return false;
    }
    const bool was_on = silence(gl);
    gl->call.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, name);
    if (was_on) {
        gl->call.Enable(GL_DEBUG_OUTPUT);
    }
    return true;
}

void cml_debug_group_pop(const cml_gl *gl, bool was_pushed) {
    if (!was_pushed) {
        return;
    }
    const bool was_on = silence(gl);
    gl->call.PopDebugGroup();
    if (was_on) {
        gl->call.Enable(GL_DEBUG_OUTPUT);
    }
}
