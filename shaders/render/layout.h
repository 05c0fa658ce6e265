// How the march's results are stored. C and GLSL both include this.
#ifndef CML_RENDER_LAYOUT_H
#define CML_RENDER_LAYOUT_H

// The layers of the rays' notes. They share one image, as a kernel may have only 8 images and
// storage blocks together.
#define NOTE_NEAR_LAYER 0
#define NOTE_SPANS 1
#define NOTE_MOTION 2
#define NOTE_COUNT 3

#endif
