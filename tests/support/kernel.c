#include "kernel.h"

#include "host.h"

#include <check.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SOURCE_BYTES = 65536, LINE_BYTES = 256, MOST_FILES = 16 };

static const char MAIN[] =
    "}\n"
    "layout(local_size_x = 8, local_size_y = 8) in;\n"
    "layout(location = 0) uniform vec4 values;\n"
    "layout(std430, binding = 0) buffer result { vec4 texels[]; };\n"
    "void main() {\n"
    "    uvec2 at = gl_GlobalInvocationID.xy;\n"
    "    uint side = gl_NumWorkGroups.x * 8u;\n"
    "    texels[at.y * side + at.x] = evaluate(vec2(at) + 0.5 - 0.5 * float(side), values);\n"
    "}\n";

typedef struct source {
    char text[SOURCE_BYTES];
    char names[MOST_FILES][LINE_BYTES];
    int name_count;
} source;

/* NULL if the file has been included already. */
static FILE *open_once(source *shader, const char *name) {
    for (int i = 0; i < shader->name_count; i++) {
        if (strcmp(shader->names[i], name) == 0) {
            return NULL;
        }
    }
    ck_assert_int_lt(shader->name_count, MOST_FILES);
    snprintf(shader->names[shader->name_count++], LINE_BYTES, "%s", name);
    char path[sizeof SHADER_FOLDER + LINE_BYTES];
    snprintf(path, sizeof path, "%s/%s", SHADER_FOLDER, name);
    FILE *file = fopen(path, "r");
    ck_assert_msg(file != NULL, "cannot open %s", path);
    return file;
}

static void expand(source *shader, const char *name) {
    FILE *files[MOST_FILES + 1] = {open_once(shader, name)};
    size_t length = 0;
    for (int depth = 0; depth >= 0;) {
        char line[LINE_BYTES];
        char included[LINE_BYTES];
        if (!fgets(line, sizeof line, files[depth])) {
            fclose(files[depth--]);
        } else if (sscanf(line, "#include \"%255[^\"]", included) == 1) {
            files[depth + 1] = open_once(shader, included);
            depth += files[depth + 1] ? 1 : 0;
        } else {
            length += (size_t)snprintf(shader->text + length, SOURCE_BYTES - length, "%s", line);
            ck_assert_uint_lt(length, SOURCE_BYTES);
        }
    }
}

static GLuint compile(const char *file, const char *body) {
    static source shader;
    shader.name_count = 0;
    expand(&shader, file);
    const char *parts[] = {"#version 430 core\n", shader.text,
                           "vec4 evaluate(vec2 pixel, vec4 given) {\n", body, MAIN};
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 5, parts);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    char log[1024] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    ck_assert_msg(is_linked, "%s", log);
    return program;
}

const texel *kernel_run(const char *file, const char *body, int side, const float given[4]) {
    static texel texels[KERNEL_LARGEST_SIDE * KERNEL_LARGEST_SIDE];
    static const char *compiled_body;
    static GLuint program;
    ck_assert(side % 8 == 0 && side <= KERNEL_LARGEST_SIDE);
    host_shared();
    if (body != compiled_body) {
        glDeleteProgram(program);
        program = compile(file, body);
        compiled_body = body;
    }
    const GLsizeiptr bytes = (GLsizeiptr)sizeof(texel) * side * side;
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, NULL, GL_STREAM_READ);
    glUseProgram(program);
    glUniform4fv(0, 1, given);
    glDispatchCompute((GLuint)side / 8, (GLuint)side / 8, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes, texels);
    glUseProgram(0);
    glDeleteBuffers(1, &buffer);

    int faults = 0;
    for (int i = 0; i < side * side; i++) {
        const texel value = texels[i];
        faults += !isfinite(value.red + value.green + value.blue + value.alpha) ||
                  fminf(fminf(value.red, value.green), fminf(value.blue, value.alpha)) < 0.0f;
    }
    ck_assert_int_eq(faults, 0);
    return texels;
}

double texel_luminance(texel value) {
    return 0.2126 * value.red + 0.7152 * value.green + 0.0722 * value.blue;
}
