// Voxelizes a mesh, which need not be watertight. The triangles are rasterized into the cells;
// parity votes and a flood fill from outside decide which cells are inside; and a closest-point
// transform gives the signed depth, from which field/billows.h makes the profile.
#include "field/mesh.h"

#include "core/check.h"
#include "core/scalar.h"
#include "field/layout.h"
#include "field/mesh_box.h"
#include "field/mesh_layout.h"
#include "gl/kernel.h"

#include <math.h>
#include <string.h>

// A round floods along x, y and z, and so gets around three corners. Only a faulty mesh needs any.
enum { FLOOD_ROUNDS = 3 };
enum { MAX_SOFTNESS = 8, MAX_BILLOW_SIZE = 20 };

_Static_assert((CUMULUS_MAX_MESH_CELLS_SIDE + 2 * SLOT_MARGIN) * MESH_SUBCELLS < 32768,
               "a difference of two products of coordinates fits an int");

typedef struct mesh_source {
    cml_mesh_scratch *scratch;
    const cml_mesh *mesh;
    cml_mesh_extent extent;
    cml_content content;
    cml_billows billows;
} mesh_source;

static cumulus_result check_cloud(cml_hooks *hooks, const cumulus_mesh_cloud *cloud) {
    if (cloud->cell_size != 0.0F) {
        CML_TRY(
            cml_check_range(hooks, "cumulus_mesh_cloud.cell_size", cloud->cell_size, 1e-3, 1e5));
    }
    CML_TRY(
        cml_check_range(hooks, "cumulus_mesh_cloud.softness", cloud->softness, 2, MAX_SOFTNESS));
    CML_TRY(cml_check_range(hooks, "cumulus_mesh_cloud.billow_size", cloud->billow_size, 0,
                            MAX_BILLOW_SIZE));
    return cml_check_range(hooks, "cumulus_mesh_cloud.wispiness", cloud->wispiness, 0, 1);
}

// Converts a batch of triangles to fixed point: subcells from the centre of the slot's first cell.
static void quantize_batch(const mesh_source *source, uint32_t first, uint32_t count) {
    const cml_content *content = &source->content;
    const cml_mesh_extent *extent = &source->extent;
    const double scale = MESH_SUBCELLS / content->mesh_cell_m;
    double offset[3];
    for (int axis = 0; axis < 3; axis++) {
        const double low_m = extent->origin.at[axis] + extent->low[axis];
        const double low = low_m / content->mesh_cell_m - content->first_cell.at[axis];
        const double side = cml_mesh_side(extent, axis) / content->mesh_cell_m;
        // The clamp matters only so far from the origin that doubles cannot resolve a cell.
        const double cells = fmax(fmin(low, content->cells[axis] - side), 0.0) + SLOT_MARGIN - 0.5;
        offset[axis] = cells * MESH_SUBCELLS - extent->low[axis] * scale + 0.5;
    }
    cml_mesh_corner *corner = source->scratch->corners;
    for (uint32_t triangle = first; triangle < first + count; triangle++) {
        uint32_t vertices[3];
        cml_mesh_triangle(source->mesh, triangle, vertices);
        for (int i = 0; i < 3; i++, corner++) {
            const float *at = source->scratch->vertices[vertices[i]];
            corner->xy =
                (uint32_t)(at[0] * scale + offset[0]) | (uint32_t)(at[1] * scale + offset[1]) << 16;
            corner->z = (uint32_t)(at[2] * scale + offset[2]);
        }
    }
}

static void mark_triangles(const mesh_source *source, cml_gl *gl, const cml_slot *slot) {
    const cml_mesh_scratch *scratch = source->scratch;
    for (int i = 0; i < 2; i++) {
        CML_DISPATCH(gl, field_clear, .size = {CML_XYZ(slot->size)},
                     .words = {&scratch->words[i], CML_WRITE},
                     .parameters = {.size = {CML_XYZ(slot->size)}});
    }
    const cml_block triangles = {&scratch->corner_buffer, CML_READ};
    const cml_image marks = {&scratch->words[0], CML_WRITE_UNORDERED};
    const int triangle_count = (int)source->mesh->triangle_count;
    for (int first = 0; first < triangle_count; first += CML_MESH_BATCH) {
        const int count = cml_min(triangle_count - first, CML_MESH_BATCH);
        quantize_batch(source, (uint32_t)first, (uint32_t)count);
        cml_buffer_fill(gl, &scratch->corner_buffer, scratch->corners,
                        (size_t)count * sizeof(cml_mesh_corner[3]));
        CML_DISPATCH(gl, field_mesh_crossings, .groups = {count, 3, 1}, .triangle_table = triangles,
                     .marks = marks);
        CML_DISPATCH(gl, field_mesh_nearest, .groups = {count, 1, 1}, .triangle_table = triangles,
                     .marks = marks, .seeds = {&scratch->words[1], CML_WRITE_UNORDERED});
    }
}

// Classifies the cells. In both kernels, an invocation walks one line of cells along the axis.
static void find_outside(const cml_texture *marks, cml_gl *gl, const int size[3]) {
    for (int axis = 0; axis < 3; axis++) {
        CML_DISPATCH(gl, field_mesh_vote, .size = {size[(axis + 1) % 3], size[(axis + 2) % 3], 1},
                     .marks = {marks, CML_WRITE},
                     .parameters = {.slot_size = {CML_XYZ(size)}, .axis = axis});
    }
    for (int i = 0; i < 3 * FLOOD_ROUNDS; i++) {
        CML_DISPATCH(gl, field_mesh_flood, .size = {size[(i + 1) % 3], size[(i + 2) % 3], 1},
                     .marks = {marks, CML_WRITE},
                     .parameters = {.slot_size = {CML_XYZ(size)}, .axis = i % 3});
    }
}

static void find_depths(const mesh_source *source, cml_gl *gl, const int size[3]) {
    const cml_texture *words = source->scratch->words;
    const int max_depth = source->billows.max_depth;
    CML_DISPATCH(gl, field_mesh_seed, .size = {CML_XYZ(size)}, .marks = {&words[0], CML_READ},
                 .seeds = {&words[1], CML_WRITE}, .parameters = {.slot_size = {CML_XYZ(size)}});
    for (int axis = 0; axis < 3; axis++) {
        CML_DISPATCH(
            gl, field_mesh_spread, .size = {CML_XYZ(size)},
            .source = {&words[1 - axis % 2], CML_NEAREST},
            .closest_points = {&words[axis % 2], CML_WRITE},
            .parameters = {.slot_size = {CML_XYZ(size)}, .axis = axis, .max_depth = max_depth});
    }
    CML_DISPATCH(gl, field_mesh_depth, .size = {CML_XYZ(size)},
                 .closest_points = {&words[0], CML_NEAREST},
                 .depths = {&source->billows.scratch[0], CML_WRITE},
                 .parameters = {.slot_size = {CML_XYZ(size)}, .max_depth = max_depth});
}

static void write_slot(const mesh_source *source, const cml_field *field, cml_gl *gl,
                       const cml_slot *slot) {
    const cml_atlas *staging = &source->scratch->staging;
    mark_triangles(source, gl, slot);
    find_outside(&source->scratch->words[0], gl, slot->size);
    find_depths(source, gl, slot->size);
    for (int generation = 0; generation < CML_BUD_GENERATIONS; generation++) {
        cml_billows_add_buds(&source->billows, gl, slot, generation, 0, 1);
    }
    const cml_billow_resources billow_resources =
        cml_billows_resources(&source->billows, field, staging);
    CML_DISPATCH(gl, field_mesh_profile, .size = {CML_XYZ(slot->size)}, .billow = billow_resources,
                 .parameters = cml_billows_parameters(&source->billows, slot));
}

static const cml_kernel *const KERNELS[] = {
    &cml_kernel_field_clear,        &cml_kernel_field_mesh_crossings,
    &cml_kernel_field_mesh_nearest, &cml_kernel_field_mesh_vote,
    &cml_kernel_field_mesh_flood,   &cml_kernel_field_mesh_seed,
    &cml_kernel_field_mesh_spread,  &cml_kernel_field_mesh_depth,
    &cml_kernel_field_mesh_profile, NULL,
};

static cumulus_result prepare(mesh_source *source, cml_gl *gl, const cml_content *before,
                              double asked_cell_m) {
    cml_mesh_scratch *scratch = source->scratch;
    CML_TRY(cml_mesh_scratch_reserve_vertices(scratch, gl->hooks, source->mesh->vertex_count));
    source->extent = cml_mesh_measure(source->mesh, scratch->vertices);
    const int margin = (int)ceilf(cml_billows_height(&source->billows));
    source->billows.max_depth = cml_min(margin + 2, MESH_MAX_DEPTH);
    CML_TRY(
        cml_mesh_box(gl->hooks, &source->extent, asked_cell_m, margin, before, &source->content));
    source->billows.corner = source->content.first_cell;
    const cml_slot slot = cml_slot_for(source->content.cells);
    CML_TRY(cml_kernels_prepare(gl, KERNELS));
    CML_TRY(cml_noise_prepare(gl));
    return cml_mesh_scratch_reserve_slot(scratch, gl, &slot);
}

static cumulus_result store(const mesh_source *source, cml_field *field, cml_gl *gl,
                            cumulus_volume *volume, bool is_update) {
    const cml_content *content = &source->content;
    const cml_mesh_scratch *scratch = source->scratch;
    const cml_slot slot = cml_slot_for(content->cells);
    cml_noise_generate(&field->noise, gl);
    write_slot(source, field, gl, &slot);
    if (!is_update || memcmp(content->cells, volume->content.cells, sizeof content->cells) != 0) {
        return cml_field_fill(field, gl, volume, content, &scratch->staging, slot.origin);
    }
    volume->content = *content;
    cml_distance_find(gl, &scratch->staging, &slot, scratch->depths);
    cml_field_refill(field, gl, volume, &scratch->staging);
    return CUMULUS_OK;
}

cumulus_result cml_mesh_fill(cml_mesh_scratch *scratch, cml_field *field, cml_gl *gl,
                             cumulus_volume *volume, const cml_mesh *mesh,
                             const cumulus_mesh_cloud *cloud) {
    CML_TRY(check_cloud(gl->hooks, cloud));
    mesh_source source = {.scratch = scratch,
                          .mesh = mesh,
                          .billows = {.seed = cloud->seed,
                                      .ramp = cloud->softness,
                                      .size = cloud->billow_size,
                                      .wispiness = cloud->wispiness,
                                      .cells = source.content.cells,
                                      .scratch = scratch->depths}};
    const cml_content *before = &volume->content;
    const cml_content *after = &source.content;
    cumulus_result result = prepare(&source, gl, before, cloud->cell_size);
    const bool is_update = result == CUMULUS_OK && after->mesh_cell_m == before->mesh_cell_m;
    if (result == CUMULUS_OK) {
        result = store(&source, field, gl, volume, is_update);
    }
    cml_mesh_scratch_end_use(scratch, gl, is_update && result == CUMULUS_OK);
    return result;
}
