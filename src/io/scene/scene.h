/* A scene: its document, whose sections own the handles, and what the host has set since. */
#ifndef CML_IO_SCENE_SCENE_H
#define CML_IO_SCENE_SCENE_H

#include "io/scene/objects.h"

struct cumulus_scene {
    cumulus_context *context;
    cml_io_document document;
    cumulus_scene_view view; /* in the file's space */
    cumulus_pass_desc pass;
    bool has_set_terrain;
    /* An index of the handles by kind, so that a host may look them up in every frame. */
    size_t first_handles[CML_IO_KIND_COUNT + 1];
    void *handles[CUMULUS_MAX_VOLUMES + CUMULUS_MAX_LIGHTS + CUMULUS_MAX_DISTURBERS +
                  CUMULUS_MAX_RIPPLES + CUMULUS_MAX_BILLBOARD_SETS + 2];
};

static inline cml_io_job cml_io_job_for(const cumulus_scene *scene, cml_io_location where,
                                        cml_io_document *document) {
    return (cml_io_job){where, scene->context, cml_io_space_of(scene->context), document};
}

/* Rebuilds that index, after any change of the document's handles. */
void cml_io_list_handles(cumulus_scene *scene);

#endif
