/* The scene format as data: each kind of section, its keys, and the field that holds each key's
 * value. Fields are in the file's units, so the tables serve both loading and saving. */
#ifndef CML_IO_SCENE_SCHEMA_H
#define CML_IO_SCENE_SCHEMA_H

#include <cumulus/io.h>

#include <stdbool.h>

enum { CML_IO_SCENE_VERSION = 1, CML_IO_MAX_KEYS = 60 };

typedef enum cml_io_kind {
    CML_IO_SCENE,
    CML_IO_GLOBE,
    CML_IO_CAMERA,
    CML_IO_ATMOSPHERE,
    CML_IO_SUN,
    CML_IO_MOON,
    CML_IO_NIGHT,
    CML_IO_OBSERVER,
    CML_IO_AMBIENT,
    CML_IO_GAINS,
    CML_IO_LIGHT,
    CML_IO_RENDER,
    CML_IO_CLOUD,
    CML_IO_WEATHER,
    CML_IO_LAYER,
    CML_IO_FORMER_LAYER,
    CML_IO_STORM,
    CML_IO_STRIKE,
    CML_IO_TERRAIN,
    CML_IO_BILLBOARDS,
    CML_IO_BILLBOARD,
    CML_IO_DISTURBER,
    CML_IO_RIPPLE,
    CML_IO_KIND_COUNT
} cml_io_kind;

enum { CML_IO_CUMULUS, CML_IO_AUTOMATON }; /* generators */

/* A number, or the word "auto". */
typedef struct cml_io_automatic {
    double number; /* 0 if it is automatic */
    uint32_t is_automatic;
    uint32_t padding; /* values are compared as bytes */
} cml_io_automatic;

typedef struct cml_io_placement {
    double position[3];
    double rotation[3]; /* degrees */
    double scale[3];
} cml_io_placement;

typedef struct cml_io_cloud {
    cumulus_volume_desc volume;
    const char *file;
    const char *grid;
    uint32_t cells[3];
    uint32_t columns;
    uint32_t rows;
    double frame_rate; /* 0 unless the file is one of a sequence */
    double voxel_size;
    uint32_t generator;
    cumulus_shape shape; /* it also holds the fields that the next two share with it */
    cumulus_automaton automaton;
    cumulus_mesh_cloud mesh_cloud;
    const char *mesh;
    double mesh_size;
    cml_io_placement placement;
} cml_io_cloud;

typedef struct cml_io_disturber {
    cumulus_disturber_desc desc;
    const char *mesh;
    double radius;
    double from[3];
    double to[3];
    cml_io_placement placement;
} cml_io_disturber;

/* Unless a spot light says otherwise, the outer quarter of its cone fades. */
#define CML_IO_INNER_ANGLE_RATIO 0.75

typedef struct cml_io_light {
    cumulus_light_desc desc; /* its angles are in the next two */
    double inner_angle;      /* degrees */
    double outer_angle;      /* degrees */
} cml_io_light;

typedef struct cml_io_sky_direction {
    double elevation; /* degrees */
    double azimuth;   /* degrees */
    float vector[3];
} cml_io_sky_direction;

enum { CML_IO_MAP_PLANES = 4 }; /* coverage, base, top and density */

static const struct {
    const char *file, *channel;
} CML_IO_PLANE_KEYS[CML_IO_MAP_PLANES] = {{"map", "map_channel"},
                                          {"map_base", "map_base_channel"},
                                          {"map_top", "map_top_channel"},
                                          {"map_density", "map_density_channel"}};

/* A plane with neither a file nor a channel is left out. With only a file it takes red. */
enum { CML_IO_NO_CHANNEL = 255 };

typedef struct cml_io_map {
    const char *files[CML_IO_MAP_PLANES];
    uint32_t channels[CML_IO_MAP_PLANES];
    cumulus_weather_map placement; /* without its size and texels */
} cml_io_map;

/* The members of a layer and of its stage that ease, each with its index in `from` and `paces`. */
#define CML_IO_FOR_EASINGS(DO) \
    DO(coverage, 0)            \
    DO(base, 1)                \
    DO(thickness, 2)           \
    DO(density, 3)             \
    DO(size, 4)                \
    DO(clustering, 5)          \
    DO(raggedness, 6)          \
    DO(shear, 7)               \
    DO(precipitation, 8)       \
    DO(evaporation, 9)

/* One stage of a layer. */
typedef struct cml_io_layer {
    cumulus_layer target;
    double from[10];
    double paces[10];
    double calm_angle;         /* degrees */
    double turn;               /* degrees */
    cumulus_layer_stage stage; /* without what the fields above hold */
    cml_io_map map;
} cml_io_layer;

typedef struct cml_io_storm {
    cumulus_storm given;
    /* What the weather made of it, to tell on saving whether the host has moved it. */
    cumulus_storm loaded;
} cml_io_storm;

typedef struct cml_io_weather {
    cumulus_weather_desc desc;
    const char *metar;
    double elevation;
    cml_io_map map;
    /* The preset's or the report's layers, to tell on saving whether the host has changed them. */
    size_t preset_layer_count;
    cumulus_layer preset_layers[CUMULUS_MAX_LAYERS];
    /* The report's storm, which is the weather's first. */
    bool has_storm;
    cml_io_storm storm;
    bool is_report_dropped; /* while saving */
} cml_io_weather;

typedef struct cml_io_terrain {
    const char *heights;
    float altitude_range[2];   /* of black and of white */
    cumulus_terrain placement; /* without its size and texels */
} cml_io_terrain;

typedef struct cml_io_billboards {
    cumulus_billboards_desc desc;
    const char *atlas_file;
    const char *side_light_file;
    cumulus_billboard_atlas atlas; /* without its size and texels */
    const char *clouds;
    cumulus_billboard_bake bake;
    cumulus_billboard_scatter scatter;
} cml_io_billboards;

typedef union cml_io_values {
    struct {
        uint32_t version;
        float background[3];
        cml_io_automatic exposure;
        double time;
    } scene;
    struct {
        double position[3];
        double target[3];
        double fov_y;                               /* degrees */
        double latitude, longitude, heading, pitch; /* degrees */
        double altitude;
    } camera;
    struct {
        uint32_t world, ellipsoid;
        double latitude, longitude; /* degrees */
    } globe;
    struct {
        uint32_t enabled;
        cumulus_atmosphere_desc air;
    } atmosphere;
    struct {
        cml_io_sky_direction direction;
        float irradiance[3];
        double diameter; /* degrees */
    } sun;
    struct {
        cml_io_sky_direction direction;
        double diameter; /* degrees */
        float north[3];
        float gain;
        float tint[3];
    } moon;
    cumulus_heavens night;
    struct {
        uint32_t date[3];
        uint32_t time[3];
        double utc_offset; /* hours */
        double latitude;   /* degrees */
        double longitude;  /* degrees */
    } observer;
    cumulus_ambient ambient;
    cumulus_gains gains;
    cml_io_light light;
    cumulus_pass_desc render;
    cml_io_cloud cloud;
    cml_io_weather weather;
    cml_io_layer layer;
    cml_io_storm storm;
    cumulus_strike strike;
    cml_io_terrain terrain;
    cml_io_disturber disturber;
    cumulus_ripple_desc ripple;
    cml_io_billboards billboards;
    struct {
        const char *set;
        cumulus_billboard placed;
    } billboard;
} cml_io_values;

typedef enum cml_io_type {
    CML_IO_FLOATS,
    CML_IO_DOUBLES,
    CML_IO_INTEGERS,  /* uint32_t */
    CML_IO_AUTOMATIC, /* cml_io_automatic */
    CML_IO_CHOICE,    /* uint32_t */
    CML_IO_DATE,      /* uint32_t[3] */
    CML_IO_TIME,      /* uint32_t[3] */
    CML_IO_PATH,      /* const char * */
    CML_IO_NAME,      /* const char * */
} cml_io_type;

typedef struct cml_io_choice {
    const char *name; /* NULL ends a list; the first name of a value is its usual one */
    uint32_t value;
} cml_io_choice;

typedef struct cml_io_key {
    const char *name; /* NULL ends a list */
    size_t offset;    /* in cml_io_values */
    cml_io_type type;
    /* Numbers. */
    bool broadcast; /* one number may stand for all */
    size_t count;
    double min, max;
    const char *range; /* the same in words */

    const cml_io_choice *choices;
} cml_io_key;

typedef struct cml_io_schema {
    const char *name;
    const cml_io_key *keys; /* each after those that its default depends on */
    size_t max;             /* in one file; a kind that may be repeated takes a name */
} cml_io_schema;

const cml_io_schema *cml_io_schema_of(cml_io_kind kind);

/* The key's index in the schema, or -1. */
int cml_io_schema_find_key(const cml_io_schema *schema, const char *name);

/* For a key that the kind has. */
const cml_io_key *cml_io_schema_key(cml_io_kind kind, const char *name);

/* The kind that the first `length` characters name, or CML_IO_KIND_COUNT. */
cml_io_kind cml_io_schema_find_kind(const char *name, size_t length);

/* The values of a section that has no keys, before defaults are derived from other keys. */
cml_io_values cml_io_schema_defaults(cml_io_kind kind);

#endif
