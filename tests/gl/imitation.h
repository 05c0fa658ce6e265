/* Loaders that put a test's own functions between the library and the real driver. */
#ifndef TESTS_GL_IMITATION_H
#define TESTS_GL_IMITATION_H

#include "headless.h"

enum { WINDOW_WIDTH = 12, WINDOW_HEIGHT = 8 };

typedef struct substitute {
    const char *name;
    cumulus_gl_function function;
} substitute;

#define SUBSTITUTE(name, function) \
    { #name, (cumulus_gl_function)(function) }

/* A get_proc_address. `substitutes` is an array that ends with a NULL name. */
cumulus_gl_function load_with_substitutes(void *substitutes, const char *name);

/* host_open, with a small window. */
void open_host(headless_profile profile);

/* Opens a world in the current GL context, through that loader. */
cumulus_context *world_open_with(const substitute *substitutes);

#endif
