#include "weather/stage.h"

#include "core/scalar.h"

#include <string.h>

// How much of an easing's duration has passed, from 0 to 1.
static double progress(double start, double duration, double time) {
    return time >= start + duration ? 1.0 : time <= start ? 0.0 : (time - start) / duration;
}

// A cubic Hermite spline that ends at rest.
static double value_at(cumulus_easing easing, double share) {
    const double left = 1.0 - share;
    const double gone = share * share * (3.0 - 2.0 * share) + easing.pace * share * left * left;
    return share >= 1.0 ? easing.to
                        : cml_clamp(easing.from + (easing.to - easing.from) * gone,
                                    fmin(easing.from, easing.to), fmax(easing.from, easing.to));
}

static double speed_at(cumulus_easing easing, double start, double duration, double time) {
    const double share = progress(start, duration, time);
    if (time < start || share >= 1.0) {
        return 0.0;
    }
    const double slope = (1.0 - share) * (6.0 * share + easing.pace * (1.0 - 3.0 * share));
    return (easing.to - easing.from) * slope / duration;
}

// It keeps as much of `speed` as it can without leaving the range between its ends.
static cumulus_easing easing_of(double from, double speed, double to, double duration) {
    const double pace = from == to ? 0.0 : speed * duration / (to - from);
    return (cumulus_easing){from, to, pace > 0.0 ? fmin(pace, CML_GREATEST_PACE) : 0.0};
}

static cumulus_easing constant(double value) {
    return (cumulus_easing){value, value, 0.0};
}

static void hold(cumulus_layer_stage *stage, const cumulus_layer *settings) {
    stage->start_time = stage->duration = 0.0;
#define HOLD(name, ...) stage->name = constant(settings->name);
    CML_FOR_EASED_SETTINGS(HOLD)
#undef HOLD
}

cumulus_layer_stage cml_stage_of(const cumulus_layer *settings) {
    cumulus_layer_stage stage = {.struct_size = sizeof stage, .type = settings->type};
    hold(&stage, settings);
    memcpy(stage.wind, settings->wind, sizeof stage.wind);
    return stage;
}

static cumulus_layer settings_at(const cumulus_layer_stage *stage, double share) {
    cumulus_layer settings = {.struct_size = sizeof settings,
                              .type = stage->type,
                              .wind = {stage->wind[0], stage->wind[1], stage->wind[2]}};
#define EASE(name, ...) settings.name = (float)value_at(stage->name, share);
    CML_FOR_EASED_SETTINGS(EASE)
#undef EASE
    return settings;
}

cumulus_layer cml_stage_target(const cumulus_layer_stage *stage) {
    return settings_at(stage, 1.0);
}

cumulus_layer cml_stage_settings(const cumulus_layer_stage *stage, double time) {
    return settings_at(stage, progress(stage->start_time, stage->duration, time));
}

static bool is_calm(const double wind[3]) {
    return wind[0] == 0.0 && wind[2] == 0.0;
}

// From -pi to pi.
static double settled_heading(const cumulus_layer_stage *stage) {
    const double *wind = stage->wind;
    if (is_calm(wind)) {
        return stage->calm_angle;
    }
    return atan2(wind[2], wind[0]);
}

static cumulus_easing turn_of(const cumulus_layer_stage *stage) {
    return (cumulus_easing){stage->turn, 0.0, stage->turn_pace};
}

double cml_stage_heading(const cumulus_layer_stage *stage, double time) {
    return settled_heading(stage) +
           value_at(turn_of(stage), progress(stage->turn_start, stage->turn_duration, time));
}

double cml_stage_turning(const cumulus_layer_stage *stage, double time) {
    return speed_at(turn_of(stage), stage->turn_start, stage->turn_duration, time);
}

cml_vector cml_stage_offset(const cumulus_layer_stage *stage, const cml_wind_frame *frame,
                            double time) {
    const cml_vector offset = {{stage->offset[0], stage->offset[1], stage->offset[2]}};
    return cml_wind_carry(frame, offset, stage->wind, time - stage->offset_time);
}

void cml_stage_set_offset(cumulus_layer_stage *stage, cml_vector offset, double time) {
    memcpy(stage->offset, offset.at, sizeof stage->offset);
    stage->offset_time = time;
}

static bool is_constant(const cumulus_layer_stage *stage) {
    bool is_same = true;
#define COMPARE(name, ...) is_same &= stage->name.from == stage->name.to;
    CML_FOR_EASED_SETTINGS(COMPARE)
#undef COMPARE
    return is_same;
}

bool cml_stage_has_begun(const cumulus_layer_stage *stage, double time) {
    return !is_constant(stage) && progress(stage->start_time, stage->duration, time) > 0.0;
}

bool cml_stage_is_over(const cumulus_layer_stage *stage, double time) {
    return is_constant(stage) || time >= stage->start_time + stage->duration;
}

static bool has_target(const cumulus_layer_stage *stage, const cumulus_layer *to) {
    const cumulus_layer target = cml_stage_target(stage);
    bool is_same = true;
#define COMPARE(name, ...) is_same &= target.name == to->name;
    CML_FOR_EASED_SETTINGS(COMPARE)
#undef COMPARE
    return is_same;
}

static cumulus_easing redirected(const cumulus_layer_stage *stage, cumulus_easing easing, double to,
                                 double time, double duration) {
    return easing_of(value_at(easing, progress(stage->start_time, stage->duration, time)),
                     speed_at(easing, stage->start_time, stage->duration, time), to, duration);
}

bool cml_stage_ease(cumulus_layer_stage *stage, const cumulus_layer *to, double time,
                    double duration) {
    const bool is_under_way = stage->start_time <= time && stage->duration == duration;
    if (has_target(stage, to) && (is_under_way || cml_stage_is_over(stage, time))) {
        return false;
    }
#define REDIRECT(name, ...) stage->name = redirected(stage, stage->name, to->name, time, duration);
    CML_FOR_EASED_SETTINGS(REDIRECT)
#undef REDIRECT
    stage->start_time = time;
    stage->duration = duration;
    return true;
}

static void stop_turning(cumulus_layer_stage *stage) {
    stage->turn = stage->turn_start = stage->turn_duration = stage->turn_pace = 0.0;
}

bool cml_stage_blow(cumulus_layer_stage *stage, const cml_wind_frame *frame, const double wind[3],
                    double time, double turn_duration) {
    if (stage->wind[0] == wind[0] && stage->wind[2] == wind[2]) {
        stage->wind[1] = wind[1];
        return false;
    }
    const cumulus_layer_stage before = *stage;
    const double heading = cml_stage_heading(&before, time);
    cml_stage_set_offset(stage, cml_stage_offset(&before, frame, time), time);
    memcpy(stage->wind, wind, sizeof stage->wind);
    stage->calm_angle = 0.0;
    if (turn_duration == 0.0) {
        stop_turning(stage);
    } else if (is_calm(wind)) {
        stage->calm_angle = remainder(heading, 2.0 * CML_HALF_TURN);
        stop_turning(stage);
    } else if (settled_heading(stage) != settled_heading(&before)) {
        const cumulus_easing turn =
            easing_of(remainder(heading - settled_heading(stage), 2.0 * CML_HALF_TURN),
                      speed_at(turn_of(&before), before.turn_start, before.turn_duration, time),
                      0.0, turn_duration);
        stage->turn = turn.from;
        stage->turn_pace = turn.pace;
        stage->turn_start = time;
        stage->turn_duration = turn_duration;
    }
    return true;
}

void cml_stage_settle(cumulus_layer_stage *stage, double time) {
    if (cml_stage_is_over(stage, time)) {
        const cumulus_layer target = cml_stage_target(stage);
        hold(stage, &target);
    }
    if (time >= stage->turn_start + stage->turn_duration) {
        stop_turning(stage);
    }
}
