/* Triangles in the host's memory. A call that takes a mesh keeps no pointer into it. */
#ifndef CUMULUS_MESH_H
#define CUMULUS_MESH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In one mesh. Later releases may raise these. */
#define CUMULUS_MAX_MESH_TRIANGLES 4194304
#define CUMULUS_MAX_MESH_VERTICES 12582912

/* The type of a mesh's indices. */
typedef enum cumulus_index_format {
    CUMULUS_INDEX_UINT32 = 0, /* four bytes each */
    CUMULUS_INDEX_UINT16 = 1  /* two bytes each */
} cumulus_index_format;

/* A list of triangles, which may wind either way. The arrays need no alignment. */
typedef struct cumulus_mesh {
    uint32_t struct_size;
    /* Required, at least 1. */
    uint32_t vertex_count;
    /* Required with `indices`, and three for each triangle. Default: 0, as it must be without. */
    uint32_t index_count;
    /* A cumulus_index_format. Default: CUMULUS_INDEX_UINT32. */
    uint32_t index_format;
    /* Places the positions in local space, in metres and the host's axes: for a model in another
     * unit, or to swap axes. Any invertible affine matrix. Default: the identity. */
    double local_from_mesh[16];
    /* Required: three floats for each vertex, from -1e12 to 1e12. */
    const void *positions;
    /* Each below vertex_count. Default: NULL, for a triangle from every three vertices in turn. */
    const void *indices;
    /* Bytes from one position to the next, 12 to 65536, for interleaved vertices. Default: 0, for a
     * tightly packed array. */
    uint64_t stride;
} cumulus_mesh;

CUMULUS_API void cumulus_mesh_init(cumulus_mesh *mesh, size_t size);

#ifdef __cplusplus
}
#endif

#endif
