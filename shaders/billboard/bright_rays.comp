// The exact transmittance before bright things, through volumes and billboards.
#define WITH_BILLBOARDS
#include "render/bright_rays.glsl"
