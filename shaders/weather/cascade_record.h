// What one cascade of one layer is made from. C (with cglm's types) and GLSL both include this.
// Horizontal positions are whole "units", half a cell of the finest cascade, and wrap at 2^32: they
// are exact however far the wind has carried the layer.
#ifndef CML_CASCADE_RECORD_H
#define CML_CASCADE_RECORD_H

// The outermost cascade has all its cloud out to this share of its half width, and then thins out.
#define FULL_COVER_SHARE 0.8

struct cascade_record {
    ivec2 corner; // of the first cell, in cells
    int level;    // a cell is 2^(level + 1) units wide
    int seed;

    ivec3 cells;
    int is_outermost;

    vec2 map_corner;   // texture coordinates
    vec2 map_per_cell; // 0 with no map

    float unit_m;
    float thickness_m;
    float coverage;
    float ramp_m; // the depth over which the profile rises to 1

    float life_phase; // from 0 to 1 over the cycle of every cloud's life
    float rise;       // of the billows, in their periods
    int cloud_shift;  // the largest clouds are about 2^cloud_shift units apart
    int billow_shift; // the billows repeat after 2^billow_shift units

    // The type's form; src/weather/kinds.h explains each.
    int form;
    float billow_m;
    float growth;
    float decay;

    ivec3 padding;
    int warp_shift; // the detail noise is raised and lowered over about 2^warp_shift units
};

#endif
