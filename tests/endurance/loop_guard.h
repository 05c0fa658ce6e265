/* Finds kernels that would hang a GPU. llvmpipe hides them, since it silently ends an invocation's
 * loops after 65,535 iterations. So a counter is added to the source of every loop, which breaks
 * out before that and reports where it was. */
#ifndef TESTS_ENDURANCE_LOOP_GUARD_H
#define TESTS_ENDURANCE_LOOP_GUARD_H

#include <epoxy/gl.h>

/* Binds the buffer that takes the report, until the test ends. */
void loop_guard_start(void);

/* In place of glShaderSource. */
void loop_guard_set_source(GLuint shader, const char *text);

/* Waits for the GPU. Says which loop has run away, or gives NULL. */
const char *loop_guard_finding(void);

#endif
