#include "suite.h"

#include "gl/state.h"
#include "support/cleanup.h"
#include "weather/roster.h"

static void destroy_weather(void *weather) {
    cumulus_weather_destroy(weather);
}

cumulus_weather *add_clear_weather(void) {
    cumulus_weather_desc desc;
    cumulus_weather_desc_init(&desc, sizeof desc);
    desc.preset = CUMULUS_PRESET_CLEAR;
    desc.resolution = 64;
    cumulus_weather *weather = NULL;
    assert_ok(cumulus_weather_create(world(), &desc, &weather));
    cleanup_add(destroy_weather, weather);
    return weather;
}

cumulus_layer heaps(double coverage, double east, double south) {
    cumulus_layer layer;
    cumulus_layer_init(&layer, sizeof layer);
    layer.coverage = (float)coverage;
    layer.wind[0] = east;
    layer.wind[2] = south;
    return layer;
}

void schedule(cumulus_weather *weather, const cumulus_layer *layers, size_t count, double start,
              double duration) {
    const cumulus_weather_change change = {sizeof change, 0, start, duration};
    assert_ok(cumulus_weather_schedule_layers(weather, layers, count, &change));
}

const cml_layer *advance(cumulus_weather *weather, double time) {
    cumulus_context *context = weather->context;
    const cml_site site = cml_context_site(context, (cml_vector){{0}});
    assert_ok(cml_gl_enter(&context->gl));
    cml_weather_locate(weather, &site);
    cml_weather_advance(weather, &context->field, &context->gl, time);
    cml_gl_leave(&context->gl);
    return weather->asked_count > 0 ? cml_roster_asked(weather, 0) : NULL;
}

Suite *test_suite(void) {
    Suite *suite = suite_create("inside the weather");
    add_bolt_tests(suite);
    add_carriage_tests(suite);
    add_change_tests(suite);
    add_map_storage_tests(suite);
    return suite;
}
