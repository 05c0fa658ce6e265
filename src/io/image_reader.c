#include "image_reader.h"

#include "file.h"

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

static cumulus_result decode(const cml_io_file *file, int longest_side, cml_io_image *image) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    int width = 0;
    int height = 0;
    int channels = 0;
    source from = from_start(file);
    if (!stbi_info_from_callbacks(&callbacks, &from, &width, &height, &channels)) {
        return CML_IO_FAIL(file->place, CUMULUS_ERROR_FILE,
                           "the file is not a PNG, JPEG, BMP or TGA image");
    }
    /* A BMP that is stored top row first says so with a negative height. */
    if (width > longest_side || llabs(height) > longest_side) {
        return CML_IO_FAIL(file->place, CUMULUS_ERROR_LIMIT,
                           "the image is %d x %lld, but a side may have %d texels", width,
                           llabs(height), longest_side);
    }
    from = from_start(file);
    uint8_t *texels = stbi_load_from_callbacks(&callbacks, &from, &width, &height, &channels,
                                               CML_IO_CHANNEL_COUNT);
    if (!texels || from.ran_out) {
        free(texels);
        const char *reason = from.ran_out ? "it is truncated" : stbi_failure_reason();
        if (reason && strcmp(reason, "outofmem") == 0) {
            return CML_IO_FAIL_MEMORY(file->place);
        }
        return CML_IO_FAIL(file->place, CUMULUS_ERROR_FILE, "cannot decode the image: %s",
                           reason ? reason : "it is damaged");
    }
    *image =
        (cml_io_image){(uint32_t)width, (uint32_t)height, channels == 2 || channels == 4, texels};
    return CUMULUS_OK;
}

cumulus_result cml_io_read_image(cml_io_place place, int longest_side, cml_io_image *image) {
    cml_io_file file;
    cumulus_result result = cml_io_file_open(place, &file);
    if (result == CUMULUS_OK) {
        result = decode(&file, longest_side, image);
        cml_io_file_close(&file);
    }
    return result;
}
