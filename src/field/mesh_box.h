// Chooses the box of cells for a mesh cloud. Cells lie on a lattice through the local origin, so
// the cloud is the same in any box that holds it.
#ifndef CML_FIELD_MESH_BOX_H
#define CML_FIELD_MESH_BOX_H

#include "field/mesh_input.h"
#include "field/volume.h"

// The bounding box and the area of a mesh's triangles, in local metres.
typedef struct cml_mesh_extent {
    cml_vector origin; // one of their vertices
    vec3 low, high;    // relative to the origin, so that floats are precise enough
    double area;
} cml_mesh_extent;

// Also stores every vertex in `vertices`, relative to the extent's origin.
cml_mesh_extent cml_mesh_measure(const cml_mesh *mesh, vec3 *vertices);
double cml_mesh_side(const cml_mesh_extent *extent, int axis);

// Chooses a box that leaves `margin` cells around the mesh. It reuses the previous box, `before`,
// where it can, so that a moving mesh seldom needs a new slot. An `asked_cell_m` of 0 is automatic.
cumulus_result cml_mesh_box(cml_hooks *hooks, const cml_mesh_extent *extent, double asked_cell_m,
                            int margin, const cml_content *before, cml_content *content);

#endif
