#include "host.h"

#include "cleanup.h"

#include <check.h>
#include <stdio.h>
#include <string.h>

static headless shared;
static int complaint_count;
static char first_complaint[512];

static void GLAPIENTRY record_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                      GLsizei length, const GLchar *message, const void *user) {
    (void)source, (void)id, (void)length, (void)user;
    /* NVIDIA reports some ordinary allocations with a low severity. */
    const bool is_news =
        severity == GL_DEBUG_SEVERITY_NOTIFICATION ||
        (severity == GL_DEBUG_SEVERITY_LOW && strstr(message, "detailed info") != NULL);
    if (is_news || type == GL_DEBUG_TYPE_PERFORMANCE) {
        return;
    }
    if (complaint_count++ == 0) {
        snprintf(first_complaint, sizeof first_complaint, "%s", message);
    }
}

static void open_debug_context(headless *gl, headless_options options) {
    options.debug = true;
    ck_assert_msg(headless_create(gl, &options), "%s", gl->error);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageCallback(record_message, NULL);
}

const headless *host_shared(void) {
    if (shared.context == EGL_NO_CONTEXT) {
        open_debug_context(&shared, headless_defaults());
    }
    return &shared;
}

void host_close_shared(void) {
    headless_destroy(&shared);
}

static void close_and_return_to_shared(void *gl) {
    headless_destroy(gl);
    headless_make_current(&shared);
}

const headless *host_open(headless_options options) {
    host_shared();
    headless *gl = scratch(1, sizeof *gl);
    cleanup_add(close_and_return_to_shared, gl);
    open_debug_context(gl, options);
    return gl;
}

static void destroy_target(void *canvas) {
    target_destroy(canvas);
}

target *host_add_target(int width, int height, GLenum colour_format) {
    host_shared();
    target *canvas = scratch(1, sizeof *canvas);
    ck_assert(target_create(canvas, width, height, colour_format));
    cleanup_add(destroy_target, canvas);
    return canvas;
}

static void delete_texture(void *name) {
    glDeleteTextures(1, name);
}

GLuint host_add_texture(GLenum kind) {
    GLuint *texture = scratch(1, sizeof *texture);
    glGenTextures(1, texture);
    cleanup_add(delete_texture, texture);
    glBindTexture(kind, *texture);
    return *texture;
}

void host_assert_no_complaints(void) {
    ck_assert_msg(complaint_count == 0, "%d GL message(s), the first: %s", complaint_count,
                  first_complaint);
}

void host_forget_complaints(void) {
    complaint_count = 0;
}

void host_excuse_complaint(const char *words) {
    complaint_count -= complaint_count == 1 && strstr(first_complaint, words) != NULL;
}
