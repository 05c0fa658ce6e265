/* PNG, JPEG, BMP and TGA files. */
#ifndef CUMULUS_IO_IMAGE_READER_H
#define CUMULUS_IO_IMAGE_READER_H

#include "error.h"

#include <stdbool.h>

enum { CML_IO_RED, CML_IO_GREEN, CML_IO_BLUE, CML_IO_ALPHA, CML_IO_CHANNEL_COUNT };

typedef struct cml_io_image {
    uint32_t width;
    uint32_t height;
    bool has_alpha;
    uint8_t *texels; /* RGBA, top row first; the caller frees it */
} cml_io_image;

/* Reads place.path, unless a side is longer than `longest_side`. */
cumulus_result cml_io_read_image(cml_io_place place, int longest_side, cml_io_image *image);

#endif
