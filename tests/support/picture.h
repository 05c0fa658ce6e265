/* Pictures in memory, and measures of them. A picture lasts until the test ends.
 *
 * Most tests use a red sun, a green sky and a blue background, so that one picture holds three
 * measurements: sunlight, ambient light and transmittance. */
#ifndef TESTS_PICTURE_H
#define TESTS_PICTURE_H

#include "target.h"

#include <check.h>

enum { RED, GREEN, BLUE, ALPHA };
enum { SUNLIGHT = RED, SKYLIGHT = GREEN, TRANSMITTANCE = BLUE };

typedef struct picture {
    int width;
    int height;
    float *rgba; /* bottom row first */
} picture;

/* Fails unless `got` is within the share `tolerance` of `wanted`. */
#define assert_near(got, wanted, tolerance)                                                    \
    do {                                                                                       \
        const double got_value = (got);                                                        \
        const double wanted_value = (wanted);                                                  \
        ck_assert_msg(relative_error(got_value, wanted_value) <= (tolerance),                  \
                      "%s is %g, not within %g%% of %g", #got, got_value, 100.0 * (tolerance), \
                      wanted_value);                                                           \
    } while (0)

/* Fails unless `wanted` shows cloud, and each channel's picture_error is within `tolerance`. */
#define assert_alike(got, wanted, tolerance)                                           \
    do {                                                                               \
        const char *mismatch = picture_mismatch(got, wanted, tolerance);               \
        ck_assert_msg(mismatch == NULL, "%s against %s: %s", #got, #wanted, mismatch); \
    } while (0)

/* The same for one channel. */
#define assert_channel_alike(got, wanted, channel, tolerance)                                     \
    do {                                                                                          \
        const picture wanted_picture = (wanted);                                                  \
        ck_assert_msg(picture_opacity(wanted_picture) >= LEAST_OPACITY, "there is no cloud");     \
        const double channel_error = picture_error(got, wanted_picture, channel);                 \
        ck_assert_msg(channel_error <= (tolerance), "%s of %s is off by %.2f%% > %g%%", #channel, \
                      #got, 100.0 * channel_error, 100.0 * (tolerance));                          \
    } while (0)

/* A picture with less mean opacity than this would match an empty sky too easily. */
#define LEAST_OPACITY 0.005

/* What rounding alone can do to a picture that went through 16-bit floats. */
#define ROUNDING 0.002

picture picture_create(int width, int height);
picture picture_read(const target *canvas);
float *picture_at(picture image, int x, int y);
picture picture_crop(picture image, int x, int y, int width, int height);
/* The means of square blocks of pixels. */
picture picture_blocks(picture image, int side);
/* A copy with one channel set to `radiance` times the opacity, as if the cloud glowed evenly. */
picture picture_glowing(picture image, int channel, double radiance);
/* A copy with its sunlight and skylight multiplied. */
picture picture_scale_light(picture image, double factor);
/* Adds the sunlight and the skylight of `term` to `sum`, and returns that. */
picture picture_add_light(picture sum, picture term);

double picture_mean(picture image, int channel);
/* The mean of 1 - transmittance. */
double picture_opacity(picture image);
bool picture_equals(picture left, picture right);
bool picture_is_finite_and_not_negative(picture image);

/* The summed absolute difference over the sum of `wanted`; for transmittance, over its opacity. */
double picture_error(picture got, picture wanted, int channel);
/* The greatest absolute difference in one pixel. */
double picture_worst_difference(picture left, picture right, int channel);

/* For the assertions above. */
double relative_error(double got, double wanted);
const char *picture_mismatch(picture got, picture wanted, double tolerance);

#endif
