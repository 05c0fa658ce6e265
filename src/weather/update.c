// The work of one frame: cascades that cannot be shown are built at once, and the one that is most
// out of date gets a few steps.
#include "weather/weather.h"

#include <math.h>
#include <string.h>

enum { STEPS_A_FRAME = 2, STEPS_WHILE_CHANGING = 6, LEADER_PATIENCE = 16 };

// With the eye this far from its centre, over its half width, a cascade is of little use.
static const double LOST_OFFSET = 0.6;

static bool leads(cumulus_weather *weather, const cumulus_pass *pass) {
    if (weather->leader && weather->leader != pass &&
        ++weather->leaderless_frames <= LEADER_PATIENCE) {
        return false;
    }
    weather->leader = pass;
    weather->leaderless_frames = 0;
    return true;
}

static void begin(cumulus_weather *weather, cml_layer *layer, int level) {
    const cml_cascade_plan plan = cml_layer_plan(layer, level, &weather->moment);
    cml_builder_begin(&weather->builder, &layer->cascades[level], &plan);
    layer->cascades[level].built_at = weather->step_count;
}

static void build_missing(cumulus_weather *weather, cml_field *field, cml_gl *gl, bool is_leading) {
    for (int i = 0; i < weather->layer_count; i++) {
        cml_layer *layer = weather->layers[i];
        for (int level = 0; level < layer->level_count; level++) {
            cml_cascade *cascade = &layer->cascades[level];
            if (cascade->is_built &&
                !(is_leading &&
                  cml_layer_eye_offset(layer, level, &weather->moment) > LOST_OFFSET)) {
                continue;
            }
            begin(weather, layer, level);
            while (weather->builder.cascade) {
                cml_builder_step(&weather->builder, gl, field, &weather->map);
            }
            cascade->volume.replaced = cascade->volume.filled;
        }
    }
}

// How much a cascade needs building: 0 if it would come out the same. Change shows less in a
// coarser one, and less in a layer with larger cells.
static double urgency(const cumulus_weather *weather, const cml_layer *layer, int level) {
    const cml_cascade *cascade = &layer->cascades[level];
    const cml_cascade_plan plan = cml_layer_plan(layer, level, &weather->moment);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): same bits,
    // same clouds.
    if (memcmp(&plan.record, &cascade->plan.record, sizeof plan.record) == 0) {
        return 0.0;
    }
    const double age = (double)(weather->step_count - cascade->built_at) + 1.0;
    const double offset = cml_layer_eye_offset(layer, level, &weather->moment);
    return age * (1.0 + 200.0 * offset * offset) / sqrt(ldexp(layer->kind->cell_m, level));
}

static bool begin_most_urgent(cumulus_weather *weather) {
    double most = 0.0;
    cml_layer *chosen = NULL;
    int chosen_level = 0;
    for (int i = 0; i < weather->layer_count; i++) {
        for (int level = 0; level < weather->layers[i]->level_count; level++) {
            const double found = urgency(weather, weather->layers[i], level);
            if (found > most) {
                most = found;
                chosen = weather->layers[i];
                chosen_level = level;
            }
        }
    }
    if (chosen) {
        begin(weather, chosen, chosen_level);
    }
    return chosen != NULL;
}

static void take_steps(cumulus_weather *weather, cml_field *field, cml_gl *gl) {
    int steps = STEPS_A_FRAME;
    for (int i = 0; i < weather->layer_count; i++) {
        steps = weather->layers[i]->duration > 0.0 ? STEPS_WHILE_CHANGING : steps;
    }
    for (; steps > 0 && (weather->builder.cascade || begin_most_urgent(weather)); steps--) {
        cml_builder_step(&weather->builder, gl, field, &weather->map);
        weather->step_count++;
    }
}

void cml_weather_update(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                        const cumulus_pass *pass, cml_vector eye) {
    const bool is_leading = leads(weather, pass);
    if (is_leading) {
        weather->moment.eye = eye;
    }
    build_missing(weather, field, gl, is_leading);
    if (is_leading) {
        take_steps(weather, field, gl);
    }
    cml_weather_moment seen = weather->moment;
    seen.eye = eye;
    for (int i = 0; i < weather->layer_count; i++) {
        cml_layer *layer = weather->layers[i];
        cml_layer_place(layer, &seen);
    }
}
