// The storms that the host places, as functions of time. They are the cells of one layer of
// cumulonimbus, which has no wind and is not on the timeline.
#ifndef CML_WEATHER_STORMS_H
#define CML_WEATHER_STORMS_H

#include "core/hooks.h"
#include "weather/wind.h"

#include <cglm/types.h>
#include <cumulus/storm.h>

#include "weather/layer_record.h"

// No layer of the timeline has it.
enum { CML_STORMS_ORDINAL = CUMULUS_MAX_LAYERS };

// The members that it shares with cumulus_storm, with their ranges.
#define CML_FOR_STORM_SETTINGS(DO) \
    DO(start_time, -1e12, 1e12)    \
    DO(duration, 0, 1e9)           \
    DO(radius, 1000, 50000)        \
    DO(base, -1000, 8000)          \
    DO(thickness, 3000, 18000)     \
    DO(strength, 0, 1)             \
    DO(precipitation, 0, 500)      \
    DO(lightning, 0, 120)

typedef struct cml_storm {
    uint32_t seed;
    // In the planet's frame, at `start_time`. The foot is at sea level and, on a globe, in units of
    // the wind frame's radius, so that it follows a change of that.
    cml_vector foot, velocity;
    double ground_m;
    double start_time, duration, radius, base, thickness, strength, precipitation, lightning;
} cml_storm;

typedef struct cml_storms {
    cml_storm all[CUMULUS_MAX_STORMS];
    int count;
} cml_storms;

// The storms at one time. The records after `count` are zero.
typedef struct cml_storm_records {
    struct storm_record all[MAX_STORMS];
    cml_vector feet[MAX_STORMS]; // metres in the planet's frame
    cml_vector wind_across;      // there too; see layer_record
    int count;
} cml_storm_records;

cumulus_result cml_storm_check(cml_hooks *hooks, const cml_storm *storm,
                               const cml_wind_frame *frame);

// Metres in the planet's frame.
cml_vector cml_storm_foot(const cml_storm *storm, const cml_wind_frame *frame, double time);
// From 0 to 1: its lightning against that of a mature storm.
double cml_storm_activity(const cml_storm *storm, double time);

// The settings of a layer that has room for them all. There is at least one.
cumulus_layer cml_storms_layer(const cml_storms *storms);
void cml_storms_describe(const cml_storms *storms, const cml_wind_frame *frame, double time,
                         cml_storm_records *records);
// About how far any of their surfaces has moved between two descriptions.
double cml_storms_motion_m(const struct storm_record before[MAX_STORMS],
                           const struct storm_record after[MAX_STORMS]);

#endif
