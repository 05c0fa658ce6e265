/* Everything in the GL state that a host could notice us changing. */
#ifndef TESTS_GL_SNAPSHOT_H
#define TESTS_GL_SNAPSHOT_H

#include <stdbool.h>

/* How many of each kind are watched. OpenGL 4.3 guarantees as many. */
enum { TEXTURE_UNITS = 32, IMAGE_UNITS = 8, BUFFER_BINDINGS = 8, VIEWPORTS = 16, ATTACHMENTS = 8 };

typedef struct snapshot snapshot;

/* It lasts until the test ends. */
const snapshot *snapshot_take(void);

/* Describes the first thing that has changed since, or gives NULL. */
const char *snapshot_find_change(const snapshot *before);

bool is_compatibility_context(void);
bool has_clip_control(void);
bool has_query_buffers(void);

#endif
