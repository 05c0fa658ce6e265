#include "driver.h"

#include "leak_tracker.h"
#include "loop_guard.h"
#include "support/host.h"
#include "support/runner.h"

#include <stdlib.h>
#include <string.h>

driver_state driver;
static void (*world_log)(void *user, uint32_t level, const char *message);

static bool is_granted(void) {
    ++driver.allocations;
    return driver.successes_left == NEVER || driver.successes_left-- > 0;
}

static void *allocate(void *user, size_t size) {
    (void)user;
    void *memory = is_granted() ? malloc(size) : NULL;
    tracker_add(HELD_MEMORY, (uintptr_t)memory);
    return memory;
}

static void release(void *user, void *memory) {
    (void)user;
    tracker_remove(HELD_MEMORY, (uintptr_t)memory);
    free(memory);
}

static bool has_room_for(uint64_t width, uint64_t height, uint64_t depth) {
    return is_granted() && (driver.max_texels == 0 || width * height * depth <= driver.max_texels);
}

static void GLAPIENTRY watch_TexStorage2D(GLenum kind, GLsizei levels, GLenum format, GLsizei width,
                                          GLsizei height) {
    if (has_room_for(width, height, 1)) {
        glTexStorage2D(kind, levels, format, width, height);
    }
}

static void GLAPIENTRY watch_TexStorage3D(GLenum kind, GLsizei levels, GLenum format, GLsizei width,
                                          GLsizei height, GLsizei depth) {
    if (has_room_for(width, height, depth)) {
        glTexStorage3D(kind, levels, format, width, height, depth);
    }
}

static void GLAPIENTRY watch_BufferData(GLenum kind, GLsizeiptr size, const void *data,
                                        GLenum usage) {
    if (!is_granted()) {
        return;
    }
    glBufferData(kind, size, data, usage);
    if (driver.skips_kernels && data == NULL) {
        /* Or tables that no kernel wrote would be refused as damaged. */
        glClearBufferData(kind, GL_R8, GL_RED, GL_UNSIGNED_BYTE, NULL);
    }
}

static GLuint GLAPIENTRY watch_CreateProgram(void) {
    const GLuint program = is_granted() ? glCreateProgram() : 0;
    tracker_add(HELD_PROGRAM, program);
    return program;
}

static void GLAPIENTRY watch_DeleteProgram(GLuint program) {
    tracker_remove(HELD_PROGRAM, program);
    glDeleteProgram(program);
}

static GLuint GLAPIENTRY watch_CreateShader(GLenum stage) {
    const GLuint shader = is_granted() ? glCreateShader(stage) : 0;
    tracker_add(HELD_SHADER, shader);
    return shader;
}

static void GLAPIENTRY watch_DeleteShader(GLuint shader) {
    tracker_remove(HELD_SHADER, shader);
    glDeleteShader(shader);
}

static GLsync GLAPIENTRY watch_FenceSync(GLenum condition, GLbitfield flags) {
    GLsync fence = is_granted() ? glFenceSync(condition, flags) : NULL;
    tracker_add(HELD_FENCE, (uintptr_t)fence);
    return fence;
}

static void GLAPIENTRY watch_DeleteSync(GLsync fence) {
    tracker_remove(HELD_FENCE, (uintptr_t)fence);
    glDeleteSync(fence);
}

static void GLAPIENTRY watch_DispatchCompute(GLuint x, GLuint y, GLuint z) {
    if (!driver.skips_kernels) {
        glDispatchCompute(x, y, z);
    }
}

static void GLAPIENTRY watch_ShaderSource(GLuint shader, GLsizei count,
                                          const GLchar *const *strings, const GLint *lengths) {
    if (driver.guards_loops) {
        ck_assert(count == 1 && lengths == NULL);
        loop_guard_set_source(shader, strings[0]);
    } else {
        glShaderSource(shader, count, strings, lengths);
    }
}

#define WATCH_NAMES(things, kind)                                                     \
    static void GLAPIENTRY watch_Gen##things(GLsizei count, GLuint *names) {          \
        glGen##things(count, names);                                                  \
        for (int i = 0; i < count; ++i) {                                             \
            tracker_add(kind, names[i]);                                              \
        }                                                                             \
    }                                                                                 \
    static void GLAPIENTRY watch_Delete##things(GLsizei count, const GLuint *names) { \
        for (int i = 0; i < count; ++i) {                                             \
            tracker_remove(kind, names[i]);                                           \
        }                                                                             \
        glDelete##things(count, names);                                               \
    }

WATCH_NAMES(Buffers, HELD_BUFFER)
WATCH_NAMES(Framebuffers, HELD_FRAMEBUFFER)
WATCH_NAMES(ProgramPipelines, HELD_PIPELINE)
WATCH_NAMES(Queries, HELD_QUERY)
WATCH_NAMES(Samplers, HELD_SAMPLER)
WATCH_NAMES(Textures, HELD_TEXTURE)
WATCH_NAMES(VertexArrays, HELD_VERTEX_ARRAY)

#define WATCHED(name) \
    { "gl" #name, (cumulus_gl_function)watch_##name }
#define WATCHED_NAMES(things) WATCHED(Gen##things), WATCHED(Delete##things)

static cumulus_gl_function load(void *user, const char *name) {
    static const struct {
        const char *name;
        cumulus_gl_function function;
    } FUNCTIONS[] = {
        WATCHED(TexStorage2D),       WATCHED(TexStorage3D),
        WATCHED(BufferData),         WATCHED(CreateProgram),
        WATCHED(DeleteProgram),      WATCHED(CreateShader),
        WATCHED(DeleteShader),       WATCHED(FenceSync),
        WATCHED(DeleteSync),         WATCHED(DispatchCompute),
        WATCHED(ShaderSource),       WATCHED_NAMES(Buffers),
        WATCHED_NAMES(Framebuffers), WATCHED_NAMES(ProgramPipelines),
        WATCHED_NAMES(Queries),      WATCHED_NAMES(Samplers),
        WATCHED_NAMES(Textures),     WATCHED_NAMES(VertexArrays),
    };
    for (int i = 0; i < COUNT(FUNCTIONS); ++i) {
        if (strcmp(name, FUNCTIONS[i].name) == 0) {
            return FUNCTIONS[i].function;
        }
    }
    return headless_get_proc_address(user, name);
}

static void count_and_log(void *user, uint32_t level, const char *message) {
    driver.errors += level == CUMULUS_LOG_ERROR;
    world_log(user, level, message);
}

cumulus_context_desc driver_desc(void) {
    driver = (driver_state){.successes_left = NEVER};
    tracker_clear();
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load;
    world_log = desc.log;
    desc.log = count_and_log;
    desc.allocate = allocate;
    desc.release = release;
    return desc;
}
