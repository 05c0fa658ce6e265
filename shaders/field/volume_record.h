// One volume as the kernels see it. C (with cglm's types) and GLSL both include this, so each vec3
// is followed by a scalar. "World" is metres from the camera; "atlas" is texture coordinates.
#ifndef CML_VOLUME_RECORD_H
#define CML_VOLUME_RECORD_H

// The host's volumes, and the cascades of the weather.
#define MAX_CASCADES 512
#define MAX_VOLUMES (1024 + MAX_CASCADES)
// The shadow pass's sideways shift is fixed-point, so that its writer and its readers round alike.
#define SHADOW_PASS_FRACTION_BITS 14
// No ray of the solver goes further than this from its cell.
#define GATHER_REACH_CELLS 48.0

// Only C wants the keyword.
#ifdef __STDC_VERSION__
#define RECORD(name) struct name
#else
#define RECORD(name) name
#endif

// src/field/table.c fills in a volume's record, except for these three parts. Each has one writer.

// How the pass's camera sees it.
struct volume_view_record {
    vec4 previous_from_world[3]; // where the volume had this point in the pass's previous frame
    ivec4 screen_bounds;         // the least x and y, and one past the greatest, in the viewport
};

// What the light cache holds for it.
struct volume_light_record {
    ivec3 shadow_shift; // half-resolution cells that sunlight travels in one slice
    float shadow_step_m;
    int shadow_axis;
    float solved_until_m; // the solved light has faded into the estimate here; 0 if there is none
    float lamp_scale;     // what 1 stands for in the lamps' solved light; 0 if there is none
    float padding;
};

// What the weather's other layers do to its ambient light.
struct volume_shade_record {
    float shelter;               // the fraction of the sky that they cover
    float shelter_transmittance; // of diffuse light, through that cover
    float floor_reflectance;     // of the layers below, which stand in for the ground
    float cover;                 // of a cascade's own layer
};

struct volume_record {
    // The rows of affine matrices.
    vec4 atlas_from_world[3];
    vec4 world_from_atlas[3];

    vec3 box_min; // in the atlas; the profile is 0 on and beyond the box
    float extinction_per_m;
    vec3 box_max;
    float albedo;

    float anisotropy;
    float halo;        // how much of the phase function is the ring that ice makes at 22 degrees
    float nubis_curve; // how much of Nubis's power curve applies to the carved density
    float noise_texel_m;

    float detail;
    float edge_sharpening; // how far the detail carves a surface: 0 for a density grid
    float sharpness;
    float cell_m;

    vec3 centre; // of a sphere around the slot, in the world
    float radius_m;
    ivec3 slot_origin; // in cells
    float droplets;    // how much of the phase function is that of water droplets
    ivec3 slot_size;
    float near_m; // no part of it is nearer the eye

    float most_profile; // 1, unless a density grid has outliers
    int first_page;     // of its page table; -1 if it is whole. See field/pages.glsl.

    // The rest are for a cascade of weather; src/field/volume.h explains them. Its "world" has
    // altitude for Y, so to the eye it curves away. A clipmap's cascades follow each other in the
    // table, finest first.
    vec2 handover_m;
    int family; // 0 for a placed volume
    float inner_m;
    float outer_m;
    float curve; // atlas Y for each square metre of horizontal distance
    int is_ice;
    int focus;
    int is_inset;
    int beyond; // the index of the cascade that goes on past its sides, or -1
    float queried_within_m;
    float padding;
    vec2 rises; // of carved density with the profile: in wisps, and in billows

    // From the atlas to the detail noise. To follow the curve of a globe, Y is first lowered by z
    // and w of `noise_drop` times the squared distances in x and z from its point xy.
    vec4 noise_rows[3];
    vec4 noise_drop;

    RECORD(volume_view_record) view;
    RECORD(volume_light_record) light;
    RECORD(volume_shade_record) shade;
};

#endif
