#include "tone_map.h"

#include <math.h>

/* Film's response: a toe, mid-tones with more contrast than the scene's, so that creases stay
 * readable, and a long shoulder. A lit cloud, at 1, comes out on 237 of 255. */
static float develop(float radiance) {
    const float response = radiance * (radiance + 0.06f);
    return 1.0f - 0.19f / (response + 0.19f);
}

/* IEC 61966-2-1. */
static float encode_srgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1.0f / 2.4f) - 0.055f;
}

float tone_map(float radiance) {
    return encode_srgb(develop(fmaxf(radiance, 0.0f)));
}
