/* Prints the time and the peak memory that each kind of input takes at a usual size, and at ten
 * times that. It fails only if an input is refused. */
#define _XOPEN_SOURCE 700

#include "allowance.h"
#include "images.h"
#include "openvdb_writer.h"
#include "scenes.h"

#include "support/cleanup.h"
#include "support/grids.h"
#include "support/host.h"
#include "support/meshes.h"
#include "support/runner.h"
#include "support/scenes.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { RUNS = 3, LARGER = 10, CUBE_SIDE = 62 };

/* What a subject has made, for it to take. */
static struct {
    const char *path;
    const cumulus_grid_file_desc *desc;
    cumulus_grid grid;
    cumulus_mesh mesh;
} input;

static void read_grid(void) {
    cumulus_io_error error = {""};
    cumulus_grid_file *file = NULL;
    const cumulus_result result = cumulus_grid_file_read(input.path, input.desc, &file, &error);
    ck_assert_msg(result == CUMULUS_OK, "%s", error.message);
    cumulus_grid_file_destroy(file);
}

static void make_raw(int scale) {
    cumulus_grid_file_desc *desc = files_choose(NULL);
    desc->cells[0] = desc->cells[2] = 512;
    desc->cells[1] = 64 * scale;
    const size_t size = (size_t)desc->cells[0] * desc->cells[1] * desc->cells[2];
    input.desc = desc;
    input.path = files_write("a.u8", scratch(size, 1), size);
}

static void make_slices(int scale) {
    const bytes slice = image_write(IMAGE_PNG, 512, 512, 1);
    for (int i = 0; i < 64 * scale; i++) {
        char name[32];
        snprintf(name, sizeof name, "slice%d.png", i);
        input.path = files_write(name, slice.data, slice.size);
    }
}

/* A row of four cubes for each step of the scale, which cross the leaves' borders. */
#if HAS_NANOVDB || HAS_OPENVDB
static nanovdb_recipe cubes_at(int scale) {
    nanovdb_cube *cubes = scratch((size_t)4 * scale, sizeof *cubes);
    for (int i = 0; i < 4 * scale; i++) {
        cubes[i] = (nanovdb_cube){{1 + i % 4 * 64, 1, 1 + i / 4 * 64}, CUBE_SIDE, 1.0F};
    }
    return (nanovdb_recipe){.cubes = cubes, .cube_count = 4 * scale};
}
#endif

#if HAS_NANOVDB
static void make_nanovdb(int scale) {
    const bytes file = nanovdb_write(cubes_at(scale)).content;
    input.path = files_write("a.nvdb", file.data, file.size);
}
#endif

#if HAS_OPENVDB
static void make_openvdb(int scale) {
    const nanovdb_recipe row = cubes_at(scale);
    const openvdb_grid grid = {.name = "density", .cubes = row.cubes, .cube_count = row.cube_count};
    const bytes file = openvdb_write(&grid, 1, OPENVDB_BLOSC | OPENVDB_ACTIVE_ONLY, false);
    input.path = files_write("a.vdb", file.data, file.size);
}
#endif

/* Of one width, since how well the pattern compresses depends on that. */
static void make_map(int scale) {
    const bytes file = image_write(IMAGE_PNG, CUMULUS_MAX_MAP_SIDE, 512 * scale, 1);
    input.path = files_write("map.png", file.data, file.size);
}

static void read_map(void) {
    cumulus_map_file *file = NULL;
    ck_assert_int_eq(cumulus_map_file_read(input.path, NULL, &file, NULL), CUMULUS_OK);
    cumulus_map_file_destroy(file);
}

static void make_mesh(int scale) {
    input.mesh = mesh_torus(400, 100, (int)lround(sqrt(25000.0 * scale)));
}

#if HAS_ASSIMP
static void make_model(int scale) {
    make_mesh(scale);
    input.path = files_reserve("a.obj");
    FILE *stream = fopen(input.path, "w");
    ck_assert_ptr_nonnull(stream);
    for (uint32_t i = 0; i < input.mesh.vertex_count; i++) {
        const float *at = mesh_position(&input.mesh, i);
        fprintf(stream, "v %g %g %g\n", at[0], at[1], at[2]);
    }
    for (uint32_t i = 0; i < input.mesh.index_count / 3; i++) {
        const uint32_t *corners = mesh_triangle(&input.mesh, i);
        fprintf(stream, "f %u %u %u\n", corners[0] + 1, corners[1] + 1, corners[2] + 1);
    }
    ck_assert_int_eq(fclose(stream), 0);
}

static void read_model(void) {
    cumulus_mesh_file *file = NULL;
    ck_assert_int_eq(cumulus_mesh_file_read(input.path, &file, NULL), CUMULUS_OK);
    cumulus_mesh_file_destroy(file);
}
#endif

static void make_scene(int scale) {
    input.path = files_reserve("a.ini");
    FILE *stream = fopen(input.path, "w");
    ck_assert_ptr_nonnull(stream);
    for (int i = 0; i < 100 * scale; i++) {
        fprintf(stream, "[cloud c%d]\n" SMALL_SHAPE "position = %d 1000 0\n", i, 100 * i);
    }
    ck_assert_int_eq(fclose(stream), 0);
}

static void load_scene(void) {
    cleanup_now(scenes_load(input.path));
}

static void make_grid(int scale) {
    input.grid = grid_empty(256, 64 * scale, 256, 8);
    for (int i = 0; i < scale; i++) {
        grid_draw_ball(&input.grid, (vector){0, 512 * (i - 0.5 * (scale - 1)), 0}, 250);
    }
}

static void set_grid(void) {
    cumulus_volume *volume = NULL;
    assert_ok(cumulus_volume_create(world(), NULL, &volume));
    assert_ok(cumulus_volume_set_grid(volume, &input.grid));
}

static void set_mesh(void) {
    const cumulus_mesh_cloud cloud = plain_mesh_cloud(8);
    cumulus_volume *volume = NULL;
    assert_ok(cumulus_volume_create(world(), NULL, &volume));
    assert_ok(cumulus_volume_set_mesh(volume, &input.mesh, &cloud));
}

typedef struct subject {
    const char *name;
    void (*make)(int scale);
    void (*take)(void);
} subject;

static const subject SUBJECTS[] = {
    {"A raw array of 512x64x512 bytes", make_raw, read_grid},
    {"64 PNG slices of 512x512", make_slices, read_grid},
#if HAS_NANOVDB
    {"A NanoVDB of a million voxels", make_nanovdb, read_grid},
#endif
#if HAS_OPENVDB
    {"An OpenVDB of a million voxels", make_openvdb, read_grid},
#endif
    {"A weather map of 4 million texels", make_map, read_map},
#if HAS_ASSIMP
    {"An OBJ of 100,000 triangles", make_model, read_model},
#endif
    {"A scene of 100 small clouds", make_scene, load_scene},
    {"Setting a grid of 256x64x256", make_grid, set_grid},
    {"Setting a mesh of 100,000 triangles", make_mesh, set_mesh},
};

/* A line of /proc/self/status, in millions of bytes. */
static double status_mb(const char *key) {
    FILE *stream = fopen("/proc/self/status", "r");
    ck_assert_ptr_nonnull(stream);
    char line[256];
    double kib = 0.0;
    while (fgets(line, sizeof line, stream) != NULL) {
        kib = strncmp(line, key, strlen(key)) == 0 ? strtod(line + strlen(key), NULL) : kib;
    }
    fclose(stream);
    return kib * 1024e-6;
}

static void forget_peak(void) {
    malloc_trim(0);
    FILE *stream = fopen("/proc/self/clear_refs", "w");
    ck_assert_ptr_nonnull(stream);
    fputs("5", stream);
    ck_assert_int_eq(fclose(stream), 0);
}

typedef struct cost {
    double ms;
    double mb;
} cost;

static cost cost_of(void (*take)(void)) {
    forget_peak();
    const double resident = status_mb("VmRSS:");
    const clock_t start = clock();
    take();
    glFinish();
    return (cost){1e3 * (double)(clock() - start) / CLOCKS_PER_SEC, status_mb("VmHWM:") - resident};
}

/* Each run has a context of its own, so that none inherits an atlas. */
static cost least_cost(const subject *chosen, int scale) {
    memset(&input, 0, sizeof input);
    chosen->make(scale);
    cost least = {INFINITY, INFINITY};
    for (int run = 0; run < RUNS; run++) {
        const cumulus_context_desc desc = world_desc();
        cumulus_context *context = world_open(&desc);
        glFinish();
        const cost found = cost_of(chosen->take);
        least = (cost){fmin(least.ms, found.ms), fmin(least.mb, found.mb)};
        cleanup_now(context);
    }
    cleanup_all();
    return least;
}

START_TEST(each_input_is_taken_at_both_sizes) {
    const cost usual = least_cost(&SUBJECTS[_i], 1);
    const cost large = least_cost(&SUBJECTS[_i], LARGER);
    printf("| %s | %.0f | %.0f | %.1f | %.0f | %.0f | %.1f |\n", SUBJECTS[_i].name, usual.ms,
           large.ms, large.ms / usual.ms, usual.mb, large.mb, large.mb / usual.mb);
    fflush(stdout);
}
END_TEST

Suite *test_suite(void) {
    allowance_prepare();
    files_use_folder("scaling");
    Suite *suite = suite_create("input, ms, at ten times, ratio, MB, at ten times, ratio");
    tcase_add_loop_test(runner_add_group(suite, "scaling"), each_input_is_taken_at_both_sizes, 0,
                        COUNT(SUBJECTS));
    return suite;
}
