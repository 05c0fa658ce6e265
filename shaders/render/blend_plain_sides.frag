// blend_plain.frag for the nearer or the farther samples of each pixel.
#define BY_SIDES
#include "render/blend_plain.frag"
