// The box of cells that a mesh cloud gets. Cells lie on a lattice through the local origin, so the
// cloud is the same in any box that holds it.
#ifndef CML_FIELD_MESH_BOX_H
#define CML_FIELD_MESH_BOX_H

#include "field/mesh_input.h"
#include "field/volume.h"

// Of a mesh's triangles, in local metres.
typedef struct cml_mesh_extent {
    cml_vector origin; // one of their vertices
    vec3 low, high;    // from there
    double area;
} cml_mesh_extent;

// Also stores every vertex in `vertices`, from the extent's origin.
cml_mesh_extent cml_mesh_measure(const cml_mesh *mesh, vec3 *vertices);

// A box that leaves `margin` cells around the mesh. It keeps as much of `before` as it can, so that
// a mesh that moves seldom needs another slot. `asked_cell_m` may be 0.
cumulus_result cml_mesh_box(cml_hooks *hooks, const cml_mesh_extent *extent, double asked_cell_m,
                            int margin, const cml_content *before, cml_content *content);

#endif
