/* Reads one volume file on a thread of its own. */
#ifndef CML_IO_VOLUME_READ_AHEAD_H
#define CML_IO_VOLUME_READ_AHEAD_H

#include "io/error.h"

typedef struct cml_io_reading cml_io_reading;

/* Starts on where.path. That and `desc` must last until it is finished. On success the thread takes
 * over `spent`, which may be NULL, and destroys it, since freeing megabytes is slow. */
cumulus_result cml_io_reading_start(cml_io_location where, const cumulus_grid_file_desc *desc,
                                    cumulus_grid_file *spent, cml_io_reading **reading);
bool cml_io_reading_is_done(const cml_io_reading *reading);
/* Waits, frees the reading, and gives what cumulus_grid_file_read did. */
cumulus_result cml_io_reading_finish(cml_io_reading *reading, cumulus_grid_file **file,
                                     cumulus_io_error *error);

#endif
