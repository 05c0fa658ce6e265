/* Strings that grow. The caller frees each. */
#ifndef CML_IO_STRING_BUILDER_H
#define CML_IO_STRING_BUILDER_H

#include "io/error.h"

/* Starts zeroed. If memory runs out, `text` is NULL from then on, so check it once at the end. */
typedef struct cml_io_string {
    char *text;
    size_t length;
    size_t capacity;
    bool has_failed;
} cml_io_string;

CML_IO_PRINTF(2, 3) void cml_io_append(cml_io_string *string, const char *format, ...);

/* NULL when out of memory. */
char *cml_io_strdup(const char *text);

#endif
