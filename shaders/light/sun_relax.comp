const bool IS_FOR_LAMPS = false;
#include "light/relax.glsl"
