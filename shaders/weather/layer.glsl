// The layer that a kernel works on, and places under it.
#include "weather/layer_record.h"
#include "weather/random_field.glsl"

#pragma resource_set(weather)
layout(std140) uniform layer_block {
    layer_record layer;
};

// The weather is a function of this: a point at sea level, in the layer's level frame.
struct ground {
    vec3 point;
    vec3 up;
};

// `up` is the direction from the planet's centre. A flat world is wrapped onto the sphere so that
// distances from the origin are kept.
ground ground_below(vec3 up) {
    float sine = length(up.xz);
    if (layer.is_on_globe != 0) {
        float drop = up.y > 0.0 ? sine * sine / (1.0 + up.y) : 1.0 - up.y;
        return ground(layer.radius_m * vec3(up.x, -drop, up.z), up);
    }
    // A driver's arc tangent is too coarse for small angles.
    float arc_per_sine = sine < 0.1 && up.y > 0.0
                             ? 1.0 + sine * sine * (1.0 / 6.0 + 0.075 * sine * sine)
                             : atan(sine, up.y) / max(sine, 1e-6);
    return ground(layer.radius_m * arc_per_sine * vec3(up.x, 0.0, up.z), vec3(0.0, 1.0, 0.0));
}

uvec3 position_in(lattice_record lattice, vec3 point) {
    vec3 units = round(transform(lattice.rows, vec4(point, 0.0)));
    return uvec3(lattice.origin) + uvec3(ivec3(clamp(units, -2e9, 2e9)));
}

vec3 direction_in(lattice_record lattice, vec3 direction) {
    return transform(lattice.rows, vec4(direction, 0.0)) / float(LATTICE_UNITS_PER_M);
}

// The inverse of direction_in.
vec3 direction_from(lattice_record lattice, vec3 direction) {
    return mat3(lattice.rows[0].xyz, lattice.rows[1].xyz, lattice.rows[2].xyz) * direction /
           float(LATTICE_UNITS_PER_M);
}

float metres_of(int shift) {
    return float(1 << shift) / float(LATTICE_UNITS_PER_M);
}

// From 0 to 1: how much is kept of waves on a lattice of that shift, by samples `spacing_m` apart.
float resolved_share(int shift, float spacing_m) {
    return saturate(log2(metres_of(shift) / spacing_m) + 0.285);
}
