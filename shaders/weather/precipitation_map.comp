// Stores one layer's sources of precipitation around the eye, for weather/precipitation.glsl.
#pragma variants(FORM, 3)

#include "sky/warped_map.glsl"
#include "weather/cascade_ground.glsl"
#include "weather/precipitation_record.h"
#include "weather/precipitation_source.glsl"

layout(local_size_x = 16, local_size_y = 4) in;
layout(rgba16f) writeonly uniform image2DArray source_image;
layout(std140) uniform parameters {
    int slice;
};

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int side = imageSize(source_image).x;
    if (all(lessThan(texel, ivec2(side)))) {
        vec2 place = warped_offset_m((vec2(texel) + 0.5) / float(side), SOURCE_MAP_REACH_M);
        precipitation_source found =
            source_over(cascade_ground(place), warped_texel_m(place, SOURCE_MAP_REACH_M, side));
        imageStore(
            source_image, ivec3(texel, slice),
            rounded_to_half(vec4(found.rate, found.base_m - layer.base_m, found.fade_m, 0.0)));
    }
}
