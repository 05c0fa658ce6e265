/* A scene's [light] sections, and its [sun] while that has no atmosphere. */
#ifndef CML_IO_SCENE_LIGHT_H
#define CML_IO_SCENE_LIGHT_H

#include "io/scene/job.h"

cumulus_result cml_io_create_light(const cml_io_job *job, cml_io_section *section);
void cml_io_read_back_light(const cml_io_job *job, cml_io_section *section);

/* Makes none if an atmosphere has been made. */
cumulus_result cml_io_create_sun(const cml_io_job *job, cml_io_section *section);
/* One that is no longer directional becomes a [light]. */
void cml_io_read_back_sun(const cml_io_job *job, cml_io_section *section);

#endif
