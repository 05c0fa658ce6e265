#include "picture_file.h"

#include "complain.h"
#include "interruption.h"
#include "tone_map.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <tinyexr.h>
#include <unistd.h>

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static bool cannot_write(const char *path, int cause) {
    return COMPLAIN("cannot write %s: %s", path, strerror(cause));
}

/* The path of `name` in the folder that holds `path`. */
static bool path_beside(const char *path, const char *name, char result[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    const int folder_length = slash ? (int)(slash - path) + 1 : 0;
    return snprintf(result, PATH_MAX, "%.*s%s", folder_length, path, name) < PATH_MAX ||
           cannot_write(path, ENAMETOOLONG);
}

static bool write_pfm(const picture *image, FILE *file) {
    fprintf(file, "PF\n%zu %zu\n-1.0\n", image->width, image->height);
    for (size_t pixel = 0; pixel < image->width * image->height; ++pixel) {
        uint32_t words[3];
        unsigned char little_endian[sizeof words];
        memcpy(words, image->pixels[pixel], sizeof words);
        for (size_t byte = 0; byte < sizeof words; ++byte) {
            little_endian[byte] = (unsigned char)(words[byte / 4] >> (byte % 4 * 8));
        }
        if (fwrite(little_endian, sizeof little_endian, 1, file) != 1) {
            return false;
        }
    }
    return true;
}

/* In 32-bit floats, with ZIP compression. The file lists channels by name: blue comes first. */
static bool write_exr(const picture *image, FILE *file) {
    const size_t count = image->width * image->height;
    float *values = calloc(3 * count, sizeof *values);
    if (!values) {
        return false;
    }
    for (size_t pixel = 0; pixel < count; ++pixel) {
        const size_t row = image->height - 1 - pixel / image->width;
        for (size_t channel = 0; channel < 3; ++channel) {
            values[(2 - channel) * count + pixel] =
                image->pixels[row * image->width + pixel % image->width][channel];
        }
    }
    EXRChannelInfo channels[3] = {{.name = "B"}, {.name = "G"}, {.name = "R"}};
    int types[3] = {TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
    unsigned char *planes[3] = {(unsigned char *)values, (unsigned char *)(values + count),
                                (unsigned char *)(values + 2 * count)};
    const EXRHeader header = {.channels = channels,
                              .num_channels = 3,
                              .pixel_types = types,
                              .requested_pixel_types = types,
                              .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP};
    const EXRImage planar = {.images = planes,
                             .num_channels = 3,
                             .width = (int)image->width,
                             .height = (int)image->height};
    unsigned char *bytes = NULL;
    const size_t size = SaveEXRImageToMemory(&planar, &header, &bytes, NULL);
    const bool written = size > 0 && fwrite(bytes, size, 1, file) == 1;
    free(bytes);
    free(values);
    return written;
}

/* From 0 to 1, evenly spread over any small patch: the R2 sequence (Roberts 2018). */
static float dither(size_t column, size_t row) {
    return (float)fmod(0.5 + 0.7548776662 * (double)column + 0.5698402910 * (double)row, 1.0);
}

static void append_to_file(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

static bool write_png(const picture *image, FILE *file) {
    unsigned char(*bytes)[3] = calloc(image->width * image->height, sizeof *bytes);
    if (!bytes) {
        return false;
    }
    for (size_t row = 0; row < image->height; ++row) {
        for (size_t column = 0; column < image->width; ++column) {
            const float *linear = image->pixels[(image->height - 1 - row) * image->width + column];
            for (int channel = 0; channel < 3; ++channel) {
                const float level = 255.0f * tone_map(linear, channel) + dither(column, row);
                bytes[row * image->width + column][channel] = (unsigned char)fminf(level, 255.0f);
            }
        }
    }
    const bool encoded = stbi_write_png_to_func(append_to_file, file, (int)image->width,
                                                (int)image->height, 3, bytes, 0);
    free(bytes);
    return encoded && !ferror(file);
}

bool picture_file_is_exr(const char *path) {
    return has_ending(path, ".exr");
}

static bool write_by_ending(const picture *image, const char *path, FILE *file) {
    if (picture_file_is_exr(path)) {
        return write_exr(image, file);
    }
    return has_ending(path, ".pfm") ? write_pfm(image, file) : write_png(image, file);
}

bool picture_file_check_ending(const char *path) {
    return picture_file_is_exr(path) || has_ending(path, ".png") || has_ending(path, ".pfm") ||
           COMPLAIN("cannot write %s: the name must end in .exr, .png or .pfm", path);
}

/* The file that is there, past any links, or else `path`. */
static const char *destination_of(const char *path, char resolved[PATH_MAX]) {
    return realpath(path, resolved) ? resolved : path;
}

bool picture_file_check(const char *path) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        return cannot_write(path, S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP);
    }
    if (exists && access(path, W_OK) != 0) {
        return cannot_write(path, errno);
    }
    char resolved[PATH_MAX];
    char folder[PATH_MAX];
    return path_beside(destination_of(path, resolved), ".", folder) &&
           (access(folder, W_OK) == 0 || cannot_write(path, errno));
}

static bool write_and_rename(const picture *image, const char *path) {
    char name[64];
    char resolved[PATH_MAX];
    char partial[PATH_MAX];
    const char *destination = destination_of(path, resolved);
    snprintf(name, sizeof name, ".cumulus-%ld.partial", (long)getpid());
    if (!picture_file_check(path) || !path_beside(destination, name, partial)) {
        return false;
    }
    FILE *file = fopen(partial, "wbx");
    if (!file) {
        return cannot_write(path, errno);
    }
    struct stat old;
    if (stat(destination, &old) == 0) {
        fchmod(fileno(file), old.st_mode & 0777U);
    }
    const bool written = write_by_ending(image, path, file);
    const int write_error = errno;
    if (fclose(file) == 0 && written && rename(partial, destination) == 0) {
        return true;
    }
    const int cause = written ? errno : write_error;
    remove(partial);
    return cannot_write(path, cause);
}

bool picture_file_write(const picture *image, const char *path) {
    interruption_hold();
    const bool written = write_and_rename(image, path);
    interruption_release();
    return written;
}
