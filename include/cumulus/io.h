/* libcumulus-io reads scene and volume files, and hands them to libcumulus through its public API.
 * Link it with `pkg-config cumulus-io`. The rules in cumulus.h hold, but this library opens files
 * and allocates with malloc. Paths are UTF-8. No call depends on the locale. */
#ifndef CUMULUS_IO_H
#define CUMULUS_IO_H

#include "cumulus.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Every call that can fail takes one of these, or NULL, and fills it on failure. Its size is fixed,
 * so it needs no init. */
typedef struct cumulus_io_error {
    char message[1024]; /* names the file, the line where there is one, and the cause */
} cumulus_io_error;

/* A volume file in memory. */
typedef struct cumulus_grid_file cumulus_grid_file;

typedef struct cumulus_grid_file_desc {
    uint32_t struct_size;
    /* Raw files only, which do not say it themselves. Required for those. */
    uint32_t cells[3];
    /* Raw files only: metres. Default: 8. */
    double cell_size;
} cumulus_grid_file_desc;

CUMULUS_API void cumulus_grid_file_desc_init(cumulus_grid_file_desc *desc, size_t size);

/* Reads NanoVDB (.nvdb) or raw little-endian floats (.f32). A NULL desc gives the defaults. It
 * needs no GL context, so a loading thread can call it. */
CUMULUS_API cumulus_result cumulus_grid_file_read(const char *path,
                                                  const cumulus_grid_file_desc *desc,
                                                  cumulus_grid_file **file,
                                                  cumulus_io_error *error);
/* Fills a grid for cumulus_volume_set_grid. It points into the file, and lasts as long. */
CUMULUS_API cumulus_result cumulus_grid_file_get(const cumulus_grid_file *file, cumulus_grid *grid,
                                                 cumulus_io_error *error);
/* NULL is allowed. */
CUMULUS_API void cumulus_grid_file_destroy(cumulus_grid_file *file);

/* A model file in memory. */
typedef struct cumulus_mesh_file cumulus_mesh_file;

/* Reads any format that Assimp knows: the triangles of all its parts, where its nodes put them, in
 * the file's own unit. A build without Assimp gives CUMULUS_ERROR_UNSUPPORTED. It needs no GL
 * context, so a loading thread can call it. */
CUMULUS_API cumulus_result cumulus_mesh_file_read(const char *path, cumulus_mesh_file **file,
                                                  cumulus_io_error *error);
/* Fills a mesh with packed positions and 32-bit indices. It points into the file, and lasts as
 * long. */
CUMULUS_API cumulus_result cumulus_mesh_file_get(const cumulus_mesh_file *file, cumulus_mesh *mesh,
                                                 cumulus_io_error *error);
/* NULL is allowed. */
CUMULUS_API void cumulus_mesh_file_destroy(cumulus_mesh_file *file);

/* What a scene file made in a context, and how it asks to be viewed. */
typedef struct cumulus_scene cumulus_scene;

/* The scene's camera and picture settings. */
typedef struct cumulus_scene_view {
    uint32_t struct_size;
    /* The host's clear colour, as linear radiance before exposure. Default: 0. */
    float background[3];
    /* Metres; Y is altitude. Defaults: the origin, looking north. */
    double position[3];
    double target[3];
    /* Radians. Default: 60 degrees. */
    double fov_y;
    /* For cumulus_frame. Defaults: 0 and 1. */
    double time;
    double exposure;
} cumulus_scene_view;

CUMULUS_API void cumulus_scene_view_init(cumulus_scene_view *view, size_t size);

/* GL. Adds the file's clouds and lights to a context with the default axes and unit, and sets its
 * ambient light and gains: a scene holds only what it names, so with no [ambient] that is black. */
CUMULUS_API cumulus_result cumulus_scene_load(cumulus_context *context, const char *path,
                                              cumulus_scene **scene, cumulus_io_error *error);
/* Destroys the scene's clouds and lights too, so call it before cumulus_context_destroy. NULL is
 * allowed. */
CUMULUS_API void cumulus_scene_destroy(cumulus_scene *scene);

CUMULUS_API cumulus_result cumulus_scene_get_view(const cumulus_scene *scene,
                                                  cumulus_scene_view *view,
                                                  cumulus_io_error *error);
/* What the file's [render] section asks of a pass, over the defaults. */
CUMULUS_API cumulus_result cumulus_scene_get_pass(const cumulus_scene *scene,
                                                  cumulus_pass_desc *desc, cumulus_io_error *error);
/* The scene's weather, which it still owns; NULL if it has no [weather] and no [layer]. */
CUMULUS_API cumulus_weather *cumulus_scene_weather(const cumulus_scene *scene);
/* The scene's handles in the file's order, which it still owns; NULL past the last. */
CUMULUS_API cumulus_disturber *cumulus_scene_disturber(const cumulus_scene *scene, size_t index);
CUMULUS_API cumulus_ripple *cumulus_scene_ripple(const cumulus_scene *scene, size_t index);
CUMULUS_API cumulus_volume *cumulus_scene_volume(const cumulus_scene *scene, size_t index);
CUMULUS_API cumulus_light *cumulus_scene_light(const cumulus_scene *scene, size_t index);
CUMULUS_API cumulus_billboards *cumulus_scene_billboards(const cumulus_scene *scene, size_t index);
/* NULL if it has none. With one, [sun] is the atmosphere's and not among the lights. */
CUMULUS_API cumulus_atmosphere *cumulus_scene_atmosphere(const cumulus_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
