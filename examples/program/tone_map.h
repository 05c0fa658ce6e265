#ifndef EXAMPLE_TONE_MAP_H
#define EXAMPLE_TONE_MAP_H

/* From exposed radiance to one channel of what a display is sent: sRGB, from 0 to 1. */
float tone_map(const float radiance[3], int channel);

#endif
