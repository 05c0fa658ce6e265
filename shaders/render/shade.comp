// The shading of the usual frame: the sun and the sky alone.
#include "render/shade.glsl"
