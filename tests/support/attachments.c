#include "attachments.h"

#include "cleanup.h"
#include "host.h"

static void delete_renderbuffer(void *name) {
    glDeleteRenderbuffers(1, name);
}

void attach_renderbuffer(GLenum attachment, GLenum format, int width, int height) {
    GLuint *renderbuffer = scratch(1, sizeof *renderbuffer);
    glGenRenderbuffers(1, renderbuffer);
    cleanup_add(delete_renderbuffer, renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *renderbuffer);
}

static void attach_level(GLuint texture, int level) {
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, level);
}

static void attach_immutable(GLenum kind, GLenum format, int side, int level) {
    const GLuint texture = host_add_texture(kind);
    glTexStorage2D(kind, level + 1, format, side << level, side << level);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                           kind == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_NEGATIVE_Y : kind,
                           texture, level);
}

static void define_level(int level, GLenum format, int side) {
    glTexImage2D(GL_TEXTURE_2D, level, (GLint)format, side, side, 0, GL_RGBA, GL_FLOAT, NULL);
}

/* Its filter is the default, which wants every level down to one texel. */
static void attach_mutable(GLenum format, int side, int level, int levels) {
    const GLuint texture = host_add_texture(GL_TEXTURE_2D);
    for (int index = 0; index < levels && (side << level >> index) > 0; ++index) {
        define_level(index, format, side << level >> index);
    }
    attach_level(texture, level);
}

static GLuint attach_last_layer(GLenum kind, GLenum format, int side, int layers) {
    const GLuint texture = host_add_texture(kind);
    glTexStorage3D(kind, 1, format, side, side, layers);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, layers - 1);
    return texture;
}

/* A framebuffer that is not bound keeps a texture alive, though its name is gone. */
static void attach_and_delete(const target *canvas, GLuint texture) {
    attach_level(texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteTextures(1, &texture);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
}

static void delete_texture(void *name) {
    glDeleteTextures(1, name);
}

void attach_colour(const target *canvas, attachment_kind kind, GLenum format) {
    enum { ALL_LEVELS = 16 };
    const int side = canvas->width;
    GLuint *texture = scratch(1, sizeof *texture);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    switch (kind) {
    case IMMUTABLE_TEXTURE:
    case IMMUTABLE_SECOND_LEVEL:
        attach_immutable(GL_TEXTURE_2D, format, side, kind == IMMUTABLE_SECOND_LEVEL);
        break;
    case MUTABLE_TEXTURE:
        attach_mutable(format, side, 0, 1);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        break;
    case MUTABLE_CHAIN:
    case MUTABLE_SECOND_LEVEL:
        attach_mutable(format, side, kind == MUTABLE_SECOND_LEVEL, ALL_LEVELS);
        break;
    case MUTABLE_SHORT_CHAIN:
        attach_mutable(format, side, 0, 2);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1);
        break;
    case RAISED_BASE_LEVEL:
        attach_immutable(GL_TEXTURE_2D, format, side, 1);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
        break;
    case SWIZZLED_TEXTURE:
        attach_immutable(GL_TEXTURE_2D, format, side, 0);
        glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA,
                         (GLint[]){GL_BLUE, GL_ZERO, GL_RED, GL_ONE});
        break;
    case VIEW_OF_A_LAYER:
        glGenTextures(1, texture);
        cleanup_add(delete_texture, texture);
        glTextureView(*texture, GL_TEXTURE_2D,
                      attach_last_layer(GL_TEXTURE_2D_ARRAY, format, side, 2), format, 0, 1, 1, 1);
        attach_level(*texture, 0);
        break;
    case MISSING_LEVELS:
        attach_mutable(format, side, 0, 1);
        break;
    case LEVEL_OF_WRONG_SIZE:
        attach_mutable(format, side, 0, ALL_LEVELS);
        define_level(2, format, side);
        break;
    case LEVEL_OF_WRONG_FORMAT:
        attach_mutable(format, side, 0, ALL_LEVELS);
        define_level(2, GL_RG8, side / 4);
        break;
    case ARRAY_OF_ONE_LAYER:
    case SECOND_LAYER:
        attach_last_layer(GL_TEXTURE_2D_ARRAY, format, side, kind == SECOND_LAYER ? 2 : 1);
        break;
    case SLICE_OF_3D:
        attach_last_layer(GL_TEXTURE_3D, format, side, 1);
        break;
    case RECTANGLE:
        attach_immutable(GL_TEXTURE_RECTANGLE, format, side, 0);
        break;
    case CUBE_FACE:
        attach_immutable(GL_TEXTURE_CUBE_MAP, format, side, 0);
        break;
    case DELETED_TEXTURE:
        glGenTextures(1, texture);
        glBindTexture(GL_TEXTURE_2D, *texture);
        glTexStorage2D(GL_TEXTURE_2D, 1, format, side, side);
        attach_and_delete(canvas, *texture);
        break;
    default:
        attach_renderbuffer(GL_COLOR_ATTACHMENT0, format, canvas->width, canvas->height);
    }
}

GLuint attach_multisampled(const target *canvas, int samples) {
    const GLenum formats[] = {GL_RGBA16F, GL_DEPTH32F_STENCIL8};
    const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_STENCIL_ATTACHMENT};
    GLuint texture = 0;
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    for (int i = 0; i < 2; ++i) {
        texture = host_add_texture(GL_TEXTURE_2D_MULTISAMPLE);
        glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, formats[i], canvas->width,
                                  canvas->height, GL_TRUE);
        glFramebufferTexture(GL_FRAMEBUFFER, attachments[i], texture, 0);
    }
    return texture;
}

picture picture_resolved(const target *canvas) {
    const int width = canvas->width;
    const int height = canvas->height;
    const target *resolved = host_add_target(width, height, GL_RGBA16F);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return picture_read(resolved);
}

bool window_encodes_srgb(void) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glClearColor(0.2f, 0.2f, 0.2f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_FRAMEBUFFER_SRGB);
    GLfloat stored[4] = {0};
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, stored);
    /* Encoded, 0.2 is 0.48. */
    return stored[RED] > 0.35f;
}
