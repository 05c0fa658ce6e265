/* The sections that make one atmosphere between them: [atmosphere], which has the handle, [sun],
 * [moon], [night] and [observer]. */
#ifndef CML_IO_SCENE_SKY_H
#define CML_IO_SCENE_SKY_H

#include "io/scene/job.h"

/* The rules between those sections. */
cumulus_result cml_io_check_sky(cml_io_location where, const cml_io_document *document);

/* Makes none if the section is not enabled. */
cumulus_result cml_io_create_atmosphere(const cml_io_job *job, cml_io_section *section);
/* Moves sections. */
void cml_io_read_back_atmosphere(const cml_io_job *job, cml_io_section *section);

/* Leaves only a [sun], where the atmosphere's now is, and returns that. */
cml_io_section *cml_io_erase_sky(const cml_io_job *job, const cumulus_atmosphere *atmosphere);

#endif
