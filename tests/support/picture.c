#include "picture.h"

#include "cleanup.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static size_t value_count(picture image) {
    return (size_t)image.width * (size_t)image.height * 4;
}

static void assert_same_size(picture left, picture right) {
    ck_assert(left.width == right.width && left.height == right.height);
}

picture picture_create(int width, int height) {
    picture image = {width, height, NULL};
    image.rgba = scratch(value_count(image), sizeof *image.rgba);
    return image;
}

picture picture_read(const target *canvas) {
    const picture image = picture_create(canvas->width, canvas->height);
    target_read(canvas, image.rgba);
    return image;
}

float *picture_at(picture image, int x, int y) {
    return &image.rgba[((size_t)y * (size_t)image.width + (size_t)x) * 4];
}

picture picture_crop(picture image, int x, int y, int width, int height) {
    ck_assert(x >= 0 && y >= 0 && x + width <= image.width && y + height <= image.height);
    const picture part = picture_create(width, height);
    for (int row = 0; row < height; ++row) {
        memcpy(picture_at(part, 0, row), picture_at(image, x, y + row), sizeof(float[4]) * width);
    }
    return part;
}

picture picture_blocks(picture image, int side) {
    const picture blocks = picture_create(image.width / side, image.height / side);
    for (int y = 0; y < blocks.height * side; ++y) {
        for (int x = 0; x < blocks.width * side; ++x) {
            for (int channel = RED; channel <= ALPHA; ++channel) {
                picture_at(blocks, x / side, y / side)[channel] +=
                    picture_at(image, x, y)[channel] / (float)(side * side);
            }
        }
    }
    return blocks;
}

picture picture_glowing(picture image, int channel, double radiance) {
    const picture glowing = picture_crop(image, 0, 0, image.width, image.height);
    for (size_t index = 0; index < value_count(glowing); index += 4) {
        glowing.rgba[index + channel] =
            (float)(radiance * (1.0 - image.rgba[index + TRANSMITTANCE]));
    }
    return glowing;
}

picture picture_scale_light(picture image, double factor) {
    const picture scaled = picture_crop(image, 0, 0, image.width, image.height);
    for (size_t index = 0; index < value_count(scaled); index += 4) {
        scaled.rgba[index + SUNLIGHT] *= (float)factor;
        scaled.rgba[index + SKYLIGHT] *= (float)factor;
    }
    return scaled;
}

picture picture_add_light(picture sum, picture term) {
    for (int pixel = 0; pixel < sum.width * sum.height; ++pixel) {
        picture_at(sum, pixel, 0)[SUNLIGHT] += picture_at(term, pixel, 0)[SUNLIGHT];
        picture_at(sum, pixel, 0)[SKYLIGHT] += picture_at(term, pixel, 0)[SKYLIGHT];
    }
    return sum;
}

double picture_mean(picture image, int channel) {
    double sum = 0.0;
    for (size_t index = channel; index < value_count(image); index += 4) {
        sum += image.rgba[index];
    }
    return sum / image.width / image.height;
}

double picture_opacity(picture image) {
    return 1.0 - picture_mean(image, TRANSMITTANCE);
}

bool picture_equals(picture left, picture right) {
    assert_same_size(left, right);
    for (size_t index = 0; index < value_count(left); ++index) {
        if (left.rgba[index] != right.rgba[index]) {
            return false;
        }
    }
    return true;
}

bool picture_is_finite_and_not_negative(picture image) {
    for (size_t index = 0; index < value_count(image); ++index) {
        if (!isfinite(image.rgba[index]) || image.rgba[index] < 0.0f) {
            return false;
        }
    }
    return true;
}

double picture_error(picture got, picture wanted, int channel) {
    assert_same_size(got, wanted);
    double difference = 0.0;
    for (size_t index = channel; index < value_count(got); index += 4) {
        difference += fabs((double)got.rgba[index] - wanted.rgba[index]) / got.width / got.height;
    }
    const double whole =
        channel == TRANSMITTANCE ? picture_opacity(wanted) : picture_mean(wanted, channel);
    return difference == 0.0 ? 0.0 : difference / fabs(whole);
}

double picture_worst_difference(picture left, picture right, int channel) {
    assert_same_size(left, right);
    double worst = 0.0;
    for (size_t index = channel; index < value_count(left); index += 4) {
        const double difference = fabs((double)left.rgba[index] - right.rgba[index]);
        worst = isnan(difference) ? INFINITY : fmax(worst, difference);
    }
    return worst;
}

double relative_error(double got, double wanted) {
    return got == wanted ? 0.0 : fabs((got - wanted) / wanted);
}

const char *picture_mismatch(picture got, picture wanted, double tolerance) {
    static char message[128];
    if (!(picture_opacity(wanted) >= LEAST_OPACITY)) {
        return "there is no cloud to compare with";
    }
    const double errors[3] = {picture_error(got, wanted, RED), picture_error(got, wanted, GREEN),
                              picture_error(got, wanted, BLUE)};
    if (errors[RED] <= tolerance && errors[GREEN] <= tolerance && errors[BLUE] <= tolerance) {
        return NULL;
    }
    snprintf(message, sizeof message, "red, green and blue differ by %.2f%%, %.2f%%, %.2f%% > %g%%",
             100.0 * errors[RED], 100.0 * errors[GREEN], 100.0 * errors[BLUE], 100.0 * tolerance);
    return message;
}
