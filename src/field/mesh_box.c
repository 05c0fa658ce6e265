#include "field/mesh_box.h"

#include <cglm/vec3.h>
#include <math.h>

enum { DEFAULT_CELLS = 128 }; // along the longest side, when the cell size is automatic

// An automatic cell size is kept until the mesh has grown or shrunk by this factor.
static const double MAX_RESIZING = 1.5;
// A side that has become too short grows to this times what is needed.
static const double SLACK = 1.2;
// A box is replaced when the mesh needs less than this fraction of its cells.
static const double MIN_USE = 0.25;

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
        cml_vector_store(cml_vector_difference(cml_mesh_vertex(mesh, i), extent.origin),
                         vertices[i]);
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        cml_mesh_triangle(mesh, i, corners);
        extent.area += area_of(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
        for (int corner = 0; corner < 3; corner++) {
            glm_vec3_minv(vertices[corners[corner]], extent.low, extent.low);
            glm_vec3_maxv(vertices[corners[corner]], extent.high, extent.high);
        }
    }
    return extent;
}

double cml_mesh_side(const cml_mesh_extent *extent, int axis) {
    return (double)extent->high[axis] - extent->low[axis];
}

static double choose_cell(const cml_mesh_extent *extent, int margin, const cml_content *before) {
    const double longest =
        fmax(cml_mesh_side(extent, 0), fmax(cml_mesh_side(extent, 1), cml_mesh_side(extent, 2)));
    // cml_mesh_box adds the margins and one cell. Another half keeps rounding up from adding more.
    const double cell = longest / (DEFAULT_CELLS - 2 * margin - 1.5);
    const double kept = before->asked_mesh_cell_m == 0.0 ? before->mesh_cell_m : 0.0;
    return kept * MAX_RESIZING > cell && cell * MAX_RESIZING > kept ? kept : cell;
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
           needed[0] * needed[1] * needed[2] >= MIN_USE * cells[0] * cells[1] * cells[2];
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
        needed[axis] = ceil(cml_mesh_side(extent, axis) / cell) + 1 + 2 * margin;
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
