// Our own uniform and storage buffers, and those of GL_COPY_WRITE_BUFFER, which the CPU reads.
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
// The same. `has_gl` is false if the GL context is gone.
void cml_buffer_release(cml_gl *gl, cml_buffer *buffer, bool has_gl);

// Replaces the contents with `size` bytes, without waiting for commands that use the old ones, and
// binds the buffer to `slot`.
void cml_buffer_fill(cml_gl *gl, const cml_buffer *buffer, GLuint slot, const void *data,
                     size_t size);
// Replaces a part of them.
void cml_buffer_write(cml_gl *gl, const cml_buffer *buffer, size_t offset, const void *data,
                      size_t size);
// Copies the start of what kernels wrote. Only copies are read: a buffer that the CPU reads is
// moved to its memory, where kernels are slow.
void cml_buffer_copy(cml_gl *gl, const cml_buffer *buffer, GLuint copy, size_t size);
// Reads all of it through a copy of the same size, and so waits for the GPU.
void cml_buffer_read(cml_gl *gl, const cml_buffer *buffer, const cml_buffer *copy, void *data);

#endif
