/* One key's text, into its field. */
#ifndef CUMULUS_IO_SCENE_VALUE_H
#define CUMULUS_IO_SCENE_VALUE_H

#include "error.h"
#include "scene_schema.h"

/* A path's field points at `text`. */
cumulus_result cml_io_read_value(cml_io_place place, const cml_io_key *key, const char *text,
                                 cml_io_values *values);

#endif
