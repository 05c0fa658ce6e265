/* The bytes of .vdb files, from OpenVDB's own writer. */
#ifndef TESTS_IO_OPENVDB_WRITER_H
#define TESTS_IO_OPENVDB_WRITER_H

#include "nanovdb_writer.h"

typedef enum openvdb_type {
    OPENVDB_FLOATS,
    OPENVDB_HALVES,
    OPENVDB_DOUBLES,
    OPENVDB_VECTORS,
    OPENVDB_LEVEL_SET,
    OPENVDB_FOG,
    OPENVDB_POINTS,
    OPENVDB_FRUSTUM,
    OPENVDB_INSTANCE /* of the grid before it */
} openvdb_type;

/* OpenVDB's own flags. */
enum { OPENVDB_ZIP = 1, OPENVDB_ACTIVE_ONLY = 2, OPENVDB_BLOSC = 4 };

typedef struct openvdb_grid {
    const char *name;
    const nanovdb_cube *cubes; /* a negative side makes one inactive */
    int cube_count;
    openvdb_type type;
    float background;
    const double *world_from_index; /* column-major; NULL for the identity */
} openvdb_grid;

/* As a stream, it has no offsets of its grids. It lasts until the test ends. */
bytes openvdb_write(const openvdb_grid *grids, int count, unsigned compression, bool as_stream);

#endif
