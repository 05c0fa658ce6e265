#include "difference.h"

#include "tone_map.h"

#include <math.h>

static const float VISIBLE_STEP = 2.0f / 255.0f;
static const double MAX_PSNR_DB = 100.0;

bool differs_visibly(const float first[3], const float second[3]) {
    for (int channel = 0; channel < 3; ++channel) {
        if (fabsf(tone_map(first, channel) - tone_map(second, channel)) > VISIBLE_STEP) {
            return true;
        }
    }
    return false;
}

static void add_pixel(difference *sums, float got[4], const float wanted[4], const float sky[4]) {
    double absolute_error = 0.0;
    double squared_error = 0.0;
    bool reference_has_cloud = false;
    bool image_has_cloud = false;
    const float drawn[3] = {got[0], got[1], got[2]};
    for (int channel = 0; channel < 3; ++channel) {
        const float shown = tone_map(drawn, channel);
        const float shown_wanted = tone_map(wanted, channel);
        const float shown_sky = tone_map(sky, channel);
        reference_has_cloud |= fabsf(shown_wanted - shown_sky) > VISIBLE_STEP;
        image_has_cloud |= fabsf(shown - shown_sky) > VISIBLE_STEP;
        absolute_error += fabsf(got[channel] - wanted[channel]);
        got[channel] = shown - shown_wanted;
        squared_error += (double)got[channel] * got[channel];
    }
    sums->pixels += 1.0;
    sums->reference_cloud_pixels += reference_has_cloud;
    got[ERROR_HAS_CLOUD] = (float)(reference_has_cloud || image_has_cloud);
    if (!reference_has_cloud && !image_has_cloud) {
        return;
    }
    sums->compared_values += 3.0;
    sums->squared_error += squared_error;
    sums->absolute_error += absolute_error;
    sums->reference_sum += (double)wanted[0] + wanted[1] + wanted[2];
    if (wanted[3] == 0.0f) {
        sums->wire_values += 3.0;
        sums->wire_squared_error += squared_error;
    }
}

void difference_add(difference *sums, picture *image, const picture *reference,
                    const picture *empty_sky) {
    for (size_t pixel = 0; pixel < image->width * image->height; ++pixel) {
        add_pixel(sums, image->pixels[pixel], reference->pixels[pixel], empty_sky->pixels[pixel]);
    }
}

static double psnr_db(double values, double squared_error) {
    return squared_error == 0.0 ? MAX_PSNR_DB
                                : fmin(10.0 * log10(values / squared_error), MAX_PSNR_DB);
}

double difference_psnr_db(const difference *sums) {
    return psnr_db(sums->compared_values, sums->squared_error);
}

double difference_wire_psnr_db(const difference *sums) {
    return psnr_db(sums->wire_values, sums->wire_squared_error);
}

double difference_relative(const difference *sums) {
    return sums->absolute_error == 0.0 ? 0.0 : sums->absolute_error / sums->reference_sum;
}

double difference_cloud_share(const difference *sums) {
    return sums->reference_cloud_pixels / sums->pixels;
}
