/* Volumes as horizontal slices, lowest first and seen from above with north at the top: in numbered
 * images, or side by side in one. */
#include "io/volume/readers.h"

#include "io/image/image_reader.h"
#include "io/path.h"
#include "io/text.h"
#include "io/volume/dense_grid.h"
#include "io/volume/numbered_files.h"

#include <stdlib.h>

enum { LONGEST_SHEET_SIDE = 1 << 22 }; /* a strip of the most slices of the largest size */

typedef struct stack {
    cml_io_location where;
    cml_io_location current; /* of the image that is being read */
    cml_io_string numbered;  /* the paths of numbered images */
    size_t numbered_count;   /* fewer than two for a sheet */
    cml_io_image first;      /* without its texels */
    uint32_t columns;        /* of slices in each image */
    uint32_t rows;
    int channel; /* the image's channel that fills the grid's first */
    int channel_count;
    bool is_guess; /* nothing said which channel */
    /* Whether each channel has been seen to differ from red, and from the first texel's. */
    bool differs[CML_IO_CHANNEL_COUNT];
    bool varies[CML_IO_CHANNEL_COUNT];
    unsigned first_texel[CML_IO_CHANNEL_COUNT];
} stack;

static size_t image_count(const stack *slices) {
    return slices->numbered_count > 1 ? slices->numbered_count : 1;
}

static bool name_has(const char *path, const char *word) {
    const char *name = cml_io_file_name(path);
    while (*name && !cml_io_iequals_n(name, strlen(word), word)) {
        name++;
    }
    return *name;
}

static cumulus_result choose_channels(stack *slices, const char *grid) {
    if (!grid && name_has(slices->where.path, "field_data")) {
        return CML_IO_FAIL(slices->where, CUMULUS_ERROR_UNSUPPORTED,
                           "Nubis's field_data holds distances, which libcumulus works out itself; "
                           "give the modeling_data beside it");
    }
    const bool is_nubis =
        grid ? cml_io_iequals(grid, "nubis") : name_has(slices->where.path, "modeling_data");
    slices->is_guess = !grid && !is_nubis;
    slices->channel = grid && !is_nubis ? cml_io_find_channel(grid) : CML_IO_RED;
    slices->channel_count = is_nubis ? CML_IO_NUBIS_CHANNELS : 1;
    if (slices->channel == CML_IO_CHANNEL_COUNT) {
        return CML_IO_FAIL(
            slices->where, CUMULUS_ERROR_INVALID_ARGUMENT,
            "grid \"%.80s\" is not one of an image's: red, green, blue, alpha, nubis", grid);
    }
    return CUMULUS_OK;
}

static cumulus_result lay_out(stack *slices, const cumulus_grid_file_desc *desc) {
    const unsigned width = slices->first.width;
    const unsigned height = slices->first.height;
    slices->columns = desc->columns ? desc->columns : 1;
    slices->rows = desc->rows ? desc->rows : 1;
    if (!desc->columns && !desc->rows && image_count(slices) == 1) {
        if (width == height || (width % height != 0 && height % width != 0)) {
            return CML_IO_FAIL(
                slices->where, CUMULUS_ERROR_INVALID_ARGUMENT,
                "the image has no numbered neighbours, and at %u x %u is no strip of "
                "square slices: give its columns and rows",
                width, height);
        }
        slices->columns = width > height ? width / height : 1;
        slices->rows = height > width ? height / width : 1;
    }
    if (width % slices->columns != 0 || height % slices->rows != 0) {
        return CML_IO_FAIL(slices->where, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "the image is %u x %u, which %u columns and %u rows do not divide",
                           width, height, (unsigned)slices->columns, (unsigned)slices->rows);
    }
    return CUMULUS_OK;
}

static cumulus_result check_alike(const stack *slices, const cml_io_image *image) {
    const cml_io_image *first = &slices->first;
    if (image->width == first->width && image->height == first->height &&
        image->is_16_bit == first->is_16_bit) {
        return CUMULUS_OK;
    }
    return CML_IO_FAIL(slices->current, CUMULUS_ERROR_FILE,
                       "the slice is %u x %u at %d bits, but %.200s is %u x %u at %d bits",
                       (unsigned)image->width, (unsigned)image->height, image->is_16_bit ? 16 : 8,
                       cml_io_file_name(slices->where.path), (unsigned)first->width,
                       (unsigned)first->height, first->is_16_bit ? 16 : 8);
}

/* Finds the grid's size from the first image's header, before any memory is taken. */
static cumulus_result measure(stack *slices, const cumulus_grid_file_desc *desc,
                              cumulus_grid_file *dense) {
    CML_IO_TRY(choose_channels(slices, desc->grid));
    CML_IO_TRY(
        cml_io_read_image(slices->where, LONGEST_SHEET_SIDE, CML_IO_HEADER_ONLY, &slices->first));
    if (!desc->columns && !desc->rows) {
        CML_IO_TRY(
            cml_io_find_numbered_files(slices->where, &slices->numbered, &slices->numbered_count));
    }
    CML_IO_TRY(lay_out(slices, desc));
    const int64_t cells[3] = {slices->first.width / slices->columns,
                              (int64_t)image_count(slices) * slices->columns * slices->rows,
                              slices->first.height / slices->rows};
    return cml_io_dense_grid_set_cells(slices->where, cells, dense);
}

static unsigned sample(const cml_io_image *image, size_t texel, int channel) {
    const size_t index = texel * CML_IO_CHANNEL_COUNT + (size_t)channel;
    return image->is_16_bit ? ((const uint16_t *)image->texels)[index]
                            : ((const uint8_t *)image->texels)[index];
}

/* Red is the density only if each other channel repeats it or is the same all over. */
static cumulus_result check_guess(stack *slices, size_t index, const cml_io_image *image) {
    for (int channel = CML_IO_GREEN; channel < CML_IO_CHANNEL_COUNT; channel++) {
        if (index == 0) {
            slices->first_texel[channel] = sample(image, 0, channel);
        }
        for (size_t texel = 0; texel < (size_t)image->width * image->height; texel++) {
            const unsigned value = sample(image, texel, channel);
            slices->differs[channel] |= value != sample(image, texel, CML_IO_RED);
            slices->varies[channel] |= value != slices->first_texel[channel];
        }
        if (slices->differs[channel] && slices->varies[channel]) {
            return CML_IO_FAIL(slices->current, CUMULUS_ERROR_INVALID_ARGUMENT,
                               "the channels hold different things: set grid to red, green, blue "
                               "or alpha, or to nubis for a Nubis field");
        }
    }
    return CUMULUS_OK;
}

static void copy_row(const cml_io_image *image, size_t texel, int channel, size_t count,
                     void *values, size_t cell) {
    for (size_t i = 0; i < count; i++) {
        const unsigned value = sample(image, texel + i, channel);
        if (image->is_16_bit) {
            ((float *)values)[cell + i] = (float)value / UINT16_MAX;
        } else {
            ((uint8_t *)values)[cell + i] = (uint8_t)value;
        }
    }
}

static cumulus_result take_image(stack *slices, size_t index, const cml_io_image *image,
                                 cumulus_grid_file *dense) {
    CML_IO_TRY(check_alike(slices, image));
    CML_IO_TRY(cml_io_require_channel(slices->current, image, slices->channel));
    CML_IO_TRY(slices->is_guess ? check_guess(slices, index, image) : CUMULUS_OK);
    const uint32_t *cells = dense->grid.cells;
    for (size_t line = 0; line < image->height; line++) {
        for (size_t column = 0; column < slices->columns; column++) {
            const size_t level = index + line / cells[2] * slices->columns + column;
            const size_t cell = (line % cells[2] * cells[1] + level) * cells[0];
            for (int i = 0; i < slices->channel_count; i++) {
                copy_row(image, line * image->width + column * cells[0], slices->channel + i,
                         cells[0], dense->channels[i], cell);
            }
        }
    }
    return CUMULUS_OK;
}

static cumulus_result fill(stack *slices, cumulus_grid_file *dense) {
    dense->grid.kind = slices->channel_count > 1 ? CUMULUS_GRID_NUBIS : CUMULUS_GRID_DENSITY;
    dense->grid.format = slices->first.is_16_bit ? CUMULUS_FORMAT_FLOAT32 : CUMULUS_FORMAT_UNORM8;
    for (int i = 0; i < slices->channel_count; i++) {
        CML_IO_TRY(cml_io_dense_grid_allocate(slices->where, i, dense));
    }
    slices->current = slices->where;
    slices->current.path = image_count(slices) > 1 ? slices->numbered.text : slices->where.path;
    for (size_t i = 0; i < image_count(slices); i++) {
        cml_io_image image;
        CML_IO_TRY(
            cml_io_read_image(slices->current, LONGEST_SHEET_SIDE, CML_IO_FULL_DEPTH, &image));
        const cumulus_result result = take_image(slices, i, &image, dense);
        free(image.texels);
        CML_IO_TRY(result);
        slices->current.path += strlen(slices->current.path) + 1;
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_read_slices(const cml_io_file *file, const cumulus_grid_file_desc *desc,
                                  cumulus_grid_file *dense) {
    stack slices = {.where = file->where};
    cumulus_result result = measure(&slices, desc, dense);
    if (result == CUMULUS_OK) {
        result = fill(&slices, dense);
    }
    free(slices.numbered.text);
    return result;
}
