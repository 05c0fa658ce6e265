// The march with further lights, marched shadow rays, debug views and counters.
#define GENERAL_MARCH
#include "render/march.glsl"
