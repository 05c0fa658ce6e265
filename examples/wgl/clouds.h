/* The part of cumulus-wgl that knows nothing of Windows: a cloud with a box cut out of it. */
#ifndef EXAMPLE_WGL_CLOUDS_H
#define EXAMPLE_WGL_CLOUDS_H

#include <cumulus/cumulus.h>
#include <stdbool.h>

enum { PICTURE_WIDTH = 320, PICTURE_HEIGHT = 180, SAVED_FRAME = 3 };
static const double FRAME_SECONDS = 1.0 / 60.0;

/* What the host clears its picture to. */
static const float SKY_COLOUR[3] = {0.4f, 0.6f, 0.8f};

typedef struct clouds {
    cumulus_context *context; /* cumulus_context_destroy frees all the rest */
    cumulus_pass *pass;
} clouds;

/* These two print the library's errors to standard error. */
bool clouds_create(clouds *scene, cumulus_gl_function (*load)(void *user, const char *name));
bool clouds_draw(const clouds *scene, uint32_t framebuffer, double seconds);

#endif
