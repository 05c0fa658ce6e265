// What OpenGL calls each format of core/formats.h.
#ifndef CML_GL_FORMAT_H
#define CML_GL_FORMAT_H

#include <glad.h>

#include "core/formats.h"

static const struct cml_format {
    GLenum internal;
    unsigned bytes_per_texel;
} CML_FORMATS[FORMAT_COUNT] = {
    [FORMAT_NONE] = {GL_R8, 0}, // an empty image unit still needs a valid one
    [FORMAT_R8] = {GL_R8, 1},
    [FORMAT_R16F] = {GL_R16F, 2},
    [FORMAT_R32F] = {GL_R32F, 4},
    [FORMAT_R32UI] = {GL_R32UI, 4},
    [FORMAT_RG16F] = {GL_RG16F, 4},
    [FORMAT_RGBA8] = {GL_RGBA8, 4},
    [FORMAT_RGBA16F] = {GL_RGBA16F, 8},
    [FORMAT_RGBA32F] = {GL_RGBA32F, 16},
    [FORMAT_R11F_G11F_B10F] = {GL_R11F_G11F_B10F, 4},
};

#endif
