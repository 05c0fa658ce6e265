// The uniform block that describes a frame.
#include "render/frame_records.h"

#pragma resource_set(frame)
layout(std140) uniform frame_block {
    camera_record camera;
    ray_grid_record ray_grid;
    reprojection_record reprojection;
    settings_record settings;
    lighting_record lighting;
    planet_record planet;
    field_record field;
    target_record target;
    shaft_grid_record shaft_grid;
};

// Clamps a bilinear read, given in texels, to the `size` that has been written of a larger texture.
// It stops just short of the last texel's centre, since the next may hold a NaN, which a weight of
// 0 does not hide.
vec2 within_written(vec2 position, vec2 size) {
    return min(position, size - 0.503);
}
