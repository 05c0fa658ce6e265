// The blend for a transmittance that differs by colour.
#define DUAL_SOURCE
#include "render/blend.glsl"
