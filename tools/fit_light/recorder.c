#include "recorder.h"

#include "complain.h"
#include "headless.h"

#include <stdio.h>
#include <string.h>

/* As in record.glsl. The library uses only the first 8 bindings. */
enum { RECORD_BINDING = 8 };
enum { LONGEST_GLSL = 65536 };

static struct {
    char glsl[LONGEST_GLSL];
    GLuint buffer;
    size_t most_floats;
} recorder;

bool recorder_start(const char *glsl_path, size_t most_floats) {
    FILE *file = fopen(glsl_path, "r");
    if (!file) {
        return COMPLAIN("cannot open %s", glsl_path);
    }
    const size_t length = fread(recorder.glsl, 1, sizeof recorder.glsl, file);
    fclose(file);
    if (length == 0 || length == sizeof recorder.glsl) {
        return COMPLAIN("%s is empty or too long", glsl_path);
    }
    recorder.most_floats = most_floats;
    glGenBuffers(1, &recorder.buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, RECORD_BINDING, recorder.buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER,
                 (GLsizeiptr)(sizeof(GLuint) + most_floats * sizeof(float)), NULL, GL_DYNAMIC_COPY);
    return glGetError() == GL_NO_ERROR || COMPLAIN("the driver cannot make the records' buffer");
}

void recorder_stop(void) {
    glDeleteBuffers(1, &recorder.buffer);
}

/* The library gives each shader as one string: its version, a list of its files, and its code. */
static void GLAPIENTRY shader_source(GLuint shader, GLsizei count, const GLchar *const *strings,
                                     const GLint *lengths) {
    const char *text = strings[0];
    const bool is_shading = strstr(text, "// source 0: render/shade.comp") != NULL;
    if (!is_shading && !strstr(text, "// source 0: weather/shell_view.comp")) {
        glShaderSource(shader, count, strings, lengths);
        return;
    }
    const char *body = strchr(text, '\n');
    const GLchar *const parts[] = {text, "\n#define main library_main", body, "\n#undef main\n",
                                   is_shading ? recorder.glsl : "void main() {}\n"};
    const GLint part_lengths[] = {(GLint)(body - text), -1, -1, -1, -1};
    glShaderSource(shader, sizeof parts / sizeof *parts, parts, part_lengths);
}

cumulus_gl_function recorder_get_proc_address(void *user, const char *name) {
    return strcmp(name, "glShaderSource") == 0 ? (cumulus_gl_function)shader_source
                                               : headless_get_proc_address(user, name);
}

static void bind_for_copying(void) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, recorder.buffer);
}

void recorder_clear(void) {
    const GLuint count = 0;
    bind_for_copying();
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof count, &count);
}

size_t recorder_read(float *floats) {
    GLuint count = 0;
    bind_for_copying();
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof count, &count);
    const size_t kept = count < recorder.most_floats ? count : recorder.most_floats;
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, sizeof count, (GLsizeiptr)(kept * sizeof(float)),
                       floats);
    return kept;
}
