// How the march's results are stored. C and GLSL both include this.
#ifndef CML_RENDER_LAYOUT_H
#define CML_RENDER_LAYOUT_H

// The layers of the auxiliary buffer, which has a texel for each ray. They share one image, as a
// kernel may have only 8 images and storage blocks together.
#define AUX_NEAR_LAYER 0
#define AUX_SPANS 1
#define AUX_MOTION 2
#define AUX_COUNT 3

#endif
