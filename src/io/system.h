/* What C leaves to the operating system. Paths are UTF-8. */
#ifndef CML_IO_SYSTEM_H
#define CML_IO_SYSTEM_H

#include "io/error.h"

#include <stdio.h>

/* For reading bytes. A failure sets errno. */
FILE *cml_io_system_open(const char *path);

/* The folder that `path` is in, or for "" the working directory: absolute, with no links or dots,
 * and ending in a slash. The caller frees it. */
cumulus_result cml_io_folder_of(cml_io_location where, const char *path, char **folder);

/* Gives the file that where.path leads to this content, or else leaves it and its folder as they
 * were. It keeps its permissions. */
cumulus_result cml_io_replace_file(cml_io_location where, const char *bytes, size_t size);

/* Whether both paths lead to one file that exists. */
bool cml_io_is_same_file(const char *path, const char *other);

#endif
