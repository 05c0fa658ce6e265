// Copies a box from one 3D texture to another, in the format of that one.
#include "core/formats.h"

layout(local_size_x = 16, local_size_y = 2, local_size_z = 4) in;
uniform sampler3D source;
layout(r8) writeonly uniform image3D target_r8;
layout(r16f) writeonly uniform image3D target_r16f;
layout(rgba8) writeonly uniform image3D target_rgba8;
layout(rgba16f) writeonly uniform image3D target_rgba16f;
layout(std140) uniform parameters {
    ivec3 source_origin;
    int target_format;
    ivec3 target_origin;
    ivec3 size;
};

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, size))) {
        return;
    }
    vec4 texel = texelFetch(source, source_origin + cell, 0);
    if (target_format == FORMAT_R8) {
        imageStore(target_r8, target_origin + cell, texel);
    } else if (target_format == FORMAT_R16F) {
        imageStore(target_r16f, target_origin + cell, texel);
    } else if (target_format == FORMAT_RGBA8) {
        imageStore(target_rgba8, target_origin + cell, texel);
    } else {
        imageStore(target_rgba16f, target_origin + cell, texel);
    }
}
