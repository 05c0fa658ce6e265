// The shading of a frame with lamps, whose code takes too many registers for the usual one.
#define WITH_LAMPS
#include "render/shade.glsl"
