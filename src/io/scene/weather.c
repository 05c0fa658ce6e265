/* The [weather] section, which owns the layers, the storms and the strikes. */
#include "io/scene/layers.h"
#include "io/scene/storms.h"

static bool adds_to_weather(const cml_io_section *section) {
    return cml_io_is_stage(section) || section->kind == CML_IO_STORM ||
           section->kind == CML_IO_STRIKE;
}

static const cml_io_section *find_first(const cml_io_document *document,
                                        bool (*is_wanted)(const cml_io_section *)) {
    for (size_t i = 0; i < document->count; i++) {
        if (is_wanted(&document->sections[i])) {
            return &document->sections[i];
        }
    }
    return NULL;
}

void cml_io_add_implicit_weather(cml_io_document *document) {
    const cml_io_section *part = find_first(document, adds_to_weather);
    if (part && !cml_io_document_find(document, CML_IO_WEATHER, NULL)) {
        const cml_io_section first = *part;
        cml_io_section *section =
            cml_io_document_insert(document, (size_t)(part - document->sections), CML_IO_WEATHER);
        section->title = first.title;
        section->line = first.line;
    }
}

void cml_io_erase_weather_parts(cml_io_document *document) {
    for (size_t i = document->count; i-- > 0;) {
        if (adds_to_weather(&document->sections[i])) {
            cml_io_document_erase(document, &document->sections[i]);
        }
    }
}

static cumulus_result check_no_layers(cml_io_location where, const cml_io_section *section,
                                      const char *key, const cml_io_section *first_layer) {
    if (first_layer && cml_io_key_line(section, key)) {
        return CML_IO_FAIL(cml_io_at_key(where, section, key), CUMULUS_ERROR_FILE,
                           "%s cannot be combined with [%.80s] on line %d; remove one of them", key,
                           first_layer->title, first_layer->line);
    }
    return CUMULUS_OK;
}

/* A [layer] that is this layer, with no change and no offset. */
static cml_io_section plain_section(const cumulus_layer *layer) {
    cml_io_section section = cml_io_section_of(CML_IO_LAYER);
    section.values.layer.target = *layer;
#define START(name, i) section.values.layer.from[i] = layer->name;
    CML_IO_FOR_EASINGS(START)
#undef START
    return section;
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

/* Adds the report's and the sections' stages to those of the preset. */
static cumulus_result set_stages(const cml_io_job *job, const cml_io_weather *values,
                                 cumulus_weather *weather) {
    cumulus_layer_stage stages[CUMULUS_MAX_LAYERS + CUMULUS_MAX_STAGES]; /* as the schema allows */
    size_t count = get_stages(weather, stages);
    for (size_t i = 0; values->metar && i < values->preset_layer_count; i++) {
        const cml_io_section reported = plain_section(&values->preset_layers[i]);
        stages[count++] = cml_io_stage_of(job, &reported);
    }
    for (size_t i = 0; i < job->document->count; i++) {
        if (cml_io_is_stage(&job->document->sections[i])) {
            stages[count++] = cml_io_stage_of(job, &job->document->sections[i]);
        }
    }
    return cumulus_weather_set_stages(weather, stages, count);
}

cumulus_result cml_io_create_weather(const cml_io_job *job, cml_io_section *section) {
    const cml_io_section *first_layer = cml_io_document_find(job->document, CML_IO_LAYER, NULL);
    CML_IO_TRY(check_no_layers(job->where, section, "preset", first_layer));
    CML_IO_TRY(check_no_layers(job->where, section, "metar", first_layer));
    cml_io_weather *values = &section->values.weather;
    cumulus_weather_desc desc = values->desc;
    desc.preset = first_layer || values->metar ? CUMULUS_PRESET_CLEAR : desc.preset;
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
    if (values->metar) {
        cml_io_note_reported_sky(values);
    }
    const cml_io_section *stage = find_first(job->document, cml_io_is_stage);
    if (stage || values->metar) {
        CML_IO_TRY(
            cml_io_forward_error(job, stage ? stage : section, set_stages(job, values, weather)));
    }
    CML_IO_TRY(cml_io_set_weather_maps(job, section));
    CML_IO_TRY(cml_io_set_storms(job, section));
    CML_IO_TRY(cml_io_add_strikes(job, weather));
    return cml_io_forward_error(job, section, cml_io_set_reported_visibility(job->document));
}

/* Whether a stage is that layer, with no change and no offset. */
static bool is_plain(const cml_io_job *job, const cumulus_layer_stage *stage,
                     const cumulus_layer *layer) {
    cml_io_section section = plain_section(layer);
    const cml_io_values found = cml_io_stage_values(job, stage, &section.values.layer);
    cml_io_section_update(&section, &found);
    return cml_io_section_is_empty(&section);
}

static bool is_preset(const cml_io_job *job, const cml_io_weather *values,
                      const cumulus_layer_stage *stages, size_t count) {
    bool is_same = !values->is_report_dropped && count == values->preset_layer_count;
    for (size_t i = 0; is_same && i < count; i++) {
        is_same = is_plain(job, &stages[i], &values->preset_layers[i]);
    }
    return is_same;
}

void cml_io_drop_outdated_metar(const cml_io_job *job) {
    cml_io_section *section = cml_io_document_find(job->document, CML_IO_WEATHER, NULL);
    if (!section || !section->values.weather.metar) {
        return;
    }
    cumulus_layer_stage stages[CUMULUS_MAX_STAGES];
    get_stages(section->handle, stages);
    if (!is_preset(job, &section->values.weather, stages,
                   cumulus_weather_layer_count(section->handle)) ||
        !cml_io_has_reported_storm(job, section)) {
        section->values.weather.is_report_dropped = true;
        section->values.weather.has_storm = false;
        cml_io_section_drop(section, CML_IO_KEYS("metar", "elevation"));
    }
}

void cml_io_read_back_weather(const cml_io_job *job, cml_io_section *section) {
    cml_io_document *document = job->document;
    const cumulus_weather *weather = section->handle;
    cumulus_layer_stage stages[CUMULUS_MAX_STAGES];
    const size_t stage_count = get_stages(weather, stages);
    const size_t count = cumulus_weather_layer_count(weather);
    const bool has_layers = cml_io_document_find(document, CML_IO_LAYER, NULL) ||
                            !is_preset(job, &section->values.weather, stages, count);

    cml_io_values wanted = section->values;
    const uint32_t preset =
        has_layers && count == 0 ? CUMULUS_PRESET_CLEAR : section->values.weather.desc.preset;
    cumulus_weather_get(weather, &wanted.weather.desc);
    wanted.weather.desc.preset = preset;
    cml_io_section_update(section, &wanted);
    if (has_layers && count > 0) {
        cml_io_section_drop(section, CML_IO_KEYS("preset"));
    }

    const size_t reported_storms = section->values.weather.has_storm ? 1 : 0;
    cml_io_layer_maps maps;
    cml_io_note_layer_maps(document, &maps);
    if (has_layers) {
        cml_io_read_back_asked(job, stages, count);
    }
    cml_io_read_back_former(job, stages + count, stage_count - count);
    cml_io_restore_layer_maps(document, &maps);
    cml_io_read_back_storms(job, weather, reported_storms);
    if (find_first(document, adds_to_weather)) {
        cml_io_document_prune(document, cml_io_document_find(document, CML_IO_WEATHER, NULL));
    }
}
