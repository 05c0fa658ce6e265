// How the march's results are stored. C and GLSL both include this.
#ifndef CML_RENDER_LAYOUT_H
#define CML_RENDER_LAYOUT_H

// The layers of the rays' notes. They share one image, as a kernel may have only 8 images and
// storage blocks together.
#define NOTE_NEAR_LAYER 0
#define NOTE_SPANS 1
#define NOTE_MOTION 2
#define NOTE_COUNT 3

// A work group of bright_rays.glsl owns this many rays of a row, which are that many apart.
#define BRIGHT_GROUP_SIZE 32
#define BRIGHT_RAY_STRIDE 4

#endif
