// The shape of the field's atlases, for the kernels that must find cells in them. C (with cglm's
// types) and GLSL both include this.
#ifndef CML_ATLAS_RECORD_H
#define CML_ATLAS_RECORD_H

struct atlas_record {
    vec3 cells;
    // With two profile atlases, the z at which the second takes over.
    float second_profile_z;
    vec3 cell_size; // in texture coordinates
    float padding;
    // The page tables use 2 to these powers of the traits' texels along x and y.
    ivec2 table_bits;
    // For each profile atlas, its z over that of the other atlases.
    vec2 profile_z_scales;
};

#endif
