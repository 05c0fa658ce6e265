#include "scene_source.h"

#include "file.h"
#include "scene_refusal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How often the detail repeats along a model, unless the scene says: as on a generated cloud. */
static const double DETAILS_PER_MODEL = 6.0;

static const char *const mesh_keys[] = {"mesh_size", "softness", "billow_size", NULL};
static const char *const automaton_keys[] = {"initial_vapour", "vapour",  "transition",
                                             "evaporation",    "repeats", "lifetime",
                                             "start_time",     NULL};
static const char *const other_keys[] = {"file", "cells", "shape", "size", "coverage", NULL};

bool cml_io_is_grown(const cml_io_section *section) {
    return section->values.cloud.generator == CML_IO_AUTOMATON;
}

cumulus_result cml_io_check_source_keys(cml_io_place place, const cml_io_section *section) {
    const cumulus_result result =
        section->values.cloud.mesh
            ? cml_io_forbid(place, section, other_keys, "is not for a cloud with a mesh")
            : cml_io_forbid(place, section, mesh_keys, "is for a cloud with a mesh");
    if (result != CUMULUS_OK || cml_io_is_grown(section)) {
        return result;
    }
    return cml_io_forbid(place, section, automaton_keys, "is for a cloud with shape = automaton");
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

static cumulus_result set_mesh(const cml_io_section *section, cumulus_mesh mesh,
                               cumulus_volume *volume) {
    const cml_io_cloud *cloud = &section->values.cloud;
    double middle[3];
    double length = measure(&mesh, middle);
    if (cml_io_key_line(section, "mesh_size") && length > 0.0) {
        for (size_t axis = 0; axis < 3; axis++) {
            mesh.local_from_mesh[5 * axis] = cloud->mesh_size / length;
            mesh.local_from_mesh[12 + axis] = -middle[axis] * cloud->mesh_size / length;
        }
        length = cloud->mesh_size;
    }
    cumulus_volume_desc desc;
    cumulus_volume_desc_init(&desc, sizeof desc);
    cumulus_result result = cumulus_volume_get(volume, &desc);
    if (result == CUMULUS_OK && !cml_io_key_line(section, "detail_size")) {
        desc.detail_size = (float)fmin(fmax(length / DETAILS_PER_MODEL, 1e-3), 1e6);
        result = cumulus_volume_set(volume, &desc);
    }
    cumulus_mesh_cloud style = cloud->mesh_cloud;
    style.seed = cloud->shape.seed;
    style.wispiness = cloud->shape.wispiness;
    style.cell_size = cml_io_key_line(section, "voxel_size") ? (float)cloud->voxel_size : 0.0F;
    return result == CUMULUS_OK ? cumulus_volume_set_mesh(volume, &mesh, &style) : result;
}

cumulus_result cml_io_fill_from_mesh(cml_io_place place, const cml_io_section *section,
                                     cumulus_context *context, cumulus_volume *volume) {
    char *path = cml_io_path_from(place.path, section->values.cloud.mesh);
    if (!path) {
        return CML_IO_FAIL_MEMORY(place);
    }
    cumulus_mesh_file *file = NULL;
    cumulus_mesh mesh;
    cumulus_mesh_init(&mesh, sizeof mesh);
    cumulus_io_error error;
    const char *cause = error.message;
    cumulus_result result = cumulus_mesh_file_read(path, &file, &error);
    if (result == CUMULUS_OK) {
        result = cumulus_mesh_file_get(file, &mesh, &error);
    }
    if (result == CUMULUS_OK) {
        result = set_mesh(section, mesh, volume);
        cause = cumulus_context_error(context);
    }
    if (result != CUMULUS_OK) {
        cml_io_report(cml_io_at_key(place, section, "mesh"), "%s", cause);
    }
    cumulus_mesh_file_destroy(file);
    free(path);
    return result;
}

cumulus_result cml_io_fill_from_automaton(const cml_io_section *section, cumulus_volume *volume) {
    const cml_io_cloud *cloud = &section->values.cloud;
    cumulus_automaton automaton = cloud->automaton;
    automaton.seed = cloud->shape.seed;
    memcpy(automaton.size, cloud->shape.size, sizeof automaton.size);
    automaton.cell_size = (float)cloud->voxel_size;
    automaton.coverage = cloud->shape.coverage;
    automaton.wispiness = cloud->shape.wispiness;
    return cumulus_volume_set_automaton(volume, &automaton);
}
