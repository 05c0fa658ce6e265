// What is to be done to one volume. C (with cglm's types) and GLSL both include this. Places are
// metres along the world's axes from the corner of the volume's first cell.
#ifndef CML_EDIT_RECORD_H
#define CML_EDIT_RECORD_H

// The cells along each side of the boxes that are rewritten.
#define EDIT_TILE_SIDE 16
// Swept hulls are culled by the slabs of cells that they cross along each axis. A slab has a bit
// for each, and a quad (a uvec4) holds 128 of those bits.
#define EDIT_SLAB_CELLS 8
#define SWEPT_HULLS_PER_MASK 128
#define MAX_RIPPLES 64
#define HULL_PLANES 32
#define HULL_CORNERS 64
// A swept hull is bounded by the hull's own planes and a ring of others. Those after the first
// MAX_SHAPED_SWEPT_HULLS are capsules, which keeps the planes within any driver's buffer size.
#define RING_PLANES 16
#define SWEPT_HULL_PLANES 48
#define MAX_SHAPED_SWEPT_HULLS 16384

// No tunnel's half width is less.
#define TUNNEL_LEAST_CELLS 1.0
// Where the rim ends, in depths of the wall.
#define TUNNEL_RIM_END 2.5

// A convex shape within the unit ball, around a point inside it. Spare places repeat others.
struct hull_record {
    vec4 planes[HULL_PLANES];   // the outward normal, and the distance from that point
    vec4 corners[HULL_CORNERS]; // and the radius of a ball around each
};

// A hull swept along a straight line.
struct swept_hull_record {
    vec3 start;
    float reach_m; // nothing further from the line changes
    vec3 travel;
    float radius_m;  // of a ball around the hull, with its margin
    vec3 first_axis; // the hull's, over size_m
    float size_m;
    vec3 second_axis;
    float margin_m;
    vec3 third_axis;
    float tear_m; // how far noise moves the wall out
    vec2 healed;  // from 0 to 1, at the start and at the end
    float wall_m; // the depth over which the cloud comes back
    float rim;
    vec3 padding;
    float closed_m; // healing has taken at least this from the reach
    ivec3 slabs;    // the first in the low 16 bits, and the last in the high
    int hull;       // -1 if it is too small for its shape to show
};

struct ripple_record {
    vec3 centre;
    float front_m; // how far the first wave has come
    float wavelength_m;
    float train_m;
    float range_m;
    float padding_a;
    float push_m;
    float lift_m;
    vec2 padding_b;
};

struct edit_record {
    // The rows of linear matrices.
    vec4 offset_from_cells[3];
    vec4 cells_from_offset[3];
    ivec3 slot_origin;
    int swept_hull_count;
    ivec3 cells;
    int ripple_count;
    vec3 noise_offset; // it moves with the air
    float noise_per_cell;
    ivec3 first_slabs; // of each axis, among those of all three
    int slab_count;
    float cell_m; // the longest side
    float most_shift_cells;
    int shaped_count; // no later swept hull has planes
    float padding;
};

#endif
