/* An OpenGL context with no window or display, through EGL: on a GPU if there is one, else in
 * software. */
#ifndef EXAMPLE_HEADLESS_H
#define EXAMPLE_HEADLESS_H

#include <cumulus/context.h>
#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <stdbool.h>

typedef enum headless_profile {
    HEADLESS_CORE,
    HEADLESS_COMPATIBILITY,
    HEADLESS_ES
} headless_profile;

typedef struct headless_options {
    headless_profile profile;
    /* The least version. A driver may give a later one. */
    int major_version;
    int minor_version;
    bool debug;
    /* Takes Mesa's surfaceless platform in place of a device. It is a display of its own. */
    bool surfaceless;
    /* If not 0, framebuffer 0 is an RGBA8 pbuffer of this size with 24 bits of depth. */
    int window_width;
    int window_height;
} headless_options;

typedef struct headless {
    EGLDisplay display;
    EGLContext context;
    EGLSurface surface;
    char error[256]; /* why headless_create failed */
} headless;

/* OpenGL 4.3 core, with no debug output and no framebuffer 0. */
headless_options headless_defaults(void);

/* Leaves the new context current. NULL options give the defaults. Several may exist at once. */
bool headless_create(headless *gl, const headless_options *options);
/* Does nothing to one that is zeroed, or whose creation failed. */
void headless_destroy(headless *gl);

bool headless_make_current(const headless *gl);
/* Leaves the calling thread with no current context. */
bool headless_release(const headless *gl);

/* Whether the current context renders on the CPU. */
bool headless_is_software(void);

/* For cumulus_context_desc. It ignores `user`. */
cumulus_gl_function headless_get_proc_address(void *user, const char *name);

#endif
