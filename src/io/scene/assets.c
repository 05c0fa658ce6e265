/* Reads the volumes, models and images that a scene names. */
#include "io/path.h"
#include "io/scene/objects.h"

#include <stdlib.h>
#include <string.h>

/* A file is read with an error of its own, which end() then puts after the key's line. */
typedef struct asset {
    cml_io_location key;
    char *path;
    cumulus_io_error cause;
} asset;

static cumulus_result begin(cml_io_location where, const cml_io_section *section, const char *key,
                            asset *named) {
    const char *name = cml_io_path_value(cml_io_schema_key(section->kind, key), &section->values);
    named->key = cml_io_at_key(where, section, key);
    named->path = cml_io_path_in(section->folder, name);
    return named->path ? CUMULUS_OK : CML_IO_FAIL_MEMORY(where);
}

static cumulus_result end(asset *named, cumulus_result result) {
    free(named->path);
    return result == CUMULUS_OK ? result
                                : CML_IO_FAIL(named->key, result, "%s", named->cause.message);
}

cumulus_result cml_io_try_asset(cml_io_location where, const cml_io_section *section,
                                const cml_io_key *key) {
    asset named;
    CML_IO_TRY(begin(where, section, key->name, &named));
    return end(&named, cml_io_file_try((cml_io_location){named.path, 0, &named.cause}));
}

cumulus_result cml_io_section_grid(const cml_io_job *job, const cml_io_section *section,
                                   cumulus_grid_file **file, cumulus_grid *grid) {
    const cml_io_cloud *cloud = &section->values.cloud;
    cumulus_grid_file_desc desc;
    cumulus_grid_file_desc_init(&desc, sizeof desc);
    memcpy(desc.cells, cloud->cells, sizeof desc.cells);
    desc.cell_size = cloud->voxel_size;
    desc.columns = cloud->columns;
    desc.rows = cloud->rows;
    desc.grid = cloud->grid;
    asset named;
    CML_IO_TRY(begin(job->where, section, "file", &named));
    CML_IO_TRY(end(&named, cumulus_grid_file_read(named.path, &desc, file, &named.cause)));
    cumulus_grid_init(grid, sizeof *grid);
    cumulus_grid_file_get(*file, grid, NULL);
    cml_io_reorient_columns(job->space.to_host, grid->local_from_grid);
    return CUMULUS_OK;
}

cumulus_result cml_io_section_mesh(const cml_io_job *job, const cml_io_section *section,
                                   cumulus_mesh_file **file, cumulus_mesh *mesh) {
    asset named;
    CML_IO_TRY(begin(job->where, section, "mesh", &named));
    CML_IO_TRY(end(&named, cumulus_mesh_file_read(named.path, file, &named.cause)));
    cumulus_mesh_init(mesh, sizeof *mesh);
    cumulus_mesh_file_get(*file, mesh, NULL);
    cml_io_reorient_columns(job->space.to_host, mesh->local_from_mesh);
    return CUMULUS_OK;
}

cumulus_result cml_io_section_map(const cml_io_job *job, const cml_io_section *section,
                                  cumulus_map_file **file, cumulus_weather_map *map) {
    const cml_io_weather *weather = &section->values.weather;
    const char *channel =
        cml_io_choice_name(cml_io_schema_key(CML_IO_WEATHER, "map_channel"), weather->map_channel);
    asset named;
    CML_IO_TRY(begin(job->where, section, "map", &named));
    CML_IO_TRY(end(&named, cumulus_map_file_read(named.path, channel, file, &named.cause)));
    cumulus_weather_map_init(map, sizeof *map);
    cumulus_map_file_get(*file, map, NULL);
    map->texel_size = weather->map.texel_size;
    map->drifts = weather->map.drifts;
    return CUMULUS_OK;
}

cumulus_result cml_io_section_atlas(const cml_io_job *job, const cml_io_section *section,
                                    const char *key, cml_io_image *image) {
    asset named;
    CML_IO_TRY(begin(job->where, section, key, &named));
    const cml_io_location in_file = {named.path, 0, &named.cause};
    const cumulus_result result =
        cml_io_read_image(in_file, CUMULUS_MAX_ATLAS_SIDE, CML_IO_EIGHT_BITS, image);
    return end(&named, result == CUMULUS_OK ? cml_io_require_channel(in_file, image, CML_IO_ALPHA)
                                            : result);
}
