/* What a host can measure of an atmosphere, by drawing it. */
#ifndef TESTS_SKY_MEASURES_H
#define TESTS_SKY_MEASURES_H

#include "support/air.h"

/* One pixel, far narrower than the sun. */
view *probe_create(void);
colour probe_radiance(view *probe, double altitude, vector direction);

typedef struct haze {
    colour added;         /* what a black wall looks like */
    colour transmittance; /* what a white one adds to that */
} haze;

haze probe_haze(const view *probe, double altitude, vector direction, double distance);

/* Radiance times solid angle, summed over a narrow picture, less the sky that its border shows. */
colour irradiance_above_sky(view *camera);

#define assert_colour_near(got, wanted, tolerance)                                           \
    do {                                                                                     \
        const colour got_colour = (got);                                                     \
        const colour wanted_colour = (wanted);                                               \
        for (int part = RED; part <= BLUE; ++part) {                                         \
            ck_assert_msg(relative_error(got_colour.at[part], wanted_colour.at[part]) <=     \
                              (tolerance),                                                   \
                          "channel %d of %s is %g, not within %g%% of %g", part, #got,       \
                          got_colour.at[part], 100.0 * (tolerance), wanted_colour.at[part]); \
        }                                                                                    \
    } while (0)

colour colour_of(const float *pixel);
colour colour_scaled(colour value, double factor);
colour colour_product(colour left, colour right);
colour colour_difference(colour left, colour right);

/* Fails unless `wanted` has light, and each channel's mean difference is within that share. */
void assert_same_light(picture got, picture wanted, double tolerance);

#endif
