// Convex shapes, with a bounded number of planes and corners.
#ifndef CML_EDIT_HULL_H
#define CML_EDIT_HULL_H

#include "field/mesh_input.h"

#include <cglm/types.h>

#include "edit/edit_record.h"

// The record, scaled by the radius and moved to the middle, is the shape in local space.
typedef struct cml_hull {
    struct hull_record record;
    cml_vector middle;
    double radius_m; // 0 if there is no shape
} cml_hull;

// Its planes never cut a triangle.
cumulus_result cml_hull_of_mesh(cml_hooks *hooks, const cml_mesh *mesh, cml_hull *hull);
// A sphere, if the ends are the same.
cml_hull cml_hull_of_capsule(cml_vector from, cml_vector to, double radius_m);

#endif
