const bool IS_FOR_LAMPS = true;
#include "light/gather.glsl"
