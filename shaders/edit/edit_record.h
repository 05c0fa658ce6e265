// The edits to one volume: tunnels that moving objects carve, and ripples. C (with cglm's types)
// and GLSL both include this. Positions are offsets from the corner of the volume's first cell, in
// metres along the world's axes.
#ifndef CML_EDIT_RECORD_H
#define CML_EDIT_RECORD_H

// The side, in cells, of a tile: the unit in which a volume is rewritten.
#define EDIT_TILE_SIDE 16
// For culling, the volume is cut into slabs along each axis. A slab has a bit for each swept hull
// that crosses it, in masks of 128 bits (a uvec4).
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

// A ripple's shift is at most this share of the distance to a face of the volume.
#define RIPPLE_FACE_SLOPE 0.7

// The least radius of a tunnel.
#define TUNNEL_LEAST_CELLS 1.0
// A tunnel's rim is the denser cloud that is pushed up around it. It ends this many wall_m out.
#define TUNNEL_RIM_END 2.5

// A convex hull, scaled to fit the unit sphere, with the origin inside it. Unused entries repeat
// others.
struct hull_record {
    vec4 planes[HULL_PLANES];   // the outward normal, and the distance from the origin
    vec4 corners[HULL_CORNERS]; // the position, and the radius of a sphere around it
};

// A hull swept along a straight line.
struct swept_hull_record {
    vec3 start;
    float reach_m; // nothing further from the line changes
    vec3 travel;
    float radius_m;  // of the hull's bounding sphere, with its margin
    vec3 first_axis; // the hull's three axes, divided by size_m
    float size_m;
    vec3 second_axis;
    float margin_m;
    vec3 third_axis;
    float tear_m; // how far noise moves the wall out
    vec2 healed;  // from 0 to 1, at the start and at the end
    float wall_m; // the depth over which the cloud comes back
    float rim;    // how much denser the rim is
    vec3 padding;
    float closed_m; // healing has reduced reach_m by at least this
    ivec3 slabs;    // on each axis: the first slab in the low 16 bits, the last in the high
    int hull;       // -1 if it is too small for its shape to show
};

struct ripple_record {
    vec3 centre;
    float front_m; // how far the first wave has come
    float wavelength_m;
    float train_m; // the length of the train of waves behind the front
    float range_m;
    float padding_a;
    float push_m; // the amplitude outward
    float lift_m; // the amplitude upward
    vec2 padding_b;
};

struct edit_record {
    // The rows of linear matrices.
    vec4 offset_from_cells[3];
    vec4 cells_from_offset[3];
    ivec3 padding_a;
    int swept_hull_count;
    ivec3 cells;
    int ripple_count;
    vec3 noise_offset; // it moves with the air
    float noise_per_cell;
    ivec3 first_slabs; // where each axis's slabs start in the table
    int slab_count;
    float cell_m; // the longest side of a cell
    float most_shift_cells;
    int shaped_count; // only the first this many swept hulls have planes
    float padding_b;
};

#endif
