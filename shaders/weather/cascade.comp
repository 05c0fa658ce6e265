// Stores the weather's function in one cascade, a column to an invocation.
#include "field/layout.h"
#include "weather/profile.glsl"

layout(local_size_x = 16, local_size_y = 4) in;
layout(r8) writeonly uniform image3D profile_image;
layout(rgba8) writeonly uniform image3D traits_image;
layout(std140) uniform parameters {
    ivec3 cells;
    int warp_shift;
    vec3 corner_m; // of the first cell, in the level frame but with altitude for Y
    float cell_m;
    float row_m;
};

ground ground_of(ivec2 cell) {
    vec2 at = corner_m.xz + (vec2(cell) + 0.5) * cell_m;
    if (layer.is_on_globe == 0) {
        return ground(vec3(at.x, 0.0, at.y), vec3(0.0, 1.0, 0.0));
    }
    // As the eye at the frame's origin sees it.
    at /= layer.radius_m + layer.base_m;
    return ground_below(normalize(vec3(at.x, sqrt(saturate(1.0 - dot(at, at))), at.y)));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec3 size = cells + 2 * SLOT_MARGIN;
    if (any(greaterThanEqual(texel, size.xz))) {
        return;
    }
    ivec2 cell = texel - SLOT_MARGIN;
    cloud_column cloud = cloud_column_at(ground_of(cell), cell_m, row_m, warp_shift);
    for (int y = 0; y < size.y; y++) {
        ivec3 at = ivec3(cell.x, y - SLOT_MARGIN, cell.y);
        vec3 found = cloud_at(cloud, corner_m.y + (float(at.y) + 0.5) * row_m);
        imageStore(profile_image, ivec3(texel.x, y, texel.y),
                   vec4(at == clamp(at, ivec3(0), cells - 1) ? found.x : 0.0));
        if (((texel.x | texel.y | y) & 1) == 0) {
            imageStore(traits_image, ivec3(texel.x, y, texel.y) / 2,
                       vec4(found.yz, 0.0, cloud.warp));
        }
    }
}
