/* A scene's [disturber] and [ripple] sections. */
#ifndef CML_IO_SCENE_EDITS_H
#define CML_IO_SCENE_EDITS_H

#include "io/scene/job.h"

cumulus_result cml_io_create_disturber(const cml_io_job *job, cml_io_section *section);
void cml_io_read_back_disturber(const cml_io_job *job, cml_io_section *section);

cumulus_result cml_io_create_ripple(const cml_io_job *job, cml_io_section *section);
void cml_io_read_back_ripple(const cml_io_job *job, cml_io_section *section);

#endif
