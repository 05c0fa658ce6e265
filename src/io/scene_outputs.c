/* Keeps what is written off the files that a scene reads. */
#include "grid_format.h"
#include "numbered_files.h"
#include "path.h"
#include "scene.h"
#include "scene_value.h"
#include "string_builder.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

/* Two absolute paths of one file. Both are NULL if its folder is not there. */
typedef struct whereabouts {
    char *named;  /* whose last part may be a link */
    char *linked; /* where that leads, or NULL if nothing is there */
} whereabouts;

static cumulus_result locate(cml_io_place place, const char *path, whereabouts *found) {
    char *folder = NULL;
    const cumulus_result result = cml_io_folder_of((cml_io_place){path, 0, NULL}, path, &folder);
    if (result == CUMULUS_ERROR_FILE) {
        return CUMULUS_OK;
    }
    cml_io_string named = {0};
    if (result == CUMULUS_OK) {
        cml_io_append(&named, "%s%s", folder, cml_io_file_name(path));
        free(folder);
    }
    *found = (whereabouts){named.text, cml_io_system_resolve(path)};
    return found->named ? CUMULUS_OK : CML_IO_FAIL_MEMORY(place);
}

static void release(const whereabouts *found) {
    free(found->named);
    free(found->linked);
}

static bool takes_numbered_files(const cml_io_section *section) {
    const cml_io_cloud *cloud = &section->values.cloud;
    return section->kind == CML_IO_CLOUD && cloud->file && !cloud->columns && !cloud->rows &&
           cml_io_grid_format_of(cloud->file) == CML_IO_SLICES;
}

static cumulus_result check_apart(cml_io_place place, const cml_io_section *section,
                                  const whereabouts *input, const whereabouts *output) {
    if (input->linked && output->linked && strcmp(input->linked, output->linked) == 0) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "[%.80s] reads this file; write to another", section->title);
    }
    if (input->named && output->named && takes_numbered_files(section) &&
        (cml_io_is_numbered_like(output->named, input->named) ||
         (output->linked && cml_io_is_numbered_like(output->linked, input->named)))) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "[%.80s] reads every file with such a name as a slice; write to another",
                           section->title);
    }
    return CUMULUS_OK;
}

static cumulus_result check_section(cml_io_place place, const cml_io_section *section,
                                    const whereabouts *output) {
    for (const cml_io_key *key = cml_io_schema_of(section->kind)->keys; key->name; key++) {
        const char *name = cml_io_path_value(key, &section->values);
        if (!name) {
            continue;
        }
        char *path = cml_io_path_in(section->folder, name);
        whereabouts input = {0};
        cumulus_result result = path ? locate(place, path, &input) : CML_IO_FAIL_MEMORY(place);
        if (result == CUMULUS_OK) {
            result = check_apart(place, section, &input, output);
        }
        release(&input);
        free(path);
        CML_IO_TRY(result);
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_scene_check_output(const cumulus_scene *scene, const char *path,
                                          cumulus_io_error *error) {
    const cml_io_place call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, scene);
    CML_IO_REQUIRE_ARGUMENT(call, path);
    const cml_io_place place = {path, 0, error};
    whereabouts output = {0};
    cumulus_result result = locate(place, path, &output);
    for (size_t i = 0; result == CUMULUS_OK && i < scene->document.count; i++) {
        result = check_section(place, &scene->document.sections[i], &output);
    }
    release(&output);
    return result;
}
