// The part of the atlas that a kernel builds, in full-resolution cells.
#include "core/bindings.h"
#include "field/layout.h"

layout(location = LOCATION_SLOT_ORIGIN) uniform ivec3 slot_origin;
layout(location = LOCATION_SLOT_SIZE) uniform ivec3 slot_size;
