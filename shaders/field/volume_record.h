// One volume as the kernels see it. C (with cglm's types) and GLSL both include this, so each vec3
// is followed by a scalar. "World" is metres from the camera; "atlas" is texture coordinates.
#ifndef CML_VOLUME_RECORD_H
#define CML_VOLUME_RECORD_H

#define MAX_VOLUMES 1024
// The sweep's sideways shift is fixed-point, so that its writer and its readers round alike.
#define SWEEP_FRACTION_BITS 14
// No ray of the surround goes further than this from its cell.
#define SURROUND_REACH_CELLS 84.0

struct volume_record {
    // The rows of affine matrices.
    vec4 atlas_from_world[3];
    vec4 world_from_atlas[3];
    vec4 previous_from_world[3]; // where the volume had this point in the pass's previous frame

    vec3 box_min; // in the atlas; the profile is 0 on and beyond the box
    float extinction_per_m;
    vec3 box_max;
    float albedo;

    vec3 noise_from_atlas;
    float anisotropy;
    vec3 noise_offset;
    float noise_texel_m;

    float detail;
    float firming; // how much of the Nubis density curve applies: 0 for a density grid
    float sharpness;
    float cell_m;

    vec3 centre; // of a sphere around the slot, in the world
    float radius_m;
    ivec4 screen_bounds; // the least x and y, and one past the greatest, in the viewport

    ivec3 slot_origin; // in cells
    int sweep_axis;
    ivec3 slot_size;
    int padding;
    ivec3 sweep_shift; // half-resolution cells that sunlight travels in one slice
    float sweep_step_m;
};

#endif
