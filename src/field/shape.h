// Fills a volume with cumulus that is generated from a seed and a size.
#ifndef CML_FIELD_SHAPE_H
#define CML_FIELD_SHAPE_H

#include "field/field.h"

// Checks the shape, and makes it the volume's content.
cumulus_result cml_shape_fill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                              const cumulus_shape *shape);

#endif
