// Our own textures, with their memory accounted for.
#ifndef CML_GL_TEXTURE_H
#define CML_GL_TEXTURE_H

#include "gl/device.h"

typedef enum cml_levels {
    CML_ONE_LEVEL,
    CML_MIP_LEVELS,
    CML_CUBE_LEVELS, // a cube map with mip levels; its depth is 6
    CML_LAYERS // a 2D array of one level, which unlike a 3D texture can be as wide as any viewport
} cml_levels;

typedef struct cml_texture_desc {
    const char *name;
    GLenum format; // GL_R8, GL_R16F, GL_RG16F, GL_RGBA8, GL_R32UI, GL_RGBA16F or GL_RGBA32F
    int size[3];   // a depth of 0 makes it 2D
    cml_levels levels;
    cml_account account;
} cml_texture_desc;

// All zero when there is none.
typedef struct cml_texture {
    GLuint name;
    GLenum target;
    GLenum format;
    int size[3];
    int levels;
    cml_account account;
    uint64_t bytes;
} cml_texture;

// Makes `count` textures, or on failure none. Their texels are undefined.
cumulus_result cml_textures_create(cml_gl *gl, const cml_texture_desc *descs, int count,
                                   cml_texture *textures);
void cml_textures_destroy(cml_gl *gl, cml_texture *textures, int count);
// The same. `has_gl` is false if the GL context is gone, and only the accounts are then settled.
void cml_textures_release(cml_gl *gl, cml_texture *textures, int count, bool has_gl);

// Replaces two 2D textures of one size with larger ones, if either side of the descs is longer. On
// failure they are as they were.
cumulus_result cml_texture_pair_grow(cml_gl *gl, const cml_texture_desc descs[2],
                                     cml_texture textures[2]);

// For the host, which has no sampler of ours: linear, and clamped to the edge.
void cml_texture_set_filters(cml_gl *gl, const cml_texture *texture);

void cml_texture_bind(cml_gl *gl, GLuint unit, const cml_texture *texture, cml_sampler sampler);
// With the linear sampler. If there is no such texture, binds `stand_in`, which is never read:
// drivers complain of a sampler with nothing behind it.
void cml_texture_bind_either(cml_gl *gl, GLuint unit, const cml_texture *texture,
                             const cml_texture *stand_in);
void cml_texture_bind_image(cml_gl *gl, GLuint unit, const cml_texture *texture);

// Writes a rectangle of one z slice: floats to GL_R8 or GL_R16F, bytes to GL_RGBA8.
void cml_texture_write_slice(cml_gl *gl, const cml_texture *texture, const int origin[3], int width,
                             int height, const void *texels);

#endif
