/* The [weather] and [layer] sections. */
#include "io/scene/objects.h"

void cml_io_add_implicit_weather(cml_io_document *document) {
    const cml_io_section *layer = cml_io_document_find(document, CML_IO_LAYER, NULL);
    if (layer && !cml_io_document_find(document, CML_IO_WEATHER, NULL)) {
        const cml_io_section first = *layer;
        cml_io_section *section =
            cml_io_document_insert(document, (size_t)(layer - document->sections), CML_IO_WEATHER);
        section->title = first.title;
        section->line = first.line;
    }
}

static cumulus_result check_preset(cml_io_location where, const cml_io_section *section,
                                   const cml_io_section *first_layer) {
    if (first_layer && cml_io_key_line(section, "preset")) {
        return CML_IO_FAIL(cml_io_at_key(where, section, "preset"), CUMULUS_ERROR_FILE,
                           "preset cannot be combined with [%.80s] on line %d; remove one of them",
                           first_layer->title, first_layer->line);
    }
    return CUMULUS_OK;
}

static cumulus_result set_layers(const cml_io_job *job, cumulus_weather *weather) {
    cumulus_layer layers[CUMULUS_MAX_LAYERS]; /* the schema allows no more */
    size_t count = 0;
    for (size_t i = 0; i < job->document->count; i++) {
        if (job->document->sections[i].kind == CML_IO_LAYER) {
            layers[count] = job->document->sections[i].values.layer;
            cml_io_reorient_doubles(job->space.to_host, layers[count++].wind);
        }
    }
    return cumulus_weather_set_layers(weather, layers, count, 0.0);
}

/* Gets the layers in the file's axes, and returns their number. */
static size_t get_layers(const cml_io_job *job, const cumulus_weather *weather,
                         cumulus_layer layers[CUMULUS_MAX_LAYERS]) {
    const size_t count = cumulus_weather_layer_count(weather);
    for (size_t i = 0; i < count; i++) {
        cumulus_layer_init(&layers[i], sizeof *layers);
        cumulus_weather_get_layer(weather, i, &layers[i]);
        cml_io_reorient_doubles(job->space.to_file, layers[i].wind);
    }
    return count;
}

static cumulus_result set_map(const cml_io_job *job, const cml_io_section *section) {
    const cml_io_weather *weather = &section->values.weather;
    const char *channel =
        cml_io_choice_name(cml_io_schema_key(CML_IO_WEATHER, "map_channel"), weather->map_channel);
    cumulus_map_file *file = NULL;
    cml_io_asset named;
    CML_IO_TRY(cml_io_begin_asset(job->where, section, "map", &named));
    CML_IO_TRY(
        cml_io_end_asset(&named, cumulus_map_file_read(named.path, channel, &file, &named.cause)));
    cumulus_weather_map map = weather->map;
    cumulus_map_file_get(file, &map, NULL);
    map.texel_size = weather->map.texel_size;
    map.drifts = weather->map.drifts;
    const cumulus_result result = cumulus_weather_set_map(section->handle, &map);
    cumulus_map_file_destroy(file);
    return cml_io_forward_error(job, section, result);
}

cumulus_result cml_io_create_weather(const cml_io_job *job, cml_io_section *section) {
    const cml_io_section *first_layer = cml_io_document_find(job->document, CML_IO_LAYER, NULL);
    CML_IO_TRY(check_preset(job->where, section, first_layer));
    cml_io_weather *values = &section->values.weather;
    cumulus_weather_desc desc = values->desc;
    desc.preset = first_layer ? CUMULUS_PRESET_CLEAR : desc.preset;
    cumulus_weather *weather = NULL;
    CML_IO_TRY(
        cml_io_forward_error(job, section, cumulus_weather_create(job->context, &desc, &weather)));
    section->handle = weather;
    values->preset_layer_count = get_layers(job, weather, values->preset_layers);
    if (first_layer) {
        CML_IO_TRY(cml_io_forward_error(job, first_layer, set_layers(job, weather)));
    }
    return values->map_file ? set_map(job, section) : CUMULUS_OK;
}

static bool same_layer(const cumulus_layer *left, const cumulus_layer *right) {
    cml_io_section section = cml_io_section_of(CML_IO_LAYER);
    section.values.layer = *left;
    cml_io_section_update(&section, &(cml_io_values){.layer = *right});
    return cml_io_section_is_empty(&section);
}

static bool is_preset(const cml_io_weather *values, const cumulus_layer *layers, size_t count) {
    bool is_same = count == values->preset_layer_count;
    for (size_t i = 0; is_same && i < count; i++) {
        is_same = same_layer(&layers[i], &values->preset_layers[i]);
    }
    return is_same;
}

/* The index of the first [layer] from `index` on, or the number of sections. */
static size_t next_layer(const cml_io_document *document, size_t index) {
    while (index < document->count && document->sections[index].kind != CML_IO_LAYER) {
        index++;
    }
    return index;
}

static bool has_section_of_type(const cml_io_document *document, size_t index, uint32_t type) {
    while ((index = next_layer(document, index)) < document->count) {
        if (document->sections[index++].values.layer.type == type) {
            return true;
        }
    }
    return false;
}

static bool has_layer_of_type(const cumulus_layer *layers, size_t count, uint32_t type) {
    while (count > 0 && layers[count - 1].type != type) {
        count--;
    }
    return count > 0;
}

/* An unused name for a new layer: its type, or else a number. */
static const char *name_for(const cml_io_document *document, uint32_t type) {
    const cml_io_key *key = cml_io_schema_key(CML_IO_LAYER, "type");
    const char *const names[] = {cml_io_choice_name(key, type),
                                 "2",
                                 "3",
                                 "4",
                                 "5",
                                 "6",
                                 "7",
                                 "8",
                                 "9",
                                 "10",
                                 "11",
                                 "12",
                                 "13",
                                 "14",
                                 "15",
                                 "16"};
    enum { COUNT = sizeof names / sizeof *names };
    _Static_assert(COUNT == 2 * CUMULUS_MAX_LAYERS, "one for each old and each new layer");
    size_t index = 0;
    while (index + 1 < COUNT && cml_io_document_find(document, CML_IO_LAYER, names[index])) {
        index++;
    }
    return names[index];
}

/* Finds or inserts the section for layers[0], from `index` on, and returns its index. A section
 * stays with a layer of its own type where it can, so that its name and comments do too. */
static size_t section_for_layer(cml_io_document *document, size_t index,
                                const cumulus_layer *layers, size_t count) {
    size_t found = next_layer(document, index);
    if (has_section_of_type(document, index, layers->type)) {
        while (document->sections[found].values.layer.type != layers->type) {
            cml_io_document_erase(document, &document->sections[found]);
            found = next_layer(document, found);
        }
        return found;
    }
    const bool is_last = found == document->count;
    if (is_last || has_layer_of_type(layers, count, document->sections[found].values.layer.type)) {
        const char *name = name_for(document, layers->type);
        found = is_last ? index : found;
        cml_io_document_insert(document, found, CML_IO_LAYER)->name = name;
    }
    return found;
}

void cml_io_read_back_weather(const cml_io_job *job, cml_io_section *section) {
    cml_io_document *document = job->document;
    cumulus_layer layers[CUMULUS_MAX_LAYERS];
    const size_t count = get_layers(job, section->handle, layers);
    const cml_io_section *first = cml_io_document_find(document, CML_IO_LAYER, NULL);
    if (!first && is_preset(&section->values.weather, layers, count)) {
        return;
    }
    if (count == 0) {
        cml_io_values clear = section->values;
        clear.weather.desc.preset = CUMULUS_PRESET_CLEAR;
        cml_io_section_update(section, &clear);
    } else {
        cml_io_section_drop(section, CML_IO_KEYS("preset"));
    }
    size_t index = (size_t)((first ? first : section + 1) - document->sections);
    for (size_t i = 0; i < count; i++) {
        index = section_for_layer(document, index, layers + i, count - i);
        cml_io_section_update(&document->sections[index++], &(cml_io_values){.layer = layers[i]});
    }
    while ((index = next_layer(document, index)) < document->count) {
        cml_io_document_erase(document, &document->sections[index]);
    }
    cml_io_document_prune(document, cml_io_document_find(document, CML_IO_WEATHER, NULL));
}
