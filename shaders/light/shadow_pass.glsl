// The geometry of the shadow pass. Sunlight crosses a volume's half-resolution cells one slice at a
// time, along the axis that it follows most closely. A ray's optical depth goes to the nearest
// texel of each slice. Readers undo the remaining fraction, so no blur builds up between slices.
#include "field/volume_record.h"

// Optical depth beyond this makes no difference, and 16-bit floats hold it well.
const float MAX_OPTICAL_DEPTH = 30000.0;

// 1 on the shadow axis and 0 on the others. Indexing a vector by a variable can send it to memory.
ivec3 shadow_mask(volume_record volume) {
    return ivec3(equal(ivec3(volume.light.shadow_axis), ivec3(0, 1, 2)));
}

int along_shadow_axis(volume_record volume, ivec3 v) {
    return volume.light.shadow_axis == 0 ? v.x : volume.light.shadow_axis == 1 ? v.y : v.z;
}

// From the first slice to this one: whole cells, and the fraction that is left.
ivec3 whole_shift(volume_record volume, int slice) {
    return (volume.light.shadow_shift * slice + (1 << (SHADOW_PASS_FRACTION_BITS - 1))) >>
           SHADOW_PASS_FRACTION_BITS;
}

vec3 shift_per_slice(volume_record volume) {
    return vec3(volume.light.shadow_shift) / float(1 << SHADOW_PASS_FRACTION_BITS);
}

vec3 fractional_shift(volume_record volume, int slice) {
    ivec3 rest = volume.light.shadow_shift * slice -
                 whole_shift(volume, slice) * (1 << SHADOW_PASS_FRACTION_BITS);
    return vec3(rest) / float(1 << SHADOW_PASS_FRACTION_BITS);
}
