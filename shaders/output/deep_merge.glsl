// Merges two deep pixels of one ray, whose clouds may lie in any order or overlap.
#include "output/deep_pixel.glsl"

float opacity_of(deep_pixel cloud) {
    return cloud.near.opacity + cloud.far.opacity;
}

float opacity_before(deep_sample slab, float distance_km) {
    return slab.opacity *
           saturate(0.5 + (distance_km - slab.middle) * inversesqrt(12.0 * slab.variance + 1e-12));
}

deep_sample scaled(deep_sample slab, float factor) {
    slab.opacity *= factor;
    slab.light *= factor;
    return slab;
}

deep_sample dimmed_by(deep_pixel other, deep_sample slab) {
    return scaled(slab, saturate(1.0 - opacity_before(other.near, slab.middle) -
                                 opacity_before(other.far, slab.middle)));
}

void put_in_order(inout deep_sample a, inout deep_sample b) {
    if (a.middle > b.middle) {
        deep_sample nearer = b;
        b = a;
        a = nearer;
    }
}

// The total opacity is exact. `offset` is that of merging_cost.
deep_pixel deep_merge(deep_pixel a, deep_pixel b, float offset) {
    if (opacity_of(a) == 0.0) {
        return b;
    }
    deep_sample first = dimmed_by(b, a.near);
    deep_sample second = dimmed_by(b, a.far);
    deep_sample third = dimmed_by(a, b.near);
    deep_sample fourth = dimmed_by(a, b.far);
    put_in_order(first, second);
    put_in_order(third, fourth);
    put_in_order(first, third);
    put_in_order(second, fourth);
    put_in_order(second, third);
    deep_pixel both = extended(extended(deep_pixel(first, second), third, offset), fourth, offset);
    float factor = mix(opacity_of(a), 1.0, opacity_of(b)) / max(opacity_of(both), 1e-20);
    return deep_pixel(scaled(both.near, factor), scaled(both.far, factor));
}
