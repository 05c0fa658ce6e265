#include "garbage.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

/* Each is that kind of value as a 32-bit float, and as two 16-bit ones. */
static const GLuint WORDS[] = {
    [GARBAGE_ZEROS] = 0, [GARBAGE_LARGE] = 0x70707070U, [GARBAGE_NAN] = 0xffffffffU};

void garbage_fill_texture(garbage kind, GLuint texture, GLsizei levels, GLenum format) {
    const GLuint texel[4] = {WORDS[kind], WORDS[kind], WORDS[kind], WORDS[kind]};
    GLenum type = GL_HALF_FLOAT;
    if (format == GL_R8 || format == GL_RGBA8) {
        type = GL_UNSIGNED_BYTE;
    } else if (format == GL_R32UI) {
        type = GL_UNSIGNED_INT;
    } else if (format == GL_RGBA32F) {
        type = GL_FLOAT;
    }
    for (GLint level = 0; level < levels; ++level) {
        glClearTexImage(texture, level, format == GL_R32UI ? GL_RED_INTEGER : GL_RGBA, type, texel);
    }
}

/* From the CPU, since NVIDIA's driver takes a clear for a sign that the usage hint is wrong. */
void garbage_fill_buffer(garbage kind, GLuint buffer) {
    GLint size = 0;
    glGetNamedBufferParameteriv(buffer, GL_BUFFER_SIZE, &size);
    void *bytes = malloc((size_t)size + 1);
    ck_assert_ptr_nonnull(bytes);
    memset(bytes, (int)(WORDS[kind] & 0xffU), (size_t)size);
    glNamedBufferSubData(buffer, 0, size, bytes);
    free(bytes);
}
