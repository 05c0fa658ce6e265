#include "difference.h"

#include "tone_map.h"

#include <math.h>

static const float VISIBLE_STEP = 2.0f / 255.0f;
static const double MAX_PSNR_DB = 100.0;

static bool has_cloud(const float pixel[3], const float sky[3]) {
    for (int channel = 0; channel < 3; ++channel) {
        if (fabsf(tone_map(pixel[channel]) - tone_map(sky[channel])) > VISIBLE_STEP) {
            return true;
        }
    }
    return false;
}

void difference_add(difference *sums, const picture *image, const picture *reference,
                    const picture *empty_sky) {
    for (size_t pixel = 0; pixel < image->width * image->height; ++pixel) {
        const float *got = image->pixels[pixel];
        const float *wanted = reference->pixels[pixel];
        sums->pixels += 1.0;
        if (has_cloud(wanted, empty_sky->pixels[pixel])) {
            sums->reference_cloud_pixels += 1.0;
        } else if (!has_cloud(got, empty_sky->pixels[pixel])) {
            continue;
        }
        for (int channel = 0; channel < 3; ++channel) {
            const double error = tone_map(got[channel]) - tone_map(wanted[channel]);
            sums->compared_values += 1.0;
            sums->squared_error += error * error;
            sums->absolute_error += fabsf(got[channel] - wanted[channel]);
            sums->reference_sum += wanted[channel];
        }
    }
}

double difference_psnr_db(const difference *sums) {
    if (sums->squared_error == 0.0) {
        return MAX_PSNR_DB;
    }
    return fmin(10.0 * log10(sums->compared_values / sums->squared_error), MAX_PSNR_DB);
}

double difference_relative(const difference *sums) {
    return sums->absolute_error == 0.0 ? 0.0 : sums->absolute_error / sums->reference_sum;
}

double difference_cloud_share(const difference *sums) {
    return sums->reference_cloud_pixels / sums->pixels;
}
