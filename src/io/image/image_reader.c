#include "io/image/image_reader.h"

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
/* Its assertions would abort the host on a damaged image. */
#define STBI_ASSERT(condition) ((void)0)
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* it declares more than it defines */
#endif
#include <stb_image.h>

/* A 1-bit PNG at deflate's best ratio. No other image that we read packs more into a byte. */
enum { MAX_TEXELS_PER_BYTE = 8 * 1032 };

/* stb_image takes whatever is missing from a BMP or a TGA for black, so we watch its reads. */
typedef struct source {
    FILE *stream;
    bool ran_out;
    const char *buffer; /* stb_image's own, which it fills first and never needs to be full */
} source;

static int read_bytes(void *user, char *bytes, int size) {
    source *from = user;
    from->buffer = from->buffer ? from->buffer : bytes;
    const size_t count = fread(bytes, 1, (size_t)size, from->stream);
    from->ran_out |= count < (size_t)size && (count == 0 || bytes != from->buffer);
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
    return (source){file->stream, fseek(file->stream, 0, SEEK_SET) != 0, NULL};
}

static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};

static cumulus_result inspect(const cml_io_file *file, int longest_side, cml_io_image *image) {

    int width = 0;
    int height = 0;
    int channels = 0;
    source from = from_start(file);
    if (!stbi_info_from_callbacks(&callbacks, &from, &width, &height, &channels) || width <= 0 ||
        height == 0) {
        return CML_IO_FAIL(file->where, CUMULUS_ERROR_FILE,
                           "the file is not a PNG, JPEG, TGA or uncompressed BMP image, or its "
                           "header is damaged, truncated or states too large a size");
    }
    /* A BMP that is stored top row first says so with a negative height. */
    const long long rows = llabs(height);
    if ((uint64_t)(width * rows) > file->size * MAX_TEXELS_PER_BYTE) {
        return CML_IO_FAIL(file->where, CUMULUS_ERROR_FILE,
                           "the image is truncated: %llu bytes cannot hold %d x %lld texels",
                           (unsigned long long)file->size, width, rows);
    }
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

/* Of a TGA's origin, stb_image heeds only top or bottom. */
static void mirror(const cml_io_image *image) {
    uint32_t *row = image->texels;
    for (uint32_t y = 0; y < image->height; y++, row += image->width) {
        for (uint32_t left = 0, right = image->width - 1; left < right; left++, right--) {
            const uint32_t texel = row[left];
            row[left] = row[right];
            row[right] = texel;
        }
    }
}

static cumulus_result read_open_file(const cml_io_file *file, int longest_side,
                                     cml_io_image_part part, cml_io_image *image) {
    enum { TGA_HEADER_SIZE = 18, TGA_DESCRIPTOR = 17, TGA_RIGHT_TO_LEFT = 0x10 };
    uint8_t start[TGA_HEADER_SIZE]; /* no image is shorter */
    CML_IO_TRY(cml_io_file_read(file, 0, start, sizeof start));
    const bool is_tga = start[1] <= 1; /* whether it has a palette; the others have a signature */
    CML_IO_TRY(!is_tga && start[0] == 0xFF ? cml_io_check_jpeg(file) : CUMULUS_OK);
    CML_IO_TRY(inspect(file, longest_side, image));
    if (part == CML_IO_HEADER_ONLY) {
        return CUMULUS_OK;
    }
    image->is_16_bit = image->is_16_bit && part == CML_IO_FULL_DEPTH;
    CML_IO_TRY(decode(file, image));
    if (is_tga && (start[TGA_DESCRIPTOR] & TGA_RIGHT_TO_LEFT)) {
        mirror(image);
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_read_image(cml_io_location where, int longest_side, cml_io_image_part part,
                                 cml_io_image *image) {
    cml_io_file file;
    CML_IO_TRY(cml_io_file_open(where, &file));
    const cumulus_result result = read_open_file(&file, longest_side, part, image);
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
