#include "scene_weather.h"

#include "file.h"
#include "image_reader.h"
#include "scene_refusal.h"

#include <stdlib.h>
#include <string.h>

static const cml_io_section *first_of(const cml_io_document *document, cml_io_kind kind) {
    for (size_t i = 0; i < document->count; i++) {
        if (document->sections[i].kind == kind) {
            return &document->sections[i];
        }
    }
    return NULL;
}

static cumulus_result check_keys(cml_io_place place, const cml_io_section *section,
                                 const cml_io_section *first_layer) {
    if (first_layer && cml_io_key_line(section, "preset")) {
        return CML_IO_FAIL(cml_io_at_key(place, section, "preset"), CUMULUS_ERROR_FILE,
                           "preset cannot be combined with [%.80s] on line %d; remove one of them",
                           first_layer->title, first_layer->line);
    }
    if (section->values.weather.map_file) {
        return CUMULUS_OK;
    }
    return cml_io_forbid(place, section, CML_IO_KEYS("map_channel", "map_texel_size", "map_drifts"),
                         "is for a map: add map = PATH");
}

/* The type decides the other keys' defaults, wherever in the section it stands. */
static cumulus_layer layer_of(const cml_io_section *section) {
    const cumulus_layer *given = &section->values.layer;
    cumulus_layer layer = *given;
    cumulus_layer_set_type(&layer, given->type);
    layer.coverage = cml_io_key_line(section, "coverage") ? given->coverage : layer.coverage;
    layer.base = cml_io_key_line(section, "base") ? given->base : layer.base;
    layer.thickness = cml_io_key_line(section, "thickness") ? given->thickness : layer.thickness;
    layer.density = cml_io_key_line(section, "density") ? given->density : layer.density;
    if (cml_io_key_line(section, "wind")) {
        memcpy(layer.wind, given->wind, sizeof layer.wind);
    }
    return layer;
}

static cumulus_result set_layers(const cml_io_document *document, cumulus_weather *weather) {
    cumulus_layer layers[CUMULUS_MAX_LAYERS]; /* the schema allows no more */
    size_t count = 0;
    for (size_t i = 0; i < document->count; i++) {
        if (document->sections[i].kind == CML_IO_LAYER) {
            layers[count++] = layer_of(&document->sections[i]);
        }
    }
    return cumulus_weather_set_layers(weather, layers, count, 0.0);
}

static cumulus_result read_map(cml_io_place place, const cml_io_section *section,
                               cml_io_image *image) {
    const cml_io_weather *values = &section->values.weather;
    char *path = cml_io_path_from(place.path, values->map_file);
    if (!path) {
        return CML_IO_FAIL_MEMORY(place);
    }
    cumulus_io_error cause;
    cumulus_result result =
        cml_io_read_image((cml_io_place){path, 0, &cause}, CUMULUS_MAX_MAP_SIDE, image);
    free(path);
    if (result != CUMULUS_OK) {
        return CML_IO_FAIL(cml_io_at_key(place, section, "map"), result, "%s", cause.message);
    }
    if (values->map_channel == CML_IO_ALPHA && !image->has_alpha) {
        return CML_IO_FAIL(cml_io_at_key(place, section, "map_channel"), CUMULUS_ERROR_FILE,
                           "%.200s has no alpha channel", values->map_file);
    }
    return CUMULUS_OK;
}

static cumulus_result set_map(cml_io_place place, const cumulus_context *context,
                              const cml_io_section *section, cumulus_weather *weather) {
    cml_io_image image = {0};
    cumulus_result result = read_map(place, section, &image);
    if (result == CUMULUS_OK) {
        cumulus_weather_map map = section->values.weather.map;
        map.width = image.width;
        map.height = image.height;
        map.coverage = image.texels + section->values.weather.map_channel;
        map.stride = CML_IO_CHANNEL_COUNT;
        result = cml_io_relay(place, context, section, cumulus_weather_set_map(weather, &map));
    }
    free(image.texels);
    return result;
}

cumulus_result cml_io_add_weather(cml_io_place place, const cml_io_document *document,
                                  cumulus_context *context, cumulus_weather **weather) {
    const cml_io_section *section = first_of(document, CML_IO_WEATHER);
    const cml_io_section *first_layer = first_of(document, CML_IO_LAYER);
    if (!section && !first_layer) {
        return CUMULUS_OK;
    }
    cumulus_result result = section ? check_keys(place, section, first_layer) : CUMULUS_OK;
    if (result != CUMULUS_OK) {
        return result;
    }
    cml_io_weather values =
        section ? section->values.weather : cml_io_schema_defaults(CML_IO_WEATHER).weather;
    if (first_layer) {
        values.desc.preset = CUMULUS_PRESET_CLEAR;
    }
    result = cml_io_relay(place, context, section ? section : first_layer,
                          cumulus_weather_create(context, &values.desc, weather));
    if (result == CUMULUS_OK && first_layer) {
        result = cml_io_relay(place, context, first_layer, set_layers(document, *weather));
    }
    if (result == CUMULUS_OK && section && values.map_file) {
        result = set_map(place, context, section, *weather);
    }
    return result;
}
