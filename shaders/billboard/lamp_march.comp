// The march that notes points for the lamps, with billboards.
#define LAMP_MARCH
#define BILLBOARD_MARCH
#include "render/march.glsl"
