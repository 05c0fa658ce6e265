/* The [cloud] sections. */
#include "io/scene/objects.h"

#include <math.h>
#include <string.h>

/* How often the detail repeats along a model, by default: as often as on a generated cloud. */
static const double DETAILS_PER_MODEL = 6.0;

static cumulus_result create(const cml_io_job *job, cml_io_section *section) {
    cumulus_volume_desc desc = section->values.cloud.volume;
    cml_io_transform_to_host(&job->space, desc.transform);
    cml_io_vector_to_host(&job->space, desc.wind);
    cumulus_volume *volume = NULL;
    const cumulus_result result = cumulus_volume_create(job->context, &desc, &volume);
    section->handle = volume;
    return cml_io_forward_error(job, section, result);
}

static cumulus_result open_sequence(const cml_io_job *job, cml_io_section *section,
                                    const cumulus_grid_file_desc *file_desc, cml_io_asset *named) {
    const cml_io_cloud *cloud = &section->values.cloud;
    cumulus_sequence_desc desc;
    cumulus_sequence_desc_init(&desc, sizeof desc);
    desc.frame_rate = cloud->frame_rate;
    desc.repeats = cloud->automaton.repeats;
    desc.start_time = cloud->automaton.start_time;
    cml_io_reorient_columns(job->space.to_host, desc.local_from_file);
    CML_IO_TRY(cumulus_sequence_create(job->context, section->handle, named->path, file_desc, &desc,
                                       &section->sequence, &named->cause));
    return cumulus_sequence_update(section->sequence, desc.start_time, 1, &named->cause);
}

static cumulus_result create_from_file(const cml_io_job *job, cml_io_section *section) {
    const cml_io_cloud *cloud = &section->values.cloud;
    cumulus_grid_file_desc desc;
    cumulus_grid_file_desc_init(&desc, sizeof desc);
    memcpy(desc.cells, cloud->cells, sizeof desc.cells);
    desc.cell_size = cloud->voxel_size;
    desc.columns = cloud->columns;
    desc.rows = cloud->rows;
    desc.grid = cloud->grid;
    cumulus_grid_file *file = NULL;
    cml_io_asset named;
    CML_IO_TRY(create(job, section));
    CML_IO_TRY(cml_io_begin_asset(job->where, section, "file", &named));
    if (cloud->frame_rate > 0.0) {
        return cml_io_end_asset(&named, open_sequence(job, section, &desc, &named));
    }
    CML_IO_TRY(
        cml_io_end_asset(&named, cumulus_grid_file_read(named.path, &desc, &file, &named.cause)));

    cumulus_grid grid;
    cumulus_grid_init(&grid, sizeof grid);
    cumulus_grid_file_get(file, &grid, NULL);
    cml_io_reorient_columns(job->space.to_host, grid.local_from_grid);
    const cumulus_result result = cumulus_volume_set_grid(section->handle, &grid);
    cumulus_grid_file_destroy(file);
    return cml_io_forward_error(job, section, result);
}

/* Returns the longest side of the box around a file's triangles. */
static double measure(const cumulus_mesh *mesh, double middle[3]) {
    const float *positions = mesh->positions;
    const uint32_t *indices = mesh->indices;
    double longest = 0.0;
    for (size_t axis = 0; axis < 3; axis++) {
        double low = INFINITY;
        double high = -INFINITY;
        for (uint32_t i = 0; i < mesh->index_count; i++) {
            low = fmin(low, positions[3 * (size_t)indices[i] + axis]);
            high = fmax(high, positions[3 * (size_t)indices[i] + axis]);
        }
        middle[axis] = 0.5 * (low + high);
        longest = fmax(longest, high - low);
    }
    return longest;
}

/* Scales and centres the model for mesh_size, and scales the cloud's detail to the model. */
static void fit(const cml_io_job *job, cml_io_section *section, cumulus_mesh *mesh) {
    cml_io_cloud *cloud = &section->values.cloud;
    double middle[3];
    double length = measure(mesh, middle);
    if (cml_io_key_line(section, "mesh_size") && length > 0.0) {
        cml_io_reorient_doubles(job->space.to_host, middle);
        for (size_t row = 0; row < 3; row++) {
            for (size_t column = 0; column < 3; column++) {
                mesh->local_from_mesh[4 * column + row] *= cloud->mesh_size / length;
            }
            mesh->local_from_mesh[12 + row] = -middle[row] * cloud->mesh_size / length;
        }
        length = cloud->mesh_size;
    }
    if (!cml_io_key_line(section, "detail_size")) {
        cloud->volume.detail_size = (float)fmin(fmax(length / DETAILS_PER_MODEL, 1e-3), 1e6);
    }
}

static cumulus_result create_from_mesh(const cml_io_job *job, cml_io_section *section) {
    const cml_io_cloud *cloud = &section->values.cloud;
    cumulus_mesh_cloud style = cloud->mesh_cloud;
    style.seed = cloud->shape.seed;
    style.wispiness = cloud->shape.wispiness;
    style.cell_size = cml_io_key_line(section, "voxel_size") ? (float)cloud->voxel_size : 0.0F;

    cumulus_mesh_file *file = NULL;
    cumulus_mesh mesh;
    CML_IO_TRY(cml_io_section_mesh(job, section, &file, &mesh));
    fit(job, section, &mesh);
    cumulus_result result = create(job, section);
    if (result == CUMULUS_OK) {
        result = cumulus_volume_set_mesh(section->handle, &mesh, &style);
        if (result != CUMULUS_OK) {
            CML_IO_REPORT(cml_io_at_key(job->where, section, "mesh"), "%s",
                          cumulus_context_error(job->context));
        }
    }
    cumulus_mesh_file_destroy(file);
    return result;
}

static cumulus_result generate(const cml_io_cloud *cloud, cumulus_volume *volume) {
    cumulus_shape shape = cloud->shape;
    shape.cell_size = (float)cloud->voxel_size;
    if (cloud->generator == CML_IO_CUMULUS) {
        return cumulus_volume_set_shape(volume, &shape);
    }
    cumulus_automaton automaton = cloud->automaton;
    automaton.seed = shape.seed;
    memcpy(automaton.size, shape.size, sizeof automaton.size);
    automaton.cell_size = shape.cell_size;
    automaton.coverage = shape.coverage;
    automaton.wispiness = shape.wispiness;
    return cumulus_volume_set_automaton(volume, &automaton);
}

cumulus_result cml_io_create_cloud(const cml_io_job *job, cml_io_section *section) {
    const cml_io_cloud *cloud = &section->values.cloud;
    if (cloud->file) {
        return create_from_file(job, section);
    }
    if (cloud->mesh) {
        return create_from_mesh(job, section);
    }
    CML_IO_TRY(create(job, section));
    return cml_io_forward_error(job, section, generate(cloud, section->handle));
}

void cml_io_read_back_cloud(const cml_io_job *job, cml_io_section *section) {
    cml_io_values live = section->values;
    cumulus_volume_get(section->handle, &live.cloud.volume);
    cml_io_transform_to_file(&job->space, section->values.cloud.volume.transform,
                             live.cloud.volume.transform);
    cml_io_vector_to_file(&job->space, section->values.cloud.volume.wind, live.cloud.volume.wind);
    cml_io_choose_placement_keys(section, live.cloud.volume.transform, &live.cloud.placement);
    cml_io_section_update(section, &live);
}
