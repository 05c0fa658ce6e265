// The blend for a framebuffer that holds a finished picture.
#define TONE_MAPPED
#include "render/blend.glsl"
