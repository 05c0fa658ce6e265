#include "field/mesh_scratch.h"

#include "gl/kernel.h"

#include <string.h>

// Enough for a mesh that is updated a few times a second, under several passes a frame.
enum { FRAMES_KEPT = 240 };

static const size_t BATCH_BYTES = sizeof(cml_mesh_corner[CML_MESH_BATCH][3]);

cumulus_result cml_mesh_scratch_reserve_vertices(cml_mesh_scratch *scratch, cml_hooks *hooks,
                                                 size_t count) {
    if (count <= scratch->vertex_capacity) {
        return CUMULUS_OK;
    }
    // With room to spare, for a mesh that gains vertices from frame to frame.
    const size_t capacity = scratch->vertices ? count + count / 4 : count;
    vec3 *vertices = cml_allocate(hooks, capacity * sizeof(vec3), "the vertices of a mesh");
    if (!vertices) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    cml_release(hooks, scratch->vertices, scratch->vertex_capacity * sizeof(vec3));
    scratch->vertices = vertices;
    scratch->vertex_capacity = capacity;
    return CUMULUS_OK;
}

static void destroy_textures(cml_mesh_scratch *scratch, cml_gl *gl) {
    cml_atlas_destroy(&scratch->staging, gl);
    cml_textures_destroy(gl, scratch->depths, CML_BILLOW_SCRATCH);
    cml_textures_destroy(gl, scratch->words, 2);
}

static cumulus_result reserve_textures(cml_mesh_scratch *scratch, cml_gl *gl,
                                       const cml_slot *slot) {
    cml_slot both = {.size = {CML_XYZ(scratch->words[0].size)}};
    cml_slot_extend(slot, both.size);
    if (memcmp(both.size, scratch->words[0].size, sizeof both.size) == 0) {
        return CUMULUS_OK;
    }
    destroy_textures(scratch, gl);
    const cml_texture_desc desc = {
        "mesh scratch", FORMAT_R32UI, {CML_XYZ(both.size)}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER};
    CML_TRY(cml_billows_scratch_create(gl, &both, scratch->depths));
    CML_TRY(cml_atlas_create(gl, both.size, CML_BYTES, &scratch->staging));
    // These come last, because the test above takes their size to mean that all exist.
    return cml_textures_create(gl, (const cml_texture_desc[]){desc, desc}, 2, scratch->words);
}

cumulus_result cml_mesh_scratch_reserve_slot(cml_mesh_scratch *scratch, cml_gl *gl,
                                             const cml_slot *slot) {
    if (!scratch->corners) {
        scratch->corners = cml_allocate(gl->hooks, BATCH_BYTES, "the triangles of a mesh");
        if (!scratch->corners) {
            return CUMULUS_ERROR_OUT_OF_MEMORY;
        }
    }
    CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER, BATCH_BYTES, "mesh triangles",
                               &scratch->corner_buffer));
    return reserve_textures(scratch, gl, slot);
}

void cml_mesh_scratch_forget(cml_mesh_scratch *scratch, cml_hooks *hooks) {
    cml_release(hooks, scratch->corners, BATCH_BYTES);
    cml_release(hooks, scratch->vertices, scratch->vertex_capacity * sizeof(vec3));
    scratch->corners = NULL;
    scratch->vertices = NULL;
    scratch->vertex_capacity = 0;
}

void cml_mesh_scratch_stop(cml_mesh_scratch *scratch, cml_gl *gl) {
    destroy_textures(scratch, gl);
    cml_buffer_destroy(gl, &scratch->corner_buffer);
    cml_mesh_scratch_forget(scratch, gl->hooks);
}

void cml_mesh_scratch_end_use(cml_mesh_scratch *scratch, cml_gl *gl, bool was_update) {
    if (was_update) {
        scratch->frames_left = FRAMES_KEPT;
    } else if (scratch->frames_left == 0) {
        cml_mesh_scratch_stop(scratch, gl);
    }
}

void cml_mesh_scratch_count_frame(cml_mesh_scratch *scratch, cml_gl *gl) {
    if (scratch->frames_left > 0 && --scratch->frames_left == 0) {
        cml_mesh_scratch_stop(scratch, gl);
    }
}
