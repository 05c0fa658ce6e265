// What the kernels of the outputs and their C agree on. C and GLSL both include this.
#ifndef CML_OUTPUT_LAYOUT_H
#define CML_OUTPUT_LAYOUT_H

// The shadow map reaches this much further than its range, and fades there.
#define SHADOW_BORDER 1.125F

// The haze texture's texels across, and its slices for each of its two halves.
#define VEIL_SIDE 64
#define VEIL_SLICES 32

// Rays along each side of a cube's texel.
#define FACE_RAYS 2
#define CUBE_FACES 6
#define HARMONICS 9

// One question, in metres from the eye. The segment is measured from its point nearest the eye,
// where floats are finest.
struct query_record {
    vec4 point;
    vec3 origin;
    float from_m;
    vec3 direction;
    float to_m;
};

#endif
