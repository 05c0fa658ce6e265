#ifndef EXAMPLE_TONE_MAP_H
#define EXAMPLE_TONE_MAP_H

/* From one channel of exposed radiance to what a display is sent: sRGB, from 0 to 1. */
float tone_map(float radiance);

#endif
