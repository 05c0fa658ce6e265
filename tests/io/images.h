/* The bytes of image files, from stb_image_write. */
#ifndef TESTS_IO_IMAGES_H
#define TESTS_IO_IMAGES_H

#include "files.h"

typedef enum image_format {
    IMAGE_PNG,
    IMAGE_JPEG,
    IMAGE_BMP,
    IMAGE_TGA,
    IMAGE_RUN_LENGTH_TGA,
    IMAGE_FORMAT_COUNT
} image_format;

/* Grey steps, which last until the test ends. */
bytes image_write(image_format format, int width, int height, int channels);

/* A grey PNG of 2 x 1 texels: 0x1234 and 0xFFFF. */
bytes image_of_16_bits(void);

#endif
