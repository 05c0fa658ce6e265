// Finds the boxes of pages that hold a volume's cloud, when most of its box is empty.
#ifndef CML_FIELD_SPARSITY_H
#define CML_FIELD_SPARSITY_H

#include "field/occupancy.h"

// Sets the parts of content that has been cropped, or leaves it none if they would save little.
cumulus_result cml_sparsity_find_parts(cml_hooks *hooks, const cml_occupancy *occupancy,
                                       cml_content *content);

#endif
