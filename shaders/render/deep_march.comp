// The usual march, which also writes the deep image, for a pass with keep_textures.
#define DEEP_MARCH
#include "render/march.glsl"
