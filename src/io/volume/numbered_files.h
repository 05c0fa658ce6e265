/* Files in one folder whose names differ only in their last number: a.9.tga and a.010.tga. */
#ifndef CML_IO_VOLUME_NUMBERED_FILES_H
#define CML_IO_VOLUME_NUMBERED_FILES_H

#include "io/error.h"

#include <stdbool.h>

typedef struct cml_io_numbered_file {
    unsigned long long number;
    char *path;
} cml_io_numbered_file;

typedef struct cml_io_numbered_files {
    cml_io_numbered_file *files;
    size_t count;
} cml_io_numbered_files;

/* Fills a zeroed `found` with those like where.path, in order; with none if that has no number. It
 * refuses a number that is missing or repeated. Release them whatever the result. */
cumulus_result cml_io_find_numbered_files(cml_io_location where, cml_io_numbered_files *found);
void cml_io_numbered_files_release(cml_io_numbered_files *found);

/* Whether a file at `path` would be among those like `pattern`. Both spell their folders alike. */
bool cml_io_is_numbered_like(const char *path, const char *pattern);

#endif
