/* Billboards are pictures of clouds on quads that face the camera: a sky for weak hardware, or the
 * horizon behind real volumes. They take the sun, the ambient light and the haze that volumes do,
 * and are sorted with them and with the host's depth. They cast no shadows, and lamps do not light
 * them.
 *
 * A cumulus_billboards is a set of them with one atlas of pictures and one wind. It is drawn once
 * it has both pictures and billboards, which may be given in either order. */
#ifndef CUMULUS_BILLBOARD_H
#define CUMULUS_BILLBOARD_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may raise these. */
#define CUMULUS_MAX_BILLBOARD_SETS 4   /* in one context */
#define CUMULUS_MAX_BILLBOARDS 16384   /* in all the sets of one context */
#define CUMULUS_MAX_ATLAS_SIDE 4096    /* texels, in an atlas of the host's */
#define CUMULUS_MAX_ATLAS_HEIGHT 16384 /* texels, in all the atlases of one context */
#define CUMULUS_MAX_BAKED_PICTURES 32  /* in one atlas */

typedef struct cumulus_billboards cumulus_billboards;

typedef struct cumulus_billboards_desc {
    uint32_t struct_size;
    /* 0 hides the set, which still moves with its wind. Default: 1. */
    uint32_t visible;
    /* 1 bends the set round the planet, as weather is, so that it sinks behind the horizon. 0 keeps
     * it in the host's flat world, as volumes are. Default: 1. */
    uint32_t curved;
    /* Multiplies that of every billboard, 0 to 1. Default: 1. */
    float opacity;
    /* How much of the atlas's red applies, 0 to 1. Default: 1. */
    float darkening;
    /* Multiplies the silver lining that its green gives, 0 to 100. Default: 1. */
    float rim;
    /* The set's velocity, up to 1000 m/s on each axis; the upward part is ignored. A change alters
     * its speed and never its place. Default: 8 m/s eastward. */
    double wind[3];
} cumulus_billboards_desc;

/* Pictures of the host's, in a grid of equal cells. They count from 0, along the top row first.
 * Texels are four linear bytes, RGBA, not premultiplied, with the top row first. */
typedef struct cumulus_billboard_atlas {
    uint32_t struct_size;
    /* Required: of the whole atlas, in texels, each at least 1. */
    uint32_t width;
    uint32_t height;
    /* 1 to 64, and they must divide the width and the height. Defaults: 1. */
    uint32_t columns;
    uint32_t rows;
    /* Never read. */
    uint32_t padding;
    /* Required. Alpha is opacity. Red darkens, from 0 (as bright as a white, matte surface that
     * faces the sun) to 255 (no sunlight). Green marks the rim, which shines as the sun comes into
     * line behind the quad. Blue is read only with `side_light`. */
    const uint8_t *texels;
    /* A second image, to let the shading follow the sun: how bright the cloud is when lit from the
     * right (red), the left (green), above (blue) and below (alpha). The blue of `texels` is then
     * the same for light from the front, and their red darkens only the light from behind.
     * Default: NULL. */
    const uint8_t *side_light;
} cumulus_billboard_atlas;

/* Pictures of volumes. Each is taken from seven angles, from straight below to straight above, and
 * with side light. */
typedef struct cumulus_billboard_bake {
    uint32_t struct_size;
    /* How many pictures, at least 1. Default: 8. */
    uint32_t count;
    /* Texels across each, 16 to 512. Each adds 3/4 of that to the atlas's height. Default: 256. */
    uint32_t resolution;
    /* For generated clouds. Default: 1. */
    uint32_t seed;
    /* `count` volumes of this context, which may be hidden, and destroyed afterwards. A picture
     * spans the volume's box as it stands in the world, seen from the south, at the latest frame's
     * time. Default: NULL, for generated cumulus, from small and torn to large and firm. */
    const cumulus_volume *const *volumes;
} cumulus_billboard_bake;

/* One cloud of a set. */
typedef struct cumulus_billboard {
    uint32_t struct_size;
    /* Which picture of the atlas, modulo their number. Default: 0. */
    uint32_t picture;
    /* The middle of its base, in the host's axes and unit, within 1e12 of its origin. Like weather,
     * it stays where it is when the origin moves. Default: 0. */
    double position[3];
    /* Metres, 0.001 to 1e6. Default: 1000. */
    float width;
    /* Multiplies the height that the picture's proportions give, 0.01 to 100. Default: 1. */
    float stretch;
    /* Metres, 1 to 1e12. The billboard repeats across the world at twice this spacing, east to west
     * and north to south. Only the copy nearest the camera is drawn, and it dissolves over the last
     * quarter of this distance over the ground, so none pops as it wraps. Default: 1e12. */
    float range;
    /* 0 to 1. Default: 1. */
    float opacity;
    /* 1 swaps the picture's left and right. Default: 0. */
    uint32_t mirrored;
    /* 0: `position` is where it is in the context's latest frame, or at time 0 before the first.
     * 1: it is where it was at time 0, and the present wind has carried it since. Default: 0. */
    uint32_t from_time_zero;
} cumulus_billboard;

/* A layer of billboards all over the world, with many small ones and few large ones. Wider ones
 * tend to get later pictures. */
typedef struct cumulus_billboard_scatter {
    uint32_t struct_size;
    /* The same seed, fields, winds and times give the same sky. Default: 1. */
    uint32_t seed;
    /* Up to CUMULUS_MAX_BILLBOARDS. Default: 1000. */
    uint32_t count;
    /* The altitude of their bases in metres, -1000 to 50000. Default: 1200. */
    float base;
    /* Metres, 1 to 1e6, and in this order. Defaults: 400 and 5000. */
    float least_width;
    float greatest_width;
    /* The `range` of the widest, 1000 to 1e7. That of the others goes with the root of their width.
     * The share of the sky that they cover goes with count / range^2. Default: 48000. */
    float range;
} cumulus_billboard_scatter;

CUMULUS_API void cumulus_billboards_desc_init(cumulus_billboards_desc *desc, size_t size);
CUMULUS_API void cumulus_billboard_atlas_init(cumulus_billboard_atlas *atlas, size_t size);
CUMULUS_API void cumulus_billboard_bake_init(cumulus_billboard_bake *bake, size_t size);
CUMULUS_API void cumulus_billboard_init(cumulus_billboard *billboard, size_t size);
CUMULUS_API void cumulus_billboard_scatter_init(cumulus_billboard_scatter *scatter, size_t size);

/* A NULL desc gives the defaults. */
CUMULUS_API cumulus_result cumulus_billboards_create(cumulus_context *context,
                                                     const cumulus_billboards_desc *desc,
                                                     cumulus_billboards **billboards);
/* GL. NULL is allowed. Its atlas's memory goes back with the last set, or the next new atlas. */
CUMULUS_API void cumulus_billboards_destroy(cumulus_billboards *billboards);
/* May be called every frame. */
CUMULUS_API cumulus_result cumulus_billboards_set(cumulus_billboards *billboards,
                                                  const cumulus_billboards_desc *desc);
CUMULUS_API cumulus_result cumulus_billboards_get(const cumulus_billboards *billboards,
                                                  cumulus_billboards_desc *desc);

/* GL. Replaces the pictures with a copy of the atlas. */
CUMULUS_API cumulus_result cumulus_billboards_set_atlas(cumulus_billboards *billboards,
                                                        const cumulus_billboard_atlas *atlas);
/* GL. Replaces the pictures with baked ones. It marches every texel, so call it while loading. A
 * NULL bake gives the defaults. */
CUMULUS_API cumulus_result cumulus_billboards_bake_atlas(cumulus_billboards *billboards,
                                                         const cumulus_billboard_bake *bake);

/* Replaces the billboards with an array of `count`, which may be 0. The wind carries them on. May
 * be called every frame. */
CUMULUS_API cumulus_result cumulus_billboards_place(cumulus_billboards *billboards,
                                                    const cumulus_billboard *array, size_t count);
/* Replaces the billboards with scattered ones. A NULL scatter gives the defaults. */
CUMULUS_API cumulus_result cumulus_billboards_scatter(cumulus_billboards *billboards,
                                                      const cumulus_billboard_scatter *scatter);
/* How many billboards the set has. 0 for NULL. */
CUMULUS_API size_t cumulus_billboards_count(const cumulus_billboards *billboards);

#ifdef __cplusplus
}
#endif

#endif
