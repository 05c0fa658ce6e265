// The frame's volumes, and the transforms from the world to their texture coordinates in the atlas.
#include "core/math.glsl"
#include "field/volume_record.h"
#include "render/frame.glsl"

#pragma resource_set(frame)
layout(std430) readonly buffer volume_table {
    volume_record volumes[];
};

vec3 atlas_point(volume_record volume, vec3 world) {
    return transform(volume.atlas_from_world, vec4(world, 1.0));
}

vec3 atlas_direction(volume_record volume, vec3 world) {
    return transform(volume.atlas_from_world, vec4(world, 0.0));
}

vec3 in_box(volume_record volume, vec3 p) {
    return clamp(p, volume.box_min, volume.box_max);
}

// Rounding can put a point on a box's face outside it, so the test is a little wide.
bool is_near_box(volume_record volume, vec3 p) {
    vec3 slack = 0.25 / field.atlas_size;
    return is_in_box(p, volume.box_min - slack, volume.box_max + slack);
}

// The metres that a ray travels to cross one cell. `direction` is atlas_direction of a unit vector.
float cell_length_along(vec3 direction) {
    return 1.0 / length(direction * field.atlas_size);
}

// atlas_point and atlas_direction with the planet's curvature. Weather is stored flat and curves
// away from the eye, so a straight ray rises through it as a parabola. Other volumes have no curve.
vec3 seen_point(volume_record volume, vec3 world) {
    return atlas_point(volume, world) + vec3(0.0, volume.curve * dot(world.xz, world.xz), 0.0);
}

vec3 seen_direction(volume_record volume, vec3 world, vec3 direction) {
    return atlas_direction(volume, direction) +
           vec3(0.0, 2.0 * volume.curve * dot(world.xz, direction.xz), 0.0);
}

// A cascade is around the eye, and holds about all that is within this level distance.
float serving_radius_m(int cascade) {
    return 0.6 * volumes[cascade].radius_m;
}

// The heights of a cascade's base and top above the eye, in metres.
vec2 heights_of(int cascade) {
    vec4 row = volumes[cascade].world_from_atlas[1];
    return row.y * vec2(volumes[cascade].box_min.y, volumes[cascade].box_max.y) + row.w;
}
