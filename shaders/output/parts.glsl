// Where the cloud on a ray is, as a nearer and a farther part. Two clouds keep the gap between
// them, and one is cut in two.
#include "core/math.glsl"

// In kilometres, which suit 16-bit floats.
struct part {
    float opacity; // that it adds
    float middle;
    float variance;
    float start;
    float light; // the mean of the three colours that it adds
};

struct parts {
    part near;
    part far;
};

const part NO_PART = part(0.0, 0.0, 0.0, 0.0, 0.0);
const parts NO_PARTS = parts(NO_PART, NO_PART);
// Unbroken cloud goes into the nearer part up to this opacity, within which it dims light evenly.
const float NEARER_OPACITY = 0.6;

part part_at(float opacity, float middle_m, float length_m, vec3 radiance) {
    return part(opacity, 1e-3 * middle_m, 1e-6 * length_m * length_m / 12.0,
                1e-3 * (middle_m - 0.5 * length_m), dot(radiance, vec3(1.0 / 3.0)));
}

part merged(part a, part b) {
    float opacity = a.opacity + b.opacity;
    float share = b.opacity / max(opacity, 1e-20);
    float apart = b.middle - a.middle;
    float start = min(a.opacity > 0.0 ? a.start : b.start, b.opacity > 0.0 ? b.start : a.start);
    return part(opacity, a.middle + share * apart,
                mix(a.variance, b.variance, share) + share * (1.0 - share) * apart * apart, start,
                a.light + b.light);
}

// The offset of merging_cost for a view, in which nearer gaps matter more.
const float VIEW_OFFSET_KM = 0.01;

// What a merge adds to the spread (Ward 1963), against the distance plus `offset`.
float merging_cost(part a, part b, float offset) {
    float apart = (b.middle - a.middle) / (abs(a.middle) + abs(b.middle) + offset);
    return a.opacity * b.opacity / max(a.opacity + b.opacity, 1e-20) * apart * apart;
}

// `next` lies beyond the others. With a large `offset`, gaps count alike at any distance.
parts extended(parts known, part next, float offset) {
    bool is_unbroken = known.far.middle - known.near.middle <
                       2.2 * (sqrt(known.near.variance) + sqrt(known.far.variance));
    if ((is_unbroken && known.near.opacity + known.far.opacity < NEARER_OPACITY) ||
        merging_cost(known.near, known.far, offset) <= merging_cost(known.far, next, offset)) {
        return parts(merged(known.near, known.far), next);
    }
    return parts(known.near, merged(known.far, next));
}

// As cumulus_pass_outputs.depth_texture has it.
vec4 texel_of(part piece) {
    // A little cloud far behind the rest must not spread the part toward the eye.
    float half_length = min(sqrt(3.0 * piece.variance), max(piece.middle - piece.start, 0.0));
    vec4 texel = vec4(clamp(piece.middle + vec2(-half_length, half_length), -6e4, 6e4),
                      piece.opacity, min(piece.light, 6e4));
    return any(isnan(texel)) ? vec4(0.0) : rounded_to_half(texel);
}

part part_of(vec4 texel) {
    return part(texel.b, 0.5 * (texel.r + texel.g),
                (texel.g - texel.r) * (texel.g - texel.r) / 12.0, texel.r, texel.a);
}
