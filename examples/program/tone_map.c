#include "tone_map.h"

#include <math.h>

/* A camera's response, as in the library's own tone mapping. The matrix deepens colours and keeps
 * greys. The curve has a long shoulder: a lit cloud, at 1, comes out on 230 of 255. */
static const float COLOUR_MATRIX[3][3] = {
    {1.24f, -0.17f, -0.07f}, {-0.06f, 1.07f, -0.01f}, {-0.04f, -0.2f, 1.24f}};

static float develop(float radiance) {
    const float response = radiance * (1.0f + radiance * (2.35f + 0.4f * radiance));
    return 1.0f - 1.0f / (1.0f + response);
}

/* IEC 61966-2-1. */
static float encode_srgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1.0f / 2.4f) - 0.055f;
}

float tone_map(const float radiance[3], int channel) {
    const float *row = COLOUR_MATRIX[channel];
    const float mixed = row[0] * radiance[0] + row[1] * radiance[1] + row[2] * radiance[2];
    return encode_srgb(develop(fmaxf(mixed, 0.25f * fmaxf(radiance[channel], 0.0f))));
}
