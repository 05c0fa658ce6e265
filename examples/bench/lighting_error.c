#include "lighting_error.h"

#include "difference.h"

#include <math.h>

typedef struct block {
    double sum[3];
    float mean[3];
} block;

/* A block at the picture's edge may be cut short. */
static block block_at(const picture *image, size_t left, size_t bottom) {
    block found = {0};
    double pixels = 0.0;
    for (size_t row = bottom; row < bottom + LIGHTING_BLOCK_SIDE && row < image->height; ++row) {
        for (size_t column = left; column < left + LIGHTING_BLOCK_SIDE && column < image->width;
             ++column) {
            pixels += 1.0;
            for (int channel = 0; channel < 3; ++channel) {
                found.sum[channel] += image->pixels[row * image->width + column][channel];
                found.mean[channel] = (float)(found.sum[channel] / pixels);
            }
        }
    }
    return found;
}

lighting_error lighting_error_of(const picture *image, const picture *traced,
                                 const picture *empty_sky) {
    lighting_error sums = {0};
    double traced_sum = 0.0;
    for (size_t bottom = 0; bottom < image->height; bottom += LIGHTING_BLOCK_SIDE) {
        for (size_t left = 0; left < image->width; left += LIGHTING_BLOCK_SIDE) {
            const block got = block_at(image, left, bottom);
            const block wanted = block_at(traced, left, bottom);
            const block sky = block_at(empty_sky, left, bottom);
            for (int channel = 0; channel < 3 && differs_visibly(wanted.mean, sky.mean);
                 ++channel) {
                sums.absolute += fabs(got.sum[channel] - wanted.sum[channel]);
                sums.bias += got.sum[channel] - wanted.sum[channel];
                traced_sum += wanted.sum[channel];
            }
        }
    }
    return traced_sum > 0.0 ? (lighting_error){sums.absolute / traced_sum, sums.bias / traced_sum}
                            : (lighting_error){0};
}
