#include "weather.h"

#include "cleanup.h"
#include "scenes.h"

#include <string.h>

cumulus_weather_desc small_weather(void) {
    cumulus_weather_desc desc;
    cumulus_weather_desc_init(&desc, sizeof desc);
    desc.preset = CUMULUS_PRESET_CLEAR;
    desc.resolution = 64;
    desc.variety = 0;
    desc.evolution = 0.0;
    return desc;
}

cumulus_layer still_layer(cumulus_cloud_type type, double coverage) {
    cumulus_layer layer;
    cumulus_layer_init(&layer, sizeof layer);
    assert_ok(cumulus_layer_set_type(&layer, type));
    layer.coverage = (float)coverage;
    return blown(layer, (vector){0, 0, 0});
}

cumulus_layer deck(double base, double thickness) {
    cumulus_layer layer = still_layer(CUMULUS_CLOUD_STRATUS, 1.0);
    layer.base = (float)base;
    layer.thickness = (float)thickness;
    return layer;
}

cumulus_layer blown(cumulus_layer layer, vector wind) {
    layer.wind[0] = wind.x;
    layer.wind[1] = wind.y;
    layer.wind[2] = wind.z;
    return layer;
}

cumulus_layer wet(cumulus_layer layer, double precipitation) {
    layer.precipitation = (float)precipitation;
    return layer;
}

cumulus_storm storm_at(vector position) {
    cumulus_storm storm;
    cumulus_storm_init(&storm, sizeof storm);
    memcpy(storm.position, &position, sizeof storm.position);
    return storm;
}

cumulus_strike strike_between(vector from, vector to) {
    cumulus_strike strike;
    cumulus_strike_init(&strike, sizeof strike);
    memcpy(strike.from, &from, sizeof strike.from);
    memcpy(strike.to, &to, sizeof strike.to);
    return strike;
}

cumulus_weather_map map_of(const uint8_t *coverage, int width, int height, double texel_size) {
    cumulus_weather_map map;
    cumulus_weather_map_init(&map, sizeof map);
    map.width = width;
    map.height = height;
    map.texel_size = texel_size;
    map.coverage = coverage;
    return map;
}

static void destroy_weather(void *weather) {
    cumulus_weather_destroy(weather);
}

cumulus_weather *add_weather(cumulus_weather_desc desc, const cumulus_layer *layers, size_t count) {
    set_green_ambient(0.9, 0.3);
    cumulus_weather *weather = NULL;
    assert_ok(cumulus_weather_create(world(), &desc, &weather));
    cleanup_add(destroy_weather, weather);
    if (count > 0) {
        assert_ok(cumulus_weather_set_layers(weather, layers, count, 0.0));
    }
    return weather;
}

cumulus_weather *add_layer(cumulus_layer layer) {
    return add_weather(small_weather(), &layer, 1);
}

cumulus_weather *add_at_resolution(cumulus_layer layer, uint32_t resolution) {
    cumulus_weather_desc desc = small_weather();
    desc.resolution = resolution;
    return add_weather(desc, &layer, 1);
}

cumulus_weather *add_preset(cumulus_preset preset) {
    cumulus_weather_desc desc = small_weather();
    desc.preset = preset;
    return add_weather(desc, NULL, 0);
}

cumulus_layer layer_in(const cumulus_weather *weather, size_t index) {
    cumulus_layer layer;
    cumulus_layer_init(&layer, sizeof layer);
    assert_ok(cumulus_weather_get_layer(weather, index, &layer));
    return layer;
}

vector above(cumulus_layer layer) {
    return (vector){0, layer.base + layer.thickness + 100.0, 0};
}

view *view_from_above(int pixels, vector position, double width) {
    view *camera = view_create(pixels, pixels, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, width);
    view_look_down(camera, position);
    return camera;
}

void view_look_down(view *camera, vector position) {
    view_look(camera, position, vector_add(position, (vector){0, -1, 0}));
}

void view_look_up(view *camera, vector position) {
    view_look(camera, position, vector_add(position, (vector){0, 1, 0}));
}

picture view_at_time(view *camera, double time) {
    camera->frame.time = time;
    return view_render(camera, 1);
}
