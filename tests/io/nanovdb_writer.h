/* The bytes of .nvdb files, from NanoVDB's own builder and writer. */
#ifndef TESTS_IO_NANOVDB_WRITER_H
#define TESTS_IO_NANOVDB_WRITER_H

#include "files.h"

typedef enum nanovdb_type {
    NANOVDB_FLOAT,
    NANOVDB_FP4,
    NANOVDB_FP8,
    NANOVDB_FP16,
    NANOVDB_FPN,
    NANOVDB_INT32
} nanovdb_type;

/* One object out of the ordinary in a file. */
typedef enum nanovdb_quirk {
    QUIRK_NONE,
    QUIRK_NO_STATED_BOX,
    QUIRK_LATER_MINOR_VERSION,
    QUIRK_LATER_MAJOR_VERSION,
    QUIRK_NOT_COMPRESSED_AS_SAID,
    QUIRK_LEVEL_SET,
    QUIRK_BACKGROUND,
    QUIRK_FOG_SPHERE, /* the builder's own, in place of the cubes */
    QUIRK_HUGE_FILE_SIZE,
    QUIRK_HUGE_GRID_SIZE,
    QUIRK_PADDED_FOR_A_LARGE_GRID, /* so that the best compression could hold it */
    QUIRK_HUGE_NAME,
    QUIRK_HUGE_ROOT,
    QUIRK_ACTIVE_ROOT_TILE,
    QUIRK_REPEATED_ROOT_KEY,
    QUIRK_CHILD_PAST_THE_END,
    QUIRK_CHILD_BEFORE_THE_START,
    QUIRK_CHILD_MISALIGNED,
    QUIRK_SHARED_CHILDREN,
    QUIRK_ALTERED_TRANSFORM,
    QUIRK_FLAT_TRANSFORM,
    QUIRK_TINY_VOXELS
} nanovdb_quirk;

enum { FOG_SPHERE_RADIUS = 10, FOG_SPHERE_EDGE = 3 }; /* voxels */

/* Only in a build with OpenVDB. */
typedef enum nanovdb_codec { NANOVDB_PLAIN, NANOVDB_ZIP, NANOVDB_BLOSC } nanovdb_codec;

/* A cube of one value. One of side 8 or 128, at a multiple of that, becomes a tile. */
typedef struct nanovdb_cube {
    int corner[3];
    int side;
    float value;
} nanovdb_cube;

typedef struct nanovdb_recipe {
    const nanovdb_cube *cubes;
    int cube_count;
    nanovdb_type type;
    nanovdb_quirk quirk;
    nanovdb_codec codec;
    const char *name;               /* NULL for "density" */
    const double *world_from_index; /* column-major; NULL for the identity */
} nanovdb_recipe;

typedef struct nanovdb_file {
    bytes content; /* it lasts until the test ends */
    bytes raw;     /* the grid alone, as it lies in memory */
    unsigned leaves;
} nanovdb_file;

nanovdb_file nanovdb_write(nanovdb_recipe recipe);

#endif
