// Copies the host's own atlas of billboard pictures into the sheet.
#ifndef CML_BILLBOARD_UPLOAD_H
#define CML_BILLBOARD_UPLOAD_H

#include "billboard/sets.h"

// Checks the atlas, and replaces the pictures of set `id` with it.
cumulus_result cml_billboards_upload(cml_billboard_sets *sets, cml_gl *gl, int id,
                                     const cumulus_billboard_atlas *atlas);

#endif
