// Checks the host's mesh, and reads it in the volume's local space: metres, with Y up.
#ifndef CML_FIELD_MESH_INPUT_H
#define CML_FIELD_MESH_INPUT_H

#include "core/hooks.h"
#include "core/space.h"

#include <cumulus/mesh.h>

// It points into the host's arrays, so it lasts only for the call that made it.
typedef struct cml_mesh {
    cumulus_mesh given; // with its stride filled in
    uint32_t vertex_count;
    uint32_t triangle_count; // at least 1
    cml_matrix local_from_mesh;
} cml_mesh;

// Checks every field, position and index. Triangles may still have no area.
cumulus_result cml_mesh_read(cml_hooks *hooks, const cml_space *space, const cumulus_mesh *theirs,
                             cml_mesh *mesh);

// A vertex's position in local space. It need not belong to any triangle.
cml_vector cml_mesh_vertex(const cml_mesh *mesh, uint32_t vertex);
// The indices of a triangle's vertices.
void cml_mesh_triangle(const cml_mesh *mesh, uint32_t triangle, uint32_t vertices[3]);

#endif
