// The march of a frame with lamps.
#define LAMPS
#include "render/march.glsl"
