#include "picture.h"

#include "complain.h"

#include <stdlib.h>

bool picture_read(picture *image, const target *canvas) {
    picture_destroy(image);
    image->width = (size_t)canvas->width;
    image->height = (size_t)canvas->height;
    image->pixels = calloc(image->width * image->height, sizeof *image->pixels);
    if (!image->pixels) {
        return COMPLAIN("no memory for a picture of %dx%d", canvas->width, canvas->height);
    }
    target_read(canvas, (float *)image->pixels);
    return true;
}

void picture_destroy(picture *image) {
    free(image->pixels);
    *image = (picture){0};
}
