#include "reflection.h"

#include "support/cleanup.h"
#include "support/runner.h"

#include <stdio.h>
#include <string.h>

static const struct {
    GLenum type;
    resource_kind kind;
    GLenum target;
    bool is_integer;
} OPAQUE_TYPES[] = {
    {GL_SAMPLER_2D, SAMPLER, GL_TEXTURE_2D, false},
    {GL_SAMPLER_2D_ARRAY, SAMPLER, GL_TEXTURE_2D_ARRAY, false},
    {GL_SAMPLER_2D_MULTISAMPLE, SAMPLER, GL_TEXTURE_2D_MULTISAMPLE, false},
    {GL_SAMPLER_3D, SAMPLER, GL_TEXTURE_3D, false},
    {GL_UNSIGNED_INT_SAMPLER_3D, SAMPLER, GL_TEXTURE_3D, true},
    {GL_IMAGE_2D, IMAGE, GL_TEXTURE_2D, false},
    {GL_IMAGE_2D_ARRAY, IMAGE, GL_TEXTURE_2D_ARRAY, false},
    {GL_IMAGE_3D, IMAGE, GL_TEXTURE_3D, false},
    {GL_IMAGE_CUBE, IMAGE, GL_TEXTURE_CUBE_MAP, false},
    {GL_UNSIGNED_INT_IMAGE_2D, IMAGE, GL_TEXTURE_2D, true},
    {GL_UNSIGNED_INT_IMAGE_3D, IMAGE, GL_TEXTURE_3D, true},
};

static const struct {
    const char *qualifier;
    GLenum format;
} FORMATS[] = {
    {"r8)", GL_R8},           {"r16f)", GL_R16F},
    {"rg16f)", GL_RG16F},     {"rgba8)", GL_RGBA8},
    {"r32ui)", GL_R32UI},     {"rgba16f)", GL_RGBA16F},
    {"rgba32f)", GL_RGBA32F}, {"r11f_g11f_b10f)", GL_R11F_G11F_B10F},
    {"r32f)", GL_R32F},
};

const char *source_of(GLuint program) {
    GLuint shaders[2];
    GLsizei count = 0;
    glGetAttachedShaders(program, COUNT(shaders), &count, shaders);
    GLint stage = GL_NONE;
    glGetShaderiv(shaders[0], GL_SHADER_TYPE, &stage);
    const GLuint shader = shaders[stage == GL_VERTEX_SHADER];
    GLint length = 0;
    glGetShaderiv(shader, GL_SHADER_SOURCE_LENGTH, &length);
    char *source = scratch((size_t)length + 1, 1);
    glGetShaderSource(shader, length, NULL, source);
    return source;
}

/* Whether a line that declares the resource has these words. */
static bool is_declared_with(const char *source, const resource *used, const char *words) {
    char ending[2 * NAME_SIZE];
    snprintf(ending, sizeof ending, used->kind == IMAGE ? " %s;" : " %s {", used->name);
    for (const char *at = strstr(source, "layout("); at != NULL; at = strstr(at + 1, "layout(")) {
        char line[256];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(at, "\n"), at);
        if (strstr(line, ending) != NULL && strstr(line, words) != NULL) {
            return true;
        }
    }
    return false;
}

static GLint property(GLuint program, GLenum interface, GLint index, GLenum name) {
    GLint value = 0;
    glGetProgramResourceiv(program, interface, (GLuint)index, 1, &name, 1, NULL, &value);
    return value;
}

static resource *add_resource(reflection *found, GLuint program, GLenum interface, GLint index) {
    ck_assert_int_lt(found->count, MOST_RESOURCES);
    resource *used = &found->resources[found->count++];
    glGetProgramResourceName(program, interface, (GLuint)index, NAME_SIZE, NULL, used->name);
    return used;
}

static void add_uniform(reflection *found, GLuint program, const char *source, GLint index) {
    const GLenum type = (GLenum)property(program, GL_UNIFORM, index, GL_TYPE);
    for (int i = 0; i < COUNT(OPAQUE_TYPES); ++i) {
        if (OPAQUE_TYPES[i].type != type) {
            continue;
        }
        resource *used = add_resource(found, program, GL_UNIFORM, index);
        used->kind = OPAQUE_TYPES[i].kind;
        used->target = OPAQUE_TYPES[i].target;
        used->is_integer = OPAQUE_TYPES[i].is_integer;
        glGetUniformiv(program, property(program, GL_UNIFORM, index, GL_LOCATION), &used->binding);
        used->is_written = used->kind == IMAGE && !is_declared_with(source, used, "readonly");
        for (int f = 0; used->kind == IMAGE && f < COUNT(FORMATS); ++f) {
            used->format = is_declared_with(source, used, FORMATS[f].qualifier) ? FORMATS[f].format
                                                                                : used->format;
        }
        return;
    }
    found->loose_uniforms++;
}

static GLint count_of(GLuint program, GLenum interface) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

static void add_blocks(reflection *found, GLuint program, const char *source, resource_kind kind) {
    const GLenum interface = kind == UNIFORM_BLOCK ? GL_UNIFORM_BLOCK : GL_SHADER_STORAGE_BLOCK;
    for (GLint i = 0; i < count_of(program, interface); ++i) {
        resource *used = add_resource(found, program, interface, i);
        used->kind = kind;
        used->binding = property(program, interface, i, GL_BUFFER_BINDING);
        used->size = property(program, interface, i, GL_BUFFER_DATA_SIZE);
        used->is_written = kind == STORAGE_BLOCK && !is_declared_with(source, used, "readonly");
    }
}

reflection reflect(GLuint program) {
    const char *source = source_of(program);
    reflection found = {0};
    shader_file_name(source, 0, found.name);
    for (GLint i = 0; i < count_of(program, GL_UNIFORM); ++i) {
        if (property(program, GL_UNIFORM, i, GL_BLOCK_INDEX) < 0) {
            add_uniform(&found, program, source, i);
        }
    }
    add_blocks(&found, program, source, UNIFORM_BLOCK);
    add_blocks(&found, program, source, STORAGE_BLOCK);
    return found;
}
