// Writes to a profile atlas. GLSL needs a declaration for each of the formats that it can have.
#include "core/formats.h"

layout(r8) writeonly uniform image3D profile_image_r8;
layout(r16f) writeonly uniform image3D profile_image_r16f;

void store_profile(int format, ivec3 texel, float profile) {
    if (format == FORMAT_R8) {
        imageStore(profile_image_r8, texel, vec4(profile));
    } else {
        imageStore(profile_image_r16f, texel, vec4(profile));
    }
}
