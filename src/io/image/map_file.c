/* Weather maps from images. */
#include "io/image/image_reader.h"
#include "io/structs.h"

#include <stdlib.h>

static const cml_growable MAP = CML_IO_STRUCT(cumulus_weather_map, stride);

struct cumulus_map_file {
    cumulus_weather_map map;
    uint8_t coverage[];
};

static cumulus_result take_channel(cml_io_location where, const cml_io_image *image, int channel,
                                   cumulus_map_file **file) {
    CML_IO_TRY(cml_io_require_channel(where, image, channel));
    const size_t count = (size_t)image->width * image->height;
    cumulus_map_file *taken = malloc(sizeof *taken + count);
    if (!taken) {
        return CML_IO_FAIL_MEMORY(where);
    }
    const uint8_t *texels = image->texels;
    for (size_t i = 0; i < count; i++) {
        taken->coverage[i] = texels[i * CML_IO_CHANNEL_COUNT + (size_t)channel];
    }
    cumulus_weather_map_init(&taken->map, sizeof taken->map);
    taken->map.width = image->width;
    taken->map.height = image->height;
    taken->map.coverage = taken->coverage;
    *file = taken;
    return CUMULUS_OK;
}

cumulus_result cumulus_map_file_read(const char *path, const char *channel, cumulus_map_file **file,
                                     cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_ARGUMENT(call, path);
    CML_IO_REQUIRE_ARGUMENT(call, file);
    const int index = channel ? cml_io_find_channel(channel) : CML_IO_RED;
    if (index == CML_IO_CHANNEL_COUNT) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "channel \"%.80s\" is not one of: red, green, blue, alpha", channel);
    }
    const cml_io_location where = {path, 0, error};
    cml_io_image image;
    CML_IO_TRY(cml_io_read_image(where, CUMULUS_MAX_MAP_SIDE, CML_IO_EIGHT_BITS, &image));
    const cumulus_result result = take_channel(where, &image, index, file);
    free(image.texels);
    return result;
}

cumulus_result cumulus_map_file_get(const cumulus_map_file *file, cumulus_weather_map *map,
                                    cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, file);
    return CML_IO_WRITE_STRUCT(call, &MAP, &file->map, map);
}

void cumulus_map_file_destroy(cumulus_map_file *file) {
    free(file);
}
