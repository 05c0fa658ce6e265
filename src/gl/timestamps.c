#include "gl/timestamps.h"

static int newest(const cml_timestamps *ring) {
    return (ring->oldest + ring->pending - 1) % CML_TIMED_FRAMES;
}

bool cml_timestamps_begin(const cml_gl *gl, cml_timestamps *ring, uint32_t frame) {
    if (ring->pending == CML_TIMED_FRAMES) {
        return false;
    }
    ring->pending++;
    ring->frames[newest(ring)] = frame;
    if (!ring->queries[newest(ring)][0]) {
        gl->call.GenQueries(CML_MARKS_PER_FRAME, ring->queries[newest(ring)]);
    }
    return true;
}

void cml_timestamps_mark(const cml_gl *gl, const cml_timestamps *ring, int mark) {
    gl->call.QueryCounter(ring->queries[newest(ring)][mark], GL_TIMESTAMP);
}

static bool read_if_ready(const cml_gl *gl, const GLuint *queries, GLuint64 *nanoseconds) {
    for (int mark = CML_MARKS_PER_FRAME - 1; mark >= 0; mark--) {
        GLint is_ready = GL_FALSE;
        gl->call.GetQueryObjectiv(queries[mark], GL_QUERY_RESULT_AVAILABLE, &is_ready);
        if (!is_ready) {
            return false;
        }
        gl->call.GetQueryObjectui64v(queries[mark], GL_QUERY_RESULT, &nanoseconds[mark]);
    }
    return true;
}

bool cml_timestamps_take(const cml_gl *gl, cml_timestamps *ring, uint32_t *frame,
                         double seconds[CML_MARKS_PER_FRAME - 1]) {
    if (ring->pending == 0) {
        return false;
    }
    // With a query buffer bound, our pointers would be taken as offsets into it.
    GLint hosts_buffer = 0;
    if (gl->has_query_buffers) {
        gl->call.GetIntegerv(GL_QUERY_BUFFER_BINDING, &hosts_buffer);
    }
    if (hosts_buffer) {
        gl->call.BindBuffer(GL_QUERY_BUFFER, 0);
    }
    GLuint64 nanoseconds[CML_MARKS_PER_FRAME] = {0};
    const bool is_ready = read_if_ready(gl, ring->queries[ring->oldest], nanoseconds);
    if (hosts_buffer) {
        gl->call.BindBuffer(GL_QUERY_BUFFER, (GLuint)hosts_buffer);
    }
    if (!is_ready) {
        return false;
    }
    for (int i = 0; i < CML_MARKS_PER_FRAME - 1; i++) {
        const bool is_later = nanoseconds[i + 1] > nanoseconds[i];
        seconds[i] = is_later ? (double)(nanoseconds[i + 1] - nanoseconds[i]) * 1e-9 : 0.0;
    }
    *frame = ring->frames[ring->oldest];
    ring->oldest = (ring->oldest + 1) % CML_TIMED_FRAMES;
    ring->pending--;
    return true;
}

void cml_timestamps_destroy(const cml_gl *gl, cml_timestamps *ring) {
    for (int i = 0; i < CML_TIMED_FRAMES; i++) {
        gl->call.DeleteQueries(CML_MARKS_PER_FRAME, ring->queries[i]);
    }
    *ring = (cml_timestamps){0};
}
