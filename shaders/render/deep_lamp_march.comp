// lamp_march.comp, which also writes the deep image, for a pass with keep_textures.
#define LAMP_MARCH
#define DEEP_MARCH
#include "render/march.glsl"
