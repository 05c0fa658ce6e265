#include "io/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A message may name a scene and a volume, and must still have room for the cause. */
enum { LONGEST_SHOWN_PATH = 300 };

void cml_io_start_report(cml_io_location where) {
    if (!where.error) {
        return;
    }
    size_t length = strlen(where.path);
    size_t hidden = length > LONGEST_SHOWN_PATH ? length - LONGEST_SHOWN_PATH : 0;
    where.error->message[0] = '\0';
    cml_io_report_more(where, "%s%s", hidden ? "..." : "", where.path + hidden);
    if (where.line > 0) {
        cml_io_report_more(where, ":%d", where.line);
    }
    cml_io_report_more(where, ": ");
}

void cml_io_report_more(cml_io_location where, const char *format, ...) {
    if (!where.error) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const size_t used = strlen(where.error->message);
    vsnprintf(where.error->message + used, sizeof where.error->message - used, format, arguments);
    va_end(arguments);
}
