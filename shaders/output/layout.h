// Sizes and records of the outputs' kernels. C and GLSL both include this.
#ifndef CML_OUTPUT_LAYOUT_H
#define CML_OUTPUT_LAYOUT_H

// The shadow map's half width over shadow_range. See shadow_border.glsl for the rest.
#define SHADOW_BORDER 1.125F

// The size of a view's haze texture, which has this many slices of colour and then of extinction.
#define VEIL_SIDE 64
#define VEIL_SLICES 32

// Rays along each side of a cube's texel.
#define FACE_RAYS 2
#define CUBE_FACES 6
#define HARMONICS 9
// A face is projected onto the harmonics in this many strips.
#define FACE_STRIPS 8
// One dispatch halves the cube this many times.
#define CUBE_TILE_HALVINGS 5

// The texels of a column that one invocation of the deep image's filter writes.
#define DEEP_FILTER_ROWS 4

// A batch's answers are one array of each of these, in turn.
#define ANSWER_EXTINCTION 0
#define ANSWER_TRANSMITTANCE 1
#define ANSWER_RAIN 2
#define ANSWER_SNOW 3
#define ANSWER_KINDS 4

// One query: a point whose extinction is wanted, and a segment whose transmittance is. Positions
// are metres from the eye. The segment's origin is its point nearest the eye, where floats are
// finest.
struct query_record {
    vec4 point;
    vec3 origin;
    float from_m;
    vec3 direction;
    float to_m;

    // The weather curves about the query's own point, as it would for a camera there. These are for
    // weather/query.comp: the level frame under that point, and the segment and the eye from there.
    vec4 level_from_own[3];
    vec3 own_direction;
    float altitude_m;
    vec3 own_eye;
    float edited_within_m; // the cascades serve this far from the eye, since they have its tunnels
    // The cascades curve about the eye. Dotted with (x, z, 1), this is what makes up the
    // difference.
    vec3 lift;
    int uses_cascades;
};

#endif
