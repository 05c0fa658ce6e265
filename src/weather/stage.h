// What a layer does between two changes, as a pure function of time. Inside the library a stage's
// wind and offset are in the world's axes.
#ifndef CML_WEATHER_STAGE_H
#define CML_WEATHER_STAGE_H

#include "weather/wind.h"

#include <cumulus/weather.h>

// The greatest pace at which a cubic does not overshoot (Fritsch and Carlson 1980).
#define CML_GREATEST_PACE 3.0
#define CML_HALF_TURN 3.141592653589793

// The members that cumulus_layer and cumulus_layer_stage share and that ease, with their ranges. A
// float of 0.01 is just under it.
#define CML_FOR_EASED_SETTINGS(DO) \
    DO(coverage, 0, 1)             \
    DO(base, -1000, 50000)         \
    DO(thickness, 50, 20000)       \
    DO(density, (float)0.01, 10)   \
    DO(size, 0.25, 4)              \
    DO(clustering, 0, 1)           \
    DO(raggedness, 0, 1)           \
    DO(shear, -1, 1)               \
    DO(precipitation, 0, 500)      \
    DO(evaporation, 0, 10)

// A layer that has always had these settings.
cumulus_layer_stage cml_stage_of(const cumulus_layer *settings);

cumulus_layer cml_stage_target(const cumulus_layer_stage *stage);
cumulus_layer cml_stage_settings(const cumulus_layer_stage *stage, double time);
double cml_stage_heading(const cumulus_layer_stage *stage, double time);
double cml_stage_turning(const cumulus_layer_stage *stage, double time);
cml_vector cml_stage_offset(const cumulus_layer_stage *stage, const cml_wind_frame *frame,
                            double time);
void cml_stage_set_offset(cumulus_layer_stage *stage, cml_vector offset, double time);
// Whether its settings have left their first values, and whether they have reached their last.
bool cml_stage_has_begun(const cumulus_layer_stage *stage, double time);
bool cml_stage_is_over(const cumulus_layer_stage *stage, double time);

// Each of these two leaves the stage alone and returns false if it already goes that way.
// Otherwise it goes on from its value and its speed at `time`.
bool cml_stage_ease(cumulus_layer_stage *stage, const cumulus_layer *to, double time,
                    double duration);
bool cml_stage_blow(cumulus_layer_stage *stage, const cml_wind_frame *frame, const double wind[3],
                    double time, double turn_duration);
// Forgets the easing and the turn if they are over, so that they are so at earlier times too.
void cml_stage_settle(cumulus_layer_stage *stage, double time);

#endif
