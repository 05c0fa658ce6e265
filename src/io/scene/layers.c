#include "io/scene/layers.h"

#include <string.h>

bool cml_io_is_stage(const cml_io_section *section) {
    return section->kind == CML_IO_LAYER || section->kind == CML_IO_FORMER_LAYER;
}

uint32_t cml_io_ordinal_of(const cml_io_document *document, const cml_io_section *section) {
    if (section->kind == CML_IO_FORMER_LAYER) {
        return section->values.layer.stage.ordinal;
    }
    uint32_t ordinal = 0;
    for (const cml_io_section *other = document->sections; other < section; other++) {
        ordinal += other->kind == CML_IO_LAYER &&
                   other->values.layer.target.type == section->values.layer.target.type;
    }
    return ordinal;
}

static bool is_of_layer(const cml_io_document *document, const cml_io_section *section,
                        uint32_t type, uint32_t ordinal) {
    return cml_io_is_stage(section) && section->values.layer.target.type == type &&
           cml_io_ordinal_of(document, section) == ordinal;
}

bool cml_io_is_last_stage(const cml_io_document *document, const cml_io_section *section) {
    if (section->kind != CML_IO_FORMER_LAYER) {
        return section->kind == CML_IO_LAYER;
    }
    const cml_io_layer *layer = &section->values.layer;
    for (const cml_io_section *other = document->sections;
         other < document->sections + document->count; other++) {
        if ((other > section || other->kind == CML_IO_LAYER) &&
            is_of_layer(document, other, layer->target.type, layer->stage.ordinal)) {
            return false;
        }
    }
    return true;
}

cumulus_layer_stage cml_io_stage_of(const cml_io_job *job, const cml_io_section *section) {
    const cml_io_layer *layer = &section->values.layer;
    const cumulus_layer *target = &layer->target;
    cumulus_layer_stage stage = layer->stage;
    stage.type = target->type;
    stage.is_former = section->kind == CML_IO_FORMER_LAYER;
#define EASE(name, i) stage.name = (cumulus_easing){layer->from[i], target->name, layer->paces[i]};
    CML_IO_FOR_EASINGS(EASE)
#undef EASE
    stage.calm_angle = cml_io_radians(layer->calm_angle);
    stage.turn = cml_io_radians(layer->turn);
    memcpy(stage.wind, target->wind, sizeof stage.wind);
    cml_io_reorient_doubles(job->space.to_host, stage.wind);
    cml_io_reorient_doubles(job->space.to_host, stage.offset);
    return stage;
}

cml_io_values cml_io_stage_values(const cml_io_job *job, const cumulus_layer_stage *stage,
                                  const cml_io_layer *current) {
    cml_io_layer layer = {
        .target = {.struct_size = sizeof layer.target, .type = stage->type},
        .calm_angle = cml_io_find_degrees(stage->calm_angle, false, current->calm_angle),
        .turn = cml_io_find_degrees(stage->turn, false, current->turn),
        .stage = *stage,
        .map = current->map,
    };
#define TAKE(name, i)                          \
    layer.target.name = (float)stage->name.to; \
    layer.from[i] = stage->name.from;          \
    layer.paces[i] = stage->name.pace;
    CML_IO_FOR_EASINGS(TAKE)
#undef TAKE
    memcpy(layer.target.wind, stage->wind, sizeof stage->wind);
    cml_io_reorient_doubles(job->space.to_file, layer.target.wind);
    cml_io_reorient_doubles(job->space.to_file, layer.stage.offset);
    return (cml_io_values){.layer = layer};
}

/* As cml_io_section_update, but a key of a map or a change goes once it has nothing to say. */
static void update_stage(cml_io_section *section, const cml_io_values *wanted) {
    cml_io_section least = cml_io_section_of(section->kind);
    cml_io_section_update(&least, wanted);
    for (const cml_io_key *key = cml_io_schema_key(section->kind, "change_start"); key->name;
         key++) {
        if (!cml_io_key_line(&least, key->name) &&
            !cml_io_same_value(key, wanted, &section->values)) {
            cml_io_section_drop(section, CML_IO_KEYS(key->name));
        }
    }
    cml_io_section_update(section, wanted);
}

static void read_back_stage(const cml_io_job *job, cml_io_section *section,
                            const cumulus_layer_stage *stage) {
    const cml_io_values wanted = cml_io_stage_values(job, stage, &section->values.layer);
    update_stage(section, &wanted);
}

static bool has_section_of_type(const cml_io_document *document, size_t index, uint32_t type) {
    while ((index = cml_io_document_next(document, index, CML_IO_LAYER)) < document->count) {
        if (document->sections[index++].values.layer.target.type == type) {
            return true;
        }
    }
    return false;
}

static bool has_layer_of_type(const cumulus_layer_stage *layers, size_t count, uint32_t type) {
    while (count > 0 && layers[count - 1].type != type) {
        count--;
    }
    return count > 0;
}

/* An unused name for a new section: its layer's type, or else a number. */
static const char *name_for(const cml_io_document *document, cml_io_kind kind, uint32_t type) {
    return cml_io_document_unused_name(document, kind,
                                       cml_io_choice_name(cml_io_schema_key(kind, "type"), type));
}

/* Finds or inserts the section for layers[0], from `index` on, and returns its index. A section
 * stays with a layer of its own type where it can, so that its name and comments do too. */
static size_t section_for_layer(cml_io_document *document, size_t index,
                                const cumulus_layer_stage *layers, size_t count) {
    size_t found = cml_io_document_next(document, index, CML_IO_LAYER);
    if (has_section_of_type(document, index, layers->type)) {
        while (document->sections[found].values.layer.target.type != layers->type) {
            cml_io_document_erase(document, &document->sections[found]);
            found = cml_io_document_next(document, found, CML_IO_LAYER);
        }
        return found;
    }
    const bool is_last = found == document->count;
    if (is_last ||
        has_layer_of_type(layers, count, document->sections[found].values.layer.target.type)) {
        const char *name = name_for(document, CML_IO_LAYER, layers->type);
        found = is_last ? index : found;
        cml_io_document_insert(document, found, CML_IO_LAYER)->name = name;
    }
    return found;
}

void cml_io_read_back_asked(const cml_io_job *job, const cumulus_layer_stage *stages,
                            size_t count) {
    cml_io_document *document = job->document;
    const cml_io_section *first = cml_io_document_find(document, CML_IO_LAYER, NULL);
    const cml_io_section *weather = cml_io_document_find(document, CML_IO_WEATHER, NULL);
    size_t index = (size_t)((first ? first : weather + 1) - document->sections);
    for (size_t i = 0; i < count; i++) {
        index = section_for_layer(document, index, stages + i, count - i);
        read_back_stage(job, &document->sections[index++], &stages[i]);
    }
    while ((index = cml_io_document_next(document, index, CML_IO_LAYER)) < document->count) {
        cml_io_document_erase(document, &document->sections[index]);
    }
}

/* The sections that there are take their layers' stages in order, or go. New ones follow them. */
void cml_io_read_back_former(const cml_io_job *job, const cumulus_layer_stage *stages,
                             size_t count) {
    cml_io_document *document = job->document;
    bool is_taken[CUMULUS_MAX_STAGES] = {false};
    size_t end = 0;
    for (size_t index = 0; index < document->count;) {
        cml_io_section *section = &document->sections[index];
        if (section->kind == CML_IO_FORMER_LAYER) {
            size_t i = 0;
            while (i < count && (is_taken[i] || !is_of_layer(document, section, stages[i].type,
                                                             stages[i].ordinal))) {
                i++;
            }
            if (i == count) {
                cml_io_document_erase(document, section);
                continue;
            }
            is_taken[i] = true;
            read_back_stage(job, section, &stages[i]);
        }
        index++;
        end = cml_io_is_stage(section) || section->kind == CML_IO_WEATHER ? index : end;
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_taken[i]) {
            const char *name = name_for(document, CML_IO_FORMER_LAYER, stages[i].type);
            cml_io_section *section = cml_io_document_insert(document, end++, CML_IO_FORMER_LAYER);
            section->name = name;
            read_back_stage(job, section, &stages[i]);
        }
    }
}

void cml_io_note_layer_maps(const cml_io_document *document, cml_io_layer_maps *maps) {
    maps->count = 0;
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *section = &document->sections[i];
        if (cml_io_is_last_stage(document, section) && maps->count < CUMULUS_MAX_STAGES) {
            maps->owners[maps->count].type = section->values.layer.target.type;
            maps->owners[maps->count].ordinal = cml_io_ordinal_of(document, section);
            maps->owners[maps->count++].map = section->values.layer.map;
        }
    }
}

void cml_io_restore_layer_maps(cml_io_document *document, const cml_io_layer_maps *maps) {
    for (size_t i = 0; i < document->count; i++) {
        cml_io_section *section = &document->sections[i];
        if (!cml_io_is_stage(section)) {
            continue;
        }
        cml_io_values wanted = section->values;
        wanted.layer.map = cml_io_schema_defaults(section->kind).layer.map;
        const size_t count = cml_io_is_last_stage(document, section) ? maps->count : 0;
        for (size_t j = 0; j < count; j++) {
            if (is_of_layer(document, section, maps->owners[j].type, maps->owners[j].ordinal)) {
                wanted.layer.map = maps->owners[j].map;
            }
        }
        section->folder = document->folder;
        update_stage(section, &wanted);
    }
}
