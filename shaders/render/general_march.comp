// The march with lamps, marched shadow rays, views of the field and counters.
#define GENERAL_MARCH
#define LAMPS
#include "render/march.glsl"
