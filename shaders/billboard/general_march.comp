// The general march, with billboards.
#define GENERAL_MARCH
#define WITH_LAMPS
#define WITH_BILLBOARDS
#include "render/general_march.glsl"
