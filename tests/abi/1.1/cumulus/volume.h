/* A volume is a box of cloud placed in the world. Its desc says where it is and what it is made
 * of; its content comes from a grid or a mesh, or is generated or grown. Where volumes overlap
 * their densities add, and every volume shadows the others. */
#ifndef CUMULUS_VOLUME_H
#define CUMULUS_VOLUME_H

#include "base.h"
#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may raise these. */
#define CUMULUS_MAX_VOLUMES 1024        /* in one context */
#define CUMULUS_MAX_CELLS_SIDE 2044     /* along each axis of one volume */
#define CUMULUS_MAX_CELLS 268435456     /* in one volume */
#define CUMULUS_MAX_MESH_CELLS_SIDE 512 /* along each axis of a mesh cloud */
#define CUMULUS_MAX_MESH_AREA 268435456 /* square cells, in a mesh cloud's triangles */

/* The latest keyframes that a volume keeps. Later releases may raise it. */
#define CUMULUS_KEPT_KEYFRAMES 4

/* Which way a cloud scatters light. */
typedef enum cumulus_phase {
    /* Water droplets: a sharp silver lining, back-scatter and a fogbow. They have an anisotropy of
     * 0.86, and turn into the plain lobe as it is set up to 0.1 away from that. */
    CUMULUS_PHASE_DROPLETS = 0,
    CUMULUS_PHASE_HENYEY_GREENSTEIN = 1 /* one plain lobe, of the volume's anisotropy */
} cumulus_phase;

typedef struct cumulus_volume_desc {
    uint32_t struct_size;
    /* 0 hides the volume and its shadow, and keeps its content. Default: 1. */
    uint32_t visible;
    /* Per metre at density 1, 0 to 1000. Real cumulus has 0.05 to 0.1. Default: 0.1. */
    float extinction;
    /* The share of extinction that scatters, 0 to 1. Default: 1. */
    float albedo;
    /* The mean cosine of the angle of scattering, -0.99 to 0.99. Default: 0.86. */
    float anisotropy;
    /* A cumulus_phase. Default: CUMULUS_PHASE_DROPLETS. */
    uint32_t phase;
    /* From 0 (the content as it is) to 1 (eroded by fine noise, and firmed up behind the new edge).
     * A density grid keeps its mass: the noise only varies its densities. Default: 1. */
    float detail;
    /* Metres after which that noise repeats, before `transform`, 0.001 to 1e6. Default: 200. */
    float detail_size;
    /* How fast density rises behind a billowy edge, 1 (as in Nubis) to 16. It has no effect on a
     * density grid. Default: 4. */
    float sharpness;
    /* Never read. */
    uint32_t padding;
    /* The detail's velocity in the world, up to 1e4 m/s on each axis. A change alters its speed and
     * never its place. Default: 0. */
    double wind[3];
    /* World from local, in the host's axes and unit: any invertible affine matrix. Default: the
     * identity. */
    double transform[16];
} cumulus_volume_desc;

/* What a grid's values mean. */
typedef enum cumulus_grid_kind {
    /* `values` are densities: finite, not negative, and free to exceed 1. They are kept in 16-bit
     * floats, so any below about 1e-7 of the greatest may be lost. */
    CUMULUS_GRID_DENSITY = 0,
    /* A Nubis field, each channel from 0 to 1: `values` is the dimensional profile (0 at the edge,
     * 1 in the core). All are kept in 8 bits, and the other two at half the resolution. */
    CUMULUS_GRID_NUBIS = 1
} cumulus_grid_kind;

/* The type of a grid's values. */
typedef enum cumulus_grid_format {
    CUMULUS_FORMAT_FLOAT32 = 0, /* a float */
    CUMULUS_FORMAT_UNORM8 = 1   /* a byte, with 255 for 1 */
} cumulus_grid_format;

/* Values sit at cell centres, x fastest, then y, then z. They are filtered linearly, and are 0
 * outside the grid. */
typedef struct cumulus_grid {
    uint32_t struct_size;
    /* A cumulus_grid_kind. Default: CUMULUS_GRID_DENSITY. */
    uint32_t kind;
    /* A cumulus_grid_format. Default: CUMULUS_FORMAT_FLOAT32. */
    uint32_t format;
    /* Required, each at least 1. */
    uint32_t cells[3];
    /* Metres, 1e-6 to 1e6. The grid spans 0 to cells * cell_size. Default: 8. */
    double cell_size;
    /* Places that span in the volume's local space, in metres: for a file's own transform, or to
     * swap axes. Any invertible affine matrix. Default: the identity. */
    double local_from_grid[16];
    /* Required. */
    const void *values;
    /* Nubis only: 0 is wispy and 1 billowy. Default: NULL, for 1 everywhere. */
    const void *detail_type;
    /* Nubis only: 0 is thin and 1 dense; docs/clouds.md has the formula. Default: NULL, for 1
     * everywhere. */
    const void *density_scale;
    /* Bytes from one cell to the next in each array, from the size of a value to 65536, for
     * interleaved channels. Default: 0, for tightly packed arrays. */
    size_t stride;
} cumulus_grid;

/* Generated cumulus. In local space its box is centred on the origin and stands on it. */
typedef struct cumulus_shape {
    uint32_t struct_size;
    /* The same seed and fields give the same clouds. Default: 1. */
    uint32_t seed;
    /* The box in metres: west to east, height, north to south. Each is at least 8 cells.
     * Default: (1536, 1024, 1536). */
    float size[3];
    /* Metres, 0.001 to 1e5. Default: 8. */
    float cell_size;
    /* There is always one cloud as large as the box allows, and at most three times as tall as the
     * box is wide. Smaller ones join it until they cover about this share of the box's floor, 0 to
     * 1. Default: 0. */
    float coverage;
    /* From 0 (young, firm billows) to 1 (old and torn). Default: 0.3. */
    float wispiness;
} cumulus_shape;

/* How a mesh becomes a cloud. */
typedef struct cumulus_mesh_cloud {
    uint32_t struct_size;
    /* Places the billows and the torn patches. Default: 1. */
    uint32_t seed;
    /* Metres, 0.001 to 1e5. Default: 0, for the size at which the cloud is 128 cells long. */
    float cell_size;
    /* The depth of the edge, in which the volume's `detail` works, 2 to 8 cells. Default: 5. */
    float softness;
    /* The width of the largest billows, up to 20 cells. 0 keeps to the mesh. Default: 12. */
    float billow_size;
    /* From 0 (firm all over) to 1 (old and torn). Default: 0.3. */
    float wispiness;
} cumulus_mesh_cloud;

/* Cumulus that a cellular automaton grows and evaporates as the frames' time passes; docs/clouds.md
 * has the rules. In local space its box is centred on the origin and stands on it. */
typedef struct cumulus_automaton {
    uint32_t struct_size;
    /* The same seed, fields and time give the same clouds, whatever frames came before.
     * Default: 1. */
    uint32_t seed;
    /* The box in metres: west to east, height, north to south. Each is at least 32 cells.
     * Default: (1536, 1024, 1536). */
    float size[3];
    /* Metres, 0.001 to 1e5. A cell of the automaton is 4 of these a side. Default: 8. */
    float cell_size;
    /* As a cumulus_shape's, for a generation at its fullest. Default: 0. */
    float coverage;
    /* From 0 (firm until it evaporates) to 1 (torn all its life). Default: 0.3. */
    float wispiness;
    /* Probabilities, 0 to 1: that a cell starts with vapour. Default: 0.7. */
    float initial_vapour;
    /* That in one step it gains vapour. Default: 0.05. */
    float vapour;
    /* That its vapour starts a transition with no neighbour's help. Default: 0.005. */
    float transition;
    /* That its cloud evaporates. Default: 0.01. */
    float evaporation;
    /* 1 starts a new generation every half lifetime; 0 grows only the first. Default: 1. */
    uint32_t repeats;
    /* Seconds for a generation to grow and vanish, in 128 steps, 0.01 to 1e9. It is fullest
     * half-way. Default: 300. */
    float lifetime;
    /* The frame's time at which the first generation starts, -1e12 to 1e12. The box is empty until
     * then, so for a cloud that is there at once, go half a lifetime back. Default: 0. */
    double start_time;
} cumulus_automaton;

CUMULUS_API void cumulus_volume_desc_init(cumulus_volume_desc *desc, size_t size);
CUMULUS_API void cumulus_grid_init(cumulus_grid *grid, size_t size);
CUMULUS_API void cumulus_shape_init(cumulus_shape *shape, size_t size);
CUMULUS_API void cumulus_mesh_cloud_init(cumulus_mesh_cloud *cloud, size_t size);
CUMULUS_API void cumulus_automaton_init(cumulus_automaton *automaton, size_t size);

/* The volume is empty until it is given content. A NULL desc gives the defaults. */
CUMULUS_API cumulus_result cumulus_volume_create(cumulus_context *context,
                                                 const cumulus_volume_desc *desc,
                                                 cumulus_volume **volume);
/* NULL is allowed. The GPU memory goes to later volumes, or back to the driver in a later frame. */
CUMULUS_API void cumulus_volume_destroy(cumulus_volume *volume);
/* May be called every frame. */
CUMULUS_API cumulus_result cumulus_volume_set(cumulus_volume *volume,
                                              const cumulus_volume_desc *desc);
CUMULUS_API cumulus_result cumulus_volume_get(const cumulus_volume *volume,
                                              cumulus_volume_desc *desc);
/* The corners of the least box along the host's axes that holds the volume's own, in the host's
 * unit. For an empty volume, both are its local origin. */
CUMULUS_API cumulus_result cumulus_volume_get_bounds(const cumulus_volume *volume, double low[3],
                                                     double high[3]);

/* GL. Replaces the content with a copy of the grid. */
CUMULUS_API cumulus_result cumulus_volume_set_grid(cumulus_volume *volume,
                                                   const cumulus_grid *grid);
/* GL. Adds a copy of the grid to the volume's animation, for a frame's time within 1e12 of 0. A
 * frame blends the two keyframes around its time, or else shows the nearest. Only the latest
 * CUMULUS_KEPT_KEYFRAMES are kept, so stay one to three ahead of the clock. Grids may differ in
 * their cells and their place.
 *
 * A time that is not after the latest keyframe's, a grid of another kind, or cloud so far from the
 * others that no volume could hold them all, starts the animation afresh. The first keyframe
 * replaces any other content, and any other content ends it. */
CUMULUS_API cumulus_result cumulus_volume_add_keyframe(cumulus_volume *volume,
                                                       const cumulus_grid *grid, double time);
/* GL. Replaces the content with generated cumulus. A NULL shape gives the defaults. */
CUMULUS_API cumulus_result cumulus_volume_set_shape(cumulus_volume *volume,
                                                    const cumulus_shape *shape);
/* GL. Replaces the content with cloud that fills the mesh. Parts may overlap, wind either way and
 * have small holes. A NULL cloud gives the defaults.
 *
 * May be called every frame. A mesh that is about as large as the last, with the same cell_size, is
 * an update: it keeps the volume's cells, memory and light. */
CUMULUS_API cumulus_result cumulus_volume_set_mesh(cumulus_volume *volume, const cumulus_mesh *mesh,
                                                   const cumulus_mesh_cloud *cloud);
/* GL. Replaces the content with clouds that cumulus_render grows. NULL gives the defaults. */
CUMULUS_API cumulus_result cumulus_volume_set_automaton(cumulus_volume *volume,
                                                        const cumulus_automaton *automaton);

#ifdef __cplusplus
}
#endif

#endif
