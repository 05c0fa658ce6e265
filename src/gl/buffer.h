// Our own uniform and storage buffers.
#ifndef CML_GL_BUFFER_H
#define CML_GL_BUFFER_H

#include "gl/device.h"

// All zero when there is none.
typedef struct cml_buffer {
    GLuint name;
    GLenum target;
    size_t size;
} cml_buffer;

cumulus_result cml_buffer_create(cml_gl *gl, GLenum target, size_t size, const char *name,
                                 cml_buffer *buffer);
// Makes it, or makes it anew if it is smaller than `size`: what it held is then lost.
cumulus_result cml_buffer_provide(cml_gl *gl, GLenum target, size_t size, const char *name,
                                  cml_buffer *buffer);
void cml_buffer_destroy(cml_gl *gl, cml_buffer *buffer);

// Replaces the contents with `size` bytes, without waiting for commands that use the old ones, and
// binds the buffer to `slot`.
void cml_buffer_fill(cml_gl *gl, const cml_buffer *buffer, GLuint slot, const void *data,
                     size_t size);
// Replaces a part of them.
void cml_buffer_write(cml_gl *gl, const cml_buffer *buffer, size_t offset, const void *data,
                      size_t size);
// Waits for the GPU.
void cml_buffer_read(cml_gl *gl, const cml_buffer *buffer, void *data);

#endif
