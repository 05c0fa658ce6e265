/* The content of a [cloud] that has a mesh or is grown. */
#ifndef CUMULUS_IO_SCENE_SOURCE_H
#define CUMULUS_IO_SCENE_SOURCE_H

#include "scene_document.h"

bool cml_io_is_grown(const cml_io_section *section);

/* Refuses a key of a [cloud] that belongs to a mesh or an automaton that it does not have, and the
 * other way about. */
cumulus_result cml_io_check_source_keys(cml_io_place place, const cml_io_section *section);

cumulus_result cml_io_fill_from_mesh(cml_io_place place, const cml_io_section *section,
                                     cumulus_context *context, cumulus_volume *volume);
/* If it fails, the context has the message. */
cumulus_result cml_io_fill_from_automaton(const cml_io_section *section, cumulus_volume *volume);

#endif
