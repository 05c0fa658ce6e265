/* The air of a round planet, with its sun, moon and stars. While a context has one, its passes draw
 * the sky where there is no geometry and haze before all else, and it lights the clouds in place of
 * cumulus_ambient. Unless the world is centred, the host's up axis is altitude, and the planet's
 * centre is always below the camera. */
#ifndef CUMULUS_ATMOSPHERE_H
#define CUMULUS_ATMOSPHERE_H

#include "almanac.h"
#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cumulus_atmosphere cumulus_atmosphere;

/* What the picture's three channels are. Coefficients are always given at 680, 550 and 440 nm. */
typedef enum cumulus_colour_space {
    CUMULUS_COLOUR_SPACE_SRGB =
        0, /* linear sRGB: the coefficients are converted to its primaries */
    CUMULUS_COLOUR_SPACE_WAVELENGTHS = 1 /* those three wavelengths, with no conversion */
} cumulus_colour_space;

/* The defaults are a clear day on the Earth (Bruneton 2017). */
typedef struct cumulus_atmosphere_desc {
    uint32_t struct_size;

    /* These three take effect at once, and may change every frame. */

    /* 0 leaves the host's own sky where there is no geometry. Default: 1. */
    uint32_t draw_sky;
    /* 0 puts no air before clouds and geometry. Default: 1. */
    uint32_t draw_haze;
    /* Metres, 10 to 1e7. Haze is added until a black object this far away, at altitude 0, keeps 2%
     * of its contrast. The default air alone gives about 280 km. Default: 1e7, for no haze but the
     * weather's. */
    float visibility;

    /* A change to any of the rest rebuilds the tables, over the next frames. */

    /* A cumulus_colour_space. Default: CUMULUS_COLOUR_SPACE_SRGB. */
    uint32_t colour_space;
    /* How often light may be scattered, 2 to 16. Dense air needs more. Default: 4. */
    uint32_t scattering_orders;
    /* Metres, 1e5 to 1e8. Default: 6.36e6. */
    float planet_radius;
    /* The altitude at which the air ends, 1e3 to 1e6 m. Default: 6e4. */
    float height;
    /* 0 to 1. Default: 0.1. */
    float ground_albedo[3];

    /* Coefficients are per metre, 0 to 1e-3, where each kind of matter is densest. Scale heights
     * are the metres, 100 to 1e6, over which it thins by a factor of e. */

    /* Molecules. Defaults: (5.8023e-6, 1.35578e-5, 3.31e-5) and 8000. */
    float rayleigh_scattering[3];
    float rayleigh_scale_height;
    /* Aerosol. The haze shares its height and anisotropy. Defaults: 3.996e-6, 4.44e-7 and 1200. */
    float mie_scattering[3];
    float mie_absorption[3];
    float mie_scale_height;
    /* The Cornette-Shanks g, 0 to 0.95. Default: 0.8. */
    float mie_anisotropy;
    /* Ozone is densest at an altitude, 0 to 1e6 m, and falls to nothing over a thickness, 100 to
     * 1e6 m, centred there. Defaults: (6.497e-7, 1.8809e-6, 8.502e-8), 25000 and 30000. */
    float ozone_absorption[3];
    float ozone_altitude;
    float ozone_thickness;

    /* While `visibility` is 1e7, weather brings the haze of a day with such clouds. This multiplies
     * it, 0 to 10, and takes effect at once. Default: 1. */
    float weather_haze;
} cumulus_atmosphere_desc;

/* What shines on the air. Directions point from the world, and have any length but 0. */
typedef struct cumulus_heavens {
    uint32_t struct_size;
    /* Default: (0.5, 0.7, 0.5). */
    float to_sun[3];
    /* Above the air, 0 to 1e12; all light of the night is in proportion to it. Default:
     * (4.8, 5, 5.5), which daylight's white balance gives, so that a lit cloud is white and near 1.
     */
    float sun_irradiance[3];
    /* Radians, 1e-4 to 0.1. It changes the disc's size, but not its light. Default: 0.004675. */
    float sun_angular_radius;

    /* Its phase follows from where the sun is. Default: (-0.5, -0.7, -0.5), which has set. */
    float to_moon[3];
    /* Turns its face. Default: (0, 1, 1). */
    float moon_north[3];
    /* As the sun's. Default: 0.00452. */
    float moon_angular_radius;
    /* A 3x3 rotation, as in cumulus_almanac, to within 0.001. It may also mirror. Default: the
     * identity. */
    float world_from_stars[9];

    /* A real night is a million times darker than the day. These multiply its lights, from 0 (none)
     * over 1 (as in nature) to 1e6. The moon's comes in with the dusk. Defaults: 40, 40 and 400. */
    float moon_gain;
    float star_gain;
    float glow_gain; /* of the air's own light, which is all that a moonless night has */
    /* Multiplies the moon's light but not its disc, 0 to 100: dark-adapted eyes see it as blue.
     * Default: (0.75, 1, 1.4). */
    float moonlight_tint[3];
} cumulus_heavens;

/* The state of the tables of light that an atmosphere builds from its desc. */
typedef struct cumulus_atmosphere_status {
    uint32_t struct_size;
    /* 1 if the tables in use are those of the latest desc. */
    uint32_t is_current;
    /* A cache's key: it changes with the latest desc's tables, and with their version. */
    uint64_t tables_key;
    /* The bytes that cumulus_atmosphere_export writes. */
    uint64_t tables_size;
} cumulus_atmosphere_status;

CUMULUS_API void cumulus_atmosphere_desc_init(cumulus_atmosphere_desc *desc, size_t size);
CUMULUS_API void cumulus_heavens_init(cumulus_heavens *heavens, size_t size);
CUMULUS_API void cumulus_atmosphere_status_init(cumulus_atmosphere_status *status, size_t size);

/* GL. A NULL desc gives the defaults. A context has at most one. Its first frame builds the tables,
 * unless they are imported or finished before. */
CUMULUS_API cumulus_result cumulus_atmosphere_create(cumulus_context *context,
                                                     const cumulus_atmosphere_desc *desc,
                                                     cumulus_atmosphere **atmosphere);
/* GL. NULL is allowed. */
CUMULUS_API void cumulus_atmosphere_destroy(cumulus_atmosphere *atmosphere);

/* Frames keep the old tables until the new are whole, which takes 22 with the default orders. A
 * rebuild that is under way finishes first, so this may be called every frame. */
CUMULUS_API cumulus_result cumulus_atmosphere_set(cumulus_atmosphere *atmosphere,
                                                  const cumulus_atmosphere_desc *desc);
CUMULUS_API cumulus_result cumulus_atmosphere_get(const cumulus_atmosphere *atmosphere,
                                                  cumulus_atmosphere_desc *desc);
/* Whether the tables are up to date, and what a cache of them needs. */
CUMULUS_API cumulus_result cumulus_atmosphere_get_status(const cumulus_atmosphere *atmosphere,
                                                         cumulus_atmosphere_status *status);
/* GL. Brings the tables up to date now, as for a loading screen. */
CUMULUS_API cumulus_result cumulus_atmosphere_finish(cumulus_atmosphere *atmosphere);

/* These rebuild nothing, and may be called every frame. */
CUMULUS_API cumulus_result cumulus_atmosphere_set_heavens(cumulus_atmosphere *atmosphere,
                                                          const cumulus_heavens *heavens);
CUMULUS_API cumulus_result cumulus_atmosphere_get_heavens(const cumulus_atmosphere *atmosphere,
                                                          cumulus_heavens *heavens);
/* Sets the heavens' directions for a date, a time and a place. Sizes and brightness stay. */
CUMULUS_API cumulus_result cumulus_atmosphere_set_observer(cumulus_atmosphere *atmosphere,
                                                           const cumulus_observer *observer);

/* GL. Finishes the tables, waits for the GPU and writes tables_size bytes. `size` is the room. */
CUMULUS_API cumulus_result cumulus_atmosphere_export(cumulus_atmosphere *atmosphere, void *bytes,
                                                     size_t size);
/* GL. Takes exported tables in place of building them. They may come from another GPU or an
 * earlier release; if its tables differ, they are built after all. Ones that are damaged or of
 * another desc give CUMULUS_ERROR_INVALID_ARGUMENT, and a later version CUMULUS_ERROR_UNSUPPORTED.
 */
CUMULUS_API cumulus_result cumulus_atmosphere_import(cumulus_atmosphere *atmosphere,
                                                     const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
