#include "minimums.h"

#include "findings.h"

#include <string.h>

static const struct {
    const char *name;
    int count;
    int bindings;
} PER_STAGE[RESOURCE_KINDS] = {
    [SAMPLER] = {"samplers", 16, 80},
    [IMAGE] = {"images", 8, 8},
    [UNIFORM_BLOCK] = {"uniform blocks", 12, 72},
    [STORAGE_BLOCK] = {"storage blocks", 8, 8},
};

GLint minimum_of(GLenum name) {
    switch (name) {
    case GL_MAX_TEXTURE_SIZE:
    case GL_MAX_UNIFORM_BLOCK_SIZE:
        return 16384;
    case GL_MAX_3D_TEXTURE_SIZE:
        return 2048;
    case GL_MAX_SHADER_STORAGE_BLOCK_SIZE:
        return 1 << 24;
    default:
        return 0;
    }
}

static void check(const char *owner, const char *what, long long asked, long long most) {
    if (asked > most) {
        findings_add("%s needs %lld %s, over %lld", owner, asked, what, most);
    }
}

static void check_work_group(GLuint program, const char *name) {
    GLint size[3];
    glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, size);
    check(name, "invocations", (long long)size[0] * size[1] * size[2], 1024);
    check(name, "invocations along z", size[2], 64);
}

void minimums_check_program(GLuint program, const reflection *uses) {
    int counts[RESOURCE_KINDS] = {0};
    for (int i = 0; i < uses->count; ++i) {
        const resource *used = &uses->resources[i];
        counts[used->kind]++;
        check(uses->name, "binding points", used->binding + 1, PER_STAGE[used->kind].bindings);
        if (used->kind == IMAGE && used->format == GL_NONE) {
            findings_add("in %s, %s has no format, which AMD's older drivers refuse", uses->name,
                         used->name);
        }
    }
    for (int kind = 0; kind < RESOURCE_KINDS; ++kind) {
        check(uses->name, PER_STAGE[kind].name, counts[kind], PER_STAGE[kind].count);
    }
    check(uses->name, "images and storage blocks", counts[IMAGE] + counts[STORAGE_BLOCK], 8);
    /* On Windows, Intel's driver misplaces any that follows an unused one. */
    check(uses->name, "uniforms outside a block", uses->loose_uniforms, 1);
    if (strstr(uses->name, ".comp") != NULL) {
        check_work_group(program, uses->name);
    }
}

void minimums_check_dispatch(const reflection *uses, const GLuint groups[3]) {
    for (int axis = 0; axis < 3; ++axis) {
        check(uses->name, "work groups", groups[axis], 65535);
    }
}

void minimums_check_texture(GLenum target, const GLsizei size[3]) {
    const GLenum limit = target == GL_TEXTURE_3D ? GL_MAX_3D_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE;
    check("a texture", "texels a side", size[0] > size[1] ? size[0] : size[1], minimum_of(limit));
    check("a texture", "layers", size[2], minimum_of(GL_MAX_3D_TEXTURE_SIZE));
}

void minimums_check_buffer(GLenum target, GLsizeiptr size) {
    if (target == GL_UNIFORM_BUFFER) {
        check("a uniform block", "bytes", size, minimum_of(GL_MAX_UNIFORM_BLOCK_SIZE));
    } else if (target == GL_SHADER_STORAGE_BUFFER) {
        check("a storage block", "bytes", size, minimum_of(GL_MAX_SHADER_STORAGE_BLOCK_SIZE));
    }
}
