/* The many things that a host's colour attachment can be. They last until the test ends. */
#ifndef TESTS_ATTACHMENTS_H
#define TESTS_ATTACHMENTS_H

#include "picture.h"

typedef enum attachment_kind {
    /* Kernels can store into these. */
    IMMUTABLE_TEXTURE,
    IMMUTABLE_SECOND_LEVEL,
    MUTABLE_TEXTURE,
    MUTABLE_CHAIN,
    MUTABLE_SECOND_LEVEL,
    MUTABLE_SHORT_CHAIN,
    RAISED_BASE_LEVEL,
    SWIZZLED_TEXTURE,
    VIEW_OF_A_LAYER,
    /* These can only be drawn into. */
    RENDERBUFFER,
    MISSING_LEVELS,
    LEVEL_OF_WRONG_SIZE,
    LEVEL_OF_WRONG_FORMAT,
    ARRAY_OF_ONE_LAYER,
    SECOND_LAYER,
    SLICE_OF_3D,
    RECTANGLE,
    CUBE_FACE,
    DELETED_TEXTURE,
    ATTACHMENT_KIND_COUNT
} attachment_kind;

/* Replaces a square target's colour attachment, and leaves its framebuffer bound. A renderbuffer
 * need not be square. */
void attach_colour(const target *canvas, attachment_kind kind, GLenum format);

/* Replaces both of a target's attachments, and returns the new depth texture. */
GLuint attach_multisampled(const target *canvas, int samples);
/* What such a target holds. */
picture picture_resolved(const target *canvas);

/* What the current context's window does when GL_FRAMEBUFFER_SRGB is on, which is not always what
 * it reports. This clears it. */
bool window_encodes_srgb(void);

/* To the bound framebuffer. */
void attach_renderbuffer(GLenum attachment, GLenum format, int width, int height);

#endif
