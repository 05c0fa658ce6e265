// blend_tone_mapped.frag for the nearer or the farther samples of each pixel.
#define BY_SIDES
#include "render/blend_tone_mapped.frag"
