// The counts and the timing of strokes are the usual ones of Rakov and Uman 2003. A stroke lasts
// longer than in nature, so that a frame sees it.
#include "weather/lightning.h"

#include "core/hash.h"
#include "field/puffs.h"
#include "weather/weather.h"

// A storm has at most one strike in each slot of time.
static const double SLOT_S = 0.25;
// More than in nature, where most strikes stay hidden in the cloud.
static const float GROUND_SHARE = 0.45F;
// At the peak of a first stroke: about 2e9 candela, where the default sun is 1e5 lux.
static const double PEAK_INTENSITY = 1e5;

static const struct stroke_pattern {
    int most_strokes;
    double decay_s;
    double intensity; // over PEAK_INTENSITY
} PATTERNS[] = {[CUMULUS_STRIKE_GROUND] = {5, 0.03, 1.0}, [CUMULUS_STRIKE_CLOUD] = {6, 0.045, 0.8}};
static const double STROKE_INTERVALS_S[2] = {0.04, 0.11};
// A stroke is over after this many of its decay times.
static const double STROKE_DECAYS = 5.0;

static double between(uint64_t *stream, double low, double high) {
    return low + (high - low) * cml_random(stream);
}

bool cml_lightning_is_possible(const cumulus_weather *weather) {
    bool is_possible = weather->strikes.count > 0;
    for (int i = 0; i < weather->storms.count; i++) {
        is_possible |= weather->storms.all[i].lightning > 0.0;
    }
    return is_possible;
}

// Within `reach_m` of a point of the planet's frame, on each axis.
static cml_vector point_near(const cml_lightning_scene *scene, cml_vector foot, double reach_m,
                             double altitude_m, uint64_t *stream) {
    for (int axis = 0; axis < 3; axis++) {
        foot.at[axis] += between(stream, -reach_m, reach_m);
    }
    return cml_site_over(scene->space, foot, altitude_m, scene->radius_m).point;
}

static cml_strike strike_of(const cml_lightning_scene *scene, const cml_storm *storm, double time,
                            uint64_t stream) {
    cml_strike strike = {.time = time, .seed = (uint32_t)(stream >> 16)};
    strike.kind = cml_random(&stream) < GROUND_SHARE ? CUMULUS_STRIKE_GROUND : CUMULUS_STRIKE_CLOUD;
    strike.brightness = (float)exp2(between(&stream, -1.0, 1.0));
    const double radius_m = fmin(storm->radius, 6000.0);
    cml_vector foot = cml_storm_foot(storm, &scene->weather->wind_frame, time);
    for (int axis = 0; axis < 3; axis++) {
        foot.at[axis] += between(&stream, -0.55, 0.55) * storm->radius;
    }
    const bool is_ground = strike.kind == CUMULUS_STRIKE_GROUND;
    const double from_m =
        storm->base + storm->thickness * between(&stream, 0.1, is_ground ? 0.2 : 0.6);
    const double to_m = storm->base + storm->thickness * between(&stream, -0.02, 0.08);
    strike.from = point_near(scene, foot, 0.15 * radius_m, from_m, &stream);
    strike.to =
        point_near(scene, foot, (is_ground ? 0.15 : 0.9) * radius_m,
                   is_ground ? fmax(fmin(storm->ground_m, storm->base), -2e4) : to_m, &stream);
    return strike;
}

static bool find_in_storm(const cml_lightning_scene *scene, int index, double after, double until,
                          cml_strike *found) {
    const cml_storm *storm = &scene->weather->storms.all[index];
    // Storms that share a seed must not strike together.
    uint64_t earlier_twins = 0;
    for (int i = 0; i < index; i++) {
        earlier_twins += scene->weather->storms.all[i].seed == storm->seed;
    }
    const int64_t last = (int64_t)floor(until / SLOT_S);
    for (int64_t slot = (int64_t)floor(after / SLOT_S); slot <= last && storm->lightning > 0.0;
         slot++) {
        // Mixed as numbers, and not as bytes, so that it is the same on any machine.
        uint64_t stream = CML_HASH_START;
        const uint64_t keys[] = {scene->weather->desc.seed, storm->seed, earlier_twins,
                                 (uint64_t)slot};
        for (size_t i = 0; i < CML_COUNT(keys); i++) {
            stream = (stream ^ keys[i] ^ stream >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
        }
        const double time = ((double)slot + cml_random(&stream)) * SLOT_S;
        const double odds = storm->lightning / 60.0 * SLOT_S * cml_storm_activity(storm, time);
        if (cml_random(&stream) < odds && time > after && time <= until) {
            *found = strike_of(scene, storm, time, stream);
            return true;
        }
    }
    return false;
}

bool cml_lightning_find(const cml_lightning_scene *scene, double after, double until,
                        cml_strike *found) {
    const cml_called_strikes *called = &scene->weather->strikes;
    bool is_found = false;
    for (const cml_strike *strike = called->all; strike < called->all + called->count; strike++) {
        if (strike->time > after && strike->time <= until) {
            *found = *strike;
            until = strike->time;
            is_found = true;
        }
    }
    for (int i = 0; i < scene->weather->storms.count; i++) {
        if (find_in_storm(scene, i, after, until, found)) {
            until = found->time;
            is_found = true;
        }
    }
    return is_found;
}

void cml_lightning_call(const cml_lightning_scene *scene, cml_called_strikes *called,
                        cml_strike strike) {
    cml_strike other;
    while (cml_lightning_find(scene, nextafter(strike.time, -INFINITY), strike.time, &other)) {
        strike.time = nextafter(strike.time, INFINITY);
    }
    called->all[called->next] = strike;
    called->next = (called->next + 1) % CUMULUS_MAX_CALLED_STRIKES;
    called->count += called->count < CUMULUS_MAX_CALLED_STRIKES;
}

cml_strike_intensity cml_strike_intensity_at(const cml_strike *strike, double time) {
    const struct stroke_pattern *pattern = &PATTERNS[strike->kind];
    uint64_t stream = strike->seed;
    const int strokes = 2 + (int)(cml_random(&stream) * (float)(pattern->most_strokes - 1));
    const double floor = exp(-STROKE_DECAYS);
    cml_strike_intensity found = {0.0, 0.0};
    double age_s = time - strike->time;
    for (int i = 0; i < strokes && age_s >= 0.0; i++) {
        const double peak = PEAK_INTENSITY * pattern->intensity * strike->brightness *
                            (i == 0 ? 1.0 : between(&stream, 0.35, 0.9));
        const double own = peak * fmax(exp(-age_s / pattern->decay_s) - floor, 0.0);
        found.channel += own;
        // A return stroke after the first goes up the main channel alone.
        found.branches += i == 0 || strike->kind == CUMULUS_STRIKE_CLOUD ? own : 0.0;
        age_s -= between(&stream, STROKE_INTERVALS_S[0], STROKE_INTERVALS_S[1]);
    }
    return found;
}
