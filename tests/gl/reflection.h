/* What a linked program reads and writes, from the driver's account of it and from its source. */
#ifndef TESTS_GL_REFLECTION_H
#define TESTS_GL_REFLECTION_H

#include "support/shader_text.h"

#include <epoxy/gl.h>
#include <stdbool.h>

enum { NAME_SIZE = 64, MOST_RESOURCES = 48 };

typedef enum resource_kind {
    SAMPLER,
    IMAGE,
    UNIFORM_BLOCK,
    STORAGE_BLOCK,
    RESOURCE_KINDS
} resource_kind;

typedef struct resource {
    char name[NAME_SIZE];
    resource_kind kind;
    GLint binding;
    GLenum target;   /* of a sampler or an image */
    bool is_integer; /* likewise */
    GLenum format;   /* that an image declares, or GL_NONE */
    bool is_written; /* somewhere in the source */
    GLint size;      /* of a block, with one element of an open array */
} resource;

typedef struct reflection {
    char name[SHADER_NAME_SIZE]; /* its path under shaders/ */
    resource resources[MOST_RESOURCES];
    int count;
    int loose_uniforms; /* that are in no block, and are not samplers or images */
} reflection;

/* Of the program's compute or fragment shader. It lasts until the test ends. */
const char *source_of(GLuint program);

reflection reflect(GLuint program);

#endif
