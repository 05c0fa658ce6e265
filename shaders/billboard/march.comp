// The usual march, with billboards.
#define BILLBOARD_MARCH
#include "render/march.glsl"
