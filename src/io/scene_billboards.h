/* The sets that a scene's [billboards] and [billboard] sections describe together. */
#ifndef CUMULUS_IO_SCENE_BILLBOARDS_H
#define CUMULUS_IO_SCENE_BILLBOARDS_H

#include "scene_document.h"

/* `volumes` are those of the [cloud] sections, in order. `sets` starts as NULLs, and the caller
 * destroys them whatever the result. */
cumulus_result cml_io_add_billboards(cml_io_place place, const cml_io_document *document,
                                     cumulus_context *context, cumulus_volume *const *volumes,
                                     cumulus_billboards *sets[CUMULUS_MAX_BILLBOARD_SETS]);

#endif
