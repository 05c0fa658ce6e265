#include "measures.h"

#include <math.h>

double cover(picture image, double opacity) {
    int covered = 0;
    for (int pixel = 0; pixel < image.width * image.height; ++pixel) {
        covered += 1.0 - picture_at(image, pixel, 0)[TRANSMITTANCE] > opacity;
    }
    return (double)covered / image.width / image.height;
}

double brightness(picture image, int channel) {
    return picture_mean(image, channel) / picture_opacity(image);
}

double change(picture before, picture after) {
    double sum = 0.0;
    for (int pixel = 0; pixel < before.width * before.height; ++pixel) {
        sum += fabs((double)picture_at(after, pixel, 0)[TRANSMITTANCE] -
                    picture_at(before, pixel, 0)[TRANSMITTANCE]);
    }
    return sum / before.width / before.height;
}

double correlation(picture first, picture second, int channel, int shift_x, int shift_y) {
    double count = 0.0;
    double sums[2] = {0.0, 0.0};
    double squares[2] = {0.0, 0.0};
    double products = 0.0;
    for (int y = 0; y < first.height; ++y) {
        for (int x = 0; x < first.width; ++x) {
            if (x + shift_x < 0 || x + shift_x >= second.width || y + shift_y < 0 ||
                y + shift_y >= second.height) {
                continue;
            }
            const double one = picture_at(first, x, y)[channel];
            const double other = picture_at(second, x + shift_x, y + shift_y)[channel];
            count += 1.0;
            sums[0] += one;
            sums[1] += other;
            squares[0] += one * one;
            squares[1] += other * other;
            products += one * other;
        }
    }
    return (count * products - sums[0] * sums[1]) / sqrt((count * squares[0] - sums[0] * sums[0]) *
                                                         (count * squares[1] - sums[1] * sums[1]));
}

void assert_steady(const picture *frames, int count) {
    double mean = 0.0;
    for (int frame = 1; frame < count; ++frame) {
        mean += change(frames[frame - 1], frames[frame]) / (count - 1);
    }
    ck_assert_msg(mean > 0.0, "nothing moves");
    for (int frame = 1; frame < count; ++frame) {
        const double ratio = change(frames[frame - 1], frames[frame]) / mean;
        ck_assert_msg(ratio > 0.5 && ratio < 2.0, "frame %d changes %.2f times the mean of %g",
                      frame, ratio, mean);
    }
}
