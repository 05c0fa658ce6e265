// GPU timestamps over a ring of frames, read only once they are ready. Unlike elapsed-time queries,
// they work while the host has a query of its own open.
#ifndef CML_GL_TIMESTAMPS_H
#define CML_GL_TIMESTAMPS_H

#include "gl/device.h"

enum { CML_MARKS_PER_FRAME = 7, CML_TIMED_FRAMES = 8 };

// All zero before its first frame.
typedef struct cml_timestamps {
    GLuint queries[CML_TIMED_FRAMES][CML_MARKS_PER_FRAME];
    uint32_t frames[CML_TIMED_FRAMES];
    int oldest;
    int pending;
} cml_timestamps;

// False if the ring is full of frames that the GPU has yet to finish.
bool cml_timestamps_begin(const cml_gl *gl, cml_timestamps *ring, uint32_t frame);
// Every mark of a frame that has begun must be set, in order.
void cml_timestamps_mark(const cml_gl *gl, const cml_timestamps *ring, int mark);
// Takes the oldest frame if it is ready, with the seconds between its marks.
bool cml_timestamps_take(const cml_gl *gl, cml_timestamps *ring, uint32_t *frame,
                         double seconds[CML_MARKS_PER_FRAME - 1]);
void cml_timestamps_destroy(const cml_gl *gl, cml_timestamps *ring);

#endif
