// The shafts of a frame with no lamps.
#include "sky/shaft_slices.glsl"
