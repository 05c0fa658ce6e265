/* The kinds of section that make a thing in the context, behind one set of calls. */
#ifndef CML_IO_SCENE_OBJECTS_H
#define CML_IO_SCENE_OBJECTS_H

#include "io/scene/job.h"

/* Destroy the section's thing whatever the result. */
cumulus_result cml_io_create_object(const cml_io_job *job, cml_io_section *section);
cumulus_result cml_io_create_objects(const cml_io_job *job);

/* Makes the document say what its handles now do. */
void cml_io_read_back_objects(const cml_io_job *job);

/* A section with no handle is allowed. */
void cml_io_destroy_object(cml_io_section *section);

#endif
