// The general march of a frame with no billboards.
#define GENERAL_MARCH
#define WITH_LAMPS
#include "render/general_march.glsl"
