// The march that records points for the lamps to light, with billboards.
#define LAMP_MARCH
#define BILLBOARD_MARCH
#include "render/march.glsl"
