// The shading of a frame with billboards among its volumes.
#define WITH_LAMPS
#define WITH_BILLBOARDS
#include "render/shade.glsl"
