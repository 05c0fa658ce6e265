#include "import.h"

#include "complain.h"
#include "pilot.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Metres. A model is made this long, and so is a volume that is too small to be a cloud. */
static const double USUAL_LENGTH = 1200.0;
static const double LEAST_LENGTH = 100.0;

typedef struct box {
    double centre[3];
    double size[3];
} box;

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

static bool is_model(const char *path) {
    static const char *const MODELS[] = {"3ds", "dae", "fbx", "glb", "gltf", "obj", "ply", "stl"};
    for (size_t index = 0; index < sizeof MODELS / sizeof *MODELS; ++index) {
        if (has_extension(path, MODELS[index])) {
            return true;
        }
    }
    return false;
}

static bool measure_volume(const char *path, box *bounds) {
    cumulus_grid grid;
    cumulus_grid_init(&grid, sizeof grid);
    cumulus_grid_file *file = NULL;
    cumulus_io_error error;
    const bool is_read = cumulus_grid_file_read(path, NULL, &file, &error) == CUMULUS_OK &&
                         cumulus_grid_file_get(file, &grid, &error) == CUMULUS_OK;
    cumulus_grid_file_destroy(file);
    for (int row = 0; row < 3; ++row) {
        bounds->centre[row] = grid.local_from_grid[12 + row];
        bounds->size[row] = 0.0;
        for (int axis = 0; axis < 3; ++axis) {
            const double span =
                grid.local_from_grid[4 * axis + row] * grid.cells[axis] * grid.cell_size;
            bounds->centre[row] += 0.5 * span;
            bounds->size[row] += fabs(span);
        }
    }
    return is_read || COMPLAIN("%s", error.message);
}

bool import_cloud(world *sky, const land *ground, const char *path) {
    const bool is_mesh = is_model(path);
    box bounds = {.size = {USUAL_LENGTH, 0.5 * USUAL_LENGTH, USUAL_LENGTH}};
    if (!is_mesh && !measure_volume(path, &bounds)) {
        return false;
    }
    const double length = fmax(fmax(bounds.size[0], bounds.size[1]), bounds.size[2]);
    const double scale = length < LEAST_LENGTH ? USUAL_LENGTH / length : 1.0;
    /* The sphere around it just fits in the view. */
    const double radius =
        0.5 * scale * hypot(hypot(bounds.size[0], bounds.size[1]), bounds.size[2]);
    double place[3];
    const level_frame file = level_frame_of_scene(sky->set.context);
    const cumulus_scene_view view = level_view_from_world(&file, sky->set.view);
    pilot_point_ahead(&view, radius / sin(0.5 * sky->set.view.fov_y), place);
    if (sky->has_terrain) {
        place[1] = fmax(place[1], land_height(ground, place) + 0.6 * scale * bounds.size[1]);
    }
    vector_step(place, bounds.centre, -scale, place);

    char position[96];
    char size[32];
    snprintf(position, sizeof position, "%.0f %.0f %.0f", place[0], place[1], place[2]);
    snprintf(size, sizeof size, "%g", is_mesh ? USUAL_LENGTH : scale);
    const char *const keys[] = {is_mesh ? "mesh" : "file",
                                path,
                                is_mesh ? "mesh_size" : "scale",
                                size,
                                "position",
                                position,
                                NULL};
    return world_add(sky, "cloud", keys);
}
