#include "core/hooks.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cml_hooks cml_hooks_of(const cumulus_context_desc *desc) {
    return (cml_hooks){
        .user = desc->user, .log = desc->log, .allocate = desc->allocate, .release = desc->release};
}

void cml_report(cml_hooks *hooks, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(hooks->error, sizeof hooks->error, format, arguments);
    va_end(arguments);
    if (hooks->log) {
        hooks->log(hooks->user, CUMULUS_LOG_ERROR, hooks->error);
    }
}

void cml_inform(const cml_hooks *hooks, const char *format, ...) {
    if (!hooks->log) {
        return;
    }
    char message[sizeof hooks->error];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hooks->log(hooks->user, CUMULUS_LOG_INFO, message);
}

void *cml_allocate(cml_hooks *hooks, size_t size, const char *purpose) {
    void *memory = hooks->allocate ? hooks->allocate(hooks->user, size) : malloc(size);
    if (!memory) {
        cml_report(hooks, "out of memory: cannot allocate %llu bytes for %s",
                   (unsigned long long)size, purpose);
        return NULL;
    }
    hooks->allocated_bytes += size;
    return memset(memory, 0, size);
}

void cml_release(cml_hooks *hooks, void *memory, size_t size) {
    if (!memory) {
        return;
    }
    hooks->allocated_bytes -= size;
    if (hooks->release) {
        hooks->release(hooks->user, memory);
    } else {
        free(memory);
    }
}
