/* Adds, removes and finds a scene's objects. Each change is made on a draft of the document, which
 * replaces it only on success. */
#include "io/scene/scene.h"
#include "io/system.h"
#include "io/text.h"

#include <stdio.h>
#include <stdlib.h>

static const cml_io_kind addable[] = {CML_IO_CLOUD,     CML_IO_LIGHT,      CML_IO_DISTURBER,
                                      CML_IO_RIPPLE,    CML_IO_BILLBOARDS, CML_IO_WEATHER,
                                      CML_IO_ATMOSPHERE};
enum { ADDABLE_COUNT = sizeof addable / sizeof *addable };

static cumulus_result find_addable(cml_io_location where, const char *name, cml_io_kind *kind) {
    *kind = cml_io_schema_find_kind(name, strlen(name));
    for (size_t i = 0; i < ADDABLE_COUNT; i++) {
        if (addable[i] == *kind) {
            return CUMULUS_OK;
        }
    }
    CML_IO_REPORT(where, "kind \"%.80s\" is not one of", name);
    for (size_t i = 0; i < ADDABLE_COUNT; i++) {
        cml_io_report_more(where, "%s %s", i ? "," : ":", cml_io_schema_of(addable[i])->name);
    }
    return CUMULUS_ERROR_INVALID_ARGUMENT;
}

static cumulus_result check_strings(cml_io_location where, const char *name,
                                    const char *const *keys) {
    if (*name && !cml_io_ini_is_valid_heading(name)) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "a scene file cannot hold the name \"%.80s\": it has a ], a line break, "
                           "or a blank at one end",
                           name);
    }
    for (; *keys; keys += 2) {
        if (!keys[1] || !*keys[1]) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT, "%.80s has no value", *keys);
        }
        CML_IO_TRY(cml_io_as_argument_error(cml_io_ini_check_value(where, keys[0], keys[1])));
    }
    return CUMULUS_OK;
}

static const char *next_string(const char *text) {
    return text + strlen(text) + 1;
}

/* Gives the section copies of its title, its folder and its values, one after another. */
static cumulus_result copy_strings(cml_io_location where, const char *name, const char *const *keys,
                                   cml_io_section *section) {
    char *folder = NULL;
    CML_IO_TRY(cml_io_folder_of(where, "", &folder));
    cml_io_string strings = {0};
    cml_io_append(&strings, "%s%s%s%c%s", section->title, *name ? " " : "", name, '\0', folder);
    free(folder);
    for (; *keys; keys += 2) {
        cml_io_append(&strings, "%c%s", '\0', keys[1]);
    }
    if (!strings.text) {
        return CML_IO_FAIL_MEMORY(where);
    }
    section->title = section->strings = strings.text;
    section->name = section->title + strlen(section->title) - strlen(name);
    section->folder = next_string(section->title);
    return CUMULUS_OK;
}

static cumulus_result fill_section(cml_io_location where, const char *name, const char *const *keys,
                                   cml_io_section *section) {
    CML_IO_TRY(check_strings(where, name, keys));
    CML_IO_TRY(copy_strings(where, name, keys, section));
    for (const char *value = next_string(section->folder); *keys;
         keys += 2, value = next_string(value)) {
        CML_IO_TRY(cml_io_section_read_key(where, section, *keys, value));
    }
    if (section->kind == CML_IO_ATMOSPHERE && !section->values.atmosphere.enabled) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "an atmosphere that is added must be enabled");
    }
    return cml_io_check_section(where, section);
}

/* Enables an [atmosphere] that has enabled = false, with the new keys over its own. */
static cumulus_result enable_atmosphere(cml_io_location where, cml_io_section *air,
                                        const char *const *keys) {
    cml_io_section fresh = cml_io_section_of(CML_IO_ATMOSPHERE);
    fresh.values = air->values;
    fresh.values.atmosphere.enabled = 1;
    for (; *keys; keys += 2) {
        CML_IO_TRY(cml_io_section_read_key(where, &fresh, keys[0], keys[1]));
    }
    cml_io_section_update(air, &fresh.values);
    return CUMULUS_OK;
}

static cumulus_result create_or_undo(const cml_io_job *job, cml_io_section *section) {
    const cumulus_result result = cml_io_create_object(job, section);
    if (result != CUMULUS_OK) {
        cml_io_destroy_object(section);
    }
    return result;
}

static cumulus_result create_atmosphere_over_sun(const cml_io_job *job, cml_io_section *air) {
    cml_io_section *sun = cml_io_document_find(job->document, CML_IO_SUN, NULL);
    if (sun) {
        cml_io_read_back_sun(job, sun);
    }
    CML_IO_TRY(cml_io_as_argument_error(cml_io_check_sky(job->where, job->document)));
    CML_IO_TRY(create_or_undo(job, air));
    if (sun && sun->kind == CML_IO_SUN) {
        cml_io_destroy_object(sun);
    }
    return CUMULUS_OK;
}

/* The draft takes the section's strings if it keeps the section. */
static cumulus_result add(const cml_io_job *job, const char *const *keys, cml_io_section *section) {
    cml_io_document *draft = job->document;
    const bool is_single = cml_io_schema_of(section->kind)->max == 1;
    cml_io_section *old = cml_io_document_find(draft, section->kind, NULL);
    if (is_single && old && !*section->name) {
        if (old->handle) {
            return CML_IO_FAIL(job->where, CUMULUS_ERROR_LIMIT, "the scene already has its [%s]",
                               section->title);
        }
        CML_IO_TRY(enable_atmosphere(job->where, old, keys));
        return create_atmosphere_over_sun(job, old);
    }
    CML_IO_TRY(cml_io_as_argument_error(cml_io_document_append(job->where, draft, section)));
    CML_IO_TRY(cml_io_as_argument_error(cml_io_check_billboard_sets(job->where, draft)));
    cml_io_section *added = &draft->sections[draft->count - 1];
    CML_IO_TRY(added->kind == CML_IO_ATMOSPHERE ? create_atmosphere_over_sun(job, added)
                                                : create_or_undo(job, added));
    section->strings = NULL;
    return CUMULUS_OK;
}

static cumulus_result commit_draft(cumulus_scene *scene, cml_io_document *draft,
                                   cumulus_result result) {
    if (result != CUMULUS_OK) {
        free(draft->sections);
        return result;
    }
    free(scene->document.sections);
    scene->document = *draft;
    cml_io_list_handles(scene);
    return CUMULUS_OK;
}

cumulus_result cumulus_scene_add(cumulus_scene *scene, const char *kind, const char *name,
                                 const char *const *keys, void **handle, cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, scene);
    CML_IO_REQUIRE_ARGUMENT(call, kind);
    cml_io_kind known = 0;
    CML_IO_TRY(find_addable(call, kind, &known));
    char number[16] = "";
    for (unsigned i = 1; !name && cml_io_schema_of(known)->max > 1; i++) {
        snprintf(number, sizeof number, "%u", i);
        name = cml_io_document_find(&scene->document, known, number) ? NULL : number;
    }
    static const char *const no_keys[] = {NULL};
    keys = keys ? keys : no_keys;

    cml_io_section section = cml_io_section_of(known);
    cml_io_document draft = {0};
    const cml_io_job job = cml_io_job_for(scene, call, &draft);
    cumulus_result result =
        cml_io_as_argument_error(fill_section(call, name ? name : "", keys, &section));
    if (result == CUMULUS_OK) {
        result = cml_io_document_draft(call, &scene->document, &draft);
    }
    if (result == CUMULUS_OK) {
        result = add(&job, keys, &section);
    }
    free(section.strings);
    CML_IO_TRY(commit_draft(scene, &draft, result));
    if (handle) {
        *handle = cumulus_scene_find(scene, kind, name);
    }
    return CUMULUS_OK;
}

static cml_io_section *section_with(const cml_io_document *document, const void *handle) {
    for (size_t i = 0; handle && i < document->count; i++) {
        if (document->sections[i].handle == handle) {
            return &document->sections[i];
        }
    }
    return NULL;
}

/* Takes a section out of the draft, with those that belong to it. */
static cumulus_result erase(const cml_io_job *job, const cml_io_section *section) {
    switch (section->kind) {
    case CML_IO_ATMOSPHERE:
        return create_or_undo(job, cml_io_erase_sky(job, section->handle));
    case CML_IO_CLOUD:
        CML_IO_TRY(cml_io_check_not_baked(job, section));
        break;
    case CML_IO_WEATHER:
        cml_io_erase_weather_parts(job->document);
        break;
    case CML_IO_BILLBOARDS:
        cml_io_erase_placed_billboards(job->document, section->handle);
        break;
    default:
        break;
    }
    cml_io_document_erase(job->document, section_with(job->document, section->handle));
    return CUMULUS_OK;
}

cumulus_result cumulus_scene_remove(cumulus_scene *scene, const void *handle,
                                    cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, scene);
    CML_IO_REQUIRE_HANDLE(call, handle);
    cml_io_section *section = section_with(&scene->document, handle);
    if (!section) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT, "the handle is not the scene's");
    }
    cml_io_document draft;
    CML_IO_TRY(cml_io_document_draft(call, &scene->document, &draft));
    const cml_io_job job = cml_io_job_for(scene, call, &draft);
    const cumulus_result result = erase(&job, section);
    if (result == CUMULUS_OK) {
        cml_io_destroy_object(section);
        free(section->strings);
    }
    return commit_draft(scene, &draft, result);
}

const char *cumulus_scene_name(const cumulus_scene *scene, const void *handle) {
    const cml_io_section *section = scene ? section_with(&scene->document, handle) : NULL;
    if (!section) {
        return NULL;
    }
    return *section->name ? section->name : cml_io_schema_of(section->kind)->name;
}

void *cumulus_scene_find(const cumulus_scene *scene, const char *kind, const char *name) {
    if (!scene || !kind) {
        return NULL;
    }
    const cml_io_section *section =
        cml_io_document_find(&scene->document, cml_io_schema_find_kind(kind, strlen(kind)), name);
    return section ? section->handle : NULL;
}
