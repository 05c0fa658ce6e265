#include "call_log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char text[1 << 16];
static size_t length;
static bool prints_at_once;

void call_log_start(bool is_unbuffered) {
    prints_at_once = is_unbuffered;
    length = 0;
}

void call_log_add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, sizeof text - length, format, arguments);
    va_end(arguments);
    length += strlen(text + length);
    if (prints_at_once) {
        call_log_print();
    }
}

void call_log_print(void) {
    fwrite(text, 1, length, stdout);
    fflush(stdout);
    length = 0;
}
