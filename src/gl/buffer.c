#include "gl/buffer.h"

#include "gl/barriers.h"
#include "gl/state.h"

// For the buffer that is bound. The error queue is the host's, so a failure is read from its size.
static bool allocate(const cml_gl *gl, GLenum target, size_t size) {
    gl->call.BufferData(target, (GLsizeiptr)size, NULL,
                        target == GL_COPY_WRITE_BUFFER ? GL_STREAM_READ : GL_DYNAMIC_DRAW);
    GLint64 granted = 0;
    gl->call.GetBufferParameteri64v(target, GL_BUFFER_SIZE, &granted);
    return (size_t)granted == size;
}

cumulus_result cml_buffer_create(cml_gl *gl, cml_buffer_kind kind, size_t size, const char *name,
                                 cml_buffer *buffer) {
    if (kind == CML_STORAGE_BUFFER && size > (uint64_t)gl->max_storage_block) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_LIMIT,
                        "the %s would take %llu bytes; this driver's limit is %lld", name,
                        (unsigned long long)size, (long long)gl->max_storage_block);
    }
    cml_buffer made = {.kind = kind, .size = size};
    gl->call.GenBuffers(1, &made.name);
    if (!allocate(gl, cml_gl_bind_buffer(gl, &made), size)) {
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

cumulus_result cml_buffer_provide(cml_gl *gl, cml_buffer_kind kind, size_t size, const char *name,
                                  cml_buffer *buffer) {
    if (buffer->size < size) {
        cml_buffer larger;
        CML_TRY(cml_buffer_create(gl, kind, size, name, &larger));
        cml_buffer_destroy(gl, buffer);
        *buffer = larger;
    }
    return CUMULUS_OK;
}

void cml_buffer_destroy(cml_gl *gl, cml_buffer *buffer) {
    cml_buffer_release(gl, buffer, true);
}

void cml_buffer_release(cml_gl *gl, cml_buffer *buffer, bool has_gl) {
    if (has_gl && buffer->name) {
        gl->call.DeleteBuffers(1, &buffer->name);
        cml_gl_forget_bindings(gl);
    }
    gl->bytes[CML_ACCOUNT_OTHER] -= buffer->size;
    *buffer = (cml_buffer){0};
}

// Unless the buffer is bound to an indexed binding point, NVIDIA's driver (580) lets an upload race
// with earlier dispatches that read it, whatever barrier lies between them.
static GLenum bind_for_upload(cml_gl *gl, const cml_buffer *buffer) {
    cml_barriers_before_buffer_transfer(gl, buffer);
    cml_gl_bind_block(gl, buffer->kind, CML_BUFFER_SLOTS - 1, buffer);
    return cml_gl_bind_buffer(gl, buffer);
}

void cml_buffer_fill(cml_gl *gl, const cml_buffer *buffer, const void *data, size_t size) {
    if (size > 0) {
        const GLenum target = bind_for_upload(gl, buffer);
        gl->call.InvalidateBufferData(buffer->name);
        gl->call.BufferSubData(target, 0, (GLsizeiptr)size, data);
    }
}

void cml_buffer_write(cml_gl *gl, const cml_buffer *buffer, size_t offset, const void *data,
                      size_t size) {
    gl->call.BufferSubData(bind_for_upload(gl, buffer), (GLintptr)offset, (GLsizeiptr)size, data);
}

void cml_buffer_copy(cml_gl *gl, const cml_buffer *buffer, const cml_buffer *copy, size_t size) {
    cml_barriers_before_buffer_transfer(gl, buffer);
    const GLenum source = cml_gl_bind_buffer(gl, buffer);
    gl->call.CopyBufferSubData(source, cml_gl_bind_buffer(gl, copy), 0, 0, (GLsizeiptr)size);
}

void cml_buffer_read(cml_gl *gl, const cml_buffer *copy, void *data, size_t size) {
    gl->call.GetBufferSubData(cml_gl_bind_buffer(gl, copy), 0, (GLsizeiptr)size, data);
}
