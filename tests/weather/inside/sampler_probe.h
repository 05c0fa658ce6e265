/* Reads a texture as a kernel does. It is apart, since epoxy and our loader cannot share a file. */
#ifndef TESTS_WEATHER_INSIDE_SAMPLER_PROBE_H
#define TESTS_WEATHER_INSIDE_SAMPLER_PROBE_H

#include <stdint.h>

/* Each point is u, v and a level, and is replaced by what textureLod gives there. */
void probe_sampler(uint32_t texture, uint32_t sampler, float (*points)[4], int count);

#endif
