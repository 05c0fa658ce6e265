#include "images.h"

#include "support/cleanup.h"

#include <stb_image_write.h>

static void append(void *file, void *data, int size) {
    bytes *written = file;
    memcpy(written->data + written->size, data, (size_t)size);
    written->size += (size_t)size;
}

bytes image_write(image_format format, int width, int height, int channels) {
    enum { MOST_BYTES_A_TEXEL = 5, MOST_HEADER_BYTES = 4096 };
    const size_t count = (size_t)width * (size_t)height;
    uint8_t *texels = scratch(count, (size_t)channels);
    for (size_t i = 0; i < count * (size_t)channels; i++) {
        const size_t texel = i / (size_t)channels;
        texels[i] = (uint8_t)(texel % 8 < 3 ? texel : texel / 8);
    }
    bytes file = {scratch(count * MOST_BYTES_A_TEXEL + MOST_HEADER_BYTES, 1), 0};
    if (format == IMAGE_PNG) {
        ck_assert(stbi_write_png_to_func(append, &file, width, height, channels, texels, 0));
    } else if (format == IMAGE_JPEG) {
        ck_assert(stbi_write_jpg_to_func(append, &file, width, height, channels, texels, 80));
    } else if (format == IMAGE_BMP) {
        ck_assert(stbi_write_bmp_to_func(append, &file, width, height, channels, texels));
    } else {
        stbi_write_tga_with_rle = format == IMAGE_RUN_LENGTH_TGA;
        ck_assert(stbi_write_tga_to_func(append, &file, width, height, channels, texels));
        stbi_write_tga_with_rle = 1;
    }
    cleanup_now(texels);
    return file;
}

bytes image_of_16_bits(void) {
    static uint8_t file[] = {0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A, 0x00, 0x00, 0x00, 0x0D,
                             0x49, 0x48, 0x44, 0x52, 0x00, 0x00, 0x00, 0x02, 0x00, 0x00, 0x00, 0x01,
                             0x10, 0x00, 0x00, 0x00, 0x00, 0x81, 0xD9, 0xFC, 0x15, 0x00, 0x00, 0x00,
                             0x0D, 0x49, 0x44, 0x41, 0x54, 0x78, 0x9C, 0x63, 0x10, 0x32, 0xF9, 0xFF,
                             0x1F, 0x00, 0x03, 0xE6, 0x02, 0x45, 0x2E, 0x42, 0x96, 0x75, 0x00, 0x00,
                             0x00, 0x00, 0x49, 0x45, 0x4E, 0x44, 0xAE, 0x42, 0x60, 0x82};
    return (bytes){file, sizeof file};
}
