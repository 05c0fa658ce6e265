/* Handles, results and the version. cumulus.h has the rules that all calls share. */
#ifndef CUMULUS_BASE_H
#define CUMULUS_BASE_H

#include <stddef.h>
#include <stdint.h>

/* A host defines neither of these, whichever library it links. */
#if defined(CUMULUS_BUILDING_STATIC)
#define CUMULUS_API
#elif defined(_WIN32) && defined(CUMULUS_BUILDING_DLL)
#define CUMULUS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CUMULUS_API __attribute__((visibility("default")))
#else
#define CUMULUS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The release of these headers. */
#define CUMULUS_VERSION_MAJOR 1
#define CUMULUS_VERSION_MINOR 1
#define CUMULUS_VERSION_PATCH 0
/* The same as one number, to compare with cumulus_version(). */
#define CUMULUS_VERSION \
    (CUMULUS_VERSION_MAJOR * 10000 + CUMULUS_VERSION_MINOR * 100 + CUMULUS_VERSION_PATCH)

typedef struct cumulus_context cumulus_context;
typedef struct cumulus_volume cumulus_volume;
typedef struct cumulus_light cumulus_light;
typedef struct cumulus_pass cumulus_pass;

/* Later releases may add errors: treat anything but CUMULUS_OK as a failure. */
typedef enum cumulus_result {
    CUMULUS_OK = 0,                      /* success */
    CUMULUS_ERROR_NULL_HANDLE = 1,       /* a handle that is required was NULL */
    CUMULUS_ERROR_INVALID_ARGUMENT = 2,  /* a value is missing or outside its range */
    CUMULUS_ERROR_LIMIT = 3,             /* a stated limit would be exceeded */
    CUMULUS_ERROR_OUT_OF_MEMORY = 4,     /* on the CPU or the GPU */
    CUMULUS_ERROR_NO_GL_CONTEXT = 5,     /* none is current, or not the one we were created in */
    CUMULUS_ERROR_GL_VERSION = 6,        /* older than OpenGL 4.3, or OpenGL ES */
    CUMULUS_ERROR_GL_DRIVER = 7,         /* the driver lacks a function or refused a shader */
    CUMULUS_ERROR_FRAMEBUFFER = 8,       /* the frame's framebuffer or depth texture is unusable */
    CUMULUS_ERROR_UNSUPPORTED = 9,       /* it takes a later release or another build */
    CUMULUS_ERROR_FILE = 10,             /* libcumulus-io: a file is unreadable or malformed */
    CUMULUS_RESULT_MAX_ENUM = 0x7fffffff /* never given; it keeps the type 32 bits wide */
} cumulus_result;

/* The CUMULUS_VERSION of the library that is running. Any thread. */
CUMULUS_API uint32_t cumulus_version(void);

/* A static sentence that describes a result. Any thread. */
CUMULUS_API const char *cumulus_result_string(cumulus_result result);

#ifdef __cplusplus
}
#endif

#endif
