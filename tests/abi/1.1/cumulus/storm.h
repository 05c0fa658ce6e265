/* Thunderstorms that a host places among the weather's layers, and lightning. Like the layers, a
 * storm and its lightning depend only on its settings, the weather's seed and the frame's time. */
#ifndef CUMULUS_STORM_H
#define CUMULUS_STORM_H

#include "light.h"
#include "weather.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may raise these. */
#define CUMULUS_MAX_STORMS 16
#define CUMULUS_MAX_CALLED_STRIKES 64

/* No strike shines for more seconds than this. */
#define CUMULUS_LONGEST_STRIKE 0.8

/* One cumulonimbus: a tower, and an anvil that spreads ahead of it. */
typedef struct cumulus_storm {
    uint32_t struct_size;
    /* Varies its shape and its lightning. Give each storm its own, or its strikes also depend on
     * the storms before it. Default: 1. */
    uint32_t seed;
    /* The ground under its middle at `start_time`, in the host's axes and unit, within 1e12 of its
     * origin. Its bolts end at that altitude. Default: 0. */
    double position[3];
    /* In the host's axes, up to 1000 m/s on each; the part that is upward at `position` is ignored.
     * In a centred world, those are not the axes of a layer's wind: build it from a cumulus_place's
     * east and north. On a globe it goes on along a great circle. Default: 0. */
    double velocity[3];
    /* On the clock of cumulus_frame.time, -1e12 to 1e12. Default: 0. */
    double start_time;
    /* Seconds from then until it has gone, up to 1e9. It grows for the first 0.3 of them, and
     * decays in the last 0.3. Default: 0, for a storm that is mature at all times. */
    double duration;
    /* Of the tower, in metres, 1000 to 50000. Default: 5000. */
    float radius;
    /* The altitude of its base in metres, -1000 to 8000. Default: 1300. */
    float base;
    /* From there to its top, 3000 to 18000. Default: 9500. */
    float thickness;
    /* From 0, a soft shower with a small anvil, to 1, dense and with a wide one. Default: 0.6. */
    float strength;
    /* In its core while it is mature, in mm/h of water, 0 to 500. Default: 40. */
    float precipitation;
    /* Its mean strikes a minute while it is mature, 0 to 120. Default: 4. */
    float lightning;
} cumulus_storm;

/* What a strike's channel does at its end. */
typedef enum cumulus_strike_kind {
    CUMULUS_STRIKE_GROUND = 0, /* it meets the ground, and has return strokes */
    CUMULUS_STRIKE_CLOUD = 1   /* it ends in the air, and flickers */
} cumulus_strike_kind;

/* One flash of lightning, with all its branches and strokes. */
typedef struct cumulus_strike {
    uint32_t struct_size;
    /* A cumulus_strike_kind. Default: CUMULUS_STRIKE_GROUND. */
    uint32_t kind;
    /* Of its first stroke, on the clock of cumulus_frame.time, -1e12 to 1e12. Default: 0. */
    double time;
    /* The ends of its channel, in the host's axes and unit, within 1e12 of its origin. They are
     * required to be 10 m to 100 km apart. */
    double from[3];
    double to[3];
    /* Decides its shape and its strokes. Default: 1. */
    uint32_t seed;
    /* Against a usual strike, 0 to 1000. That follows the unit of the atmosphere's sun or, with no
     * atmosphere, of the default light. Default: 1. */
    float brightness;
} cumulus_strike;

CUMULUS_API void cumulus_storm_init(cumulus_storm *storm, size_t size);
CUMULUS_API void cumulus_strike_init(cumulus_strike *strike, size_t size);

/* GL. Replaces the placed storms with an array of `count`. Changes of the layers leave them alone.
 * Together they take the memory and the time of one layer of cumulonimbus, until the count is 0. */
CUMULUS_API cumulus_result cumulus_weather_set_storms(cumulus_weather *weather,
                                                      const cumulus_storm *storms, size_t count);
/* 0 for NULL. */
CUMULUS_API size_t cumulus_weather_storm_count(const cumulus_weather *weather);
/* Its position is relative to the host's present origin. */
CUMULUS_API cumulus_result cumulus_weather_get_storm(const cumulus_weather *weather, size_t index,
                                                     cumulus_storm *storm);

/* Calls for a strike, which frames show around its time. Beyond the limit, it replaces the one that
 * was called for first. */
CUMULUS_API cumulus_result cumulus_weather_add_strike(cumulus_weather *weather,
                                                      const cumulus_strike *strike);
/* Drops all the strikes that were called for, even one that is shining. The storms keep their own.
 * An import leaves called strikes alone, so call this too when you load a saved game. */
CUMULUS_API cumulus_result cumulus_weather_clear_strikes(cumulus_weather *weather);
/* Finds the first strike whose time is over `after` and at most `until`, among those that were
 * called for and the storms' own, in the past or the future. The two may be up to an hour apart.
 * `is_found` becomes 0 or 1. Go on from its time for the next. No two have the same time: one that
 * is called for is delayed by the least that makes it so. */
CUMULUS_API cumulus_result cumulus_weather_find_strike(const cumulus_weather *weather, double after,
                                                       double until, cumulus_strike *strike,
                                                       uint32_t *is_found);
/* The point light that stands for a strike at `time`, for the host's own geometry. It is black
 * before and after the strike. */
CUMULUS_API cumulus_result cumulus_weather_get_strike_light(const cumulus_weather *weather,
                                                            const cumulus_strike *strike,
                                                            double time, cumulus_light_desc *light);

#ifdef __cplusplus
}
#endif

#endif
