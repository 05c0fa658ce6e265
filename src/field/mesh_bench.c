#include "field/mesh_bench.h"

#include <string.h>

// Enough for a mesh that is updated a few times a second, under several passes a frame.
enum { FRAMES_KEPT = 240 };

static const size_t BATCH_BYTES = sizeof(cml_mesh_corner[CML_MESH_BATCH][3]);

cumulus_result cml_mesh_bench_fit_vertices(cml_mesh_bench *bench, cml_hooks *hooks, size_t count) {
    if (count <= bench->vertex_capacity) {
        return CUMULUS_OK;
    }
    // With room to spare, for a mesh that gains vertices from frame to frame.
    const size_t capacity = bench->vertices ? count + count / 4 : count;
    vec3 *vertices = cml_allocate(hooks, capacity * sizeof(vec3), "the vertices of a mesh");
    if (!vertices) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    cml_release(hooks, bench->vertices, bench->vertex_capacity * sizeof(vec3));
    bench->vertices = vertices;
    bench->vertex_capacity = capacity;
    return CUMULUS_OK;
}

static void destroy_textures(cml_mesh_bench *bench, cml_gl *gl) {
    cml_textures_destroy(gl, bench->scratch, CML_BILLOW_SCRATCH);
    cml_textures_destroy(gl, bench->words, 2);
}

static cumulus_result fit_textures(cml_mesh_bench *bench, cml_gl *gl, const cml_slot *slot) {
    cml_slot both = {{0}, {0}};
    memcpy(both.size, bench->words[0].size, sizeof both.size);
    cml_slot_extend(slot, both.size);
    if (memcmp(both.size, bench->words[0].size, sizeof both.size) == 0) {
        return CUMULUS_OK;
    }
    destroy_textures(bench, gl);
    const int *size = both.size;
    const cml_texture_desc desc = {"mesh scratch",
                                   FORMAT_R32UI,
                                   {size[0], size[1], size[2]},
                                   CML_ONE_LEVEL,
                                   CML_ACCOUNT_OTHER};
    CML_TRY(cml_billows_scratch_create(gl, &both, bench->scratch));
    // Last, since their size stands for that of all.
    return cml_textures_create(gl, (const cml_texture_desc[]){desc, desc}, 2, bench->words);
}

cumulus_result cml_mesh_bench_fit_slot(cml_mesh_bench *bench, cml_gl *gl, const cml_slot *slot) {
    if (!bench->corners) {
        bench->corners = cml_allocate(gl->hooks, BATCH_BYTES, "the triangles of a mesh");
        if (!bench->corners) {
            return CUMULUS_ERROR_OUT_OF_MEMORY;
        }
    }
    CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER, BATCH_BYTES, "mesh triangles",
                               &bench->corner_buffer));
    return fit_textures(bench, gl, slot);
}

void cml_mesh_bench_forget(cml_mesh_bench *bench, cml_hooks *hooks) {
    cml_release(hooks, bench->corners, BATCH_BYTES);
    cml_release(hooks, bench->vertices, bench->vertex_capacity * sizeof(vec3));
    bench->corners = NULL;
    bench->vertices = NULL;
    bench->vertex_capacity = 0;
}

void cml_mesh_bench_stop(cml_mesh_bench *bench, cml_gl *gl) {
    destroy_textures(bench, gl);
    cml_buffer_destroy(gl, &bench->corner_buffer);
    cml_mesh_bench_forget(bench, gl->hooks);
}

void cml_mesh_bench_leave(cml_mesh_bench *bench, cml_gl *gl, bool was_update) {
    if (was_update) {
        bench->frames_left = FRAMES_KEPT;
    } else if (bench->frames_left == 0) {
        cml_mesh_bench_stop(bench, gl);
    }
}

void cml_mesh_bench_age(cml_mesh_bench *bench, cml_gl *gl) {
    if (bench->frames_left > 0 && --bench->frames_left == 0) {
        cml_mesh_bench_stop(bench, gl);
    }
}
