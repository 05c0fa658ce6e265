/* How far a picture's light is from that of the path tracer. Pictures are compared in linear light,
 * by the means of square blocks of pixels, which leaves little of the tracer's noise. Blocks count
 * if the traced picture has cloud in them. */
#ifndef BENCH_LIGHTING_ERROR_H
#define BENCH_LIGHTING_ERROR_H

#include "picture.h"

enum { LIGHTING_BLOCK_SIDE = 8 };

/* Shares of the traced picture's light; both are 0 if it has no cloud. */
typedef struct lighting_error {
    double absolute; /* the summed absolute difference */
    double bias;     /* the summed difference, positive if the picture is too bright */
} lighting_error;

/* The pictures are of one size. */
lighting_error lighting_error_of(const picture *image, const picture *traced,
                                 const picture *empty_sky);

#endif
