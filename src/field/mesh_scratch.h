// The scratch memory that all of a context's mesh clouds are made with.
#ifndef CML_FIELD_MESH_SCRATCH_H
#define CML_FIELD_MESH_SCRATCH_H

#include "field/billows.h"
#include "gl/buffer.h"

#include <cglm/types.h>

// Triangles in one dispatch. Each is a work group, of which OpenGL guarantees 65,535.
enum { CML_MESH_BATCH = 32768 };

// A triangle's vertex in fixed point, as shaders/field/mesh_triangle.glsl reads it.
typedef struct cml_mesh_corner {
    uint32_t xy, z;
} cml_mesh_corner;

// All zero until the first mesh.
typedef struct cml_mesh_scratch {
    vec3 *vertices;
    size_t vertex_capacity;
    cml_mesh_corner *corners; // of a batch
    cml_buffer corner_buffer;
    cml_texture words[2]; // marks and seeds, then closest points: see shaders/field/mesh.glsl
    cml_texture depths[CML_BILLOW_SCRATCH];
    cml_atlas staging;
    int frames_left; // until all is freed, unless a mesh is updated first
} cml_mesh_scratch;

// These only ever enlarge what is there.
cumulus_result cml_mesh_scratch_reserve_vertices(cml_mesh_scratch *scratch, cml_hooks *hooks,
                                                 size_t count);
cumulus_result cml_mesh_scratch_reserve_slot(cml_mesh_scratch *scratch, cml_gl *gl,
                                             const cml_slot *slot);

// Call after each mesh. The memory is freed at once unless some mesh has been updated lately.
void cml_mesh_scratch_end_use(cml_mesh_scratch *scratch, cml_gl *gl, bool was_update);
void cml_mesh_scratch_count_frame(cml_mesh_scratch *scratch, cml_gl *gl);

void cml_mesh_scratch_stop(cml_mesh_scratch *scratch, cml_gl *gl);
// Frees only the CPU's memory, for when the GL context is gone.
void cml_mesh_scratch_forget(cml_mesh_scratch *scratch, cml_hooks *hooks);

#endif
