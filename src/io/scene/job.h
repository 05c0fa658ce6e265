/* What passes between a scene's document and its context.
 *
 * Each kind of thing has two calls. cml_io_make_KIND makes it from its section, and leaves its
 * handle there for the caller to destroy, whatever the result. cml_io_capture_KIND makes the
 * section say what the handle now does. */
#ifndef CML_IO_SCENE_JOB_H
#define CML_IO_SCENE_JOB_H

#include "io/scene/document.h"
#include "io/scene/host_space.h"

typedef struct cml_io_job {
    cml_io_location where;
    cumulus_context *context;
    cml_io_space space;
    cml_io_axis_change to_host;
    cml_io_axis_change to_file;
    cml_io_document *document;
} cml_io_job;

#endif
