// The billboards of one frame as the kernels see them. C (with cglm's types) and GLSL both include
// this. "World" is metres from the camera, and a quad's own axes are right, up and away from it.
#ifndef CML_QUAD_RECORD_H
#define CML_QUAD_RECORD_H

// The viewport is cut into at most this many columns, and as many rows.
#define MAX_STRIPS 128

// The buffer holds this header, the quads nearest first, and then the strips: each column of the
// viewport, and each row. A strip is a bitmask of the quads that touch it. Before the mask are two
// words, which give the range of its words that are not 0.
struct quad_header {
    int quad_count;
    int first_word;  // of the strips, in the buffer
    int strip_words; // the length of one strip
    int column_count;
    ivec2 strip_shift; // from pixels to strips
    vec2 sheet_texel;  // in texture coordinates
    vec4 overcast;     // its cover, base, top and diffuse transmittance
};

#define STRIP_HEADER_WORDS 2

struct quad_record {
    vec3 normal;
    float distance_m; // of the centre, along it
    // Dotted with a point in the quad's plane, these give its place in the picture: from 0 to 1,
    // from the left and from the top.
    vec4 across;
    vec4 down;
    vec2 pixels; // its width and height
    float opacity;
    float coarser_share; // the weight of the coarser mip level
    // The corner and the size of the picture in the sheet, in texels, at two mip levels.
    vec4 finer;
    vec4 coarser;

    vec3 to_sun;       // on its own axes
    float side_offset; // texels from the picture to its side light; 0 if it has none
    vec3 zenith;       // likewise
    float darkening;
    vec3 travel; // to where it was in the pass's previous frame
    float rim;
    vec3 centre;
    float height_m;

    // shaders/billboard/light.comp fills in these colours.
    vec3 sun_at_base;
    float softness_m; // it fades out over this distance before geometry
    vec3 sun_at_top;
    int is_curved;
    vec4 sky;
    vec4 ground;
};

#endif
