/* What physics says that a view should show. Each picture has only the channels that it names. */
#ifndef TESTS_OPTICS_H
#define TESTS_OPTICS_H

#include "view.h"

typedef struct ball {
    vector centre;
    double radius;
    double extinction;
} ball;

/* Per steradian. `cosine` is 1 for light that goes straight on. */
double henyey_greenstein(double anisotropy, double cosine);

/* Beer-Lambert's transmittance through cloud that fills the space between two values of z. */
picture expected_slab(const view *camera, double least_z, double greatest_z, double extinction);

/* Transmittance, and as sunlight the transmittance toward the sun summed over what each ray sees.
 * That times albedo, phase and irradiance is the light that scatters once. */
picture expected_ball(const view *camera, ball cloud, vector to_light);

/* Transmittance through one of grids.h's grids, within 1200 m of the camera. */
picture expected_grid(const view *camera, const cumulus_grid *grid, matrix local_from_world,
                      double extinction);

#endif
