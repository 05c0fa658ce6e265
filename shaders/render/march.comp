// The march of the usual frame: the sun alone, from its cache.
#include "render/march.glsl"
