/* Real reports from all over the world, which the metaf project collected. */
#include "files.h"
#include "reports.h"

#include "support/cleanup.h"
#include "support/runner.h"
#include "support/weather.h"

#include <math.h>

enum { REPORT_COUNT = 346, MEASURED_EVERY = 8 };

static const char *folder;

/* Cuts the file into its lines. */
static const char **read_reports(void) {
    const char *text = files_read_text(files_join(folder, "assets/metars.txt"));
    char *line = memcpy(scratch(strlen(text) + 1, 1), text, strlen(text) + 1);
    const char **reports = scratch(REPORT_COUNT, sizeof *reports);
    for (int i = 0; i < REPORT_COUNT; i++) {
        ck_assert(*line);
        reports[i] = line;
        line += strcspn(line, "\n");
        if (*line) {
            *line++ = '\0';
        }
    }
    ck_assert(!*line);
    return reports;
}

START_TEST(every_report_is_read_and_gives_a_layer_at_each_height) {
    const char **reports = read_reports();
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    for (int i = 0; i < REPORT_COUNT; i++) {
        const cumulus_metar metar = reports_parse(reports[i]);
        if (i % runner_repetitions(MEASURED_EVERY, 1) != 0) {
            continue;
        }
        reports_apply(weather, NULL, reports[i], 100.0);
        for (uint32_t cloud = 0; cloud < metar.cloud_count; cloud++) {
            bool is_drawn = !metar.clouds[cloud].has_height;
            for (size_t layer = 0; layer < cumulus_weather_layer_count(weather); layer++) {
                const double height = layer_in(weather, layer).base - 100.0;
                is_drawn |= fabs(height - fmax(metar.clouds[cloud].height, 15.0)) < 0.01;
            }
            ck_assert_msg(is_drawn, "%s: cloud %u has no layer", reports[i], cloud + 1);
        }
    }
}
END_TEST

START_TEST(an_observer_would_report_the_same_cloud) {
    const char *text = read_reports()[(size_t)_i * MEASURED_EVERY];
    cumulus_weather_desc desc = small_weather();
    desc.seed = (uint32_t)_i;
    cumulus_weather *weather = add_weather(desc, NULL, 0);
    reports_apply(weather, NULL, text, 100.0);
    reports_assert_observed(weather, (airfield){{0, 100, 0}, 400e3}, text);
}
END_TEST

static void stop_showers(cumulus_weather *weather) {
    cumulus_layer layers[CUMULUS_MAX_LAYERS];
    const size_t count = cumulus_weather_layer_count(weather);
    for (size_t i = 0; i < count; i++) {
        layers[i] = layer_in(weather, i);
        if (layers[i].type == CUMULUS_CLOUD_TOWERING_CUMULUS ||
            layers[i].type == CUMULUS_CLOUD_CUMULONIMBUS) {
            layers[i].precipitation = 0.0F;
        }
    }
    assert_ok(cumulus_weather_set_layers(weather, layers, count, 0.0));
}

/* It is measured without the layers' showers. Under a storm it is from the field itself, over
 * several seeds. */
START_TEST(an_observer_would_report_the_same_visibility) {
    const char *text = read_reports()[_i];
    const cumulus_metar metar = reports_parse(text);
    if (metar.visibility_reading != CUMULUS_METAR_READING_MEASURED || metar.visibility >= 10e3) {
        return;
    }
    uint32_t seeds = 1;
    double sum = 0.0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        cumulus_weather_desc desc = small_weather();
        desc.seed = seed;
        cumulus_weather *weather = add_weather(desc, NULL, 0);
        reports_apply(weather, NULL, text, 0.0);
        stop_showers(weather);
        reports_draw((vector){0}, 0.0);
        cumulus_storm storm = {.struct_size = sizeof storm};
        const bool has_storm = cumulus_weather_storm_count(weather) > 0;
        assert_ok(has_storm ? cumulus_weather_get_storm(weather, 0, &storm) : CUMULUS_OK);
        const bool is_overhead = has_storm && hypot(storm.position[0], storm.position[2]) < 1.0;
        seeds = has_storm ? 8 : 1;
        const airfield field = {.width = has_storm ? 0.0 : 80e3};
        sum += 1.0 / reports_surface(text, field, is_overhead ? metar.visibility : 0.0).visibility;
        cleanup_now(weather);
    }
    const double share = seeds / sum / fmax(metar.visibility, 50.0);
    ck_assert_msg(fabs(share - 1.0) < 0.1, "%s: %.2f of the visibility", text, share);
}
END_TEST

Suite *test_suite(void) {
    folder = runner_require_reference_folder();
    Suite *suite = suite_create("METAR samples");
    tcase_add_test(runner_add_group(suite, "read"),
                   every_report_is_read_and_gives_a_layer_at_each_height);
    if (runner_repetitions(0, 1)) {
        tcase_add_loop_test(runner_add_group(suite, "measured"),
                            an_observer_would_report_the_same_cloud, 0,
                            1 + (REPORT_COUNT - 1) / MEASURED_EVERY);
        tcase_add_loop_test(runner_add_group(suite, "visibility"),
                            an_observer_would_report_the_same_visibility, 0, REPORT_COUNT);
    }
    return suite;
}
