// Fills an atlas with empty air.
#include "field/profile_image.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(rgba8) writeonly uniform image3D traits_image;
layout(std140) uniform parameters {
    ivec3 size;
    int profile_format;
};

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, size))) {
        return;
    }
    store_profile(profile_format, cell, 0.0);
    if ((cell & 1) == ivec3(0)) {
        // A grid's default detail type and density scale, for cloud that is later moved here.
        imageStore(traits_image, cell / 2, vec4(1.0, 1.0, 0.0, 0.0));
    }
}
