// The shafts with the lamps' beams, whose code alone would slow the others.
#define LAMPS
#include "sky/shaft_slices.glsl"
