#define _POSIX_C_SOURCE 200809L // for fmemopen

#include "edit/hull.h"

#include <libqhull_r/libqhull_r.h>
#include <math.h>
#include <stdio.h>

// A flat mesh is given this thickness, as a share of its length; and a single point this size.
static const double LEAST_THICKNESS = 1e-4;
static const double LEAST_SIZE_M = 1e-3;
static const double GOLDEN_ANGLE = 2.39996322972865;

// Orthogonal axes, scaled so that the mesh is about as long on each: qhull fails on a flat one.
typedef struct frame {
    cml_vector origin;
    cml_vector axes[3];
    double extents_m[3];
    bool is_flat[3];
} frame;

static size_t corner_count(const cml_mesh *mesh) {
    return 3 * (size_t)mesh->triangle_count;
}

// Vertices that no triangle uses belong to other meshes in the same buffer.
static cml_vector corner_at(const cml_mesh *mesh, size_t corner) {
    uint32_t vertices[3];
    cml_mesh_triangle(mesh, (uint32_t)(corner / 3), vertices);
    return cml_mesh_vertex(mesh, vertices[corner % 3]);
}

static cml_vector perpendicular_part(cml_vector vector, const cml_vector *axes, int count) {
    for (int i = 0; i < count; i++) {
        vector = cml_vector_moved(vector, axes[i], -cml_vector_dot(vector, axes[i]));
    }
    return vector;
}

static cml_vector any_perpendicular_to(const cml_vector *axes, int count) {
    cml_vector longest = {{0}};
    for (int i = 0; i < 3; i++) {
        const cml_vector rest =
            perpendicular_part((cml_vector){{i == 0, i == 1, i == 2}}, axes, count);
        longest = cml_vector_length(rest) > cml_vector_length(longest) ? rest : longest;
    }
    return cml_vector_unit(longest);
}

// Each axis points at the corner that lies furthest from the axes before it.
static frame frame_of(const cml_mesh *mesh) {
    frame found = {.origin = corner_at(mesh, 0)};
    for (int axis = 0; axis < 3; axis++) {
        const double least_m = axis == 0 ? LEAST_SIZE_M : LEAST_THICKNESS * found.extents_m[0];
        found.axes[axis] = any_perpendicular_to(found.axes, axis);
        found.extents_m[axis] = least_m;
        for (size_t i = 0; i < corner_count(mesh); i++) {
            const cml_vector offset = cml_vector_difference(corner_at(mesh, i), found.origin);
            const cml_vector rest = perpendicular_part(offset, found.axes, axis);
            if (cml_vector_length(rest) > found.extents_m[axis]) {
                found.extents_m[axis] = cml_vector_length(rest);
                found.axes[axis] = cml_vector_unit(rest);
            }
        }
        found.is_flat[axis] = found.extents_m[axis] == least_m;
    }
    return found;
}

static cml_vector in_frame(const frame *fit, cml_vector point) {
    const cml_vector offset = cml_vector_difference(point, fit->origin);
    cml_vector found;
    for (int axis = 0; axis < 3; axis++) {
        found.at[axis] = cml_vector_dot(offset, fit->axes[axis]) / fit->extents_m[axis];
    }
    return found;
}

// A plane's normal, from the frame to local space.
static cml_vector normal_from_frame(const frame *fit, const double normal[3]) {
    cml_vector found = {{0}};
    for (int axis = 0; axis < 3; axis++) {
        found = cml_vector_moved(found, fit->axes[axis], normal[axis] / fit->extents_m[axis]);
    }
    return cml_vector_unit(found);
}

// A Fibonacci spiral, which spreads directions evenly over the sphere.
static cml_vector spiral_direction(int index, int count) {
    const double height = (2.0 * index + 1.0) / count - 1.0;
    const double level = sqrt(1.0 - height * height);
    return (cml_vector){
        {level * cos(GOLDEN_ANGLE * index), level * sin(GOLDEN_ANGLE * index), height}};
}

// The mesh's outermost corner in each of many directions of the frame.
static void find_extremes(const cml_mesh *mesh, const frame *fit,
                          cml_vector extremes[HULL_CORNERS]) {
    cml_vector directions[HULL_CORNERS];
    double furthest[HULL_CORNERS];
    for (int i = 0; i < HULL_CORNERS; i++) {
        directions[i] = spiral_direction(i, HULL_CORNERS);
        furthest[i] = -INFINITY;
    }
    for (size_t corner = 0; corner < corner_count(mesh); corner++) {
        const cml_vector point = corner_at(mesh, corner);
        const cml_vector fitted = in_frame(fit, point);
        for (int i = 0; i < HULL_CORNERS; i++) {
            const double along = cml_vector_dot(fitted, directions[i]);
            extremes[i] = along > furthest[i] ? point : extremes[i];
            furthest[i] = fmax(furthest[i], along);
        }
    }
}

// Gives a flat mesh volume, by doubling each point along each flat axis. Returns the new count.
static int thicken(const frame *fit, const cml_vector extremes[HULL_CORNERS],
                   coordT points[8 * HULL_CORNERS][3]) {
    const int flat_axes = fit->is_flat[0] | fit->is_flat[1] << 1 | fit->is_flat[2] << 2;
    int count = 0;
    for (int i = 0; i < 8 * HULL_CORNERS; i++) {
        const int copy = i % 8;
        if ((copy & ~flat_axes) == 0) {
            const cml_vector fitted = in_frame(fit, extremes[i / 8]);
            for (int axis = 0; axis < 3; axis++) {
                points[count][axis] = fit->is_flat[axis] ? (copy >> axis & 1) : fitted.at[axis];
            }
            count++;
        }
    }
    return count;
}

// qhull writes its errors to a stream, and takes NULL to mean standard error. This one keeps at
// most `size` bytes, which nobody reads.
static FILE *open_discarding_stream(char *buffer, size_t size) {
#ifdef _WIN32
    (void)buffer, (void)size;
    return fopen("NUL", "w");
#else
    return fmemopen(buffer, size, "w");
#endif
}

// Returns how many it found; none if qhull had no memory.
static int find_normals(const frame *fit, const cml_vector extremes[HULL_CORNERS],
                        cml_vector normals[HULL_PLANES]) {
    coordT points[8 * HULL_CORNERS][3];
    const int point_count = thicken(fit, extremes, points);
    char discarded[16];
    FILE *messages = open_discarding_stream(discarded, sizeof discarded);
    if (!messages) {
        return 0;
    }
    // QJ joggles the points, so that every face is a triangle. Q9 adds the furthest point first,
    // and TA14 stops after 14 beyond the first 4, which make at most 32 faces. Pp drops warnings.
    char options[] = "qhull QJ Q9 TA14 Pp";
    qhT state;
    qhT *qh = &state;
    qh_zero(qh, messages);
    int count = 0;
    if (qh_new_qhull(qh, 3, point_count, points[0], False, options, NULL, messages) == 0) {
        for (const facetT *facet = qh->facet_list; facet->next && count < HULL_PLANES;
             facet = facet->next) {
            normals[count++] = normal_from_frame(fit, facet->normal);
        }
    }
    int long_blocks = 0;
    int long_bytes = 0;
    qh_freeqhull(qh, !qh_ALL);
    qh_memfreeshort(qh, &long_blocks, &long_bytes);
    (void)fclose(messages);
    return count;
}

// `offset` is from the hull's middle.
static void store_corner(cml_hull *hull, int index, cml_vector offset, double radius_m) {
    cml_vector_store(cml_vector_scaled(offset, 1.0 / hull->radius_m), hull->record.corners[index]);
    hull->record.corners[index][3] = (float)(radius_m / hull->radius_m);
}

static void store_plane(cml_hull *hull, int index, cml_vector normal, double distance_m) {
    cml_vector_store(normal, hull->record.planes[index]);
    hull->record.planes[index][3] = (float)(distance_m / hull->radius_m);
}

cumulus_result cml_hull_of_mesh(cml_hooks *hooks, const cml_mesh *mesh, cml_hull *hull) {
    const frame fit = frame_of(mesh);
    cml_vector extremes[HULL_CORNERS] = {{{0}}};
    cml_vector normals[HULL_PLANES];
    find_extremes(mesh, &fit, extremes);
    const int count = find_normals(&fit, extremes, normals);
    if (count == 0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_OUT_OF_MEMORY,
                        "out of memory: qhull could not wrap the mesh");
    }
    *hull = (cml_hull){.radius_m = LEAST_SIZE_M};
    for (int i = 0; i < HULL_CORNERS; i++) {
        hull->middle = cml_vector_moved(hull->middle, extremes[i], 1.0 / HULL_CORNERS);
    }
    // qhull saw only a few of the corners, so each face is moved out until all are behind it.
    double distances_m[HULL_PLANES] = {0};
    for (size_t corner = 0; corner < corner_count(mesh); corner++) {
        const cml_vector offset = cml_vector_difference(corner_at(mesh, corner), hull->middle);
        hull->radius_m = fmax(hull->radius_m, cml_vector_length(offset));
        for (int i = 0; i < count; i++) {
            distances_m[i] = fmax(distances_m[i], cml_vector_dot(normals[i], offset));
        }
    }
    for (int i = 0; i < HULL_PLANES; i++) {
        store_plane(hull, i, normals[i % count], distances_m[i % count]);
    }
    for (int i = 0; i < HULL_CORNERS; i++) {
        store_corner(hull, i, cml_vector_difference(extremes[i], hull->middle), 0.0);
    }
    return CUMULUS_OK;
}

// The normals of a capsule's 32 planes: twelve around its axis and, at each end, a ring of six, a
// ring of three and the axis itself.
static cml_vector capsule_normal(const cml_vector axes[3], int index) {
    static const struct {
        int first, count;
        double latitude;
    } RINGS[] = {{0, 12, 0.0},  {12, 6, 0.6},    {18, 6, -0.6},   {24, 3, 1.1},
                 {27, 3, -1.1}, {30, 1, 1.5708}, {31, 1, -1.5708}};
    size_t ring = 0;
    while (index >= RINGS[ring].first + RINGS[ring].count) {
        ring++;
    }
    const double angle = 6.283185307179586 * (index - RINGS[ring].first) / RINGS[ring].count;
    const double level = cos(RINGS[ring].latitude);
    const cml_vector along = cml_vector_scaled(axes[0], sin(RINGS[ring].latitude));
    return cml_vector_moved(cml_vector_moved(along, axes[1], level * cos(angle)), axes[2],
                            level * sin(angle));
}

cml_hull cml_hull_of_capsule(cml_vector from, cml_vector to, double radius_m) {
    const cml_vector half = cml_vector_scaled(cml_vector_difference(to, from), 0.5);
    const double half_m = cml_vector_length(half);
    cml_hull hull = {.middle = cml_vector_moved(from, half, 1.0), .radius_m = half_m + radius_m};
    cml_vector axes[3] = {half_m > 0.0 ? cml_vector_unit(half) : (cml_vector){{0, 0, 1}}};
    axes[1] = any_perpendicular_to(axes, 1);
    axes[2] = any_perpendicular_to(axes, 2);
    for (int i = 0; i < HULL_PLANES; i++) {
        const cml_vector normal = capsule_normal(axes, i);
        store_plane(&hull, i, normal, fabs(cml_vector_dot(normal, half)) + radius_m);
    }
    for (int i = 0; i < HULL_CORNERS; i++) {
        store_corner(&hull, i, cml_vector_scaled(half, i % 2 ? 1.0 : -1.0), radius_m);
    }
    return hull;
}
