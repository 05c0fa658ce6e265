/* Keeps what is written off the files that a scene reads. */
#include "io/path.h"
#include "io/scene/scene.h"
#include "io/scene/value.h"
#include "io/string_builder.h"
#include "io/system.h"
#include "io/volume/grid_format.h"
#include "io/volume/numbered_files.h"

#include <stdlib.h>
#include <string.h>

/* Two absolute paths of one file. Both are NULL if its folder is not there. */
typedef struct resolved_path {
    char *named;  /* whose last part may be a link */
    char *linked; /* where that leads, or NULL if nothing is there */
} resolved_path;

static cumulus_result locate(cml_io_location where, const char *path, resolved_path *found) {
    char *folder = NULL;
    const cumulus_result result = cml_io_folder_of((cml_io_location){path, 0, NULL}, path, &folder);
    if (result == CUMULUS_ERROR_FILE) {
        return CUMULUS_OK;
    }
    cml_io_string named = {0};
    if (result == CUMULUS_OK) {
        cml_io_append(&named, "%s%s", folder, cml_io_file_name(path));
        free(folder);
    }
    *found = (resolved_path){named.text, cml_io_system_resolve(path)};
    return found->named ? CUMULUS_OK : CML_IO_FAIL_MEMORY(where);
}

static void release(const resolved_path *found) {
    free(found->named);
    free(found->linked);
}

static bool takes_numbered_files(const cml_io_section *section) {
    const cml_io_cloud *cloud = &section->values.cloud;
    return section->kind == CML_IO_CLOUD && cloud->file && !cloud->columns && !cloud->rows &&
           cml_io_grid_format_of(cloud->file) == CML_IO_SLICES;
}

static cumulus_result check_apart(cml_io_location where, const cml_io_section *section,
                                  const resolved_path *input, const resolved_path *output) {
    if (input->linked && output->linked && strcmp(input->linked, output->linked) == 0) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "[%.80s] reads this file; write to another", section->title);
    }
    if (input->named && output->named && takes_numbered_files(section) &&
        (cml_io_is_numbered_like(output->named, input->named) ||
         (output->linked && cml_io_is_numbered_like(output->linked, input->named)))) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "[%.80s] reads every file with such a name as a slice; write to another",
                           section->title);
    }
    return CUMULUS_OK;
}

static cumulus_result check_section(cml_io_location where, const cml_io_section *section,
                                    const resolved_path *output) {
    for (const cml_io_key *key = cml_io_schema_of(section->kind)->keys; key->name; key++) {
        const char *name = cml_io_path_value(key, &section->values);
        if (!name) {
            continue;
        }
        char *path = cml_io_path_in(section->folder, name);
        resolved_path input = {0};
        cumulus_result result = path ? locate(where, path, &input) : CML_IO_FAIL_MEMORY(where);
        if (result == CUMULUS_OK) {
            result = check_apart(where, section, &input, output);
        }
        release(&input);
        free(path);
        CML_IO_TRY(result);
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_scene_check_output(const cumulus_scene *scene, const char *path,
                                          cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, scene);
    CML_IO_REQUIRE_ARGUMENT(call, path);
    const cml_io_location where = {path, 0, error};
    resolved_path output = {0};
    cumulus_result result = locate(where, path, &output);
    for (size_t i = 0; result == CUMULUS_OK && i < scene->document.count; i++) {
        result = check_section(where, &scene->document.sections[i], &output);
    }
    release(&output);
    return result;
}
