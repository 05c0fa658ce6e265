/* Paths, which are UTF-8 on every platform. A folder is absolute and ends in a slash. */
#ifndef CML_IO_PATH_H
#define CML_IO_PATH_H

#include "io/system.h"

/* In any letter case; `extension` includes its dot. */
bool cml_io_has_extension(const char *path, const char *extension);

bool cml_io_is_absolute(const char *path);

/* What follows the last separator. */
const char *cml_io_file_name(const char *path);

/* The caller frees the next two, which are NULL when out of memory. */

/* The absolute path that `name` means in a folder, with slashes for its backslashes. */
char *cml_io_path_in(const char *folder, const char *name);

/* An absolute path relative to a folder; the path itself if that is on another drive. */
char *cml_io_path_relative(const char *folder, const char *path);

#endif
