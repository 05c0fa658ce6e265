/* libcumulus-io reads scene, volume, mesh and image files and airport weather reports, and saves
 * scenes, through libcumulus's public API. Link it with `pkg-config cumulus-io`. The rules in
 * cumulus.h hold, but this library opens files and allocates with malloc. Paths are UTF-8. No call
 * depends on the locale. */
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

/* Numbered volume files, which play as the keyframes of a volume. */
typedef struct cumulus_sequence cumulus_sequence;

typedef struct cumulus_sequence_desc {
    uint32_t struct_size;
    /* 1 goes on from the last file to the first; 0 stays at the last. Default: 1. */
    uint32_t repeats;
    /* Files a second, 0.001 to 1000. Default: 24. */
    double frame_rate;
    /* The frame's time of the first file, which also shows until then, -1e12 to 1e12. Default: 0.
     */
    double start_time;
    /* Applied after each grid's local_from_grid: to turn the files' axes to yours. Default: the
     * identity. */
    double local_from_file[16];
} cumulus_sequence_desc;

CUMULUS_API void cumulus_sequence_desc_init(cumulus_sequence_desc *desc, size_t size);

/* Lists the files whose names differ from `path` only in their last number. They are VDBs, raw
 * arrays, or sheets with their columns and rows given. A gap in the numbers is an error. The
 * volume, and the context that it was made from, must last for as long as the sequence is updated.
 * Either desc may be NULL, for the defaults. */
CUMULUS_API cumulus_result cumulus_sequence_create(const cumulus_context *context,
                                                   cumulus_volume *volume, const char *path,
                                                   const cumulus_grid_file_desc *file_desc,
                                                   const cumulus_sequence_desc *desc,
                                                   cumulus_sequence **sequence,
                                                   cumulus_io_error *error);
/* GL. Call it before each frame, with the frame's time. A thread reads the files ahead. With a
 * `waits` of 0, only the first call waits for it, and files are skipped if it falls behind. With 1,
 * every picture is exact. A bad file is reported when it is read, and then passed over. */
CUMULUS_API cumulus_result cumulus_sequence_update(cumulus_sequence *sequence, double time,
                                                   uint32_t waits, cumulus_io_error *error);
/* It waits for a file that is being read. The volume keeps its keyframes. NULL is allowed. */
CUMULUS_API void cumulus_sequence_destroy(cumulus_sequence *sequence);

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

/* Airport weather reports: METAR and SPECI. docs/metar.md says what is read, and what is drawn. */

/* Groups in one report. They size its arrays, and never change. */
#define CUMULUS_METAR_CLOUD_GROUPS 8
#define CUMULUS_METAR_WEATHER_GROUPS 8
/* In one region. Later releases may raise it. */
#define CUMULUS_MAX_REGION_STATIONS 256

/* How much of the sky a layer and those below it cover, in oktas (eighths). */
typedef enum cumulus_metar_cover {
    CUMULUS_METAR_COVER_UNKNOWN = 0,   /* not observed */
    CUMULUS_METAR_COVER_FEW = 1,       /* 1 or 2 */
    CUMULUS_METAR_COVER_SCATTERED = 2, /* 3 or 4 */
    CUMULUS_METAR_COVER_BROKEN = 3,    /* 5 to 7 */
    CUMULUS_METAR_COVER_OVERCAST = 4,  /* 8 */
    /* VV: the sky is hidden, and the height is how far up one sees. */
    CUMULUS_METAR_COVER_OBSCURED = 5
} cumulus_metar_cover;

/* The towers that a group of cloud names. */
typedef enum cumulus_metar_convection {
    CUMULUS_METAR_CONVECTION_NONE = 0,             /* no suffix */
    CUMULUS_METAR_CONVECTION_TOWERING_CUMULUS = 1, /* TCU */
    CUMULUS_METAR_CONVECTION_CUMULONIMBUS = 2      /* CB */
} cumulus_metar_convection;

/* Whether a value is given, and how it stands to the true one. */
typedef enum cumulus_metar_reading {
    CUMULUS_METAR_READING_MISSING = 0,  /* it is not given */
    CUMULUS_METAR_READING_MEASURED = 1, /* it is the true one */
    CUMULUS_METAR_READING_AT_LEAST = 2, /* as in 9999, CAVOK and P6SM */
    CUMULUS_METAR_READING_AT_MOST = 3   /* as in M1/4SM */
} cumulus_metar_reading;

/* Bits. With neither of the first two, the intensity is moderate. */
typedef enum cumulus_metar_qualifier {
    CUMULUS_METAR_QUALIFIER_LIGHT = 0x1,     /* - */
    CUMULUS_METAR_QUALIFIER_HEAVY = 0x2,     /* + */
    CUMULUS_METAR_QUALIFIER_VICINITY = 0x4,  /* VC: within about 16 km, and not at the field */
    CUMULUS_METAR_QUALIFIER_SHALLOW = 0x8,   /* MI */
    CUMULUS_METAR_QUALIFIER_PATCHES = 0x10,  /* BC */
    CUMULUS_METAR_QUALIFIER_PARTIAL = 0x20,  /* PR */
    CUMULUS_METAR_QUALIFIER_DRIFTING = 0x40, /* DR */
    CUMULUS_METAR_QUALIFIER_BLOWING = 0x80,  /* BL */
    CUMULUS_METAR_QUALIFIER_SHOWERS = 0x100, /* SH */
    CUMULUS_METAR_QUALIFIER_THUNDER = 0x200, /* TS */
    CUMULUS_METAR_QUALIFIER_FREEZING = 0x400 /* FZ */
} cumulus_metar_qualifier;

/* Bits. */
typedef enum cumulus_metar_phenomenon {
    CUMULUS_METAR_PHENOMENON_DRIZZLE = 0x1,                 /* DZ */
    CUMULUS_METAR_PHENOMENON_RAIN = 0x2,                    /* RA */
    CUMULUS_METAR_PHENOMENON_SNOW = 0x4,                    /* SN */
    CUMULUS_METAR_PHENOMENON_SNOW_GRAINS = 0x8,             /* SG */
    CUMULUS_METAR_PHENOMENON_ICE_CRYSTALS = 0x10,           /* IC */
    CUMULUS_METAR_PHENOMENON_ICE_PELLETS = 0x20,            /* PL */
    CUMULUS_METAR_PHENOMENON_HAIL = 0x40,                   /* GR */
    CUMULUS_METAR_PHENOMENON_SMALL_HAIL = 0x80,             /* GS */
    CUMULUS_METAR_PHENOMENON_UNKNOWN_PRECIPITATION = 0x100, /* UP */
    CUMULUS_METAR_PHENOMENON_MIST = 0x200,                  /* BR */
    CUMULUS_METAR_PHENOMENON_FOG = 0x400,                   /* FG */
    CUMULUS_METAR_PHENOMENON_SMOKE = 0x800,                 /* FU */
    CUMULUS_METAR_PHENOMENON_VOLCANIC_ASH = 0x1000,         /* VA */
    CUMULUS_METAR_PHENOMENON_DUST = 0x2000,                 /* DU */
    CUMULUS_METAR_PHENOMENON_SAND = 0x4000,                 /* SA */
    CUMULUS_METAR_PHENOMENON_HAZE = 0x8000,                 /* HZ */
    CUMULUS_METAR_PHENOMENON_SPRAY = 0x10000,               /* PY */
    CUMULUS_METAR_PHENOMENON_DUST_WHIRLS = 0x20000,         /* PO */
    CUMULUS_METAR_PHENOMENON_SQUALLS = 0x40000,             /* SQ */
    CUMULUS_METAR_PHENOMENON_FUNNEL_CLOUD = 0x80000,        /* FC */
    CUMULUS_METAR_PHENOMENON_SANDSTORM = 0x100000,          /* SS */
    CUMULUS_METAR_PHENOMENON_DUST_STORM = 0x200000          /* DS */
} cumulus_metar_phenomenon;

/* A group such as BKN020CB. Its size is fixed. */
typedef struct cumulus_metar_cloud {
    uint32_t cover;      /* a cumulus_metar_cover */
    uint32_t convection; /* a cumulus_metar_convection */
    uint32_t has_height; /* 0 if that was not observed */
    float height;        /* of its base over the field, 0 to 31000 m */
} cumulus_metar_cloud;

/* A group of present weather, such as -SHRA. Its size is fixed. Bits that this release does not
 * know are ignored. */
typedef struct cumulus_metar_weather {
    uint32_t qualifiers; /* cumulus_metar_qualifier bits */
    uint32_t phenomena;  /* cumulus_metar_phenomenon bits; none in TS or VCSH */
} cumulus_metar_weather;

/* What a report says of the sky. You may also fill or change one yourself. Every default is 0, for
 * a report that says nothing, as one with NIL does. */
typedef struct cumulus_metar {
    uint32_t struct_size;
    /* Its ICAO code in capitals, and a NUL. */
    char station[8];
    /* Of the month, and in UTC. The day is 0 if the report has no time. They are for the host: no
     * call reads them. */
    uint32_t day;
    uint32_t hour;
    uint32_t minute;

    /* A wind that is calm or variable has a speed, and no direction. */
    uint32_t has_wind_speed;
    uint32_t has_wind_direction;
    /* Where it blows from, in radians clockwise from true north, 0 to 2 pi. */
    float wind_direction;
    /* The mean and the peak, 0 to 1000 m/s. The peak is 0 if there are no gusts. */
    float wind_speed;
    float gust_speed;

    /* A cumulus_metar_reading, and the prevailing visibility at the field, 0 to 1e7 m. */
    uint32_t visibility_reading;
    float visibility;

    /* Degrees Celsius, -100 to 100. */
    uint32_t has_temperature;
    uint32_t has_dew_point;
    float temperature;
    float dew_point;

    /* The groups of present weather, and how many there are. */
    uint32_t weather_count;
    cumulus_metar_weather weather[CUMULUS_METAR_WEATHER_GROUPS];

    /* 1 for CAVOK, NSC, NCD, SKC and CLR. With 0 and no clouds, the sky was not observed. */
    uint32_t is_clear;
    /* The groups of cloud, and how many there are. */
    uint32_t cloud_count;
    cumulus_metar_cloud clouds[CUMULUS_METAR_CLOUD_GROUPS];
} cumulus_metar;

CUMULUS_API void cumulus_metar_init(cumulus_metar *metar, size_t size);

/* Reads the first report in `text`. Text that is no report gives CUMULUS_ERROR_INVALID_ARGUMENT,
 * and a message that names the group. */
CUMULUS_API cumulus_result cumulus_metar_parse(const char *text, cumulus_metar *metar,
                                               cumulus_io_error *error);

/* GL. Gives a context's weather the report's cloud, wind, precipitation and fog over `duration`
 * seconds, as cumulus_weather_set_layers does. At once, it replaces the weather's storms and its
 * freezing level, and gives the atmosphere the rest of the visibility. `weather` and `atmosphere`
 * are those of `context`, and either may be NULL. Cloud or visibility that was not observed stays
 * as it is, but such cloud stops raining if there is a visibility. The visibility takes the place
 * of the atmosphere's weather_haze until you set it back to its default. `position` is the field's,
 * in the host's axes and unit, at an altitude of -500 to 9000 m. */
CUMULUS_API cumulus_result cumulus_metar_apply(const cumulus_context *context,
                                               cumulus_weather *weather,
                                               cumulus_atmosphere *atmosphere,
                                               const cumulus_metar *metar, const double position[3],
                                               double duration, cumulus_io_error *error);

/* Stations whose reports blend into one weather, from place to place and from old to new. */
typedef struct cumulus_region cumulus_region;

/* The region takes over the layers, maps, storms and freezing level of a context's weather, and the
 * visibility of its atmosphere, which may be NULL. `weather` and `atmosphere` must be those of
 * `context`, and all three must last for as long as the region is used. */
CUMULUS_API cumulus_result cumulus_region_create(const cumulus_context *context,
                                                 cumulus_weather *weather,
                                                 cumulus_atmosphere *atmosphere,
                                                 cumulus_region **region, cumulus_io_error *error);
/* The sky stays as it is, with the layers' maps and the visibility: remove those before you set
 * other weather. NULL is allowed. */
CUMULUS_API void cumulus_region_destroy(cumulus_region *region);

/* Adds the station that the report names, or gives it a newer report. Its `station` must have 1 to
 * 7 characters. `position` is the field's, in the host's axes and unit, at an altitude of -500 to
 * 9000 m. In a flat world it is within 40,000 km of the first origin along each level axis. The
 * report eases in over `duration` seconds (0 to 1e9) from the latest update; before the first, at
 * once. Cloud or visibility that was not observed stays as it is. */
CUMULUS_API cumulus_result cumulus_region_set_report(cumulus_region *region,
                                                     const cumulus_metar *metar,
                                                     const double position[3], double duration,
                                                     cumulus_io_error *error);
/* Drops the station with that code, in any letter case. */
CUMULUS_API cumulus_result cumulus_region_remove_station(cumulus_region *region,
                                                         const char *station,
                                                         cumulus_io_error *error);

/* GL. Call it before each frame, with the frame's time and the camera's position, whose visibility,
 * precipitation and freezing level the sky gets. Only this call changes the sky. If it runs out of
 * memory some layers may have changed, and the next call does the rest. */
CUMULUS_API cumulus_result cumulus_region_update(cumulus_region *region, double time,
                                                 const double eye[3], cumulus_io_error *error);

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
    /* 1 for `exposure = auto`: take each frame's from cumulus_context_suggest_exposure.
     * cumulus_scene_get_view then fills `exposure` with the present suggestion for `position` and
     * `time`, and cumulus_scene_set_view ignores it. Default: 0. */
    uint32_t auto_exposure;
    /* Never read. */
    uint32_t padding;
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
/* GL. Destroys the scene's objects too, and removes the context's terrain if the scene has a
 * [terrain]. Call it before cumulus_context_destroy. NULL is allowed. */
CUMULUS_API void cumulus_scene_destroy(cumulus_scene *scene);

/* GL. Calls cumulus_sequence_update for each cloud that has a frame_rate. Without it, those stay at
 * their first files. All are updated even if one fails, and the first error is returned. */
CUMULUS_API cumulus_result cumulus_scene_update(cumulus_scene *scene, double time, uint32_t waits,
                                                cumulus_io_error *error);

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

/* The camera and the picture's settings, as loaded or last set. */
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
/* NULL if it has no [weather], [layer], [storm] or [strike]. */
CUMULUS_API cumulus_weather *cumulus_scene_weather(const cumulus_scene *scene);
/* NULL if it has none. With one, [sun] is the atmosphere's and not among the lights. */
CUMULUS_API cumulus_atmosphere *cumulus_scene_atmosphere(const cumulus_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
