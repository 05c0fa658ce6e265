// blend_dual_source.frag for the nearer or the farther samples of each pixel.
#define BY_SIDES
#include "render/blend_dual_source.frag"
