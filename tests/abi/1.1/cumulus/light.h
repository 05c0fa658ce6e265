/* Lights, and the ambient light of the sky and the ground. Colours are linear RGB in any unit of
 * irradiance, such as lux; the picture comes out in that unit, per steradian, times the frame's
 * exposure. */
#ifndef CUMULUS_LIGHT_H
#define CUMULUS_LIGHT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In one context. Later releases may raise it. */
#define CUMULUS_MAX_LIGHTS 128

/* The shape of a light. */
typedef enum cumulus_light_type {
    /* With no atmosphere, the brightest one is the sun, which has a cache and costs least. */
    CUMULUS_LIGHT_DIRECTIONAL = 0,
    CUMULUS_LIGHT_POINT = 1, /* shines equally in all directions */
    CUMULUS_LIGHT_SPOT = 2,  /* shines in a cone */
    CUMULUS_LIGHT_AREA = 3   /* a rectangle that glows evenly on one side */
} cumulus_light_type;

/* Every field is checked, but each type reads only those that name it. Directions have any length
 * but 0. */
typedef struct cumulus_light_desc {
    uint32_t struct_size;
    /* A cumulus_light_type. Default: CUMULUS_LIGHT_DIRECTIONAL. */
    uint32_t type;

    /* Directional: from the world toward the light. Default: (0.5, 0.7, 0.5). */
    float to_light[3];
    /* Directional: on a surface that faces the light, 0 to 1e12. Default: 4 in each channel, so a
     * lit cloud is near 1. */
    float irradiance[3];

    /* Point, spot and area: in the host's axes and unit, within 1e12 of its origin. Default: 0. */
    double position[3];
    /* Point, spot and area: irradiance times the square of the distance in metres (candela, for
     * lux), along `direction`, 0 to 1e24. An area light's radiance is this over its area.
     * Default: 1e6 in each channel. */
    float intensity[3];
    /* Point, spot and area: metres at which the light has faded out, 0.001 to 1e12. It is within 2%
     * of the inverse square for 0.3 of the way. A short range saves time. Default: 1e12. */
    float range;

    /* Spot and area: the way that it shines. Default: (0, 1, 0). */
    float direction[3];
    /* Spot: radians from `direction` at which it starts to fade, from 0, and at which it ends, from
     * 0.0001; both up to pi. An inner angle beyond the outer counts as the outer. Defaults: 0.15
     * and 0.2. */
    float inner_angle;
    float outer_angle;
    /* Area: width and height in metres, 0.001 to 1e6. Default: (10, 10). */
    float size[2];
    /* Area: the width runs as nearly this way as it can. Default: (1, 0, 0). */
    float width_direction[3];
} cumulus_light_desc;

/* Each from 0 to 1e12. A context starts with the defaults, which suit the default light. */
typedef struct cumulus_ambient {
    uint32_t struct_size;
    /* Radiance from above the horizon. Default: (0.10, 0.16, 0.28). */
    float sky[3];
    /* Radiance from below it. Default: (0.06, 0.065, 0.07). */
    float ground[3];
} cumulus_ambient;

/* For artists: each of the first four multiplies one term of the lighting, from 0 to 100. Their
 * defaults are 1, as in nature. */
typedef struct cumulus_gains {
    uint32_t struct_size;
    /* Light that has been scattered once: silver linings, and the contrast of billows. */
    float direct;
    /* Light that has been scattered more often: the glow of thick cloud. */
    float in_scattering;
    /* The light of the sky and the ground. */
    float ambient;
    /* The clouds' shadows in an atmosphere's air, and the beams of lights there. 0 saves time. */
    float shafts;
    /* Colours that multiply the light on cloud, and not that on the air or on your geometry. The
     * first is for the sun, the moon or the brightest directional light. The second is for the
     * ambient light, which shows in the shade. Each channel is from 0 to 100. Default: 1. */
    float lit_tint[3];
    float shade_tint[3];
    /* Metres, up to 1e9, at which cloud has faded halfway into whatever is behind it, such as your
     * own sky. At twice that, a sixteenth is left. Shadows and queries ignore it. Default: 0, for
     * no fade. */
    float fade_distance;
} cumulus_gains;

/* The light of the sun and the moon at one place, for the host's own objects: after the air, and
 * before any cloud, whose shadows a shadow pass or a query gives. Directions have length 1 and
 * point toward the light. Irradiances are on a surface that faces it, and are not exposed. */
typedef struct cumulus_sunlight {
    uint32_t struct_size;
    /* With no atmosphere, the brightest directional light; with none of those, black. */
    float to_sun[3];
    float sun_irradiance[3];
    /* Black with no atmosphere, and by day. */
    float to_moon[3];
    float moon_irradiance[3];
    /* Whichever of the two casts the clouds' shadows. It is black as it turns from one to the
     * other, so a host with one directional light can use it as it is. */
    float to_key[3];
    float key_irradiance[3];
} cumulus_sunlight;

CUMULUS_API void cumulus_light_desc_init(cumulus_light_desc *desc, size_t size);
CUMULUS_API void cumulus_ambient_init(cumulus_ambient *ambient, size_t size);
CUMULUS_API void cumulus_gains_init(cumulus_gains *gains, size_t size);
CUMULUS_API void cumulus_sunlight_init(cumulus_sunlight *sunlight, size_t size);

/* A NULL desc gives the defaults. */
CUMULUS_API cumulus_result cumulus_light_create(cumulus_context *context,
                                                const cumulus_light_desc *desc,
                                                cumulus_light **light);
/* NULL is allowed. */
CUMULUS_API void cumulus_light_destroy(cumulus_light *light);
/* May be called every frame. */
CUMULUS_API cumulus_result cumulus_light_set(cumulus_light *light, const cumulus_light_desc *desc);
CUMULUS_API cumulus_result cumulus_light_get(const cumulus_light *light, cumulus_light_desc *desc);

/* The light of the sky and the ground, while the context has no atmosphere. */
CUMULUS_API cumulus_result cumulus_context_set_ambient(cumulus_context *context,
                                                       const cumulus_ambient *ambient);
CUMULUS_API cumulus_result cumulus_context_get_ambient(const cumulus_context *context,
                                                       cumulus_ambient *ambient);

/* The gains apply to all the clouds of a context. */
CUMULUS_API cumulus_result cumulus_context_set_gains(cumulus_context *context,
                                                     const cumulus_gains *gains);
CUMULUS_API cumulus_result cumulus_context_get_gains(const cumulus_context *context,
                                                     cumulus_gains *gains);

/* `position` is in the host's axes and unit, within 1e12 of its origin. It is worked out on the CPU
 * from the present settings, so it needs no frame and has no lag. */
CUMULUS_API cumulus_result cumulus_context_get_sunlight(const cumulus_context *context,
                                                        const double position[3],
                                                        cumulus_sunlight *sunlight);

/* Suggests a cumulus_frame's `exposure`, for a camera at `position` (in the host's axes and unit,
 * within 1e12 of its origin) and for that frame's `time`. It is about 1 at a clear noon with the
 * default sun, and suits any unit of light. It makes up for only part of the light that dusk and
 * weather take, so that night looks like night. Lamps, placed clouds and the camera's direction do
 * not count, and with no light it is 1. It is worked out on the CPU from the present settings, so
 * it needs no frame, has no lag and needs no smoothing. */
CUMULUS_API cumulus_result cumulus_context_suggest_exposure(const cumulus_context *context,
                                                            const double position[3], double time,
                                                            float *exposure);

#ifdef __cplusplus
}
#endif

#endif
