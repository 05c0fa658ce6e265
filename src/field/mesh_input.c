#include "field/mesh_input.h"

#include "core/check.h"
#include "core/growable.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { POSITION_BYTES = 3 * sizeof(float), MAX_STRIDE = 65536 };

static const float MAX_COORDINATE = 1e12F;

static const cumulus_mesh DEFAULT_MESH = {.local_from_mesh = CML_IDENTITY_ELEMENTS};
static const cml_growable MESH = CML_GROWABLE(cumulus_mesh, DEFAULT_MESH, stride);

void cumulus_mesh_init(cumulus_mesh *mesh, size_t size) {
    cml_growable_init(&MESH, mesh, size);
}

static void position_of(const cumulus_mesh *mesh, uint32_t vertex, float position[3]) {
    memcpy(position, (const char *)mesh->positions + vertex * mesh->stride, POSITION_BYTES);
}

static uint32_t index_at(const cumulus_mesh *mesh, uint32_t corner) {
    if (!mesh->indices) {
        return corner;
    }
    if (mesh->index_format == CUMULUS_INDEX_UINT16) {
        uint16_t index = 0;
        memcpy(&index, (const char *)mesh->indices + corner * sizeof index, sizeof index);
        return index;
    }
    uint32_t index = 0;
    memcpy(&index, (const char *)mesh->indices + corner * sizeof index, sizeof index);
    return index;
}

static uint32_t corner_count(const cumulus_mesh *mesh) {
    return mesh->indices ? mesh->index_count : mesh->vertex_count;
}

static cumulus_result check_counts(cml_hooks *hooks, const cumulus_mesh *mesh) {
    const uint32_t corners = corner_count(mesh);
    const char *counted = mesh->indices ? "index_count" : "vertex_count";
    if (!mesh->indices && mesh->index_count > 0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_mesh.index_count is %u, but indices is NULL",
                        (unsigned)mesh->index_count);
    }
    if (mesh->vertex_count == 0 || corners == 0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_mesh.%s is 0: the mesh is empty",
                        mesh->vertex_count == 0 ? "vertex_count" : counted);
    }
    if (mesh->vertex_count > CUMULUS_MAX_MESH_VERTICES) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT,
                        "cumulus_mesh.vertex_count is %u; the limit is %d",
                        (unsigned)mesh->vertex_count, CUMULUS_MAX_MESH_VERTICES);
    }
    if (corners / 3 > CUMULUS_MAX_MESH_TRIANGLES) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT,
                        "cumulus_mesh.%s makes %u triangles; the limit is %d", counted,
                        (unsigned)(corners / 3), CUMULUS_MAX_MESH_TRIANGLES);
    }
    if (corners % 3 != 0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_mesh.%s is %u; a list of triangles has a multiple of 3", counted,
                        (unsigned)corners);
    }
    return CUMULUS_OK;
}

static cumulus_result check_layout(cml_hooks *hooks, const cumulus_mesh *mesh) {
    CML_TRY(cml_check_choice(hooks, "cumulus_mesh.index_format", mesh->index_format,
                             CUMULUS_INDEX_UINT16));
    CML_TRY(check_counts(hooks, mesh));
    CML_TRY(cml_check_affine(hooks, "cumulus_mesh.local_from_mesh", mesh->local_from_mesh));
    CML_TRY(cml_check_range(hooks, "cumulus_mesh.stride", (double)mesh->stride, POSITION_BYTES,
                            MAX_STRIDE));
    if (!mesh->positions) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "cumulus_mesh.positions is NULL");
    }
    return CUMULUS_OK;
}

static cumulus_result check_positions(cml_hooks *hooks, const cumulus_mesh *mesh) {
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        float at[3];
        position_of(mesh, vertex, at);
        if (!(fabsf(at[0]) <= MAX_COORDINATE && fabsf(at[1]) <= MAX_COORDINATE &&
              fabsf(at[2]) <= MAX_COORDINATE)) {
            char field[64];
            (void)snprintf(field, sizeof field, "cumulus_mesh.positions[%u]", (unsigned)vertex);
            return cml_check_floats(hooks, field, at, 3, -MAX_COORDINATE, MAX_COORDINATE);
        }
    }
    return CUMULUS_OK;
}

static cumulus_result check_indices(cml_hooks *hooks, const cumulus_mesh *mesh) {
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        const uint32_t index = index_at(mesh, corner);
        if (index >= mesh->vertex_count) {
            return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                            "cumulus_mesh.indices[%u] is %u, which is out of range: vertex_count "
                            "is %u",
                            (unsigned)corner, (unsigned)index, (unsigned)mesh->vertex_count);
        }
    }
    return CUMULUS_OK;
}

cumulus_result cml_mesh_read(cml_hooks *hooks, const cml_space *space, const cumulus_mesh *theirs,
                             cml_mesh *mesh) {
    cumulus_mesh known;
    CML_TRY(cml_growable_read(hooks, &MESH, theirs, true, &known));
    known.stride = known.stride ? known.stride : POSITION_BYTES;
    CML_TRY(check_layout(hooks, &known));
    CML_TRY(check_positions(hooks, &known));
    CML_TRY(check_indices(hooks, &known));
    *mesh = (cml_mesh){
        .given = known,
        .vertex_count = known.vertex_count,
        .triangle_count = corner_count(&known) / 3,
        .local_from_mesh =
            cml_matrix_product(space->world_from_axes, cml_affine_of(known.local_from_mesh)),
    };
    return CUMULUS_OK;
}

// Written out, because cml_affine_point would copy the matrix for every vertex.
cml_vector cml_mesh_vertex(const cml_mesh *mesh, uint32_t vertex) {
    float at[3];
    position_of(&mesh->given, vertex, at);
    cml_vector local;
    for (int axis = 0; axis < 3; axis++) {
        const double *row = mesh->local_from_mesh.at[axis];
        local.at[axis] = row[0] * at[0] + row[1] * at[1] + row[2] * at[2] + row[3];
    }
    return local;
}

void cml_mesh_triangle(const cml_mesh *mesh, uint32_t triangle, uint32_t vertices[3]) {
    for (uint32_t corner = 0; corner < 3; corner++) {
        vertices[corner] = index_at(&mesh->given, 3 * triangle + corner);
    }
}
