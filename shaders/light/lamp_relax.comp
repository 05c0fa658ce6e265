const bool IS_FOR_LAMPS = true;
#include "light/relax.glsl"
