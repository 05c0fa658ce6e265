/* Files that are being read. */
#ifndef CML_IO_FILE_H
#define CML_IO_FILE_H

#include "io/error.h"

#include <stdio.h>

typedef struct cml_io_file {
    cml_io_location where;
    FILE *stream;
    uint64_t size;
} cml_io_file;

/* Opens where.path for reading. It refuses a Git LFS pointer, whatever file that stands for. */
cumulus_result cml_io_file_open(cml_io_location where, cml_io_file *file);
void cml_io_file_close(cml_io_file *file);
/* Opens and closes the file, to learn whether it can be read. */
cumulus_result cml_io_file_try(cml_io_location where);

/* Fails, calling the file truncated, unless it holds `size` bytes from `offset` on. */
cumulus_result cml_io_file_require(const cml_io_file *file, uint64_t offset, uint64_t size);
cumulus_result cml_io_file_read(const cml_io_file *file, uint64_t offset, void *bytes, size_t size);

/* Reads the whole file as text, which the caller frees whatever the result. `advice` ends the
 * message for a file in UTF-16. */
cumulus_result cml_io_file_read_text(const cml_io_file *file, const char *advice, char **text);

#endif
