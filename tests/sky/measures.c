#include "measures.h"

#include <math.h>

view *probe_create(void) {
    return view_of_sky(1, 1, 0.002);
}

colour probe_radiance(view *probe, double altitude, vector direction) {
    view_face(probe, altitude, direction);
    return view_colour(probe);
}

haze probe_haze(const view *probe, double altitude, vector direction, double distance) {
    /* So bright that rounding the haze's own light does not matter. */
    const float white = 1024.0f;
    view twin = *probe;
    view_set_far_wall(&twin, distance);
    const colour added = probe_radiance(&twin, altitude, direction);
    twin.background[RED] = twin.background[GREEN] = twin.background[BLUE] = white;
    return (haze){added, colour_scaled(colour_difference(view_colour(&twin), added), 1 / white)};
}

colour irradiance_above_sky(view *camera) {
    const picture image = view_render(camera, 1);
    const double pixel_angle = 2.0 / (camera->frame.projection[5] * image.height);
    colour sum = {{0}};
    for (int y = 0; y < image.height; ++y) {
        for (int channel = RED; channel <= BLUE; ++channel) {
            const double sky = 0.5 * (picture_at(image, 0, y)[channel] +
                                      picture_at(image, image.width - 1, y)[channel]);
            for (int x = 0; x < image.width; ++x) {
                sum.at[channel] += picture_at(image, x, y)[channel] - sky;
            }
        }
    }
    return colour_scaled(sum, pixel_angle * pixel_angle / camera->frame.exposure);
}

colour colour_of(const float *pixel) {
    return (colour){{pixel[RED], pixel[GREEN], pixel[BLUE]}};
}

colour colour_scaled(colour value, double factor) {
    return colour_product(value, (colour){{factor, factor, factor}});
}

colour colour_product(colour left, colour right) {
    for (int channel = RED; channel <= BLUE; ++channel) {
        left.at[channel] *= right.at[channel];
    }
    return left;
}

colour colour_difference(colour left, colour right) {
    for (int channel = RED; channel <= BLUE; ++channel) {
        left.at[channel] -= right.at[channel];
    }
    return left;
}

void assert_same_light(picture got, picture wanted, double tolerance) {
    for (int channel = RED; channel <= BLUE; ++channel) {
        double difference = 0.0;
        for (int pixel = 0; pixel < got.width * got.height; ++pixel) {
            difference += fabs((double)picture_at(got, pixel, 0)[channel] -
                               picture_at(wanted, pixel, 0)[channel]);
        }
        ck_assert_double_gt(picture_mean(wanted, channel), 0.0);
        ck_assert_double_le(difference / (got.width * got.height * picture_mean(wanted, channel)),
                            tolerance);
    }
}
