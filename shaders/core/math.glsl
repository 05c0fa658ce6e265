const float PI = 3.14159265;
const float FAR_AWAY_M = 1e30;
// With the host's own picture behind it, this still fits a 16-bit float.
const float MAX_RADIANCE = 59000.0;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float min_of(vec3 v) {
    return min(v.x, min(v.y, v.z));
}

float max_of(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

vec3 transform(vec4 rows[3], vec4 v) {
    return vec3(dot(rows[0], v), dot(rows[1], v), dot(rows[2], v));
}

float smooth_min(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / (4.0 * width);
}

// Where a t^2 + b t + c is negative, for a >= 0. Nowhere if x >= y.
vec2 below_zero(float a, float b, float c) {
    a = max(a, 1e-25);
    float discriminant = b * b - 4.0 * a * c;
    if (discriminant <= 0.0) {
        return vec2(FAR_AWAY_M, -FAR_AWAY_M);
    }
    // The form in which no root is the difference of two near numbers.
    float q = -0.5 * (b + (b < 0.0 ? -1.0 : 1.0) * sqrt(discriminant));
    return vec2(min(q / a, c / q), max(q / a, c / q));
}

// Where a ray enters and leaves a box. It misses if x >= y.
vec2 box_span(vec3 origin, vec3 direction, vec3 box_min, vec3 box_max) {
    // A direction of exactly 0 would give 0 * infinity on the box's face.
    vec3 inverse = 1.0 / mix(direction, vec3(1e-30), lessThan(abs(direction), vec3(1e-30)));
    vec3 a = (box_min - origin) * inverse;
    vec3 b = (box_max - origin) * inverse;
    return vec2(max_of(min(a, b)), min_of(max(a, b)));
}

bool is_in_box(vec3 p, vec3 box_min, vec3 box_max) {
    return p == clamp(p, box_min, box_max);
}

// Rounds to the nearest 16-bit float. Drivers may truncate when they store one, and a history that
// is stored every frame would then drift toward 0.
vec4 rounded_to_half(vec4 v) {
    return uintBitsToFloat((floatBitsToUint(v) + 0x1000u) & 0xffffe000u);
}

// The same for radiance and transmittance. In front of the sun, even a transmittance that is a
// subnormal 16-bit float is visible, and those are multiples of 2^-24.
vec4 rounded_layer(vec4 layer) {
    return rounded_to_half(vec4(layer.rgb, round(layer.a * 16777216.0) / 16777216.0));
}
