#include "field/mesh_box.h"

#include <math.h>

enum { USUAL_CELLS = 128 };

// How much a mesh may grow or shrink before a cell size that we chose is chosen again.
static const double MOST_RESIZING = 1.5;
// What a box that has proved too small gains beyond its need.
static const double SLACK = 1.2;
// A box is given up when the mesh needs less than this share of its cells.
static const double LEAST_USE = 0.25;

static double area_of(const vec3 a, const vec3 b, const vec3 c) {
    double squared = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        const int next = (axis + 1) % 3;
        const double part = ((double)b[axis] - a[axis]) * ((double)c[next] - a[next]) -
                            ((double)b[next] - a[next]) * ((double)c[axis] - a[axis]);
        squared += part * part;
    }
    return 0.5 * sqrt(squared);
}

cml_mesh_extent cml_mesh_measure(const cml_mesh *mesh, vec3 *vertices) {
    uint32_t corners[3];
    cml_mesh_triangle(mesh, 0, corners);
    cml_mesh_extent extent = {.origin = cml_mesh_vertex(mesh, corners[0])};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const cml_vector vertex = cml_mesh_vertex(mesh, i);
        for (int axis = 0; axis < 3; axis++) {
            vertices[i][axis] = (float)(vertex.at[axis] - extent.origin.at[axis]);
        }
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        cml_mesh_triangle(mesh, i, corners);
        extent.area += area_of(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
        for (int corner = 0; corner < 3; corner++) {
            const float *at = vertices[corners[corner]];
            for (int axis = 0; axis < 3; axis++) {
                extent.low[axis] = at[axis] < extent.low[axis] ? at[axis] : extent.low[axis];
                extent.high[axis] = at[axis] > extent.high[axis] ? at[axis] : extent.high[axis];
            }
        }
    }
    return extent;
}

static double side_of(const cml_mesh_extent *extent, int axis) {
    return (double)extent->high[axis] - extent->low[axis];
}

static double choose_cell(const cml_mesh_extent *extent, int margin, const cml_content *before) {
    const double longest = fmax(side_of(extent, 0), fmax(side_of(extent, 1), side_of(extent, 2)));
    // The half keeps rounding from adding a cell.
    const double cell = longest / (USUAL_CELLS - 2 * margin - 1.5);
    const double kept = before->asked_mesh_cell_m == 0.0 ? before->mesh_cell_m : 0.0;
    return kept * MOST_RESIZING > cell && cell * MOST_RESIZING > kept ? kept : cell;
}

static cumulus_result check_size(cml_hooks *hooks, const double cells[3], double area_cells) {
    if (fmax(cells[0], fmax(cells[1], cells[2])) > CUMULUS_MAX_MESH_CELLS_SIDE) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT,
                        "at this cumulus_mesh_cloud.cell_size the cloud is %.6gx%.6gx%.6g cells; "
                        "the limit is %d a side",
                        cells[0], cells[1], cells[2], CUMULUS_MAX_MESH_CELLS_SIDE);
    }
    if (area_cells > CUMULUS_MAX_MESH_AREA) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT,
                        "at this cumulus_mesh_cloud.cell_size the triangles have an area of %.0f "
                        "square cells; the limit is %d",
                        area_cells, CUMULUS_MAX_MESH_AREA);
    }
    return CUMULUS_OK;
}

static bool is_worth_keeping(const cml_content *before, double cell, const double needed[3]) {
    const uint32_t *cells = before->cells;
    return before->mesh_cell_m == cell &&
           needed[0] * needed[1] * needed[2] >= LEAST_USE * cells[0] * cells[1] * cells[2];
}

cumulus_result cml_mesh_box(cml_hooks *hooks, const cml_mesh_extent *extent, double asked_cell_m,
                            int margin, const cml_content *before, cml_content *content) {
    if (extent->area == 0.0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the cumulus_mesh is empty: none of its triangles has any area");
    }
    const double cell = asked_cell_m > 0.0 ? asked_cell_m : choose_cell(extent, margin, before);
    double needed[3];
    for (int axis = 0; axis < 3; axis++) {
        needed[axis] = ceil(side_of(extent, axis) / cell) + 1 + 2 * margin;
    }
    CML_TRY(check_size(hooks, needed, extent->area / (cell * cell)));

    *content = (cml_content){.peak_density = 1.0F,
                             .is_nubis = true,
                             .asked_mesh_cell_m = asked_cell_m,
                             .mesh_cell_m = cell};
    const bool is_kept = is_worth_keeping(before, cell, needed);
    for (int axis = 0; axis < 3; axis++) {
        double cells = needed[axis];
        double first = floor((extent->origin.at[axis] + extent->low[axis]) / cell) - margin;
        if (is_kept) {
            cells = cells <= before->cells[axis]
                        ? before->cells[axis]
                        : fmin(ceil(SLACK * cells), CUMULUS_MAX_MESH_CELLS_SIDE);
            first = fmax(fmin(before->first_cell.at[axis], first), first - (cells - needed[axis]));
        }
        content->cells[axis] = (uint32_t)cells;
        content->first_cell.at[axis] = first;
    }
    content->local_from_cells =
        cml_matrix_product(cml_scaling(cell, cell, cell), cml_translation(content->first_cell));
    return CUMULUS_OK;
}
