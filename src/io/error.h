/* Messages of the form "path:line: cause". */
#ifndef CML_IO_ERROR_H
#define CML_IO_ERROR_H

#include <cumulus/io.h>

#include <stdbool.h>

#if defined(__MINGW32__)
#define CML_IO_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define CML_IO_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define CML_IO_PRINTF(text, first)
#endif

/* The file and line that a message is about, and where the message goes. */
typedef struct cml_io_location {
    const char *path;        /* a function's name, for a bad argument */
    int line;                /* 0 for the whole file */
    cumulus_io_error *error; /* may be NULL */
} cml_io_location;

static inline cml_io_location cml_io_at_line(cml_io_location where, int line) {
    where.line = line;
    return where;
}

/* For a check that is meant for a file's text, when the text came from the caller instead. */
static inline cumulus_result cml_io_as_argument_error(cumulus_result result) {
    return result == CUMULUS_ERROR_FILE ? CUMULUS_ERROR_INVALID_ARGUMENT : result;
}

/* Starts a message with its location, and continues it. Formats take no floating-point numbers,
 * whose spelling depends on the locale. */
void cml_io_start_report(cml_io_location where);
CML_IO_PRINTF(2, 3) void cml_io_report_more(cml_io_location where, const char *format, ...);
#define CML_IO_REPORT(where, ...) \
    (cml_io_start_report(where), cml_io_report_more(where, __VA_ARGS__))

/* Reports, and gives `result`. A macro, so that static analysis sees which result that is. */
#define CML_IO_FAIL(where, result, ...) (CML_IO_REPORT(where, __VA_ARGS__), (result))

#define CML_IO_FAIL_MEMORY(where) CML_IO_FAIL(where, CUMULUS_ERROR_OUT_OF_MEMORY, "out of memory")

/* Returns a call's result from the enclosing function, if it is a failure. */
#define CML_IO_TRY(call)                     \
    do {                                     \
        const cumulus_result tried = (call); \
        if (tried != CUMULUS_OK) {           \
            return tried;                    \
        }                                    \
    } while (0)

/* Fails from the enclosing function, if an argument is NULL. */
#define CML_IO_REQUIRE(where, argument, result)                         \
    do {                                                                \
        if (!(argument)) {                                              \
            return CML_IO_FAIL(where, result, "%s is NULL", #argument); \
        }                                                               \
    } while (0)
#define CML_IO_REQUIRE_HANDLE(where, handle) \
    CML_IO_REQUIRE(where, handle, CUMULUS_ERROR_NULL_HANDLE)
#define CML_IO_REQUIRE_ARGUMENT(where, argument) \
    CML_IO_REQUIRE(where, argument, CUMULUS_ERROR_INVALID_ARGUMENT)

#endif
