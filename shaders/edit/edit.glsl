// What the parts of the edit kernel share.
#include "core/bindings.h"
#include "core/math.glsl"
#include "edit/edit_record.h"

layout(binding = UNIFORM_SLOT_EDIT, std140) uniform edit_block {
    edit_record edit;
    ripple_record ripples[MAX_RIPPLES];
};

vec3 place_of(vec3 cells) {
    return transform(edit.place_from_cells, vec4(cells, 0.0));
}
