/* How far pictures are from their references, over the pixels with cloud: empty sky always matches,
 * and would flatter any renderer. A pixel has cloud if, tone-mapped, it differs visibly in either
 * picture from the same frame with no clouds, so ghosts and halos count too. */
#ifndef BENCH_DIFFERENCE_H
#define BENCH_DIFFERENCE_H

#include "picture.h"

/* Whether two linear colours look different, once they are tone-mapped. */
bool differs_visibly(const float first[3], const float second[3]);

/* Sums, which start zeroed. */
typedef struct difference {
    double pixels;
    double reference_cloud_pixels;
    double compared_values;
    double squared_error;  /* tone-mapped */
    double absolute_error; /* linear */
    double reference_sum;  /* linear */
    /* The same for wires, which are the pixels with an alpha of 0. */
    double wire_values;
    double wire_squared_error;
} difference;

/* In a picture of errors, the channel that is 1 where there is cloud, and 0 elsewhere. */
enum { ERROR_HAS_CLOUD = 3 };

/* The pictures are of one size. `image` becomes the picture of its errors: its tone-mapped colour
 * less the reference's. */
void difference_add(difference *sums, picture *image, const picture *reference,
                    const picture *empty_sky);

/* At most 100, which is what identical pictures get. */
double difference_psnr_db(const difference *sums);
double difference_wire_psnr_db(const difference *sums);
/* The summed absolute difference over the references' sum. */
double difference_relative(const difference *sums);
/* The share of the references' pixels that have cloud. */
double difference_cloud_share(const difference *sums);

#endif
