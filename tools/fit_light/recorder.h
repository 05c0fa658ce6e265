/* Records the points that the library shades. As the library hands its shading kernel to the
 * driver, record.glsl is added to it, so the records come from the code that ships. The weather's
 * shells are left out of all pictures, since they are not traced. */
#ifndef FIT_LIGHT_RECORDER_H
#define FIT_LIGHT_RECORDER_H

#include <cumulus/context.h>
#include <stdbool.h>
#include <stddef.h>

/* Needs a current GL context. There is one recorder, and it complains if it cannot start. */
bool recorder_start(const char *glsl_path, size_t most_floats);
void recorder_stop(void);

/* For cumulus_context_desc. */
cumulus_gl_function recorder_get_proc_address(void *user, const char *name);

/* Forgets the records so far. */
void recorder_clear(void);
/* Copies the records since then, and returns how many floats they take. */
size_t recorder_read(float *floats);

#endif
