#include "survey.h"

#include "support/cleanup.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/weather.h"

void stand_at(vector eye) {
    scale_solved_light(0.0f);
    view *camera = view_from_above(1, eye, 1);
    view_render(camera, 1);
    cleanup_now(camera->pass);
}

double survey_cloud(survey area, double from, double to, double opacity,
                    bool is_cloudy[SURVEY_COLUMNS]) {
    static vector starts[SURVEY_COLUMNS];
    static vector ends[SURVEY_COLUMNS];
    uint64_t seed = 5;
    for (int i = 0; i < SURVEY_COLUMNS; ++i) {
        const double x = area.centre.x + area.width * random_between(&seed, -0.5, 0.5);
        const double z = area.centre.z + area.width * random_between(&seed, -0.5, 0.5);
        starts[i] = (vector){x, from, z};
        ends[i] = (vector){x, to, z};
    }
    cumulus_query *query = add_query();
    const cumulus_answers answers = ask_and_wait(query, starts, ends, SURVEY_COLUMNS);
    int count = 0;
    for (int i = 0; i < SURVEY_COLUMNS; ++i) {
        is_cloudy[i] = 1 - answers.transmittances[i] > opacity;
        count += is_cloudy[i];
    }
    cleanup_now(query);
    return (double)count / SURVEY_COLUMNS;
}

double survey_cover(survey area) {
    bool is_cloudy[SURVEY_COLUMNS];
    return survey_cloud(area, -2000, 80e3, 0.5, is_cloudy);
}

double overlap(const bool *first, const bool *second, int count) {
    int both = 0;
    int either = 0;
    for (int i = 0; i < count; ++i) {
        both += first[i] && second[i];
        either += first[i] || second[i];
    }
    return (double)both / either;
}
