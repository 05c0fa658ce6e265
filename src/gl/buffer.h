// Our own buffers, with their memory accounted for.
#ifndef CML_GL_BUFFER_H
#define CML_GL_BUFFER_H

#include "gl/device.h"

cumulus_result cml_buffer_create(cml_gl *gl, cml_buffer_kind kind, size_t size, const char *name,
                                 cml_buffer *buffer);
// Makes it, or makes it anew if it is smaller than `size`: what it held is then lost.
cumulus_result cml_buffer_provide(cml_gl *gl, cml_buffer_kind kind, size_t size, const char *name,
                                  cml_buffer *buffer);
void cml_buffer_destroy(cml_gl *gl, cml_buffer *buffer);
// The same. `has_gl` is false if the GL context is gone.
void cml_buffer_release(cml_gl *gl, cml_buffer *buffer, bool has_gl);

// Replaces the contents with `size` bytes, without waiting for commands that use the old ones.
void cml_buffer_fill(cml_gl *gl, const cml_buffer *buffer, const void *data, size_t size);
// Replaces a part of them.
void cml_buffer_write(cml_gl *gl, const cml_buffer *buffer, size_t offset, const void *data,
                      size_t size);
// Copies the start of a buffer to a readback buffer. The CPU reads only such copies, because a
// driver moves a buffer that the CPU reads to the CPU's memory, where kernels are slow.
void cml_buffer_copy(cml_gl *gl, const cml_buffer *buffer, const cml_buffer *copy, size_t size);
// Reads the start of a readback buffer. It waits for the GPU if the copy is not done.
void cml_buffer_read(cml_gl *gl, const cml_buffer *copy, void *data, size_t size);

#endif
