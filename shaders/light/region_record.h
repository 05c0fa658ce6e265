// The part of one volume that a dispatch covers. C (with cglm's types) and GLSL both include
// this.
#ifndef CML_REGION_RECORD_H
#define CML_REGION_RECORD_H

// The quarter-resolution cells that a work group of the solver covers.
#define TILE_WIDTH 8
#define HALF_TILE_WIDTH 4
#define TILE_HEIGHT 2

// The half-resolution cells that a work group of sun_depth.comp covers.
#define DEPTH_TILE_WIDTH 16
#define DEPTH_TILE_HEIGHT 2
#define DEPTH_TILE_LENGTH 8

// A work group of shadow_pass.comp. Each of its layers has one segment of a bundle of rays. Long
// rays are few, so they are cut into more segments.
#define SHADOW_PASS_WIDTH 8
#define SHADOW_PASS_HEIGHT 4
#define SHADOW_PASS_LAYERS 8
#define SHADOW_PASS_SEGMENTS(slices) ((slices) > 48 ? SHADOW_PASS_LAYERS : 2)

// How a source kernel initialises the light; see light/restart.glsl.
#define START_COLD 0
#define START_WARM 1
#define START_SHIFTED 2 // the old light has been copied to the scratch textures

// The header of the regions' buffer.
struct region_list_record {
    ivec3 padding;
    int count;
};

struct region_record {
    ivec3 groups;
    int first_group;
    ivec2 shift; // east and south, in quarter-resolution cells
    int start;
    int volume;
    vec3 to_sun;    // of the volume's shadows
    int first_slab; // the work groups along z that are left out
};

#endif
