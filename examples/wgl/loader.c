#include "loader.h"

#ifdef _WIN32
#include <windows.h>

/* wglGetProcAddress lacks the functions of OpenGL 1.1, which opengl32.dll has. For a function that
 * it lacks, it gives NULL or, with some drivers, 1, 2, 3 or -1. */
cumulus_gl_function load_with_wgl(void *user, const char *name) {
    (void)user;
    PROC function = wglGetProcAddress(name);
    if ((intptr_t)function >= -1 && (intptr_t)function <= 3) {
        function = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    }
    return (cumulus_gl_function)function;
}
#endif
