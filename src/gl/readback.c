#include "gl/readback.h"

static struct cml_readback_slot *next_slot(cml_readback *readback) {
    return &readback->slots[readback->pending - (readback->pending == CML_READBACK_SLOTS)];
}

cumulus_result cml_readback_prepare(cml_gl *gl, cml_readback *readback, size_t size) {
    struct cml_readback_slot *slot = next_slot(readback);
    CML_TRY(cml_buffer_provide(gl, CML_READBACK_BUFFER, size, "readback", &slot->copy));
    if (readback->pending == CML_READBACK_SLOTS) {
        gl->call.DeleteSync(slot->fence);
        slot->fence = NULL;
        readback->pending--;
    }
    return CUMULUS_OK;
}

void cml_readback_send(cml_gl *gl, cml_readback *readback, const cml_buffer *source, size_t size,
                       uint64_t tag) {
    struct cml_readback_slot *slot = next_slot(readback);
    cml_buffer_copy(gl, source, &slot->copy, size);
    slot->fence = gl->call.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    slot->size = size;
    slot->tag = tag;
    readback->pending++;
}

static bool has_oldest_arrived(const cml_gl *gl, const cml_readback *readback) {
    if (readback->pending == 0) {
        return false;
    }
    // If the driver had no memory for a fence, the read itself waits.
    GLint status = GL_SIGNALED;
    if (readback->slots[0].fence) {
        gl->call.GetSynciv(readback->slots[0].fence, GL_SYNC_STATUS, 1, NULL, &status);
    }
    return status == GL_SIGNALED;
}

size_t cml_readback_take(cml_gl *gl, cml_readback *readback, void *data, uint64_t *tag) {
    struct cml_readback_slot arrived = {0};
    while (has_oldest_arrived(gl, readback)) {
        arrived = readback->slots[0];
        gl->call.DeleteSync(arrived.fence);
        readback->pending--;
        // Its buffer is the next to be used, so a GPU that keeps up needs only two or three.
        for (int i = 0; i < readback->pending; i++) {
            readback->slots[i] = readback->slots[i + 1];
        }
        readback->slots[readback->pending] = (struct cml_readback_slot){.copy = arrived.copy};
    }
    if (arrived.size > 0) {
        cml_buffer_read(gl, &arrived.copy, data, arrived.size);
        *tag = arrived.tag;
    }
    return arrived.size;
}

void cml_readback_stop(cml_gl *gl, cml_readback *readback, bool has_gl) {
    for (int i = 0; i < CML_READBACK_SLOTS; i++) {
        if (has_gl && readback->slots[i].fence) {
            gl->call.DeleteSync(readback->slots[i].fence);
        }
        cml_buffer_release(gl, &readback->slots[i].copy, has_gl);
    }
}
