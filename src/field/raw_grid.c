#include "field/raw_grid.h"

#include "core/formats.h"
#include "core/scalar.h"
#include "field/layout.h"

#include <string.h>

// OpenGL 4.3 guarantees textures of MOST_SIDE.
enum { TEXEL_BYTES = 4, LEAST_WIDTH = 1024, MOST_SIDE = 16384 };
_Static_assert(CUMULUS_MAX_CELLS <= MOST_SIDE * MOST_SIDE, "the largest grid fits");

cumulus_result cml_raw_grid_provide(cml_gl *gl, cumulus_grid_format format, size_t bytes,
                                    cml_texture *channel) {
    const int texel_format = format == CUMULUS_FORMAT_UNORM8 ? FORMAT_RGBA8 : FORMAT_R32F;
    const int texels = (int)((bytes + TEXEL_BYTES - 1) / TEXEL_BYTES);
    // A simulation's box changes with each step, and drivers are slow to allocate. So a new texture
    // has an eighth to spare, and is kept until it is much too large.
    const int wanted = texels + texels / 8;
    int width = LEAST_WIDTH;
    while (width < MOST_SIDE && wanted / width >= MOST_SIDE) {
        width *= 2;
    }
    // Not a power of two, for the reason that cml_pad_sides gives.
    const int height = cml_min((wanted / width + 1) | 3, MOST_SIDE);
    const int present = channel->size[0] * channel->size[1];
    if (texels > 0 && channel->format == texel_format && texels <= present &&
        present <= 2 * width * height) {
        return CUMULUS_OK;
    }
    cml_textures_destroy(gl, channel, 1);
    const cml_texture_desc desc = {
        "keyframe", texel_format, {width, height, 0}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER};
    return texels > 0 ? cml_textures_create(gl, &desc, 1, channel) : CUMULUS_OK;
}

// The whole rows, the whole texels of the next, and the bytes that are left.
void cml_raw_grid_write(cml_gl *gl, const cml_texture *channel, size_t offset, const void *values,
                        size_t bytes) {
    const int width = channel->size[0];
    const size_t row_bytes = (size_t)width * TEXEL_BYTES;
    const int first = (int)(offset / row_bytes);
    const int rows = (int)(bytes / row_bytes);
    const int texels = (int)(bytes % row_bytes / TEXEL_BYTES);
    const size_t left = bytes % TEXEL_BYTES;
    const char *end = (const char *)values + bytes;
    if (rows > 0) {
        cml_texture_write_slice(gl, channel, (const int[]){0, first, 0}, width, rows, values);
    }
    if (texels > 0) {
        cml_texture_write_slice(gl, channel, (const int[]){0, first + rows, 0}, texels, 1,
                                end - bytes % row_bytes);
    }
    if (left > 0) {
        unsigned char texel[TEXEL_BYTES] = {0};
        memcpy(texel, end - left, left);
        cml_texture_write_slice(gl, channel, (const int[]){texels, first + rows, 0}, 1, 1, texel);
    }
}

void cml_raw_grid_destroy(cml_raw_grid *grid, cml_gl *gl) {
    cml_textures_destroy(gl, grid->channels, CML_GRID_CHANNELS);
}

int cml_raw_grid_flags(const cml_raw_grid *grid) {
    return (grid->channels[CML_GRID_VALUES].format == FORMAT_RGBA8 ? RAW_IS_BYTES : 0) |
           (grid->channels[CML_GRID_DETAIL_TYPE].name ? RAW_HAS_DETAIL_TYPE : 0) |
           (grid->channels[CML_GRID_DENSITY_SCALE].name ? RAW_HAS_DENSITY_SCALE : 0);
}
