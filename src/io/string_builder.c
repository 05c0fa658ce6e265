#include "io/string_builder.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where `count` more characters and a terminator go, or NULL. */
static char *extend(cml_io_string *string, size_t count) {
    if (!string->has_failed && string->length + count >= string->capacity) {
        string->capacity = 2 * (string->length + count) + 1;
        char *grown = realloc(string->text, string->capacity);
        if (!grown) {
            free(string->text);
            *string = (cml_io_string){.has_failed = true};
        }
        string->text = grown;
    }
    if (!string->text) {
        return NULL;
    }
    string->length += count;
    return string->text + string->length - count;
}

void cml_io_append(cml_io_string *string, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t count = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *end = extend(string, count);
    if (end) {
        va_start(arguments, format);
        vsnprintf(end, count + 1, format, arguments);
        va_end(arguments);
    }
}

void cml_io_append_bytes(cml_io_string *string, const char *bytes, size_t count) {
    char *end = extend(string, count);
    if (end) {
        memcpy(end, bytes, count);
        end[count] = '\0';
    }
}

char *cml_io_strdup(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}
