#include "gl/barriers.h"

#include <string.h>

// By whether the object is a buffer, and whether it was written. A barrier has the bits for every
// later use of all that came before it, so the list of uses can then be forgotten.
static const GLbitfield BITS[2][2] = {
    {GL_SHADER_IMAGE_ACCESS_BARRIER_BIT, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                                             GL_TEXTURE_FETCH_BARRIER_BIT |
                                             GL_TEXTURE_UPDATE_BARRIER_BIT},
    {GL_SHADER_STORAGE_BARRIER_BIT, GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT},
};
// All that a host can do with a texture.
static const GLbitfield HOST_BITS = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                                    GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                                    GL_FRAMEBUFFER_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT;

static void wait_for_earlier(cml_gl *gl, GLbitfield bits) {
    cml_barrier_state *state = &gl->barriers;
    for (int i = 0; i < state->earlier_count; i++) {
        bits |= BITS[state->uses[i].is_buffer][state->uses[i].access != CML_READ];
    }
    gl->call.MemoryBarrier(bits);
    state->count -= state->earlier_count;
    memmove(state->uses, &state->uses[state->earlier_count],
            (size_t)state->count * sizeof *state->uses);
    state->earlier_count = 0;
    state->is_barrier_needed = false;
    state->has_waited_for_host |= (bits & GL_SHADER_IMAGE_ACCESS_BARRIER_BIT) != 0;
}

// Two reads may overlap, and so may two unordered writes.
static bool depends_on_earlier(const cml_barrier_state *state, cml_use use) {
    for (int i = 0; i < state->earlier_count; i++) {
        const cml_use *earlier = &state->uses[i];
        if (earlier->name == use.name && earlier->is_buffer == use.is_buffer &&
            (earlier->access != use.access || use.access == CML_WRITE)) {
            return true;
        }
    }
    return false;
}

static void note(cml_gl *gl, cml_use use) {
    cml_barrier_state *state = &gl->barriers;
    if (state->count == CML_TRACKED_USES) {
        wait_for_earlier(gl, 0);
    }
    state->is_barrier_needed = state->is_barrier_needed || depends_on_earlier(state, use);
    state->uses[state->count++] = use;
}

void cml_barriers_use_texture(cml_gl *gl, const cml_texture *texture, cml_access access) {
    if (texture->name) {
        note(gl, (cml_use){texture->name, false, access});
        gl->barriers.has_written_shared |= texture->is_shared && access != CML_READ;
    }
}

void cml_barriers_use_buffer(cml_gl *gl, const cml_buffer *buffer, cml_access access) {
    note(gl, (cml_use){buffer->name, true, access});
}

void cml_barriers_place(cml_gl *gl) {
    cml_barrier_state *state = &gl->barriers;
    // The host's own shaders may still be reading or storing a shared texture.
    if (state->has_written_shared && !state->has_waited_for_host) {
        wait_for_earlier(gl, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    } else if (state->is_barrier_needed) {
        wait_for_earlier(gl, 0);
    }
    state->earlier_count = state->count;
}

// OpenGL itself orders a transfer after shaders that only read.
static void before_transfer(cml_gl *gl, uint32_t name, bool is_buffer) {
    if (depends_on_earlier(&gl->barriers, (cml_use){name, is_buffer, CML_READ})) {
        wait_for_earlier(gl, 0);
    }
}

void cml_barriers_before_texture_transfer(cml_gl *gl, const cml_texture *texture) {
    before_transfer(gl, texture->name, false);
}

void cml_barriers_before_buffer_transfer(cml_gl *gl, const cml_buffer *buffer) {
    before_transfer(gl, buffer->name, true);
}

void cml_barriers_hand_over(cml_gl *gl) {
    cml_barrier_state *state = &gl->barriers;
    if (state->has_written_shared) {
        wait_for_earlier(gl, HOST_BITS);
    }
    state->has_written_shared = state->has_waited_for_host = false;
    for (int i = 0; i < state->count; i++) {
        state->uses[i].access = state->uses[i].access == CML_READ ? CML_READ : CML_WRITE;
    }
}
