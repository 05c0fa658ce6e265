#include "core/bindings.h"
#include "render/frame_record.h"

layout(binding = UNIFORM_SLOT_FRAME, std140) uniform frame_block {
    frame_record frame;
};
