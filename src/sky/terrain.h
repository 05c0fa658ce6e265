// The shadow that the host's terrain casts on cloud and air. shaders/sky/terrain_shadow.glsl says
// what its map holds.
#ifndef CML_SKY_TERRAIN_H
#define CML_SKY_TERRAIN_H

#include "core/site.h"
#include "gl/kernel.h"
#include "gl/texture.h"

#include <cumulus/terrain.h>

// A depth map of the host's, for one pass. All zero if it has none.
typedef struct cml_host_map {
    cml_texture texture;
    cml_matrix map_from_world; // to x, y and depth
} cml_host_map;

// All zero at first.
typedef struct cml_terrain {
    cml_texture heights; // none if the host has given no height map
    double corner_m[2];
    double texel_m;
    float altitudes_m[2]; // the least and the greatest
    uint64_t revision;

    cml_host_map shadow_map; // of the pass being drawn; it takes the place of the heights
    cml_texture shadow;
    uint64_t key; // a hash of what that was found for
} cml_terrain;

void cml_terrain_stop(cml_terrain *terrain, cml_gl *gl);

// The map is NULL for none. It has been checked, and its row_stride is not 0. On failure nothing
// changes.
cumulus_result cml_terrain_set(cml_terrain *terrain, cml_gl *gl, const cumulus_terrain *map);

bool cml_terrain_casts_shadow(const cml_terrain *terrain);
// The altitude under which all its shadow lies; -INFINITY if it casts none.
double cml_terrain_top_m(const cml_terrain *terrain);

cumulus_result cml_terrain_prepare(cml_terrain *terrain, cml_gl *gl);
// Finds the shadow around an eye, unless it has that already. The frame's block must be on the GPU.
void cml_terrain_update(cml_terrain *terrain, cml_gl *gl, const cml_frame_resources *frame,
                        const cml_space *space, const cml_site *eye, const float to_light[3]);

#endif
