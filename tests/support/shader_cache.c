#define _POSIX_C_SOURCE 200809L

#include "shader_cache.h"

#include "headless.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* llvmpipe compiles on the calling thread and runs kernels on others. Each kernel that is worth
 * this trouble takes longer to compile. */
static const double COMPILE_SECONDS = 0.5;

static double thread_cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Mesa writes the cache on threads of the lowest priority, named PROGRAM:disk$N. */
static bool is_cache_being_written(void) {
    glob_t threads = {0};
    glob("/proc/self/task/*/stat", 0, NULL, &threads);
    bool is_busy = false;
    for (size_t i = 0; i < threads.gl_pathc; ++i) {
        FILE *file = fopen(threads.gl_pathv[i], "r");
        char status[64];
        if (file != NULL) {
            is_busy |= fgets(status, sizeof status, file) != NULL &&
                       strstr(status, "disk$") != NULL && strstr(status, ") S ") == NULL;
            fclose(file);
        }
    }
    globfree(&threads);
    return is_busy;
}

/* The library labels each kernel with its file's name. */
static bool is_library_kernel(GLuint name) {
    char label[256] = "";
    if (glIsProgram(name)) {
        glGetObjectLabel(GL_PROGRAM, name, sizeof label, NULL, label);
    }
    return strstr(label, ".comp") != NULL;
}

void shader_cache_sync(void) {
    static _Thread_local double last_call;
    const bool may_have_compiled = thread_cpu_seconds() - last_call > COMPILE_SECONDS;
    if (may_have_compiled && eglGetCurrentContext() != EGL_NO_CONTEXT && headless_is_software()) {
        /* Linking drops the variants in memory, so they must be on the disk first. */
        while (is_cache_being_written()) {
            nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
        }
        /* Mesa numbers programs upward. */
        const GLuint end = glCreateProgram();
        glDeleteProgram(end);
        for (GLuint name = 1; name < end; ++name) {
            if (is_library_kernel(name)) {
                glLinkProgram(name);
            }
        }
    }
    last_call = thread_cpu_seconds();
}
