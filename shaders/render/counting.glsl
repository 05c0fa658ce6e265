// Counters for the statistics and the debug views. They compile to nothing outside the general
// march.
#include "core/math.glsl"

#ifdef GENERAL_MARCH
uvec2 work = uvec2(0u);                      // samples, and those in cloud
vec2 least_distance = vec2(FAR_AWAY_M, 0.0); // in cells, and where along the ray
uint fetches = 0u;                           // of the files that are included after this one
#define textureLod(map, at, level) (fetches++, textureLod(map, at, level))
#define COUNT_WORK(samples, lit) work += uvec2(samples, lit)
#define NOTE_DISTANCE(here, at_m)                                                 \
    least_distance = 2.0 * decode_distance(here.distance_code) < least_distance.x \
                         ? vec2(2.0 * decode_distance(here.distance_code), at_m)  \
                         : least_distance
#else
#define COUNT_WORK(samples, lit)
#define NOTE_DISTANCE(here, at_m)
#endif
