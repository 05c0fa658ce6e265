/* The weather that a scene's [weather] and [layer] sections describe together. */
#ifndef CUMULUS_IO_SCENE_WEATHER_H
#define CUMULUS_IO_SCENE_WEATHER_H

#include "scene_document.h"

/* Leaves `weather` alone if the document has neither section. Once it is set, the caller destroys
 * it whatever the result. */
cumulus_result cml_io_add_weather(cml_io_place place, const cml_io_document *document,
                                  cumulus_context *context, cumulus_weather **weather);

#endif
