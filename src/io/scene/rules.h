/* The rules of the scene format that a range cannot state, most of them between keys. */
#ifndef CML_IO_SCENE_RULES_H
#define CML_IO_SCENE_RULES_H

#include "io/scene/document.h"

cumulus_result cml_io_check_section(cml_io_location where, const cml_io_section *section);
cumulus_result cml_io_check_document(cml_io_location where, const cml_io_document *document);

/* The keys that a light of this type may not have, in a list that ends in NULL. */
const char *const *cml_io_keys_unused_by_light(uint32_t light_type);

#endif
