/* Weather is layers of cloud around a round planet, out to the horizon. The host's world stays
 * flat, with its up axis as altitude; the planet's centre is always straight below the camera.
 * Weather and placed volumes are drawn together, and shadow each other.
 *
 * Its detail is centred on the camera of one pass: the first view to draw, until that is destroyed
 * or stops drawing. Other passes see the same clouds, more coarsely the further away they are. */
#ifndef CUMULUS_WEATHER_H
#define CUMULUS_WEATHER_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may raise these. */
#define CUMULUS_MAX_LAYERS 4
#define CUMULUS_MAX_MAP_SIDE 8192

typedef struct cumulus_weather cumulus_weather;

typedef enum cumulus_cloud_type {
    CUMULUS_CLOUD_STRATUS = 0,       /* a soft, even sheet */
    CUMULUS_CLOUD_STRATOCUMULUS = 1, /* a sheet of rounded cells */
    CUMULUS_CLOUD_CUMULUS = 2,       /* heaps with flat bases */
    CUMULUS_CLOUD_TOWERING_CUMULUS = 3,
    CUMULUS_CLOUD_CUMULONIMBUS = 4, /* storm towers with anvils */
    CUMULUS_CLOUD_CIRRUS = 5        /* thin, high streaks */
} cumulus_cloud_type;

typedef enum cumulus_preset {
    CUMULUS_PRESET_CLEAR = 0,    /* no layers */
    CUMULUS_PRESET_FAIR = 1,     /* scattered cumulus under a little cirrus */
    CUMULUS_PRESET_CLOUDY = 2,   /* broken stratocumulus under cirrus */
    CUMULUS_PRESET_SHOWERS = 3,  /* towering cumulus */
    CUMULUS_PRESET_OVERCAST = 4, /* an unbroken grey deck */
    CUMULUS_PRESET_STORM = 5     /* cumulonimbus over low, torn cloud */
} cumulus_preset;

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
} cumulus_weather_desc;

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
     * alters its speed and never its place. Default: 8 m/s eastward. */
    double wind[3];
} cumulus_layer;

/* A picture of where there is cloud, which repeats across the world. Columns run east and rows
 * south, and the first texel's north-west corner is at the context's first origin. Cirrus ignores
 * it. */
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
    /* Required. A byte a texel, which multiplies each layer's coverage; 255 is 1. */
    const uint8_t *coverage;
    /* Bytes from one texel to the next, 1 to 64, to pick one channel of an image. Default: 1. */
    size_t stride;
} cumulus_weather_map;

CUMULUS_API void cumulus_weather_desc_init(cumulus_weather_desc *desc, size_t size);
CUMULUS_API void cumulus_layer_init(cumulus_layer *layer, size_t size);
CUMULUS_API void cumulus_weather_map_init(cumulus_weather_map *map, size_t size);

/* Gives a layer that has been through cumulus_layer_init the type, and the coverage, base,
 * thickness and wind that are usual for it. Its density stays. Any thread. */
CUMULUS_API cumulus_result cumulus_layer_set_type(cumulus_layer *layer, uint32_t type);

/* GL. A context has at most one. A NULL desc gives the defaults. */
CUMULUS_API cumulus_result cumulus_weather_create(cumulus_context *context,
                                                  const cumulus_weather_desc *desc,
                                                  cumulus_weather **weather);
/* GL. The same with the weather of another context, which may have been abandoned: its desc, and
 * its layers as far as they have blown and changed. A map must be set again. */
CUMULUS_API cumulus_result cumulus_weather_create_copy(cumulus_context *context,
                                                       const cumulus_weather *original,
                                                       cumulus_weather **weather);
/* GL. NULL is allowed. */
CUMULUS_API void cumulus_weather_destroy(cumulus_weather *weather);
/* The desc that it was created with, whatever its layers are now. */
CUMULUS_API cumulus_result cumulus_weather_get(const cumulus_weather *weather,
                                               cumulus_weather_desc *desc);

/* GL. Changes to an array of `count` layers over `duration` seconds (0 to 1e9) from the latest
 * frame's time. A layer of a type that is already there grows, rises or thins into the new one;
 * the others dissolve and form. Before the weather's first frame the change is immediate. */
CUMULUS_API cumulus_result cumulus_weather_set_layers(cumulus_weather *weather,
                                                      const cumulus_layer *layers, size_t count,
                                                      double duration);
/* GL. The same with the layers of a cumulus_preset. */
CUMULUS_API cumulus_result cumulus_weather_set_preset(cumulus_weather *weather, uint32_t preset,
                                                      double duration);

/* The layers that were last asked for, whether or not the change has finished. 0 for NULL. */
CUMULUS_API size_t cumulus_weather_layer_count(const cumulus_weather *weather);
CUMULUS_API cumulus_result cumulus_weather_get_layer(const cumulus_weather *weather, size_t index,
                                                     cumulus_layer *layer);

/* At any time, a layer has gone its offset plus its wind times that time. The offset starts at 0,
 * and takes up each change of wind. Store it beside the layer in a saved game, or send it to a
 * player who joins, and set it after the layers. It is in metres in the host's axes, up to 1e15 on
 * each; the upward part is ignored. Setting another moves the layer at once, and builds it again.
 */
CUMULUS_API cumulus_result cumulus_weather_get_offset(const cumulus_weather *weather, size_t index,
                                                      double offset[3]);
CUMULUS_API cumulus_result cumulus_weather_set_offset(cumulus_weather *weather, size_t index,
                                                      const double offset[3]);

/* GL. Copies the map, which takes effect in the next frame. NULL removes it. */
CUMULUS_API cumulus_result cumulus_weather_set_map(cumulus_weather *weather,
                                                   const cumulus_weather_map *map);

#ifdef __cplusplus
}
#endif

#endif
