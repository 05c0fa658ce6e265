/* The [weather] section, which owns the layers. */
#include "io/scene/layers.h"

static const cml_io_section *first_stage(const cml_io_document *document) {
    for (size_t i = 0; i < document->count; i++) {
        if (cml_io_is_stage(&document->sections[i])) {
            return &document->sections[i];
        }
    }
    return NULL;
}

void cml_io_add_implicit_weather(cml_io_document *document) {
    const cml_io_section *layer = first_stage(document);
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

/* Returns their number. */
static size_t get_stages(const cumulus_weather *weather,
                         cumulus_layer_stage stages[CUMULUS_MAX_STAGES]) {
    const size_t count = cumulus_weather_stage_count(weather);
    for (size_t i = 0; i < count; i++) {
        cumulus_layer_stage_init(&stages[i], sizeof *stages);
        cumulus_weather_get_stage(weather, i, &stages[i]);
    }
    return count;
}

/* Adds the sections' stages to those of the preset. */
static cumulus_result set_stages(const cml_io_job *job, cumulus_weather *weather) {
    cumulus_layer_stage stages[CUMULUS_MAX_LAYERS + CUMULUS_MAX_STAGES]; /* as the schema allows */
    size_t count = get_stages(weather, stages);
    for (size_t i = 0; i < job->document->count; i++) {
        if (cml_io_is_stage(&job->document->sections[i])) {
            stages[count++] = cml_io_stage_of(job, &job->document->sections[i]);
        }
    }
    return cumulus_weather_set_stages(weather, stages, count);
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
    values->preset_layer_count = cumulus_weather_layer_count(weather);
    for (size_t i = 0; i < values->preset_layer_count; i++) {
        cumulus_layer *layer = &values->preset_layers[i];
        cumulus_layer_init(layer, sizeof *layer);
        cumulus_weather_get_layer(weather, i, layer);
        cml_io_reorient_doubles(job->space.to_file, layer->wind);
    }
    const cml_io_section *stage = first_stage(job->document);
    if (stage) {
        CML_IO_TRY(cml_io_forward_error(job, stage, set_stages(job, weather)));
    }
    return cml_io_set_weather_maps(job, section);
}

/* Whether a stage is that layer, with no change and no offset. */
static bool is_plain(const cml_io_job *job, const cumulus_layer_stage *stage,
                     const cumulus_layer *layer) {
    cml_io_section section = cml_io_section_of(CML_IO_LAYER);
    cml_io_layer *plain = &section.values.layer;
    plain->target = *layer;
    plain->from[0] = layer->coverage;
    plain->from[1] = layer->base;
    plain->from[2] = layer->thickness;
    plain->from[3] = layer->density;
    const cml_io_values found = cml_io_stage_values(job, stage, plain);
    cml_io_section_update(&section, &found);
    return cml_io_section_is_empty(&section);
}

static bool is_preset(const cml_io_job *job, const cml_io_weather *values,
                      const cumulus_layer_stage *stages, size_t count) {
    bool is_same = count == values->preset_layer_count;
    for (size_t i = 0; is_same && i < count; i++) {
        is_same = is_plain(job, &stages[i], &values->preset_layers[i]);
    }
    return is_same;
}

void cml_io_read_back_weather(const cml_io_job *job, cml_io_section *section) {
    cml_io_document *document = job->document;
    cumulus_layer_stage stages[CUMULUS_MAX_STAGES];
    const size_t stage_count = get_stages(section->handle, stages);
    const size_t count = cumulus_weather_layer_count(section->handle);
    const bool has_layers = cml_io_document_find(document, CML_IO_LAYER, NULL) ||
                            !is_preset(job, &section->values.weather, stages, count);

    cml_io_values wanted = section->values;
    const uint32_t preset =
        has_layers && count == 0 ? CUMULUS_PRESET_CLEAR : section->values.weather.desc.preset;
    cumulus_weather_get(section->handle, &wanted.weather.desc);
    wanted.weather.desc.preset = preset;
    cml_io_section_update(section, &wanted);
    if (has_layers && count > 0) {
        cml_io_section_drop(section, CML_IO_KEYS("preset"));
    }

    cml_io_layer_maps maps;
    cml_io_note_layer_maps(document, &maps);
    if (has_layers) {
        cml_io_read_back_asked(job, stages, count);
    }
    cml_io_read_back_former(job, stages + count, stage_count - count);
    cml_io_restore_layer_maps(document, &maps);
    if (first_stage(document)) {
        cml_io_document_prune(document, cml_io_document_find(document, CML_IO_WEATHER, NULL));
    }
}
