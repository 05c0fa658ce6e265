// The exact transmittance before bright things, through volumes alone.
#include "render/bright_rays.glsl"
