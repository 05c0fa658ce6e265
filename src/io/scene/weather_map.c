/* The map keys of [weather], [layer] and [former_layer]. */
#include "io/scene/layers.h"

/* Leaves `file` NULL if the section has no such plane. */
static cumulus_result read_plane(const cml_io_job *job, const cml_io_section *section,
                                 const cml_io_map *given, int plane, cumulus_map_file **file) {
    const bool has_channel = given->channels[plane] != CML_IO_NO_CHANNEL;
    const int source = given->files[plane] || !has_channel ? plane : 0;
    if (!given->files[source]) {
        return CUMULUS_OK;
    }
    const char *channel =
        cml_io_choice_name(cml_io_schema_key(section->kind, "map_channel"), given->channels[plane]);
    cml_io_asset named;
    CML_IO_TRY(cml_io_begin_asset(job->where, section, CML_IO_PLANE_KEYS[source].file, &named));
    return cml_io_end_asset(&named, cumulus_map_file_read(named.path, channel, file, &named.cause));
}

/* The map points into `files`, which the caller destroys. Its width stays 0 if there is none. */
static cumulus_result read_planes(const cml_io_job *job, const cml_io_section *section,
                                  const cml_io_map *given,
                                  cumulus_map_file *files[CML_IO_MAP_PLANES],
                                  cumulus_weather_map *map) {
    const uint8_t **planes[CML_IO_MAP_PLANES] = {&map->coverage, &map->base, &map->top,
                                                 &map->density};
    for (int plane = 0; plane < CML_IO_MAP_PLANES; plane++) {
        CML_IO_TRY(read_plane(job, section, given, plane, &files[plane]));
        if (!files[plane]) {
            continue;
        }
        cumulus_weather_map image = given->placement;
        cumulus_map_file_get(files[plane], &image, NULL);
        if (map->width > 0 && (image.width != map->width || image.height != map->height)) {
            const char *key = CML_IO_PLANE_KEYS[plane].file;
            return CML_IO_FAIL(cml_io_at_key(job->where, section, key), CUMULUS_ERROR_FILE,
                               "%s is %u x %u texels, but the map's other images are %u x %u", key,
                               (unsigned)image.width, (unsigned)image.height, (unsigned)map->width,
                               (unsigned)map->height);
        }
        map->width = image.width;
        map->height = image.height;
        *planes[plane] = image.coverage;
    }
    return CUMULUS_OK;
}

/* `index` counts the [layer] sections before this one. */
static cumulus_result hand_over(const cml_io_job *job, const cml_io_section *section, size_t index,
                                cumulus_weather *weather, const cumulus_weather_map *map) {
    const cml_io_layer *layer = &section->values.layer;
    cumulus_result result = CUMULUS_OK;
    if (section->kind == CML_IO_WEATHER) {
        result = cumulus_weather_set_map(weather, map);
    } else if (section->kind == CML_IO_LAYER) {
        result = cumulus_weather_set_layer_map(weather, index, map);
    } else if (cml_io_is_last_stage(job->document, section)) {
        result =
            cumulus_weather_set_former_map(weather, layer->target.type, layer->stage.ordinal, map);
    } else {
        return CML_IO_FAIL(cml_io_at_line(job->where, section->line), CUMULUS_ERROR_FILE,
                           "[%.80s] has a map, which belongs in the section of its layer's last "
                           "stage",
                           section->title);
    }
    return cml_io_forward_error(job, section, result);
}

static cumulus_result set_map(const cml_io_job *job, const cml_io_section *section, size_t index,
                              cumulus_weather *weather) {
    const cml_io_map *given =
        section->kind == CML_IO_WEATHER ? &section->values.weather.map : &section->values.layer.map;
    cumulus_map_file *files[CML_IO_MAP_PLANES] = {NULL};
    cumulus_weather_map map = given->placement;
    cumulus_result result = read_planes(job, section, given, files, &map);
    if (result == CUMULUS_OK && map.width > 0) {
        result = hand_over(job, section, index, weather, &map);
    }
    for (int plane = 0; plane < CML_IO_MAP_PLANES; plane++) {
        cumulus_map_file_destroy(files[plane]);
    }
    return result;
}

cumulus_result cml_io_set_weather_maps(const cml_io_job *job, const cml_io_section *weather) {
    size_t index = 0;
    for (size_t i = 0; i < job->document->count; i++) {
        const cml_io_section *section = &job->document->sections[i];
        if (section == weather || cml_io_is_stage(section)) {
            CML_IO_TRY(set_map(job, section, index, weather->handle));
        }
        index += section->kind == CML_IO_LAYER;
    }
    return CUMULUS_OK;
}
