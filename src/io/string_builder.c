#include "io/string_builder.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void cml_io_append(cml_io_string *string, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t count = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (!string->has_failed && string->length + count >= string->capacity) {
        string->capacity = 2 * (string->length + count) + 1;
        char *grown = realloc(string->text, string->capacity);
        if (!grown) {
            free(string->text);
            *string = (cml_io_string){.has_failed = true};
        }
        string->text = grown;
    }
    if (string->text) {
        va_start(arguments, format);
        vsnprintf(string->text + string->length, count + 1, format, arguments);
        va_end(arguments);
        string->length += count;
    }
}

char *cml_io_strdup(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}
