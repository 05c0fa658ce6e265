#include "watch.h"

#include "bound.h"
#include "domains.h"
#include "findings.h"
#include "hazards.h"
#include "minimums.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/runner.h"

#include <string.h>

typedef struct linked {
    struct linked *earlier;
    GLuint program;
    const char *source;
    reflection uses;
    bool has_run;
} linked;

static watch_options chosen;
static GLbitfield overlooked;
static linked *latest;

void watch_start(watch_options options) {
    host_shared();
    chosen = options;
    overlooked = 0;
    latest = NULL;
    hazards_forget_all();
    findings_take();
    if (options.checks_domains) {
        domains_start();
    }
}

void watch_overlook_barriers(GLbitfield bits) {
    overlooked = bits;
}

bool watch_has_run(const char *shader) {
    for (const linked *known = latest; known != NULL; known = known->earlier) {
        if (known->has_run && strcmp(known->uses.name, shader) == 0) {
            return true;
        }
    }
    return false;
}

static void GLAPIENTRY get_long_integer(GLenum name, GLint64 *value) {
    glGetInteger64v(name, value);
    if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE) {
        *value = chosen.most_storage > 0 ? chosen.most_storage : minimum_of(name);
    }
}

static void GLAPIENTRY shader_source(GLuint shader, GLsizei count, const GLchar *const *strings,
                                     const GLint *lengths) {
    ck_assert(count == 1 && lengths == NULL);
    GLint stage = GL_NONE;
    glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    const bool is_checked = chosen.checks_domains && stage == GL_COMPUTE_SHADER;
    const char *text = is_checked ? domains_instrument(strings[0]) : strings[0];
    glShaderSource(shader, 1, &text, NULL);
}

static void GLAPIENTRY link_program(GLuint program) {
    glLinkProgram(program);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        return;
    }
    linked *made = scratch(1, sizeof *made);
    *made = (linked){latest, program, source_of(program), reflect(program), false};
    latest = made;
    if (!chosen.checks_domains) {
        minimums_check_program(program, &made->uses);
    }
}

static const linked *run_current_program(void) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    linked *known = latest;
    while (known->program != (GLuint)program) {
        known = known->earlier;
    }
    known->has_run = true;
    if (!chosen.checks_domains) {
        hazards_run(&known->uses);
    }
    return known;
}

static void GLAPIENTRY dispatch(GLuint x, GLuint y, GLuint z) {
    const linked *kernel = run_current_program();
    minimums_check_dispatch(&kernel->uses, (const GLuint[]){x, y, z});
    glDispatchCompute(x, y, z);
    if (chosen.checks_domains) {
        domains_collect(kernel->source);
    }
}

static void GLAPIENTRY draw(GLenum mode, GLint first, GLsizei count) {
    run_current_program();
    glDrawArrays(mode, first, count);
}

static void GLAPIENTRY barrier(GLbitfield bits) {
    hazards_barrier(bits & ~overlooked);
    glMemoryBarrier(bits);
}

static void note_texture(GLenum kind, GLsizei levels, GLenum format, const GLsizei size[3]) {
    const GLuint texture = bound_to(kind);
    minimums_check_texture(kind, size);
    hazards_forget(GL_TEXTURE, texture);
    garbage_fill_texture(chosen.filling, texture, levels, format);
}

static void GLAPIENTRY store_2d(GLenum kind, GLsizei levels, GLenum format, GLsizei width,
                                GLsizei height) {
    glTexStorage2D(kind, levels, format, width, height);
    note_texture(kind, levels, format, (const GLsizei[]){width, height, 1});
}

static void GLAPIENTRY store_3d(GLenum kind, GLsizei levels, GLenum format, GLsizei width,
                                GLsizei height, GLsizei depth) {
    glTexStorage3D(kind, levels, format, width, height, depth);
    note_texture(kind, levels, format, (const GLsizei[]){width, height, depth});
}

static void GLAPIENTRY delete_textures(GLsizei count, const GLuint *textures) {
    for (GLsizei i = 0; i < count; ++i) {
        hazards_forget(GL_TEXTURE, textures[i]);
    }
    glDeleteTextures(count, textures);
}

static void GLAPIENTRY upload_2d(GLenum kind, GLint level, GLint x, GLint y, GLsizei width,
                                 GLsizei height, GLenum format, GLenum type, const void *texels) {
    hazards_transfer(GL_TEXTURE, bound_to(kind), "glTexSubImage2D");
    glTexSubImage2D(kind, level, x, y, width, height, format, type, texels);
}

static void GLAPIENTRY upload_3d(GLenum kind, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                                 GLsizei height, GLsizei depth, GLenum format, GLenum type,
                                 const void *texels) {
    hazards_transfer(GL_TEXTURE, bound_to(kind), "glTexSubImage3D");
    glTexSubImage3D(kind, level, x, y, z, width, height, depth, format, type, texels);
}

static void GLAPIENTRY copy_image(GLuint from, GLenum from_target, GLint from_level, GLint from_x,
                                  GLint from_y, GLint from_z, GLuint to, GLenum to_target,
                                  GLint to_level, GLint to_x, GLint to_y, GLint to_z, GLsizei width,
                                  GLsizei height, GLsizei depth) {
    hazards_transfer(GL_TEXTURE, from, "glCopyImageSubData");
    hazards_transfer(GL_TEXTURE, to, "glCopyImageSubData");
    glCopyImageSubData(from, from_target, from_level, from_x, from_y, from_z, to, to_target,
                       to_level, to_x, to_y, to_z, width, height, depth);
}

static void GLAPIENTRY store_buffer(GLenum kind, GLsizeiptr size, const void *data, GLenum usage) {
    minimums_check_buffer(kind, size);
    hazards_forget(GL_BUFFER, bound_to(kind));
    glBufferData(kind, size, data, usage);
    if (data == NULL) {
        garbage_fill_buffer(chosen.filling, bound_to(kind));
    }
}

/* The upload that follows waits for the shaders that read the old contents. */
static void GLAPIENTRY invalidate_buffer(GLuint buffer) {
    hazards_transfer(GL_BUFFER, buffer, "glInvalidateBufferData");
    hazards_forget(GL_BUFFER, buffer);
    garbage_fill_buffer(chosen.filling, buffer);
}

static void GLAPIENTRY upload_buffer(GLenum kind, GLintptr offset, GLsizeiptr size,
                                     const void *data) {
    hazards_transfer(GL_BUFFER, bound_to(kind), "glBufferSubData");
    if (!bound_is_indexed(kind)) {
        findings_add("an upload to a buffer with no indexed binding, which races on NVIDIA");
    }
    glBufferSubData(kind, offset, size, data);
}

static void GLAPIENTRY download_buffer(GLenum kind, GLintptr offset, GLsizeiptr size, void *data) {
    hazards_transfer(GL_BUFFER, bound_to(kind), "glGetBufferSubData");
    glGetBufferSubData(kind, offset, size, data);
}

static void GLAPIENTRY copy_buffer(GLenum from, GLenum to, GLintptr from_offset, GLintptr to_offset,
                                   GLsizeiptr size) {
    hazards_transfer(GL_BUFFER, bound_to(from), "glCopyBufferSubData");
    hazards_transfer(GL_BUFFER, bound_to(to), "glCopyBufferSubData");
    glCopyBufferSubData(from, to, from_offset, to_offset, size);
}

cumulus_gl_function watch_load(void *user, const char *name) {
    static const struct {
        const char *name;
        cumulus_gl_function function;
    } WATCHED[] = {
        {"glGetInteger64v", (cumulus_gl_function)get_long_integer},
        {"glShaderSource", (cumulus_gl_function)shader_source},
        {"glLinkProgram", (cumulus_gl_function)link_program},
        {"glDispatchCompute", (cumulus_gl_function)dispatch},
        {"glDrawArrays", (cumulus_gl_function)draw},
        {"glMemoryBarrier", (cumulus_gl_function)barrier},
        {"glTexStorage2D", (cumulus_gl_function)store_2d},
        {"glTexStorage3D", (cumulus_gl_function)store_3d},
        {"glDeleteTextures", (cumulus_gl_function)delete_textures},
        {"glTexSubImage2D", (cumulus_gl_function)upload_2d},
        {"glTexSubImage3D", (cumulus_gl_function)upload_3d},
        {"glCopyImageSubData", (cumulus_gl_function)copy_image},
        {"glBufferData", (cumulus_gl_function)store_buffer},
        {"glInvalidateBufferData", (cumulus_gl_function)invalidate_buffer},
        {"glBufferSubData", (cumulus_gl_function)upload_buffer},
        {"glGetBufferSubData", (cumulus_gl_function)download_buffer},
        {"glCopyBufferSubData", (cumulus_gl_function)copy_buffer},
    };
    for (int i = 0; i < COUNT(WATCHED); ++i) {
        if (strcmp(name, WATCHED[i].name) == 0) {
            return WATCHED[i].function;
        }
    }
    return headless_get_proc_address(user, name);
}
