#include "picture.h"

#include "complain.h"

#include <stdlib.h>

bool picture_create(picture *image, int width, int height) {
    picture_destroy(image);
    image->width = (size_t)width;
    image->height = (size_t)height;
    image->pixels = calloc(image->width * image->height, sizeof *image->pixels);
    return image->pixels || COMPLAIN("no memory for a picture of %dx%d", width, height);
}

bool picture_read(picture *image, const target *canvas) {
    if (!picture_create(image, canvas->width, canvas->height)) {
        return false;
    }
    target_read(canvas, (float *)image->pixels);
    return true;
}

void picture_scale(picture *image, float factor) {
    for (size_t pixel = 0; pixel < image->width * image->height; ++pixel) {
        for (int channel = 0; channel < 3; ++channel) {
            image->pixels[pixel][channel] *= factor;
        }
    }
}

void picture_destroy(picture *image) {
    free(image->pixels);
    *image = (picture){0};
}
