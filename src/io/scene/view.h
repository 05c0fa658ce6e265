/* How a scene asks to be viewed: [scene], [camera] and [render]. */
#ifndef CML_IO_SCENE_VIEW_H
#define CML_IO_SCENE_VIEW_H

#include "io/scene/job.h"

/* Both views are in the file's space. */
cumulus_scene_view cml_io_view_of(const cml_io_document *document);
void cml_io_read_back_view(const cml_io_job *job, const cumulus_scene_view *view);

#endif
