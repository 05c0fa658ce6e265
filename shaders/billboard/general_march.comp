// The general march, with billboards.
#define GENERAL_MARCH
#define BILLBOARD_MARCH
#include "render/march.glsl"
