/* Lights, and the ambient light of the sky and the ground. Colours are linear RGB in any unit,
 * from 0 to 1e12; the picture comes out in that unit, per steradian, times the frame's exposure. */
#ifndef CUMULUS_LIGHT_H
#define CUMULUS_LIGHT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In one context. Later releases may raise it. */
#define CUMULUS_MAX_LIGHTS 8

typedef enum cumulus_light_type {
    /* The brightest one is the sun: its shadows and its glow come from the light cache. Each
     * further one marches its own shadow rays, which costs several times the rest of a frame. */
    CUMULUS_LIGHT_DIRECTIONAL = 0
} cumulus_light_type;

typedef struct cumulus_light_desc {
    uint32_t struct_size;
    /* A cumulus_light_type. Default: CUMULUS_LIGHT_DIRECTIONAL. */
    uint32_t type;
    /* From the world toward the light; any length but 0. Default: (0.5, 0.7, 0.5). */
    float to_light[3];
    /* On a surface that faces the light. Default: 4 in each channel, so a lit cloud is near 1. */
    float irradiance[3];
} cumulus_light_desc;

/* A context starts with the defaults, which suit the default light. */
typedef struct cumulus_ambient {
    uint32_t struct_size;
    /* Radiance from above the horizon. Default: (0.10, 0.16, 0.28). */
    float sky[3];
    /* Radiance from below it. Default: (0.06, 0.065, 0.07). */
    float ground[3];
} cumulus_ambient;

CUMULUS_API void cumulus_light_desc_init(cumulus_light_desc *desc, size_t size);
CUMULUS_API void cumulus_ambient_init(cumulus_ambient *ambient, size_t size);

/* A NULL desc gives the defaults. */
CUMULUS_API cumulus_result cumulus_light_create(cumulus_context *context,
                                                const cumulus_light_desc *desc,
                                                cumulus_light **light);
/* NULL is allowed. */
CUMULUS_API void cumulus_light_destroy(cumulus_light *light);
/* May be called every frame. */
CUMULUS_API cumulus_result cumulus_light_set(cumulus_light *light, const cumulus_light_desc *desc);
CUMULUS_API cumulus_result cumulus_light_get(const cumulus_light *light, cumulus_light_desc *desc);

CUMULUS_API cumulus_result cumulus_context_set_ambient(cumulus_context *context,
                                                       const cumulus_ambient *ambient);
CUMULUS_API cumulus_result cumulus_context_get_ambient(cumulus_context *context,
                                                       cumulus_ambient *ambient);

#ifdef __cplusplus
}
#endif

#endif
