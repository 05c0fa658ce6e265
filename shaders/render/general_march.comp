// The march with the lamps' light, marched shadow rays, views of the field and counters.
#define GENERAL_MARCH
#include "render/march.glsl"
