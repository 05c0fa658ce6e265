#include "headless.h"

#include <stdio.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

headless_options headless_defaults(void) {
    return (headless_options){.profile = HEADLESS_CORE, .major_version = 4, .minor_version = 3};
}

static bool choose_config(EGLDisplay display, const headless_options *options, EGLConfig *config) {
    const EGLint api = options->profile == HEADLESS_ES ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT;
    const EGLint wanted[][2] = {{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT},
                                {EGL_RENDERABLE_TYPE, api},
                                {EGL_RED_SIZE, 8},
                                {EGL_GREEN_SIZE, 8},
                                {EGL_BLUE_SIZE, 8},
                                {EGL_ALPHA_SIZE, 8},
                                {EGL_DEPTH_SIZE, 24},
                                {EGL_NONE, EGL_NONE}};
    EGLint count = 0;
    return eglChooseConfig(display, (const EGLint *)wanted, config, 1, &count) && count == 1;
}

static EGLContext create_context(EGLDisplay display, EGLConfig config,
                                 const headless_options *options) {
    const bool embedded = options->profile == HEADLESS_ES;
    const EGLint profile = options->profile == HEADLESS_CORE
                               ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                               : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    const EGLint wanted[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, options->major_version},
        {EGL_CONTEXT_MINOR_VERSION, options->minor_version},
        {EGL_CONTEXT_FLAGS_KHR, options->debug ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0},
        {embedded ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK, profile},
        {EGL_NONE, EGL_NONE}};
    if (!eglBindAPI(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
        return EGL_NO_CONTEXT;
    }
    return eglCreateContext(display, config, EGL_NO_CONTEXT, (const EGLint *)wanted);
}

static bool give_up(headless *gl, const headless_options *options, const char *step) {
    const unsigned code = (unsigned)eglGetError();
    headless_destroy(gl);
    snprintf(gl->error, sizeof gl->error,
             "no headless OpenGL %d.%d context: %s failed with EGL error 0x%04x. Install a GPU "
             "driver with EGL, or Mesa (libegl-mesa0 and libgl1-mesa-dri)",
             options->major_version, options->minor_version, step, code);
    return false;
}

static bool open_on(headless *gl, const headless_options *options, EGLenum platform, void *native) {
    /* Looked up directly, because epoxy aborts when a function is missing. */
    const PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    gl->display = get_display ? get_display(platform, native, NULL) : EGL_NO_DISPLAY;
    if (gl->display == EGL_NO_DISPLAY || !eglInitialize(gl->display, NULL, NULL)) {
        return give_up(gl, options, "opening the device");
    }
    EGLConfig config = NULL;
    if (!choose_config(gl->display, options, &config)) {
        return give_up(gl, options, "finding an RGBA8 format");
    }
    gl->context = create_context(gl->display, config, options);
    if (gl->context == EGL_NO_CONTEXT) {
        return give_up(gl, options, "creating the context");
    }
    if (options->window_width > 0) {
        const EGLint size[] = {EGL_WIDTH, options->window_width, EGL_HEIGHT, options->window_height,
                               EGL_NONE};
        gl->surface = eglCreatePbufferSurface(gl->display, config, size);
        if (gl->surface == EGL_NO_SURFACE) {
            return give_up(gl, options, "creating the pbuffer");
        }
    }
    return headless_make_current(gl) || give_up(gl, options, "making the context current");
}

static bool open_on_a_device(headless *gl, const headless_options *options, bool software) {
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_string || !query_devices(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint index = 0; index < count; ++index) {
        const char *extensions = query_string(devices[index], EGL_EXTENSIONS);
        const bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software &&
            open_on(gl, options, EGL_PLATFORM_DEVICE_EXT, devices[index])) {
            return true;
        }
    }
    return false;
}

bool headless_create(headless *gl, const headless_options *options) {
    const headless_options chosen = options ? *options : headless_defaults();
    *gl = (headless){0};
    if (!epoxy_has_egl()) {
        snprintf(gl->error, sizeof gl->error, "libEGL.so.1 is missing: install libegl1");
        return false;
    }
    return (!chosen.surfaceless &&
            (open_on_a_device(gl, &chosen, false) || open_on_a_device(gl, &chosen, true))) ||
           open_on(gl, &chosen, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

/* The display stays initialised: EGL gives every context on a device the same one, and terminating
 * it would end the others. */
void headless_destroy(headless *gl) {
    if (gl->context != EGL_NO_CONTEXT) {
        if (eglGetCurrentContext() == gl->context) {
            headless_release(gl);
        }
        eglDestroyContext(gl->display, gl->context);
    }
    if (gl->surface != EGL_NO_SURFACE) {
        eglDestroySurface(gl->display, gl->surface);
    }
    *gl = (headless){0};
}

bool headless_make_current(const headless *gl) {
    return eglMakeCurrent(gl->display, gl->surface, gl->surface, gl->context);
}

bool headless_release(const headless *gl) {
    return eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

bool headless_is_software(void) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return renderer && (strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") ||
                        strstr(renderer, "SwiftShader"));
}

cumulus_gl_function headless_get_proc_address(void *user, const char *name) {
    (void)user;
    return eglGetProcAddress(name);
}
