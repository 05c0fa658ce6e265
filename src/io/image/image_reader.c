#include "io/image/image_reader.h"

#include "io/image/image_check.h"
#include "io/text.h"

#include <stdlib.h>
#include <string.h>

/* A private copy: hosts have their own, whose settings (flipping rows, above all) are global. */
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
/* Zeroed, since a damaged JPEG can leave parts of its tables and its picture unwritten. */
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* it declares more than it defines */
#endif
#include <stb_image.h>

/* stb_image takes whatever is missing from a BMP or a TGA for black, so we watch its reads. */
typedef struct source {
    FILE *stream;
    bool ran_out;
} source;

static int read_bytes(void *user, char *bytes, int size) {
    source *from = user;
    size_t count = fread(bytes, 1, (size_t)size, from->stream);
    from->ran_out = from->ran_out || (size > 0 && count == 0);
    return (int)count;
}

static void skip_bytes(void *user, int count) {
    source *from = user;
    from->ran_out = fseek(from->stream, count, SEEK_CUR) != 0 || from->ran_out;
}

static int is_at_end(void *user) {
    const source *from = user;
    return feof(from->stream) || ferror(from->stream);
}

static source from_start(const cml_io_file *file) {
    return (source){file->stream, fseek(file->stream, 0, SEEK_SET) != 0};
}

static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};

static cumulus_result inspect(const cml_io_file *file, int longest_side, cml_io_image *image) {
    CML_IO_TRY(cml_io_check_image(file));
    int width = 0;
    int height = 0;
    int channels = 0;
    source from = from_start(file);
    if (!stbi_info_from_callbacks(&callbacks, &from, &width, &height, &channels) || width <= 0 ||
        height == 0) {
        return CML_IO_FAIL(file->where, CUMULUS_ERROR_FILE,
                           "the file is not a PNG, JPEG, BMP or TGA image");
    }
    /* A BMP that is stored top row first says so with a negative height. */
    const long long rows = llabs(height);
    if (width > longest_side || rows > longest_side) {
        return CML_IO_FAIL(file->where, CUMULUS_ERROR_LIMIT,
                           "the image is %d x %lld, but a side may have %d texels", width, rows,
                           longest_side);
    }
    from = from_start(file);
    *image = (cml_io_image){(uint32_t)width, (uint32_t)rows, channels == 2 || channels == 4,
                            stbi_is_16_bit_from_callbacks(&callbacks, &from) != 0, NULL};
    return CUMULUS_OK;
}

static cumulus_result decode(const cml_io_file *file, cml_io_image *image) {
    int width = 0;
    int height = 0;
    int channels = 0;
    source from = from_start(file);
    void *texels = image->is_16_bit
                       ? (void *)stbi_load_16_from_callbacks(&callbacks, &from, &width, &height,
                                                             &channels, CML_IO_CHANNEL_COUNT)
                       : (void *)stbi_load_from_callbacks(&callbacks, &from, &width, &height,
                                                          &channels, CML_IO_CHANNEL_COUNT);
    if (!texels || from.ran_out) {
        free(texels);
        const char *reason = from.ran_out ? "it is truncated" : stbi_failure_reason();
        if (reason && strcmp(reason, "outofmem") == 0) {
            return CML_IO_FAIL_MEMORY(file->where);
        }
        return CML_IO_FAIL(file->where, CUMULUS_ERROR_FILE, "cannot decode the image: %s",
                           reason ? reason : "it is damaged");
    }
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    image->has_alpha = channels == 2 || channels == 4;
    image->texels = texels;
    return CUMULUS_OK;
}

cumulus_result cml_io_read_image(cml_io_location where, int longest_side, cml_io_image_part part,
                                 cml_io_image *image) {
    cml_io_file file;
    CML_IO_TRY(cml_io_file_open(where, &file));
    cumulus_result result = inspect(&file, longest_side, image);
    if (result == CUMULUS_OK && part != CML_IO_HEADER_ONLY) {
        image->is_16_bit = image->is_16_bit && part == CML_IO_FULL_DEPTH;
        result = decode(&file, image);
    }
    cml_io_file_close(&file);
    return result;
}

int cml_io_find_channel(const char *name) {
    static const char *const names[CML_IO_CHANNEL_COUNT] = {"red", "green", "blue", "alpha"};
    int channel = 0;
    while (channel < CML_IO_CHANNEL_COUNT && !cml_io_iequals(name, names[channel])) {
        channel++;
    }
    return channel;
}

cumulus_result cml_io_require_channel(cml_io_location where, const cml_io_image *image,
                                      int channel) {
    return channel != CML_IO_ALPHA || image->has_alpha
               ? CUMULUS_OK
               : CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the image has no alpha channel");
}
