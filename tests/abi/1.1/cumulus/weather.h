/* Weather is layers of cloud around a round planet: a function of place, time, seed and settings.
 * In a flat world the up axis is altitude, and the planet's centre is always straight below the
 * camera. Weather and placed volumes are drawn together, and shadow each other.
 *
 * Up to four views that are far apart, or have long lenses, each get full detail. Other passes see
 * the same clouds, more coarsely. */
#ifndef CUMULUS_WEATHER_H
#define CUMULUS_WEATHER_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may raise these. */
#define CUMULUS_MAX_LAYERS 8
#define CUMULUS_MAX_MAP_SIDE 8192
#define CUMULUS_MAX_STAGES 64

/* Metres, in a layer of fog whose density is 1. */
#define CUMULUS_FOG_VISIBILITY 200.0

typedef struct cumulus_weather cumulus_weather;

/* The ten genera of cloud, towering cumulus, and fog. */
typedef enum cumulus_cloud_type {
    CUMULUS_CLOUD_STRATUS = 0,          /* a soft, even sheet */
    CUMULUS_CLOUD_STRATOCUMULUS = 1,    /* a sheet of rounded cells */
    CUMULUS_CLOUD_CUMULUS = 2,          /* heaps with flat bases */
    CUMULUS_CLOUD_TOWERING_CUMULUS = 3, /* tall heaps, with no anvil */
    CUMULUS_CLOUD_CUMULONIMBUS = 4,     /* storm towers with anvils */
    CUMULUS_CLOUD_CIRRUS = 5,           /* thin, high streaks */
    CUMULUS_CLOUD_ALTOCUMULUS = 6,      /* patches of small cells, in rows */
    CUMULUS_CLOUD_ALTOSTRATUS = 7,      /* a grey veil through which the sun is watery */
    CUMULUS_CLOUD_CIRROCUMULUS = 8,     /* high patches of grains and ripples */
    CUMULUS_CLOUD_CIRROSTRATUS = 9,     /* a milky veil of ice, with a halo */
    CUMULUS_CLOUD_NIMBOSTRATUS = 10,    /* a deep, dark deck with a ragged base */
    /* Fog or haze with a soft, uneven top. The visibility in it is CUMULUS_FOG_VISIBILITY metres
     * over its density. Put its base under the lowest ground. */
    CUMULUS_CLOUD_FOG = 11
} cumulus_cloud_type;

/* Ready-made sets of layers. */
typedef enum cumulus_preset {
    CUMULUS_PRESET_CLEAR = 0,    /* no layers */
    CUMULUS_PRESET_FAIR = 1,     /* scattered cumulus under a little cirrus */
    CUMULUS_PRESET_CLOUDY = 2,   /* broken stratocumulus under cirrus */
    CUMULUS_PRESET_SHOWERS = 3,  /* towering cumulus */
    CUMULUS_PRESET_OVERCAST = 4, /* an unbroken grey deck */
    CUMULUS_PRESET_STORM = 5,    /* cumulonimbus over low, torn cloud */
    CUMULUS_PRESET_MACKEREL = 6, /* altocumulus under cirrocumulus */
    CUMULUS_PRESET_HALO = 7,     /* a few cumulus under cirrostratus */
    CUMULUS_PRESET_VEILED = 8,   /* shreds of stratocumulus under altostratus */
    CUMULUS_PRESET_GLOOMY = 9,   /* nimbostratus over scud */
    CUMULUS_PRESET_RAIN = 10     /* the same, with steady rain or snow; the others are dry */
} cumulus_preset;

/* How a weather map lies on the world. */
typedef enum cumulus_map_projection {
    CUMULUS_MAP_LEVEL = 0, /* square texels on the ground, around the origin or a globe's anchor */
    /* The whole of a globe, equirectangular: columns run east from longitude -180, and rows south
     * from the north pole. */
    CUMULUS_MAP_GLOBAL = 1
} cumulus_map_projection;

typedef struct cumulus_weather_desc {
    uint32_t struct_size;
    /* The layers to start with: a cumulus_preset. Default: CUMULUS_PRESET_FAIR. */
    uint32_t preset;
    /* The same seed, layers, offsets and times give the same clouds. Default: 1. */
    uint32_t seed;
    /* Cells across each of a layer's nested grids, 64 to 1024. The distance out to which clouds are
     * sharp goes with it, and memory and time with its square. Default: 384. */
    uint32_t resolution;
    /* How fast clouds form and dissolve against real ones, 0 to 1000. Default: 1. */
    double evolution;
    /* How much a layer with no map varies by itself over hundreds of kilometres, away from the
     * origin or a globe's anchor, 0 to 1. At 0 its coverage is the same everywhere. Default: 1. */
    double variety;
    /* The altitude in metres above which precipitation is snow, -10000 to 50000. It melts over the
     * 300 m below. Default: 3000. */
    double freezing_level;
} cumulus_weather_desc;

/* Cloud of one type between two altitudes, all round the planet. */
typedef struct cumulus_layer {
    uint32_t struct_size;
    /* A cumulus_cloud_type. Default: CUMULUS_CLOUD_CUMULUS. */
    uint32_t type;
    /* About what share of the ground lies under it, 0 to 1. Default: 0.3. */
    float coverage;
    /* The altitude of the clouds' bases in metres, -1000 to 50000. Default: 1200. */
    float base;
    /* From there to the highest tops, 50 to 20000. Default: 1500. */
    float thickness;
    /* Multiplies the extinction that is usual for the type, 0.01 to 10. Default: 1. */
    float density;
    /* The layer's velocity, up to 1000 m/s on each axis; the upward part is ignored. A change
     * alters its speed and never its place. On a globe the layer turns about the planet's centre,
     * and this is its velocity at the anchor, in the axes of a flat world there. Default: 8 m/s
     * eastward. */
    double wind[3];
    /* The width of its clouds or cells against the type's usual, 0.25 to 4. Default: 1. */
    float size;
    /* From 0, evenly spread, to 1, in crowds and rows with wide clearings. Default: 0.5. */
    float clustering;
    /* From 0, young and firm, to 1, old and torn. Default: 0.5. */
    float raggedness;
    /* How far cloud leans downwind for each metre of height, -1 to 1. It also draws out anvils and
     * fall streaks. Default: 0.25. */
    float shear;
    /* The rain or snow that leaves its base, in mm/h of water, 0 to 500: the mean under a closed
     * deck, or in the core of a shower. Shallow cloud gives less, and the three cirro- types and
     * fog give none. Default: 0. */
    float precipitation;
    /* The share of that which evaporates in each kilometre of its fall, 0 to 10. Default: 0. */
    float evaporation;
} cumulus_layer;

/* A picture of the weather. Columns run east and rows south. It has up to four planes of one byte
 * a texel, in which 255 is 1. At least one is required, and the others may be NULL. */
typedef struct cumulus_weather_map {
    uint32_t struct_size;
    /* 1 moves it as far as each layer has gone since time 0. Default: 0, so clouds form and
     * dissolve as they blow through it. */
    uint32_t drifts;
    /* Required, each at least 1. */
    uint32_t width;
    uint32_t height;
    /* Metres, 1 to 1e6. Default: 100. */
    double texel_size;
    /* Multiplies the layer's coverage. NULL is 1. */
    const uint8_t *coverage;
    /* Bytes from one texel to the next in every plane, 1 to 64, so that the planes can be the
     * channels of one image. Default: 1. */
    size_t stride;
    /* Where the clouds' bases and highest tops are, as shares of the layer's thickness above its
     * base. A NULL base is 0, and a NULL top is 1. */
    const uint8_t *base;
    const uint8_t *top;
    /* Multiplies the layer's density. NULL is 1. */
    const uint8_t *density;
    /* Bytes from one row to the next, up to 2^30. Default: 0, which means width times stride. */
    size_t row_stride;
    /* The first texel's north-west corner, in metres east and south of the context's first origin
     * or a globe's anchor, up to 1e12 each way. Default: 0 0. */
    double corner[2];
    /* 1 repeats it across the world. With 0, its edges go on for ever. Default: 1. */
    uint32_t repeats;
    /* A cumulus_map_projection. A global map needs a globe, and makes no use of texel_size, corner
     * or repeats. Default: CUMULUS_MAP_LEVEL. */
    uint32_t projection;
} cumulus_weather_map;

/* When a change happens, on the clock of cumulus_frame.time. */
typedef struct cumulus_weather_change {
    uint32_t struct_size;
    /* Must be 0. Another value gives CUMULUS_ERROR_UNSUPPORTED. */
    uint32_t reserved;
    /* Seconds, -1e12 to 1e12. It may be before or after the latest frame. Default: 0. */
    double start_time;
    /* Seconds, 0 to 1e9. Default: 0. */
    double duration;
} cumulus_weather_change;

/* A setting on its way from one value to another. Its size is fixed. At a share s of the duration
 * it has gone s^2 (3 - 2 s) + pace s (1 - s)^2 of the way. */
typedef struct cumulus_easing {
    /* Its values at the start and at the end. */
    double from;
    double to;
    /* Its speed at the start over its mean speed, 0 to 3. It is 0 unless a change was
     * interrupted. */
    double pace;
} cumulus_easing;

/* What one layer does from one change to the next. The stages of all layers are the weather's
 * timeline, for programs that store or edit it as numbers; the others need only
 * cumulus_weather_export. Times are within 1e13 s of 0. The defaults are those of a cumulus_layer
 * that has never changed. */
typedef struct cumulus_layer_stage {
    uint32_t struct_size;
    /* A cumulus_cloud_type. */
    uint32_t type;
    /* 0 for the latest stage of a layer that was asked for. 1 for an earlier stage, and for any of
     * a layer that is dissolving. */
    uint32_t is_former;
    /* Which layer of its type a former stage belongs to, from 0. Other stages are counted in their
     * order, and this is 0. */
    uint32_t ordinal;
    /* When the layer's next stage takes over, if it has one. */
    double until;
    /* Of the easings, whose values have the ranges of cumulus_layer. */
    double start_time;
    double duration;
    cumulus_easing coverage;
    cumulus_easing base;
    cumulus_easing thickness;
    cumulus_easing density;
    cumulus_easing size;
    cumulus_easing clustering;
    cumulus_easing raggedness;
    cumulus_easing shear;
    cumulus_easing precipitation;
    cumulus_easing evaporation;
    /* The wind, which had carried the layer by `offset` (up to 1e18 m) at `offset_time`. */
    double wind[3];
    double offset[3];
    double offset_time;
    /* Rows, fibres and anvils lie downwind, or in a calm this way: radians from east toward south,
     * -pi to pi. */
    double calm_angle;
    /* They are further round by `turn`, -pi to pi, which eases to 0 as a cumulus_easing does, with
     * this start and duration in seconds, and this pace. */
    double turn;
    double turn_start;
    double turn_duration;
    double turn_pace;
} cumulus_layer_stage;

CUMULUS_API void cumulus_weather_desc_init(cumulus_weather_desc *desc, size_t size);
CUMULUS_API void cumulus_layer_init(cumulus_layer *layer, size_t size);
CUMULUS_API void cumulus_weather_map_init(cumulus_weather_map *map, size_t size);
CUMULUS_API void cumulus_weather_change_init(cumulus_weather_change *change, size_t size);
CUMULUS_API void cumulus_layer_stage_init(cumulus_layer_stage *stage, size_t size);

/* Gives a layer that has been through cumulus_layer_init the type, and the coverage, base,
 * thickness and wind that are usual for it. The rest stay. Any thread. */
CUMULUS_API cumulus_result cumulus_layer_set_type(cumulus_layer *layer, uint32_t type);

/* GL. A context has at most one. A NULL desc gives the defaults. */
CUMULUS_API cumulus_result cumulus_weather_create(cumulus_context *context,
                                                  const cumulus_weather_desc *desc,
                                                  cumulus_weather **weather);
/* GL. The same with the weather of another context, which may have been abandoned: its desc, its
 * maps, its storms, and its layers as far as they have blown and changed. Strikes that were called
 * for are not copied. Both contexts must have the same up_axis, and be flat or have the same
 * anchor. */
CUMULUS_API cumulus_result cumulus_weather_create_copy(cumulus_context *context,
                                                       const cumulus_weather *original,
                                                       cumulus_weather **weather);
/* GL. NULL is allowed. */
CUMULUS_API void cumulus_weather_destroy(cumulus_weather *weather);
/* The desc that it was created with or has imported, whatever its layers are now, and with the
 * present freezing_level. The rest of it changes only by an import. */
CUMULUS_API cumulus_result cumulus_weather_get(const cumulus_weather *weather,
                                               cumulus_weather_desc *desc);

/* Changes the desc's freezing_level. It may be called every frame. */
CUMULUS_API cumulus_result cumulus_weather_set_freezing_level(cumulus_weather *weather,
                                                              double altitude);

/* GL. Changes to an array of `count` layers over `duration` seconds (0 to 1e9) from the latest
 * frame's time. A layer of a type that is already there grows, rises or thins into the new one;
 * the others dissolve and form. Before the weather's first frame the change is immediate.
 * It may be called every frame: a layer that already has that target and duration carries on, and
 * one whose target moves keeps its speed. It cancels the changes that are scheduled. */
CUMULUS_API cumulus_result cumulus_weather_set_layers(cumulus_weather *weather,
                                                      const cumulus_layer *layers, size_t count,
                                                      double duration);
/* GL. The same with the layers of a cumulus_preset. */
CUMULUS_API cumulus_result cumulus_weather_set_preset(cumulus_weather *weather, uint32_t preset,
                                                      double duration);
/* GL. The same two at a stated time, even before the first frame. The sky then depends only on the
 * frame's time, which may go back and forth. The change cancels any that start after its own
 * start. A layer remembers its last four stages; a change that would make it forget the one of the
 * latest frame gives CUMULUS_ERROR_LIMIT. Later releases may remember more. */
CUMULUS_API cumulus_result cumulus_weather_schedule_layers(cumulus_weather *weather,
                                                           const cumulus_layer *layers,
                                                           size_t count,
                                                           const cumulus_weather_change *change);
CUMULUS_API cumulus_result cumulus_weather_schedule_preset(cumulus_weather *weather,
                                                           uint32_t preset,
                                                           const cumulus_weather_change *change);

/* The layers that were last asked for, whether or not their change has begun or finished. Every
 * `index` of a layer below counts these. 0 for NULL. */
CUMULUS_API size_t cumulus_weather_layer_count(const cumulus_weather *weather);
CUMULUS_API cumulus_result cumulus_weather_get_layer(const cumulus_weather *weather, size_t index,
                                                     cumulus_layer *layer);
/* That layer's settings at `time` (-1e12 to 1e12), which during a change are on their way to those
 * that were asked for. One that has yet to form has a coverage of 0. Only scheduled and imported
 * changes have a past: after any other, ask for no time before the latest frame's. */
CUMULUS_API cumulus_result cumulus_weather_get_layer_at(const cumulus_weather *weather,
                                                        size_t index, double time,
                                                        cumulus_layer *layer);

/* From its latest change on, a layer has gone its offset plus its wind times that time. The offset
 * starts at 0, and takes up each change of wind. It is in metres in the host's axes, up to 1e15 on
 * each. In a flat world the upward part is ignored. On a globe it is a rotation, as metres of arc:
 * the level parts carry the anchor that way, and the upward part turns the layer anticlockwise
 * about it. Setting another moves the layer at once, and builds it again. */
CUMULUS_API cumulus_result cumulus_weather_get_offset(const cumulus_weather *weather, size_t index,
                                                      double offset[3]);
CUMULUS_API cumulus_result cumulus_weather_set_offset(cumulus_weather *weather, size_t index,
                                                      const double offset[3]);

/* The weather's whole state as a few hundred bytes a layer, for a saved game or a player who joins:
 * the desc's seed, evolution, variety and freezing_level, the timeline, and the placed storms. It
 * has no maps, no strikes that were called for, and no clock: keep cumulus_frame.time with it. The
 * bytes suit any machine, either up_axis, and later releases. The size changes with the layers, and
 * is 0 for NULL. */
CUMULUS_API size_t cumulus_weather_export_size(const cumulus_weather *weather);
/* `size` is the room, which may be more than is needed. It writes exactly as many bytes as
 * cumulus_weather_export_size gives, and an import needs that count. */
CUMULUS_API cumulus_result cumulus_weather_export(const cumulus_weather *weather, void *bytes,
                                                  size_t size);
/* GL. Replaces the state with exactly the bytes that were exported. Layers that stay keep their
 * maps, and strikes that were called for stay until cumulus_weather_clear_strikes. Damaged bytes,
 * and those of another kind of world or another anchor, give CUMULUS_ERROR_INVALID_ARGUMENT; those
 * of a later release give CUMULUS_ERROR_UNSUPPORTED. */
CUMULUS_API cumulus_result cumulus_weather_import(cumulus_weather *weather, const void *bytes,
                                                  size_t size);

/* The timeline: the latest stage of each layer that was asked for, in their order, and then the
 * former stages, each layer's from the earliest. The count is 0 for NULL. */
CUMULUS_API size_t cumulus_weather_stage_count(const cumulus_weather *weather);
CUMULUS_API cumulus_result cumulus_weather_get_stage(const cumulus_weather *weather, size_t index,
                                                     cumulus_layer_stage *stage);
/* GL. Replaces it, as an import does: at most CUMULUS_MAX_STAGES, of CUMULUS_MAX_LAYERS
 * layers that were asked for and 16 in all, with up to 4 each. The last stage of a
 * layer that has only former ones must end with a coverage of 0. Later releases may raise these
 * counts. */
CUMULUS_API cumulus_result cumulus_weather_set_stages(cumulus_weather *weather,
                                                      const cumulus_layer_stage *stages,
                                                      size_t count);

/* GL. Copies the shared map, which takes effect in the next frame. NULL removes it. It applies to
 * every layer that has no map of its own, except cirrus, cirrocumulus and cirrostratus. */
CUMULUS_API cumulus_result cumulus_weather_set_map(cumulus_weather *weather,
                                                   const cumulus_weather_map *map);
/* GL. The same for one layer's own map, which it keeps through changes until it has dissolved. */
CUMULUS_API cumulus_result cumulus_weather_set_layer_map(cumulus_weather *weather, size_t index,
                                                         const cumulus_weather_map *map);
/* GL. The same for a layer that is dissolving, to give it back its map after an import. `ordinal`
 * counts the layers of its type from 0, as they were when it was last asked for. */
CUMULUS_API cumulus_result cumulus_weather_set_former_map(cumulus_weather *weather, uint32_t type,
                                                          uint32_t ordinal,
                                                          const cumulus_weather_map *map);

/* GL. Copies `patch` into a map, with its first texel at that column and row. It must lie inside
 * the map. Only its size, strides and planes are used, and a NULL plane leaves that of the map
 * alone. A map that was set with coverage alone takes no other plane. These allocate nothing and
 * may be called every frame; the clouds follow over the next few frames. */
CUMULUS_API cumulus_result cumulus_weather_update_map(cumulus_weather *weather, uint32_t column,
                                                      uint32_t row,
                                                      const cumulus_weather_map *patch);
CUMULUS_API cumulus_result cumulus_weather_update_layer_map(cumulus_weather *weather, size_t index,
                                                            uint32_t column, uint32_t row,
                                                            const cumulus_weather_map *patch);

#ifdef __cplusplus
}
#endif

#endif
