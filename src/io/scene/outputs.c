/* Keeps a program from writing over the files that a scene reads. */
#include "io/path.h"
#include "io/scene/scene.h"
#include "io/volume/numbered_files.h"
#include "io/volume/readers.h"

#include <stdlib.h>

static bool takes_numbered_files(const cml_io_section *section) {
    const cml_io_cloud *cloud = &section->values.cloud;
    return section->kind == CML_IO_CLOUD && cloud->file &&
           (cloud->frame_rate > 0.0 || (!cloud->columns && !cloud->rows &&
                                        cml_io_grid_format_of(cloud->file) == CML_IO_SLICES));
}

static cumulus_result check_input(cml_io_location where, const cml_io_section *section,
                                  const cml_io_key *key) {
    char *input = cml_io_path_in(section->folder, cml_io_path_value(key, &section->values));
    if (!input) {
        return CML_IO_FAIL_MEMORY(where);
    }
    const bool is_same = cml_io_is_same_file(where.path, input);
    const bool is_slice =
        takes_numbered_files(section) && cml_io_is_numbered_like(where.path, input);
    free(input);
    if (is_same || is_slice) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "[%.80s] reads %s; write to another", section->title,
                           is_same ? "this file"
                                   : "every file with such a name, as a slice or a keyframe");
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_scene_check_output(const cumulus_scene *scene, const char *path,
                                          cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, scene);
    CML_IO_REQUIRE_ARGUMENT(call, path);
    return cml_io_for_each_path((cml_io_location){path, 0, error}, &scene->document, check_input);
}
