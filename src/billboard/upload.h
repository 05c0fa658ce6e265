// A source of pictures: an atlas of the host's.
#ifndef CML_BILLBOARD_UPLOAD_H
#define CML_BILLBOARD_UPLOAD_H

#include "billboard/sets.h"

// Checks the atlas, and makes it the pictures of the set in that id.
cumulus_result cml_billboards_upload(cml_billboard_sets *sets, cml_gl *gl, int id,
                                     const cumulus_billboard_atlas *atlas);

#endif
