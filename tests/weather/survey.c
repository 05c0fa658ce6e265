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

static void find_opacities(survey area, double from, double to, double opacities[SURVEY_COLUMNS]) {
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
    for (int i = 0; i < SURVEY_COLUMNS; ++i) {
        opacities[i] = 1 - answers.transmittances[i];
    }
    cleanup_now(query);
}

double survey_cloud(survey area, double from, double to, double opacity,
                    bool is_cloudy[SURVEY_COLUMNS]) {
    double opacities[SURVEY_COLUMNS];
    find_opacities(area, from, to, opacities);
    int count = 0;
    for (int i = 0; i < SURVEY_COLUMNS; ++i) {
        is_cloudy[i] = opacities[i] > opacity;
        count += is_cloudy[i];
    }
    return (double)count / SURVEY_COLUMNS;
}

double survey_opacity(survey area) {
    double opacities[SURVEY_COLUMNS];
    find_opacities(area, -2000, 80e3, opacities);
    double sum = 0.0;
    for (int i = 0; i < SURVEY_COLUMNS; ++i) {
        sum += opacities[i];
    }
    return sum / SURVEY_COLUMNS;
}

/* High cloud is thin. With less optical depth than 0.03 it cannot be seen, and lidar studies call
 * it subvisual. */
double covering_opacity(uint32_t type) {
    const bool is_high = type == CUMULUS_CLOUD_CIRRUS || type == CUMULUS_CLOUD_CIRROCUMULUS ||
                         type == CUMULUS_CLOUD_CIRROSTRATUS;
    return is_high ? 0.03 : 0.5;
}

double survey_layer(survey area, cumulus_layer layer, bool is_cloudy[SURVEY_COLUMNS]) {
    return survey_cloud(area, layer.base - layer.thickness, layer.base + layer.thickness,
                        covering_opacity(layer.type), is_cloudy);
}

/* The share of the columns with a base that have any cloud below an altitude. */
static double share_starting_below(survey area, cumulus_layer layer, const bool *has_base,
                                   double altitude) {
    bool is_lower[SURVEY_COLUMNS];
    survey_cloud(area, layer.base - layer.thickness, altitude,
                 covering_opacity(layer.type) < 0.5 ? 1e-4 : 0.01, is_lower);
    int cloudy = 0;
    int lower = 0;
    for (int i = 0; i < SURVEY_COLUMNS; ++i) {
        cloudy += has_base[i];
        lower += has_base[i] && is_lower[i];
    }
    return (double)lower / cloudy;
}

layer_extent survey_extent(cumulus_layer layer, uint32_t first_seed, int seeds) {
    const survey region = {{0, 0, 0}, 2000e3};
    layer_extent mean = {0};
    for (int i = 0; i < seeds; ++i) {
        cumulus_weather_desc desc = small_weather();
        desc.seed += first_seed + (uint32_t)i;
        cumulus_weather *weather = add_weather(desc, &layer, 1);
        stand_at((vector){0, 400e3, 0});
        bool has_base[SURVEY_COLUMNS];
        mean.cover += survey_layer(region, layer, has_base) / seeds;
        if (layer.type == CUMULUS_CLOUD_CUMULONIMBUS) {
            /* An anvil has no base. */
            survey_cloud(region, layer.base - layer.thickness, layer.base + 0.3 * layer.thickness,
                         covering_opacity(layer.type), has_base);
        }
        for (int end = 0; end < 2; ++end) {
            const double altitude = layer.base + (end ? 1.0 : -1.0) * BASE_TOLERANCE_M;
            mean.below[end] += share_starting_below(region, layer, has_base, altitude) / seeds;
        }
        cleanup_now(weather);
    }
    return mean;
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
