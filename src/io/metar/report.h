/* A report as text, and as a struct that the host hands in. */
#ifndef CML_IO_METAR_REPORT_H
#define CML_IO_METAR_REPORT_H

#include "io/error.h"

/* parse.c: text that is no report gives CUMULUS_ERROR_FILE. */
cumulus_result cml_io_parse_metar(cml_io_location where, const char *text, cumulus_metar *metar);

/* api.c: copies the host's struct, and checks its ranges and those of the other two. */
cumulus_result cml_io_take_metar(cml_io_location where, const cumulus_metar *theirs,
                                 double elevation, double duration, cumulus_metar *metar);

#endif
