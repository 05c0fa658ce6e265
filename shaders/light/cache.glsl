// Reading the optical depth toward the sun, through every volume.
#include "field/volume_record.h"

#pragma resource_set(light)
uniform sampler3D sun_depth_atlas;

float sun_depth_at(volume_record volume, vec3 p) {
    return textureLod(sun_depth_atlas, clamp(p, volume.box_min, volume.box_max), 0.0).r;
}
