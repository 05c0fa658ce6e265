// Stores the weather's function in one cascade, from the plan that plan.comp has stored. An
// invocation takes SLOT_ALIGNMENT rows of a column.
#pragma variants(FORM, 4)

#include "field/layout.h"
#include "weather/cascade_ground.glsl"
#include "weather/profile.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
uniform sampler2DArray plans;
layout(r8) writeonly uniform image3D profile_image;
layout(rgba8) writeonly uniform image3D traits_image;
layout(std140) uniform parameters {
    ivec3 cells;
    int warp_shift;
    vec3 corner_m; // of the first cell, in the level frame but with altitude for Y
    float cell_m;
    float row_m;
    int plan_margin;
    int first_z; // of the texels that this dispatch stores
};

ivec2 own_texel() {
    return ivec2(gl_GlobalInvocationID.xy) + ivec2(0, first_z);
}

// `offset` is in cells from the invocation's own.
vec4 stored_plan(vec2 offset) {
    vec2 texel = vec2(own_texel() + plan_margin - SLOT_MARGIN) + 0.5;
    return textureLod(plans, vec3((texel + offset) / vec2(textureSize(plans, 0).xy), 0.0), 0.0);
}

vec4 plan_beside(column here, vec3 offset_m) {
    vec2 offset = direction_from(layer.clouds, offset_m).xz / cell_m;
    return stored_plan(
        clamp(offset, float(SLOT_MARGIN - plan_margin), float(plan_margin - SLOT_MARGIN)));
}

void main() {
    ivec2 texel = own_texel();
    ivec3 size = cells + 2 * SLOT_MARGIN;
    if (any(greaterThanEqual(texel, size.xz))) {
        return;
    }
    ivec2 cell = texel - SLOT_MARGIN;
    ground under = cascade_ground(corner_m.xz + (vec2(cell) + 0.5) * cell_m);
    column here =
        column_at(under, conditions_from_texel(texelFetch(plans, ivec3(cell + plan_margin, 1), 0)),
                  cell_m, row_m);
    prepare_column(here);
    // The traits' texel is half a cell further on.
    float warp = warp_at(here, stored_plan(vec2(0.5)), warp_shift);
    int first_row = SLOT_ALIGNMENT * int(gl_GlobalInvocationID.z);
    float middle_m =
        corner_m.y + (float(first_row - SLOT_MARGIN) + 0.5 * float(SLOT_ALIGNMENT)) * row_m;
    bool is_clear = is_clear_around(here, middle_m, 0.5 * float(SLOT_ALIGNMENT) * row_m);
    for (int y = first_row; y < first_row + SLOT_ALIGNMENT; y++) {
        ivec3 at = ivec3(cell.x, y - SLOT_MARGIN, cell.y);
        vec4 plan;
        vec3 found = is_clear ? vec3(0.0, 1.0, 1.0)
                              : cloud_at(here, corner_m.y + (float(at.y) + 0.5) * row_m, plan);
        imageStore(profile_image, ivec3(texel.x, y, texel.y),
                   vec4(at == clamp(at, ivec3(0), cells - 1) ? found.x : 0.0));
        if (((texel.x | texel.y | y) & 1) == 0) {
            imageStore(traits_image, ivec3(texel.x, y, texel.y) / 2, vec4(found.yz, 0.0, warp));
        }
    }
}
