// The table of volumes.
#include "core/math.glsl"
#include "field/volume_record.h"
#include "render/frame.glsl"

layout(binding = STORAGE_SLOT_VOLUMES, std430) readonly buffer volume_table {
    volume_record volumes[];
};

vec3 atlas_point(volume_record volume, vec3 world) {
    return transform(volume.atlas_from_world, vec4(world, 1.0));
}

vec3 atlas_direction(volume_record volume, vec3 world) {
    return transform(volume.atlas_from_world, vec4(world, 0.0));
}

vec3 in_box(volume_record volume, vec3 p) {
    return clamp(p, volume.box_min, volume.box_max);
}
