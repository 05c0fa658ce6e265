// One layer of the weather as a function of time: its settings, and how far the wind has carried
// it.
#ifndef CML_WEATHER_LAYER_H
#define CML_WEATHER_LAYER_H

#include "core/hooks.h"
#include "weather/kinds.h"
#include "weather/map.h"
#include "weather/stage.h"
#include "weather/storms.h"

enum { CML_MAX_LAYER_STAGES = 4 };

// When a change happens.
typedef struct cml_timing {
    double start, duration;
    // The host gave the start, and the layers keep what came before it. Any other change starts at
    // the latest frame, carries on if the clock is put back, and is forgotten once it is over.
    bool is_scheduled;
} cml_timing;

// A layer's stages in the order of time. The first also holds at all earlier times.
typedef struct cml_course {
    cumulus_layer_stage stages[CML_MAX_LAYER_STAGES];
    int count;
    bool is_scheduled; // as its latest change was
    bool is_leaving;   // it is not among the layers that were last asked for
} cml_course;

typedef struct cml_layer {
    const cml_cloud_kind *kind;
    uint32_t seed;
    int ordinal; // among the layers of its type

    cml_course course;
    cml_wind_frame wind_frame;
    bool is_shown; // a frame has had it since it was made or imported

    // At the latest frame: its settings, and the target and the duration of the change under way.
    // With no change the duration is 0, and the target is the settings.
    cumulus_layer now, to;
    double duration;
    // Where its rows, fibres and anvils point now, in radians from east toward south.
    double heading;
    double turning; // radians a second

    const cml_storms *storms;        // NULL, unless it is the layer of the placed storms
    cml_storm_records storm_records; // at the latest frame

    cml_map map;                  // its own; all zero if it has none
    struct cml_clipmap *clipmaps; // weather/cache.h owns them
} cml_layer;

// Different for each type and ordinal.
uint32_t cml_layer_seed(uint32_t weather_seed, uint32_t type, int ordinal);
// A layer with no coverage and no cascades yet. NULL, with a message, if there is no memory.
cml_layer *cml_layer_create(cml_hooks *hooks, uint32_t weather_seed, const cml_wind_frame *frame,
                            const cumulus_layer *settings, int ordinal);
// The cache must have let go of it. `has_gl` is false if the GL context is gone.
void cml_layer_destroy(cml_layer *layer, cml_gl *gl, bool has_gl);

// How far the wind has carried the layer by `time`, as in weather/wind.h.
cml_vector cml_layer_offset_at(const cml_layer *layer, double time);
// The same as a rigid motion: from the frame in which its clouds stand still to the planet's.
cml_matrix cml_layer_carriage(const cml_layer *layer, double time);
// The offset at time 0, extrapolated with the wind that was last asked for.
cml_vector cml_layer_offset(const cml_layer *layer);
// Returns whether it has moved.
bool cml_layer_set_offset(cml_layer *layer, cml_vector offset);
// For a globe that changes its size. If the layer has been shown, it stays where it is at `time`.
void cml_layer_set_radius(cml_layer *layer, double radius_m, double time);

cumulus_layer cml_layer_settings_at(const cml_layer *layer, double time);
// Of the change that is not over at `time`, or 0.
double cml_layer_duration_at(const cml_layer *layer, double time);
// Whether it has left, and has no coverage from `time` on.
bool cml_layer_is_dissolved(const cml_layer *layer, double time);
// Its course after a change to `to`, or after it is told to leave if that is NULL. With `has_begun`
// false, the weather has had no frame. Returns the time before which that course is no longer the
// present one, since it had no room for its first stage, or else -INFINITY.
double cml_layer_plan_change(const cml_layer *layer, const cumulus_layer *to, cml_timing timing,
                             bool has_begun, cml_course *course);
// Delays the starts of what is under way, after the clock was put back from `last_time` to `time`.
void cml_layer_follow_clock(cml_layer *layer, double last_time, double time, double margin);
// Sets `now`, `to`, `duration`, `heading`, `turning` and `storm_records`, and returns whether no
// change is under way.
bool cml_layer_advance(cml_layer *layer, double time);

#endif
