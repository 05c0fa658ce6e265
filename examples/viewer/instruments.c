#include "instruments.h"

#include "vector.h"

#include <string.h>

enum { TO_SUN, AHEAD, TO_CAMERA, SEGMENTS };
static const double BEYOND_CLOUDS_M = 50000.0;

bool instruments_update(instruments *dials, const stage *set, const flight *trip) {
    const double *eye = set->view.position;
    cumulus_answers answers;
    cumulus_sunlight sunlight;
    cumulus_answers_init(&answers, sizeof answers);
    cumulus_sunlight_init(&sunlight, sizeof sunlight);
    if (!stage_check(set, cumulus_query_read(dials->query, &answers)) ||
        !stage_check(set, cumulus_context_get_sunlight(set->context, eye, &sunlight))) {
        return false;
    }
    if (answers.count == SEGMENTS) {
        dials->camera_extinction = answers.extinctions[TO_SUN];
        dials->rain = answers.rain_rates[TO_SUN];
        dials->snow = answers.snow_rates[TO_SUN];
        dials->sun_at_camera = answers.transmittances[TO_SUN];
        dials->view_ahead = answers.transmittances[AHEAD];
        dials->aircraft_in_sight = answers.transmittances[TO_CAMERA];
    }

    const double to_key[3] = {sunlight.to_key[0], sunlight.to_key[1], sunlight.to_key[2]};
    const double *aircraft = trip->phase == FLIGHT_FLYING ? flight_position(trip) : eye;
    double points[SEGMENTS][3];
    double ends[SEGMENTS][3];
    for (int segment = 0; segment < SEGMENTS; ++segment) {
        memcpy(points[segment], segment == TO_SUN ? eye : aircraft, sizeof points[segment]);
    }
    vector_step(eye, to_key, BEYOND_CLOUDS_M, ends[TO_SUN]);
    vector_step(aircraft, &trip->desc.transform[8], -INSTRUMENTS_AHEAD_M, ends[AHEAD]);
    memcpy(ends[TO_CAMERA], eye, sizeof ends[TO_CAMERA]);
    return stage_check(set, cumulus_query_ask(dials->query, points[0], ends[0], SEGMENTS));
}
