/* The sections that make one atmosphere between them: [atmosphere], [sun], [moon], [night] and
 * [observer]. */
#ifndef CUMULUS_IO_SCENE_SKY_H
#define CUMULUS_IO_SCENE_SKY_H

#include "scene_document.h"

/* Leaves `atmosphere` NULL if the document has none. The caller destroys it whatever the result. */
cumulus_result cml_io_add_sky(cml_io_place place, const cml_io_document *document,
                              cumulus_context *context, cumulus_atmosphere **atmosphere);

#endif
