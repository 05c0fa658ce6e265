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
    int format;  // of core/formats.h
    int size[3]; // a depth of 0 makes it 2D
    cml_levels levels;
    cml_account account;
} cml_texture_desc;

// Makes `count` textures, or on failure none. Their texels are undefined.
cumulus_result cml_textures_create(cml_gl *gl, const cml_texture_desc *descs, int count,
                                   cml_texture *textures);
void cml_textures_destroy(cml_gl *gl, cml_texture *textures, int count);
// The same. `has_gl` is false if the GL context is gone, and only the accounts are then settled.
void cml_textures_release(cml_gl *gl, cml_texture *textures, int count, bool has_gl);

// Makes a 2D scratch texture, or replaces it with a larger one if either side is too short. On
// failure it is as it was.
cumulus_result cml_texture_grow(cml_gl *gl, const char *name, int format, const int size[2],
                                cml_texture *texture);

// For a texture that the host will read. It has no sampler of ours, so the texture itself becomes
// linear and clamped to the edge; and what kernels write to it is visible when our call returns.
void cml_texture_share(cml_gl *gl, cml_texture *texture);

static inline int cml_mip_side(int side, int level) {
    return side >> level > 0 ? side >> level : 1;
}

// One mip level, to list as an image.
cml_texture cml_texture_level(const cml_texture *texture, int level);

// Writes a rectangle of one z slice: floats to R8, R16F, R32F or RGBA16F, bytes to RGBA8.
void cml_texture_write_slice(cml_gl *gl, const cml_texture *texture, const int origin[3], int width,
                             int height, const void *texels);

typedef struct cml_texel_rectangle {
    int origin[2];
    int size[2];
    const uint8_t *bytes; // of its first texel
    int row_texels;       // from one row to the next, which must be a multiple of 4 bytes
} cml_texel_rectangle;

// Writes one rectangle to each level of a 2D texture of R8 or RGBA8.
void cml_texture_write_levels(cml_gl *gl, const cml_texture *texture,
                              const cml_texel_rectangle *rectangles);

#endif
