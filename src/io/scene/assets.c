/* The files that a scene's keys name. */
#include "io/file.h"
#include "io/path.h"
#include "io/scene/objects.h"

#include <stdlib.h>

cumulus_result cml_io_begin_asset(cml_io_location where, const cml_io_section *section,
                                  const char *key, cml_io_asset *named) {
    const char *name = cml_io_path_value(cml_io_schema_key(section->kind, key), &section->values);
    named->key = cml_io_at_key(where, section, key);
    named->path = cml_io_path_in(section->folder, name);
    return named->path ? CUMULUS_OK : CML_IO_FAIL_MEMORY(where);
}

cumulus_result cml_io_end_asset(cml_io_asset *named, cumulus_result result) {
    free(named->path);
    return result == CUMULUS_OK ? result
                                : CML_IO_FAIL(named->key, result, "%s", named->cause.message);
}

cumulus_result cml_io_try_asset(cml_io_location where, const cml_io_section *section,
                                const cml_io_key *key) {
    cml_io_asset named;
    CML_IO_TRY(cml_io_begin_asset(where, section, key->name, &named));
    return cml_io_end_asset(&named,
                            cml_io_file_try((cml_io_location){named.path, 0, &named.cause}));
}

cumulus_result cml_io_section_mesh(const cml_io_job *job, const cml_io_section *section,
                                   cumulus_mesh_file **file, cumulus_mesh *mesh) {
    cml_io_asset named;
    CML_IO_TRY(cml_io_begin_asset(job->where, section, "mesh", &named));
    CML_IO_TRY(cml_io_end_asset(&named, cumulus_mesh_file_read(named.path, file, &named.cause)));
    cumulus_mesh_init(mesh, sizeof *mesh);
    cumulus_mesh_file_get(*file, mesh, NULL);
    cml_io_reorient_columns(job->space.to_host, mesh->local_from_mesh);
    return CUMULUS_OK;
}
