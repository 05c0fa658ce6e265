/* A scene's [cloud] sections. */
#ifndef CML_IO_SCENE_CLOUD_H
#define CML_IO_SCENE_CLOUD_H

#include "io/scene/job.h"

cumulus_result cml_io_create_cloud(const cml_io_job *job, cml_io_section *section);
void cml_io_read_back_cloud(const cml_io_job *job, cml_io_section *section);

#endif
