/* libcumulus-io reads scene, volume, mesh and image files and saves scenes, through libcumulus's
 * public API. Link it with `pkg-config cumulus-io`. The rules in cumulus.h hold, but this library
 * opens files and allocates with malloc. Paths are UTF-8. No call depends on the locale. */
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

/* A volume file in memory. docs/files.md has the formats. Reading a volume, a model or a map needs
 * no GL context, so a loading thread can do it. */
typedef struct cumulus_grid_file cumulus_grid_file;

/* What a file does not say itself. Each format reads only the fields that name it. */
typedef struct cumulus_grid_file_desc {
    uint32_t struct_size;
    /* Raw, and required there: along X, Y and Z, each at least 1. */
    uint32_t cells[3];
    /* Raw and images: metres, 1e-6 to 1e6. Default: 8. */
    double cell_size;
    /* Images: the slices across and down one sheet, up to 2044; if only one is given, the other
     * is 1. Defaults: 0, for numbered files or else a strip of square slices. */
    uint32_t columns;
    uint32_t rows;
    /* VDBs: the name of a grid. Images: "red", "green", "blue", "alpha", or "nubis" for the first
     * three together. Default: NULL, for the usual one (see docs/files.md), with any
     * others of its name. */
    const char *grid;
    /* Never read. */
    const void *padding;
} cumulus_grid_file_desc;

CUMULUS_API void cumulus_grid_file_desc_init(cumulus_grid_file_desc *desc, size_t size);

/* Reads OpenVDB (.vdb), NanoVDB (.nvdb), a raw array (.f32, .u16, .u8, .raw) or image slices (.png,
 * .tga, .bmp, .jpg), of which `path` is any one. Another extension, or a format that the build
 * lacks, gives CUMULUS_ERROR_UNSUPPORTED. A NULL desc gives the defaults. */
CUMULUS_API cumulus_result cumulus_grid_file_read(const char *path,
                                                  const cumulus_grid_file_desc *desc,
                                                  cumulus_grid_file **file,
                                                  cumulus_io_error *error);
/* Fills a grid for cumulus_volume_set_grid. It points into the file, and lasts as long. Its
 * local_from_grid has Y up, or for a VDB whatever the file has. */
CUMULUS_API cumulus_result cumulus_grid_file_get(const cumulus_grid_file *file, cumulus_grid *grid,
                                                 cumulus_io_error *error);
/* NULL is allowed. */
CUMULUS_API void cumulus_grid_file_destroy(cumulus_grid_file *file);

/* A model file in memory. */
typedef struct cumulus_mesh_file cumulus_mesh_file;

/* Reads any format that Assimp knows: the triangles of all its parts, where its nodes put them.
 * docs/files.md gives the unit and the up axis. A build without Assimp gives
 * CUMULUS_ERROR_UNSUPPORTED. */
CUMULUS_API cumulus_result cumulus_mesh_file_read(const char *path, cumulus_mesh_file **file,
                                                  cumulus_io_error *error);
/* Fills a mesh with packed positions and 32-bit indices. It points into the file, and lasts as
 * long. */
CUMULUS_API cumulus_result cumulus_mesh_file_get(const cumulus_mesh_file *file, cumulus_mesh *mesh,
                                                 cumulus_io_error *error);
/* NULL is allowed. */
CUMULUS_API void cumulus_mesh_file_destroy(cumulus_mesh_file *file);

/* One channel of an image in memory, for a weather map. */
typedef struct cumulus_map_file cumulus_map_file;

/* Reads a PNG, JPEG, BMP or TGA. `channel` is "red", "green", "blue" or "alpha"; NULL gives red. */
CUMULUS_API cumulus_result cumulus_map_file_read(const char *path, const char *channel,
                                                 cumulus_map_file **file, cumulus_io_error *error);
/* Fills a map for cumulus_weather_set_map, with the default texel_size and drifts. It points into
 * the file, and lasts as long. */
CUMULUS_API cumulus_result cumulus_map_file_get(const cumulus_map_file *file,
                                                cumulus_weather_map *map, cumulus_io_error *error);
/* NULL is allowed. */
CUMULUS_API void cumulus_map_file_destroy(cumulus_map_file *file);

/* The objects that a scene file made in a context, and how it asks to be viewed. A file has Y up
 * and is in metres from the first origin, or on a globe from the anchor. The scene converts to the
 * context's axes, unit and present origin, and back. */
typedef struct cumulus_scene cumulus_scene;

/* The scene's camera and picture settings. */
typedef struct cumulus_scene_view {
    uint32_t struct_size;
    /* The host's clear colour, as linear radiance before exposure. Default: 0. */
    float background[3];
    /* In the host's axes and unit, apart, and within 1e12 m of the first origin. They stay where
     * they are when the origin moves. Defaults: the origin, looking along -Z. */
    double position[3];
    double target[3];
    /* Radians, 0.001 to 179 degrees. Default: 60 degrees. */
    double fov_y;
    /* For cumulus_frame. Defaults: 0 and 1. */
    double time;
    double exposure;
} cumulus_scene_view;

CUMULUS_API void cumulus_scene_view_init(cumulus_scene_view *view, size_t size);

/* Sets the world, ellipsoid, latitude and longitude of `desc` to those of the file's [globe], which
 * a context must have to load it. A file with none leaves them alone, and loads in any world. */
CUMULUS_API cumulus_result cumulus_scene_read_world(const char *path, cumulus_context_desc *desc,
                                                    cumulus_io_error *error);

/* GL. Adds the file's objects to a context, and sets its ambient light and gains: a scene holds
 * only what it names, so with no [ambient] that is black. docs/scenes.md has the format. */
CUMULUS_API cumulus_result cumulus_scene_load(cumulus_context *context, const char *path,
                                              cumulus_scene **scene, cumulus_io_error *error);
/* The same for a file that names nothing. */
CUMULUS_API cumulus_result cumulus_scene_create(cumulus_context *context, cumulus_scene **scene,
                                                cumulus_io_error *error);
/* GL. Destroys the scene's objects too, so call it before cumulus_context_destroy. NULL is allowed.
 */
CUMULUS_API void cumulus_scene_destroy(cumulus_scene *scene);

/* Writes the scene as it is now: its view and pass, whatever can be read back through its handles,
 * and the context's ambient light and gains. Content that the host gave a handle itself (a grid, a
 * mesh, a map) is not saved. What has not changed keeps its text and comments. The file is replaced
 * whole or not at all. */
CUMULUS_API cumulus_result cumulus_scene_save(const cumulus_scene *scene, const char *path,
                                              cumulus_io_error *error);
/* Gives CUMULUS_ERROR_INVALID_ARGUMENT if writing `path` would replace a volume, a model or an
 * image that the scene names, or add to its numbered slices. cumulus_scene_save asks this itself.
 */
CUMULUS_API cumulus_result cumulus_scene_check_output(const cumulus_scene *scene, const char *path,
                                                      cumulus_io_error *error);

/* GL. Adds an object as the section [KIND NAME] would; it is then the last of its kind.
 *
 * `kind` is "cloud", "light", "disturber", "ripple", "billboards", "weather" or "atmosphere". The
 * last two take no name; for the others, a NULL `name` gives the lowest free number. `keys` is NULL
 * or a list of key, value, key, value, ..., NULL. Values are as in a file, but are never quoted and
 * have no comments, and paths start from the working directory:
 *
 *     const char *keys[] = {"file", path, "extinction", "0.05", NULL};
 *
 * An atmosphere takes over the scene's [sun], and destroys the light that it was. `handle` is NULL,
 * or receives the object's handle: a cumulus_volume for a cloud, and so on. */
CUMULUS_API cumulus_result cumulus_scene_add(cumulus_scene *scene, const char *kind,
                                             const char *name, const char *const *keys,
                                             void **handle, cumulus_io_error *error);
/* GL. Destroys one of the scene's handles. An atmosphere leaves its sun behind, as a light. */
CUMULUS_API cumulus_result cumulus_scene_remove(cumulus_scene *scene, const void *handle,
                                                cumulus_io_error *error);
/* The NAME of a handle's section, or its KIND if it has none; NULL if the handle is not the
 * scene's. The text lasts as long as the handle. */
CUMULUS_API const char *cumulus_scene_name(const cumulus_scene *scene, const void *handle);
/* The handle of [KIND NAME], in any letter case, or with a NULL name the first of its kind. NULL if
 * there is none. */
CUMULUS_API void *cumulus_scene_find(const cumulus_scene *scene, const char *kind,
                                     const char *name);

CUMULUS_API cumulus_result cumulus_scene_get_view(const cumulus_scene *scene,
                                                  cumulus_scene_view *view,
                                                  cumulus_io_error *error);
/* Values may move by their last bit, to ones that degrees and metres can state. */
CUMULUS_API cumulus_result cumulus_scene_set_view(cumulus_scene *scene,
                                                  const cumulus_scene_view *view,
                                                  cumulus_io_error *error);
/* What the file's [render] section asks of a pass, over the defaults. Its kind is always
 * CUMULUS_PASS_VIEW; change that in a copy for the scene's shadow or environment pass. */
CUMULUS_API cumulus_result cumulus_scene_get_pass(const cumulus_scene *scene,
                                                  cumulus_pass_desc *desc, cumulus_io_error *error);
CUMULUS_API cumulus_result cumulus_scene_set_pass(cumulus_scene *scene,
                                                  const cumulus_pass_desc *desc,
                                                  cumulus_io_error *error);

/* The scene's handles, which it still owns, in the file's order; NULL past the last. */
CUMULUS_API cumulus_volume *cumulus_scene_volume(const cumulus_scene *scene, size_t index);
CUMULUS_API cumulus_light *cumulus_scene_light(const cumulus_scene *scene, size_t index);
CUMULUS_API cumulus_disturber *cumulus_scene_disturber(const cumulus_scene *scene, size_t index);
CUMULUS_API cumulus_ripple *cumulus_scene_ripple(const cumulus_scene *scene, size_t index);
CUMULUS_API cumulus_billboards *cumulus_scene_billboards(const cumulus_scene *scene, size_t index);
/* NULL if it has no [weather] and no [layer]. */
CUMULUS_API cumulus_weather *cumulus_scene_weather(const cumulus_scene *scene);
/* NULL if it has none. With one, [sun] is the atmosphere's and not among the lights. */
CUMULUS_API cumulus_atmosphere *cumulus_scene_atmosphere(const cumulus_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
