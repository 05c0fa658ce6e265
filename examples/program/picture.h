/* A copy of a framebuffer in memory. */
#ifndef EXAMPLE_PICTURE_H
#define EXAMPLE_PICTURE_H

#include "target.h"

#include <stddef.h>

typedef struct picture {
    size_t width;
    size_t height;
    float (*pixels)[4]; /* linear RGBA, bottom row first */
} picture;

/* These replace the picture, which starts zeroed. They complain if there is no memory for it. */
bool picture_create(picture *image, int width, int height);
bool picture_read(picture *image, const target *canvas);

void picture_scale(picture *image, float factor);
void picture_destroy(picture *image);

#endif
