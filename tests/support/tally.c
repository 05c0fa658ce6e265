#include "tally.h"

#include "allocator.h"
#include "cleanup.h"
#include "host.h"

#include <string.h>

static tally counts;
static allocator *memory;

static void GLAPIENTRY store_texture(GLenum kind, GLsizei levels, GLenum format, GLsizei width,
                                     GLsizei height, GLsizei depth) {
    ++counts.allocations;
    glTexStorage3D(kind, levels, format, width, height, depth);
}

static void GLAPIENTRY store_buffer(GLenum kind, GLsizeiptr size, const void *data, GLenum usage) {
    ++counts.allocations;
    glBufferData(kind, size, data, usage);
}

static void GLAPIENTRY dispatch(GLuint x, GLuint y, GLuint z) {
    ++counts.dispatches;
    counts.groups += (long)x * y * z;
    glDispatchCompute(x, y, z);
}

static void GLAPIENTRY finish(void) {
    ++counts.waits;
    glFinish();
}

static void GLAPIENTRY read_buffer(GLenum kind, GLintptr offset, GLsizeiptr size, void *data) {
    ++counts.waits;
    glGetBufferSubData(kind, offset, size, data);
}

static void GLAPIENTRY read_texture(GLenum kind, GLint level, GLenum format, GLenum type,
                                    void *data) {
    ++counts.waits;
    glGetTexImage(kind, level, format, type, data);
}

static cumulus_gl_function load_counted(void *user, const char *name) {
    (void)user;
    const struct {
        const char *name;
        cumulus_gl_function function;
    } counted[] = {
        {"glTexStorage3D", (cumulus_gl_function)store_texture},
        {"glBufferData", (cumulus_gl_function)store_buffer},
        {"glDispatchCompute", (cumulus_gl_function)dispatch},
        {"glFinish", (cumulus_gl_function)finish},
        {"glGetBufferSubData", (cumulus_gl_function)read_buffer},
        {"glGetTexImage", (cumulus_gl_function)read_texture},
    };
    for (size_t i = 0; i < sizeof counted / sizeof *counted; ++i) {
        if (strcmp(name, counted[i].name) == 0) {
            return counted[i].function;
        }
    }
    return headless_get_proc_address(NULL, name);
}

void tally_open_world(void) {
    cumulus_context_desc desc = desc_with_hooks(&memory);
    desc.get_proc_address = load_counted;
    cleanup_add(assert_nothing_is_live, memory);
    counts = (tally){0};
    world_open(&desc);
}

tally tally_take(void) {
    tally taken = counts;
    taken.allocations += memory->calls;
    counts = (tally){0};
    memory->calls = 0;
    return taken;
}
