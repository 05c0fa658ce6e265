#include "tone_map.h"

#include <math.h>

/* Below this the curve is straight, so that skies and creases keep all their contrast. It puts a
 * lit cloud, at 1, on 238 of 255, and leaves a stop and a half above that for silver linings. */
static const float SHOULDER_START = 0.6f;

/* Film's response: a straight line that bends, with no kink, toward white. */
static float compress_highlights(float radiance) {
    const float headroom = 1.0f - SHOULDER_START;
    return radiance <= SHOULDER_START
               ? radiance
               : 1.0f - headroom * expf((SHOULDER_START - radiance) / headroom);
}

/* IEC 61966-2-1. */
static float encode_srgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1.0f / 2.4f) - 0.055f;
}

float tone_map(float radiance) {
    return encode_srgb(compress_highlights(fmaxf(radiance, 0.0f)));
}
