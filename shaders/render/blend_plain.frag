// The blend for a linear framebuffer.
#include "render/blend.glsl"
