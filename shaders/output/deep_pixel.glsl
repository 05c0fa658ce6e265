// A deep pixel, as in deep compositing: where along a ray its cloud is, summarised as two slabs
// (deep samples). Two separate clouds keep the gap between them, and a single cloud is cut in two.
#include "core/math.glsl"

// Distances are in kilometres, to stay in the range of 16-bit floats.
struct deep_sample {
    float opacity;  // that it adds to the ray
    float middle;   // the mean distance, weighted by opacity
    float variance; // of that distance
    float start;
    float light; // the radiance that it adds, averaged over red, green and blue
};

struct deep_pixel {
    deep_sample near;
    deep_sample far;
};

const deep_sample NO_DEEP_SAMPLE = deep_sample(0.0, 0.0, 0.0, 0.0, 0.0);
const deep_pixel NO_DEEP_PIXEL = deep_pixel(NO_DEEP_SAMPLE, NO_DEEP_SAMPLE);
// Continuous cloud goes into the near sample up to this opacity, below which transmittance falls
// about linearly.
const float NEARER_OPACITY = 0.6;

// A uniform slab, whose variance is its length squared over 12.
deep_sample deep_sample_at(float opacity, float middle_m, float length_m, vec3 radiance) {
    return deep_sample(opacity, 1e-3 * middle_m, 1e-6 * length_m * length_m / 12.0,
                       1e-3 * (middle_m - 0.5 * length_m), dot(radiance, vec3(1.0 / 3.0)));
}

deep_sample merged(deep_sample a, deep_sample b) {
    float opacity = a.opacity + b.opacity;
    float share = b.opacity / max(opacity, 1e-20);
    float apart = b.middle - a.middle;
    float start = min(a.opacity > 0.0 ? a.start : b.start, b.opacity > 0.0 ? b.start : a.start);
    return deep_sample(opacity, a.middle + share * apart,
                       mix(a.variance, b.variance, share) + share * (1.0 - share) * apart * apart,
                       start, a.light + b.light);
}

// The offset of merging_cost for a view, in which nearer gaps matter more.
const float VIEW_OFFSET_KM = 0.01;
// And for a shadow map, in which they count alike all along a ray.
const float SHADOW_OFFSET_KM = 1e4;

// The variance that merging two samples would add (Ward 1963), relative to their distance plus
// `offset`.
float merging_cost(deep_sample a, deep_sample b, float offset) {
    float apart = (b.middle - a.middle) / (abs(a.middle) + abs(b.middle) + offset);
    return a.opacity * b.opacity / max(a.opacity + b.opacity, 1e-20) * apart * apart;
}

// Adds `next`, which lies beyond the others, and merges the cheaper pair of the three. With a large
// `offset`, gaps count alike at any distance.
deep_pixel extended(deep_pixel known, deep_sample next, float offset) {
    bool is_unbroken = known.far.middle - known.near.middle <
                       2.2 * (sqrt(known.near.variance) + sqrt(known.far.variance));
    if ((is_unbroken && known.near.opacity + known.far.opacity < NEARER_OPACITY) ||
        merging_cost(known.near, known.far, offset) <= merging_cost(known.far, next, offset)) {
        return deep_pixel(merged(known.near, known.far), next);
    }
    return deep_pixel(known.near, merged(known.far, next));
}

// Encodes a sample as cumulus_pass_outputs.depth_texture has it: start, end, opacity and light.
vec4 texel_of(deep_sample piece) {
    // A little cloud far behind the rest must not stretch the slab toward the eye.
    float half_length = min(sqrt(3.0 * piece.variance), max(piece.middle - piece.start, 0.0));
    vec4 texel = vec4(clamp(piece.middle + vec2(-half_length, half_length), -6e4, 6e4),
                      piece.opacity, min(piece.light, 6e4));
    return any(isnan(texel)) ? vec4(0.0) : rounded_to_half(texel);
}

deep_sample deep_sample_of(vec4 texel) {
    return deep_sample(texel.b, 0.5 * (texel.r + texel.g),
                       (texel.g - texel.r) * (texel.g - texel.r) / 12.0, texel.r, texel.a);
}
