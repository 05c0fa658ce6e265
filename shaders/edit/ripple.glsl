// How far the ripples have moved the cloud at a point.
#include "edit/edit.glsl"

vec3 shift_by(ripple_record ripple, vec3 offset) {
    vec3 outward = offset - ripple.centre;
    float distance_m = length(outward);
    float behind_m = ripple.front_m - distance_m;
    if (behind_m <= 0.0 || behind_m >= ripple.train_m || distance_m >= ripple.range_m) {
        return vec3(0.0);
    }
    float strength = sin(PI * behind_m / ripple.train_m) * (1.0 - distance_m / ripple.range_m);
    float wave = strength * sin(2.0 * PI * fract(behind_m / ripple.wavelength_m));
    // Outward has no meaning at the centre, so the push fades there.
    outward /= max(distance_m, 0.5 * ripple.wavelength_m);
    return wave * (outward * ripple.push_m + vec3(0.0, ripple.lift_m, 0.0));
}

// The total shift, in cells. It fades toward the volume's faces, which would cut off cloud that was
// moved through them.
vec3 ripple_shift(vec3 cells) {
    vec3 offset = offset_of(cells);
    vec3 shift = vec3(0.0);
    for (int i = 0; i < edit.ripple_count; i++) {
        shift += shift_by(ripples[i], offset);
    }
    shift = transform(edit.cells_from_offset, vec4(shift, 0.0));
    shift *= min(edit.most_shift_cells / max(length(shift), 1e-9), 1.0);
    vec3 to_face = RIPPLE_FACE_SLOPE * (min(cells, vec3(edit.cells) - cells) - 0.5);
    return clamp(shift, -to_face, to_face);
}
