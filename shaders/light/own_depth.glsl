// Reading what the shadow pass has stored: the optical depth toward the sun through one volume.
#include "field/pages.glsl"
#include "field/volume_table.glsl"
#include "light/shadow_pass.glsl"

#pragma resource_set(light)
uniform sampler3D own_depth;

// How many slices the sunlight has crossed at a position in the slot's half-resolution cells.
float slice_at(volume_record volume, vec3 position) {
    float along = dot(position, vec3(shadow_mask(volume)));
    return (along_shadow_axis(volume, volume.light.shadow_shift) > 0
                ? along
                : float(along_shadow_axis(volume, volume.slot_size) / 2) - along) -
           0.5;
}

// Where the depth is kept of the ray that crosses a slice at `position`.
stored_point find_in_slice(volume_record volume, vec3 position, int slice) {
    position -= fractional_shift(volume, slice);
    position = clamp(position, vec3(0.51), vec3(volume.slot_size / 2) - 0.51);
    return find_point(volume, (2.0 * position + vec3(volume.slot_origin)) / field.atlas_size);
}

// The depth where the ray through `position` crosses a slice.
float depth_in_slice(volume_record volume, vec3 position, int slice) {
    position += shift_per_slice(volume) * (float(slice) - slice_at(volume, position));
    stored_point found = find_in_slice(volume, position, slice);
#if HAS_CUTS
    // An empty page has the depth of the next stored one toward the sun.
    while (is_empty(found)) {
        int slices = int(0.5 * found.clearance / length(shift_per_slice(volume)));
        slice -= slices;
        position -= shift_per_slice(volume) * float(slices);
        if (position != clamp(position, vec3(0.0), vec3(volume.slot_size / 2))) {
            return 0.0;
        }
        found = find_in_slice(volume, position, slice);
    }
#endif
    return textureLod(own_depth, found.p, 0.0).r;
}

float depth_through(volume_record other, vec3 world, vec3 world_to_sun) {
    vec3 p = atlas_point(other, world);
    vec3 to_sun = atlas_direction(other, world_to_sun);
    vec2 span = box_span(p, to_sun, other.box_min, other.box_max);
    span.x = max(span.x, 0.0);
    if (!(span.x < span.y)) {
        return 0.0;
    }
    vec3 entry = in_box(other, p + to_sun * span.x);
    vec3 position = 0.5 * (entry * field.atlas_size - vec3(other.slot_origin));
    float slice = slice_at(other, position);
    return mix(depth_in_slice(other, position, int(slice)),
               depth_in_slice(other, position, int(slice) + 1), fract(slice));
}

float depth_through(volume_record other, vec3 world) {
    return depth_through(other, world, lighting.to_sun);
}
