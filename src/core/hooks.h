// The host's allocator and log, and the message of the latest failure.
#ifndef CML_CORE_HOOKS_H
#define CML_CORE_HOOKS_H

#include <cumulus/context.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define CML_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define CML_PRINTF(format_index)
#endif

// Returns from the caller if `call` fails.
#define CML_TRY(call)                      \
    do {                                   \
        const cumulus_result tried = call; \
        if (tried != CUMULUS_OK) {         \
            return tried;                  \
        }                                  \
    } while (0)

#define CML_COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct cml_hooks {
    void *user;
    void (*log)(void *user, uint32_t level, const char *message);
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    uint64_t allocated_bytes;
    char error[512];
} cml_hooks;

cml_hooks cml_hooks_of(const cumulus_context_desc *desc);

void cml_report(cml_hooks *hooks, const char *format, ...) CML_PRINTF(2);
void cml_inform(const cml_hooks *hooks, const char *format, ...) CML_PRINTF(2);

// Records and logs a message; its value is `result`.
#define CML_FAIL(hooks, result, ...) (cml_report(hooks, __VA_ARGS__), result)

// Zeroed memory, or NULL after reporting that there is none for `purpose`.
void *cml_allocate(cml_hooks *hooks, size_t size, const char *purpose);
// `size` is what was asked for. NULL is allowed.
void cml_release(cml_hooks *hooks, void *memory, size_t size);

#endif
