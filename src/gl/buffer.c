#include "gl/buffer.h"

#include "gl/state.h"

// For the buffer that is bound. The error queue is the host's, so a failure is read from its size.
static bool allocate(const cml_gl *gl, GLenum target, size_t size) {
    gl->call.BufferData(target, (GLsizeiptr)size, NULL,
                        target == GL_COPY_WRITE_BUFFER ? GL_STREAM_READ : GL_DYNAMIC_DRAW);
    GLint64 granted = 0;
    gl->call.GetBufferParameteri64v(target, GL_BUFFER_SIZE, &granted);
    return (size_t)granted == size;
}

cumulus_result cml_buffer_create(cml_gl *gl, GLenum target, size_t size, const char *name,
                                 cml_buffer *buffer) {
    if (target == GL_SHADER_STORAGE_BUFFER && size > (uint64_t)gl->max_storage_block) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_LIMIT,
                        "the %s would take %llu bytes; this driver's limit is %lld", name,
                        (unsigned long long)size, (long long)gl->max_storage_block);
    }
    cml_buffer made = {.target = target, .size = size};
    gl->call.GenBuffers(1, &made.name);
    cml_gl_bind_buffer(gl, target, made.name);
    if (!allocate(gl, target, size)) {
        gl->call.DeleteBuffers(1, &made.name);
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_OUT_OF_MEMORY,
                        "out of GPU memory: cannot allocate %llu bytes for the %s",
                        (unsigned long long)size, name);
    }
    cml_gl_label(gl, GL_BUFFER, made.name, name);
    gl->bytes[CML_ACCOUNT_OTHER] += size;
    *buffer = made;
    return CUMULUS_OK;
}

cumulus_result cml_buffer_provide(cml_gl *gl, GLenum target, size_t size, const char *name,
                                  cml_buffer *buffer) {
    if (buffer->size < size) {
        cml_buffer larger;
        CML_TRY(cml_buffer_create(gl, target, size, name, &larger));
        cml_buffer_destroy(gl, buffer);
        *buffer = larger;
    }
    return CUMULUS_OK;
}

void cml_buffer_destroy(cml_gl *gl, cml_buffer *buffer) {
    cml_buffer_release(gl, buffer, true);
}

void cml_buffer_release(cml_gl *gl, cml_buffer *buffer, bool has_gl) {
    if (has_gl) {
        gl->call.DeleteBuffers(1, &buffer->name);
    }
    gl->bytes[CML_ACCOUNT_OTHER] -= buffer->size;
    *buffer = (cml_buffer){0};
}

void cml_buffer_fill(cml_gl *gl, const cml_buffer *buffer, GLuint slot, const void *data,
                     size_t size) {
    cml_gl_bind_buffer_slot(gl, buffer->target, slot, buffer->name);
    gl->call.InvalidateBufferData(buffer->name);
    gl->call.BufferSubData(buffer->target, 0, (GLsizeiptr)size, data);
}

void cml_buffer_write(cml_gl *gl, const cml_buffer *buffer, size_t offset, const void *data,
                      size_t size) {
    cml_gl_bind_buffer(gl, buffer->target, buffer->name);
    gl->call.BufferSubData(buffer->target, (GLintptr)offset, (GLsizeiptr)size, data);
}

void cml_buffer_copy(cml_gl *gl, const cml_buffer *buffer, GLuint copy, size_t size) {
    cml_gl_bind_buffer(gl, buffer->target, buffer->name);
    cml_gl_bind_buffer(gl, GL_COPY_WRITE_BUFFER, copy);
    // The second is for the next kernel that writes the buffer.
    gl->call.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    gl->call.CopyBufferSubData(buffer->target, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)size);
}

void cml_buffer_read(cml_gl *gl, const cml_buffer *buffer, const cml_buffer *copy, void *data) {
    cml_buffer_copy(gl, buffer, copy->name, buffer->size);
    gl->call.GetBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)buffer->size, data);
}
