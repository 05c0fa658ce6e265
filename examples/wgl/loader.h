#ifndef EXAMPLE_WGL_LOADER_H
#define EXAMPLE_WGL_LOADER_H

#include <cumulus/context.h>

/* For cumulus_context_desc.get_proc_address. */
cumulus_gl_function load_with_wgl(void *user, const char *name);

#endif
