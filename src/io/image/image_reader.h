/* PNG, JPEG, BMP and TGA files. */
#ifndef CML_IO_IMAGE_IMAGE_READER_H
#define CML_IO_IMAGE_IMAGE_READER_H

#include "io/file.h"

enum { CML_IO_RED, CML_IO_GREEN, CML_IO_BLUE, CML_IO_ALPHA, CML_IO_CHANNEL_COUNT };

typedef struct cml_io_image {
    uint32_t width;
    uint32_t height;
    bool has_alpha;
    bool is_16_bit; /* else 8 bits a channel */
    void *texels;   /* RGBA, not premultiplied, top row first; the caller frees it */
} cml_io_image;

typedef enum cml_io_image_part {
    CML_IO_HEADER_ONLY,
    CML_IO_EIGHT_BITS,
    CML_IO_FULL_DEPTH
} cml_io_image_part;

/* Reads where.path, unless a side is longer than `longest_side`. */
cumulus_result cml_io_read_image(cml_io_location where, int longest_side, cml_io_image_part part,
                                 cml_io_image *image);

/* Refuses a JPEG that is not safe to give to stb_image. */
cumulus_result cml_io_check_jpeg(const cml_io_file *file);

/* CML_IO_CHANNEL_COUNT if the name is not a channel's. */
int cml_io_find_channel(const char *name);
cumulus_result cml_io_require_channel(cml_io_location where, const cml_io_image *image,
                                      int channel);

#endif
