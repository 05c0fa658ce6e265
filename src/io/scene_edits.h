/* A scene's [disturber] and [ripple] sections. */
#ifndef CUMULUS_IO_SCENE_EDITS_H
#define CUMULUS_IO_SCENE_EDITS_H

#include "scene_document.h"

/* In the file's order. */
typedef struct cml_io_edits {
    size_t disturber_count;
    size_t ripple_count;
    cumulus_disturber *disturbers[CUMULUS_MAX_DISTURBERS];
    cumulus_ripple *ripples[CUMULUS_MAX_RIPPLES];
} cml_io_edits;

/* `edits` starts zeroed. Destroy it whatever the result. */
cumulus_result cml_io_add_edits(cml_io_place place, const cml_io_document *document,
                                cumulus_context *context, cml_io_edits *edits);
void cml_io_edits_destroy(cml_io_edits *edits);

#endif
