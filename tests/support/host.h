/* The OpenGL contexts that play the host. They are debug contexts, and any error or warning from
 * the driver fails the running test. Advice on performance differs by driver and is ignored. */
#ifndef TESTS_HOST_H
#define TESTS_HOST_H

#include "headless.h"
#include "target.h"

/* The core context that tests share. The first call makes it, and leaves it current. */
const headless *host_shared(void);
void host_close_shared(void);

/* A context for this test alone, which is current until the test ends. */
const headless *host_open(headless_options options);

/* A framebuffer in the current context, which lasts until the test ends. */
target *host_add_target(int width, int height, GLenum colour_format);
/* A new texture with no storage, left bound. It lasts until the test ends. */
GLuint host_add_texture(GLenum kind);

void host_assert_no_complaints(void);
/* Forgets the driver's messages so far, for a test that provokes a GL error itself. */
void host_forget_complaints(void);
/* Forgets the driver's message, if there has been exactly one and it contains `words`. */
void host_excuse_complaint(const char *words);

#endif
