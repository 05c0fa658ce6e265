/* Refusing a section of a scene file, on the line that is to blame. */
#ifndef CML_IO_SCENE_REFUSAL_H
#define CML_IO_SCENE_REFUSAL_H

#include "io/scene/section.h"

/* The key's line, or the heading's if the key is not given. */
cml_io_location cml_io_at_key(cml_io_location where, const cml_io_section *section,
                              const char *key);

/* Refuses the first of `keys`, a list that ends in NULL, which the section gives. */
cumulus_result cml_io_forbid_keys(cml_io_location where, const cml_io_section *section,
                                  const char *const *keys, const char *reason);

/* Passes on what libcumulus said about a section, and returns `result`. */
cumulus_result cml_io_forward_error(cml_io_location where, const cumulus_context *context,
                                    const cml_io_section *section, cumulus_result result);

#endif
