// The march of a frame with lamps, which notes where they are to light the cloud.
#define LAMP_MARCH
#include "render/march.glsl"
