/* The weather that a scene's [weather], which has the handle, and [layer] sections describe. */
#ifndef CML_IO_SCENE_WEATHER_H
#define CML_IO_SCENE_WEATHER_H

#include "io/scene/job.h"

/* Gives layers that have no [weather] one, which is never written. */
void cml_io_add_implicit_weather(cml_io_document *document);

cumulus_result cml_io_create_weather(const cml_io_job *job, cml_io_section *section);
/* Moves sections. */
void cml_io_read_back_weather(const cml_io_job *job, cml_io_section *section);

#endif
