// How the march's results are stored. C and GLSL both include this.
#ifndef CML_RENDER_LAYOUT_H
#define CML_RENDER_LAYOUT_H

// The rays of a work group. A group lasts as long as its longest ray, so it is kept small.
#define GROUP_WIDTH 8
#define GROUP_HEIGHT 4
#define GROUP_RAYS (GROUP_WIDTH * GROUP_HEIGHT)

// The entries in a ray's list of points; see render/points.glsl.
#define LIST_LENGTH 5

// The layers of the auxiliary buffer, which has a texel for each ray. They share one image, as a
// kernel may have only 8 images and storage blocks together.
#define AUX_NEAR_LAYER 0
#define AUX_SPANS 1
#define AUX_MOTION 2
#define AUX_COUNT (LIST_LENGTH - 1) // with the far layer, it first holds the list

// The flags of a ray, in the last channel of AUX_MOTION.
#define RAY_IS_COARSE 1     // four blocks share it; see render/tile.glsl
#define RAY_MAY_BE_BRIGHT 2 // see render/bright_rays.glsl

#endif
