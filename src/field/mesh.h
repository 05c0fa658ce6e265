// A cloud in the shape of a mesh.
#ifndef CML_FIELD_MESH_H
#define CML_FIELD_MESH_H

#include "field/field.h"
#include "field/mesh_input.h"
#include "field/mesh_scratch.h"

cumulus_result cml_mesh_fill(cml_mesh_scratch *scratch, cml_field *field, cml_gl *gl,
                             cumulus_volume *volume, const cml_mesh *mesh,
                             const cumulus_mesh_cloud *cloud);

#endif
