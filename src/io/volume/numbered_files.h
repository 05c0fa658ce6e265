/* Files in one folder whose names differ only in their last number: a.9.tga and a.010.tga. */
#ifndef CML_IO_VOLUME_NUMBERED_FILES_H
#define CML_IO_VOLUME_NUMBERED_FILES_H

#include "io/string_builder.h"

/* Appends the paths of those like where.path, in order and each with its terminator, and counts
 * them. There are none if it has no number. A missing or repeated number is an error. */
cumulus_result cml_io_find_numbered_files(cml_io_location where, cml_io_string *paths,
                                          size_t *count);

/* Whether a file written at `path`, which may be a link, would be among those like `pattern`. */
bool cml_io_is_numbered_like(const char *path, const char *pattern);

#endif
