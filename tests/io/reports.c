#include "reports.h"

#include "support/air.h"
#include "support/cleanup.h"
#include "support/outputs.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

enum { MOST_LINES = 1024 };

static int line_count(void) {
    return runner_repetitions(256, MOST_LINES);
}

cumulus_metar reports_parse(const char *text) {
    cumulus_metar metar;
    cumulus_metar_init(&metar, sizeof metar);
    cumulus_io_error error = {""};
    const cumulus_result result = cumulus_metar_parse(text, &metar, &error);
    ck_assert_msg(result == CUMULUS_OK, "%s: %s", text, error.message);
    return metar;
}

void reports_apply(cumulus_weather *weather, cumulus_atmosphere *air, const char *text,
                   double elevation) {
    const cumulus_metar metar = reports_parse(text);
    cumulus_io_error error = {""};
    const cumulus_result result = cumulus_metar_apply(world(), weather, air, &metar,
                                                      (double[]){0, elevation, 0}, 0.0, &error);
    ck_assert_msg(result == CUMULUS_OK, "%s: %s", text, error.message);
}

/* From so high that no cascades are built: queries evaluate the weather themselves. */
void reports_draw(vector position, double time) {
    scale_solved_light(0.0f);
    view *camera = view_from_above(1, (vector){position.x, 200e3, position.z}, 1);
    view_look_up(camera, (vector){position.x, 200e3, position.z});
    view_at_time(camera, time);
    cleanup_now(camera->pass);
}

/* Marks the lines that are more opaque than `opacity` between two heights, and counts them. */
static int find_cloudy(airfield field, double from, double to, double opacity,
                       bool is_cloudy[MOST_LINES]) {
    vector starts[MOST_LINES];
    vector ends[MOST_LINES];
    uint64_t seed = 5;
    for (int i = 0; i < line_count(); i++) {
        const double x = field.position.x + field.width * random_between(&seed, -0.5, 0.5);
        const double z = field.position.z + field.width * random_between(&seed, -0.5, 0.5);
        starts[i] = (vector){x, field.position.y + from, z};
        ends[i] = (vector){x, field.position.y + to, z};
    }
    cumulus_query *query = add_query();
    const cumulus_answers answers = ask_and_wait(query, starts, ends, line_count());
    int count = 0;
    for (int i = 0; i < line_count(); i++) {
        is_cloudy[i] = 1 - answers.transmittances[i] > opacity;
        count += is_cloudy[i];
    }
    cleanup_now(query);
    return count;
}

double reports_oktas(airfield field, double height, double opacity) {
    bool is_cloudy[MOST_LINES];
    return 8.0 * find_cloudy(field, -200.0, height, opacity, is_cloudy) / line_count();
}

double reports_base(airfield field, double height) {
    const double bottom = height - 300.0;
    bool is_hidden[MOST_LINES];
    const int hidden = find_cloudy(field, bottom, height + 1500.0, 0.5, is_hidden);
    ck_assert_int_gt(hidden, line_count() / 4);
    double bounds[2] = {height - 64.0, height + 64.0};
    for (int step = 0; step < 6; step++) {
        const double middle = 0.5 * (bounds[0] + bounds[1]);
        bool has_met[MOST_LINES];
        find_cloudy(field, bottom, middle, 0.01, has_met);
        int count = 0;
        for (int i = 0; i < line_count(); i++) {
            count += is_hidden[i] && has_met[i];
        }
        bounds[2 * count >= hidden] = middle;
    }
    return 0.5 * (bounds[0] + bounds[1]);
}

/* The atmosphere is gone before a frame spends seconds on its tables. */
static double air_extinction(const char *text) {
    cumulus_atmosphere *air = add_bare_air(NULL);
    reports_apply(NULL, air, text, 0.0);
    const double visibility = air_desc(air).visibility;
    cleanup_now(air);
    return -log(0.02) / visibility;
}

surface_weather reports_surface(const char *text, airfield field, double reach) {
    vector points[MOST_LINES];
    uint64_t seed = 7;
    for (int i = 0; i < MOST_LINES; i++) {
        const double way = random_between(&seed, 0, 2 * PI);
        const double along = random_between(&seed, 0, reach);
        const double x = field.width * random_between(&seed, -0.5, 0.5) + along * cos(way);
        const double z = field.width * random_between(&seed, -0.5, 0.5) + along * sin(way);
        points[i] = vector_add(field.position, (vector){x, 2, z});
    }
    cumulus_query *query = add_query();
    const cumulus_answers answers = ask_and_wait(query, points, NULL, MOST_LINES);
    surface_weather mean = {0};
    double extinction = air_extinction(text);
    for (int i = 0; i < MOST_LINES; i++) {
        const double rain = answers.rain_rates[i];
        const double snow = answers.snow_rates[i];
        mean.rain += rain / MOST_LINES;
        mean.snow += snow / MOST_LINES;
        /* The laws that the weather draws them by. */
        extinction +=
            (answers.extinctions[i] + 3e-4 * pow(rain, 0.67) + 3e-3 * pow(snow, 0.8)) / MOST_LINES;
    }
    cleanup_now(query);
    mean.visibility = -log(0.02) / extinction;
    return mean;
}

/* Leaves the layers of cloud that start between two heights, with no fog or storm, and draws them.
 * No layer is under 15 m, and towers start 25 m into their layer. */
static void keep_layers(cumulus_weather *weather, airfield field, double from, double to) {
    cumulus_layer kept[CUMULUS_MAX_LAYERS];
    size_t count = 0;
    for (size_t i = 0; i < cumulus_weather_layer_count(weather); i++) {
        kept[count] = layer_in(weather, i);
        const double height = kept[count].base - field.position.y;
        count += kept[count].type != CUMULUS_CLOUD_FOG && height > from - 1.0 &&
                 height < fmax(to, 15.0) + 26.0;
    }
    assert_ok(cumulus_weather_set_layers(weather, kept, count, 0.0));
    assert_ok(cumulus_weather_set_storms(weather, NULL, 0));
    reports_draw(field.position, 0.0);
}

void reports_assert_observed(cumulus_weather *weather, airfield field, const char *text) {
    /* Any gap makes a layer broken, so overcast must be nearer to 8 than rounding would need. */
    static const double OKTAS[][2] = {{0, 8},     {0.5, 2.5}, {2.5, 4.5},
                                      {4.5, 7.5}, {7.9, 8},   {7.9, 8}};
    const cumulus_metar metar = reports_parse(text);
    const cumulus_metar_cloud *ceiling = NULL;
    /* From the top down, leaving out the layers above, which towers rise through. */
    for (uint32_t i = metar.cloud_count; i-- > 0;) {
        const cumulus_metar_cloud *cloud = &metar.clouds[i];
        bool is_sum = cloud->has_height;
        for (uint32_t lower = 0; lower < i; lower++) {
            is_sum = is_sum && metar.clouds[lower].cover <= cloud->cover;
        }
        if (!is_sum) {
            continue;
        }
        keep_layers(weather, field, 0.0, cloud->height);
        const double oktas = reports_oktas(field, 20e3, cloud->height < 6000 ? 0.5 : 0.03);
        ck_assert_msg(oktas >= OKTAS[cloud->cover][0] && oktas <= OKTAS[cloud->cover][1],
                      "%s: %.2f oktas up to cloud %u", text, oktas, i + 1);
        ceiling = cloud->cover >= CUMULUS_METAR_COVER_BROKEN ? cloud : ceiling;
    }
    if (ceiling && ceiling->height < 6000) {
        reports_apply(weather, NULL, text, field.position.y);
        keep_layers(weather, field, ceiling->height, ceiling->height);
        const double feet = (reports_base(field, ceiling->height) - ceiling->height) / FOOT;
        ck_assert_msg(feet > -50 && feet < 50, "%s: the ceiling is %+.0f ft off", text, feet);
    }
}
