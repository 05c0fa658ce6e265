/* What [weather] and [layer] do in the context. */
#include "scenes.h"

#include "support/cleanup.h"
#include "support/runner.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <stb_image_write.h>
#include <stdio.h>

#define SMALL_WEATHER "[weather]\nresolution = 64\n"

static void assert_same_layer(cumulus_layer got, cumulus_layer wanted) {
    ck_assert_mem_eq(&got, &wanted, sizeof got);
}

static cumulus_layer usual(cumulus_cloud_type type) {
    cumulus_layer layer;
    cumulus_layer_init(&layer, sizeof layer);
    assert_ok(cumulus_layer_set_type(&layer, type));
    return layer;
}

START_TEST(a_scene_has_weather_only_if_it_names_it_and_takes_it_away) {
    ck_assert_ptr_null(cumulus_scene_weather(NULL));
    ck_assert_ptr_null(cumulus_scene_weather(scenes_load_text("[sun]")));
    cumulus_scene *scene = scenes_load_text("[layer]");
    ck_assert_uint_eq(cumulus_weather_layer_count(cumulus_scene_weather(scene)), 1);
    assert_same_layer(layer_in(cumulus_scene_weather(scene), 0), usual(CUMULUS_CLOUD_CUMULUS));
    cleanup_now(scene);
    add_preset(CUMULUS_PRESET_CLEAR);
}
END_TEST

static const struct {
    const char *key;
    cumulus_preset preset;
} PRESETS[] = {
    {"", CUMULUS_PRESET_FAIR},
    {"preset = clear", CUMULUS_PRESET_CLEAR},
    {"preset = fair", CUMULUS_PRESET_FAIR},
    {"preset = cloudy", CUMULUS_PRESET_CLOUDY},
    {"preset = showers", CUMULUS_PRESET_SHOWERS},
    {"preset = Overcast", CUMULUS_PRESET_OVERCAST},
    {"preset = storm", CUMULUS_PRESET_STORM},
    {"preset = mackerel", CUMULUS_PRESET_MACKEREL},
    {"preset = halo", CUMULUS_PRESET_HALO},
    {"preset = veiled", CUMULUS_PRESET_VEILED},
    {"preset = gloomy", CUMULUS_PRESET_GLOOMY},
};

START_TEST(a_preset_gives_the_layers_that_the_api_gives) {
    cumulus_weather *weather = add_preset(PRESETS[_i].preset);
    cumulus_layer wanted[CUMULUS_MAX_LAYERS];
    const size_t count = cumulus_weather_layer_count(weather);
    for (size_t index = 0; index < count; ++index) {
        wanted[index] = layer_in(weather, index);
    }
    cleanup_now(weather);

    char text[128];
    snprintf(text, sizeof text, SMALL_WEATHER "%s", PRESETS[_i].key);
    weather = cumulus_scene_weather(scenes_load_text(text));
    ck_assert_ptr_nonnull(weather);
    ck_assert_uint_eq(cumulus_weather_layer_count(weather), count);
    for (size_t index = 0; index < count; ++index) {
        assert_same_layer(layer_in(weather, index), wanted[index]);
    }
}
END_TEST

static const char *const TYPES[] = {
    [CUMULUS_CLOUD_STRATUS] = "stratus",
    [CUMULUS_CLOUD_STRATOCUMULUS] = "stratocumulus",
    [CUMULUS_CLOUD_CUMULUS] = "cumulus",
    [CUMULUS_CLOUD_TOWERING_CUMULUS] = "towering_cumulus",
    [CUMULUS_CLOUD_CUMULONIMBUS] = "cumulonimbus",
    [CUMULUS_CLOUD_CIRRUS] = "cirrus",
    [CUMULUS_CLOUD_ALTOCUMULUS] = "altocumulus",
    [CUMULUS_CLOUD_ALTOSTRATUS] = "altostratus",
    [CUMULUS_CLOUD_CIRROCUMULUS] = "cirrocumulus",
    [CUMULUS_CLOUD_CIRROSTRATUS] = "cirrostratus",
    [CUMULUS_CLOUD_NIMBOSTRATUS] = "nimbostratus",
};

START_TEST(a_layers_type_gives_the_defaults_for_keys_before_it_and_after) {
    char text[256];
    snprintf(text, sizeof text,
             "[layer a]\ntype = %s\n" SMALL_WEATHER
             "[layer b]\ncoverage = 0\nbase = -1000\ndensity = 0.01\ntype = %s\n"
             "thickness = 20000\nwind = -1000 0 1000\n"
             "size = 4\nclustering = 0\nraggedness = 1\nshear = -1\n",
             TYPES[_i], TYPES[_i]);
    const cumulus_weather *weather = cumulus_scene_weather(scenes_load_text(text));
    ck_assert_uint_eq(cumulus_weather_layer_count(weather), 2);
    assert_same_layer(layer_in(weather, 0), usual(_i));
    assert_same_layer(layer_in(weather, 1),
                      (cumulus_layer){sizeof(cumulus_layer), _i, 0, -1000, 20000, 0.01f,
                                      .wind = {-1000, 0, 1000}, .size = 4, .raggedness = 1,
                                      .shear = -1});
}
END_TEST

/* Each channel is a different picture. */
enum { COLUMNS = 3, ROWS = 2, CHANNELS = 4 };
static const uint8_t TEXELS[ROWS * COLUMNS * CHANNELS] = {
    255, 0, 0, 255, 255, 255, 0, 0, 0, 255, 255, 0, 0, 0, 255, 0, 0, 255, 255, 255, 0, 0, 0, 255,
};

typedef enum format { PNG, BMP, TGA, JPEG } format;

static void append(void *user, void *data, int size) {
    bytes *file = user;
    memcpy(file->data + file->size, data, (size_t)size);
    file->size += (size_t)size;
}

static bytes encode(format kind, int width, int height, int channels, const uint8_t *texels) {
    bytes file = {scratch(1U << 16U, 1), 0};
    switch (kind) {
    case PNG:
        stbi_write_png_to_func(append, &file, width, height, channels, texels, 0);
        break;
    case BMP:
        stbi_write_bmp_to_func(append, &file, width, height, channels, texels);
        break;
    case TGA:
        stbi_write_tga_to_func(append, &file, width, height, channels, texels);
        break;
    default:
        stbi_write_jpg_to_func(append, &file, width, height, channels, texels, 100);
    }
    ck_assert_uint_gt(file.size, 0);
    return file;
}

static void write_image(const char *name, bytes file) {
    files_write(name, file.data, file.size);
}

static const struct {
    const char *keys;
    format kind;
    int channel;
    uint32_t drifts;
} MAPS[] = {
    {"", PNG, 0, 0},
    {"map_channel = green\nmap_drifts = yes", BMP, 1, 1},
    {"map_channel = blue", TGA, 2, 0},
    {"map_channel = alpha", PNG, 3, 0},
};

START_TEST(the_weather_is_the_one_that_the_api_makes_from_the_same_numbers) {
    cumulus_weather_desc desc = small_weather();
    desc.seed = 7;
    desc.evolution = 3;
    const cumulus_layer layer = blown(still_layer(CUMULUS_CLOUD_CUMULUS, 0.8), (vector){9, 0, 5});
    cumulus_weather_map map = map_of(&TEXELS[MAPS[_i].channel], COLUMNS, ROWS, 2500);
    map.stride = CHANNELS;
    map.drifts = MAPS[_i].drifts;
    cumulus_weather *weather = add_weather(desc, &layer, 1);
    assert_ok(cumulus_weather_set_map(weather, &map));
    set_green_ambient(0, 0); /* as a scene with no [ambient] does */
    view *camera = view_from_above(12, above(layer), 8000);
    const picture wanted = view_at_time(camera, 200);
    cleanup_now(weather);

    write_image("map", encode(MAPS[_i].kind, COLUMNS, ROWS, CHANNELS, TEXELS));
    char text[256];
    snprintf(text, sizeof text,
             "[layer]\ncoverage = 0.8\nwind = 9 0 5\n" SMALL_WEATHER
             "seed = 7\nevolution = 3\nmap = map\nmap_texel_size = 2500\n%s",
             MAPS[_i].keys);
    scenes_load_text(text);
    assert_channel_alike(view_at_time(camera, 200), wanted, TRANSMITTANCE, ROUNDING);
}
END_TEST

/* A different value in every texel and channel, none of which clears the sky. */
static const uint8_t SHAPES[ROWS * COLUMNS * CHANNELS] = {
    255, 0,  255, 40, 120, 60, 200, 255, 200, 10, 130, 90,
    90,  30, 180, 20, 240, 80, 250, 150, 160, 0,  100, 60,
};

START_TEST(a_layers_map_is_the_one_that_the_api_makes_from_the_same_planes) {
    const cumulus_layer layers[2] = {still_layer(CUMULUS_CLOUD_CIRRUS, 0), deck(500, 500)};
    cumulus_weather_map map = map_of(SHAPES, COLUMNS, ROWS, 2500);
    map.stride = CHANNELS;
    map.base = SHAPES + 1;
    map.top = SHAPES + 2;
    map.density = SHAPES + 3;
    map.corner[0] = -3000;
    map.corner[1] = -1000;
    map.repeats = 0;
    cumulus_weather *weather = add_weather(small_weather(), layers, 2);
    assert_ok(cumulus_weather_set_layer_map(weather, 1, &map));
    set_green_ambient(0, 0);
    view *camera = view_from_above(12, above(layers[1]), 12000);
    const picture wanted = view_at_time(camera, 0);
    cleanup_now(weather);

    uint8_t tops[ROWS * COLUMNS];
    for (int index = 0; index < COUNT(tops); ++index) {
        tops[index] = SHAPES[index * CHANNELS + 2];
    }
    write_image("map", encode(PNG, COLUMNS, ROWS, CHANNELS, SHAPES));
    write_image("tops", encode(PNG, COLUMNS, ROWS, 1, tops));
    scenes_load_text(SMALL_WEATHER "[layer a]\ntype = cirrus\ncoverage = 0\n"
                                   "[layer b]\ntype = stratus\nwind = 0 0 0\nmap = map\n"
                                   "map_base_channel = green\nmap_top = tops\n"
                                   "map_density_channel = alpha\nmap_texel_size = 2500\n"
                                   "map_corner = -3000 -1000\nmap_repeats = no\n");
    assert_channel_alike(view_at_time(camera, 0), wanted, TRANSMITTANCE, ROUNDING);
}
END_TEST

START_TEST(a_global_map_loads_on_a_globe) {
    write_image("map", encode(JPEG, COLUMNS, ROWS, CHANNELS, SHAPES));
    world(); /* for its GL context */
    cumulus_context_desc desc = world_desc();
    desc.world = CUMULUS_WORLD_ANCHORED;
    world_open(&desc);
    const cumulus_scene *scene =
        scenes_load_text(SMALL_WEATHER "[layer]\nmap = map\nmap_projection = global");
    const cumulus_weather_map patch = map_of(TEXELS, COLUMNS, ROWS, 1);
    assert_ok(cumulus_weather_update_layer_map(cumulus_scene_weather(scene), 0, 0, 0, &patch));
}
END_TEST

START_TEST(a_change_that_is_typed_is_the_one_that_the_api_schedules) {
    const char *text =
        SMALL_WEATHER "variety = 0.5\n[layer]\nfrom_coverage = 0.125\ncoverage = 0.8\n"
                      "change_start = 60\nchange_duration = 600\n"
                      "[former_layer]\ntype = stratus\nfrom_coverage = 1\n"
                      "coverage = 0\nchange_start = 60\nchange_duration = 600\n";
    cumulus_scene *scene = scenes_load_text(text);
    ck_assert_str_eq(scenes_save(scene, "saved.ini"), text);
    uint8_t states[2][1024] = {{0}};
    assert_ok(cumulus_weather_export(cumulus_scene_weather(scene), states[0], sizeof *states));
    cleanup_now(scene);

    cumulus_weather_desc desc = small_weather();
    desc.evolution = 1;
    desc.variety = 0.5;
    cumulus_layer layers[2] = {usual(CUMULUS_CLOUD_CUMULUS), usual(CUMULUS_CLOUD_STRATUS)};
    layers[0].coverage = 0.125f;
    cumulus_weather *weather = add_weather(desc, layers, 2);
    layers[0].coverage = 0.8f;
    const cumulus_weather_change change = {sizeof change, 0, 60, 600};
    assert_ok(cumulus_weather_schedule_layers(weather, layers, 1, &change));
    assert_ok(cumulus_weather_export(weather, states[1], sizeof *states));
    ck_assert_mem_eq(states[0], states[1], sizeof *states);
}
END_TEST

/* The mapped sheet dissolves, the wind turns, and a second change waits. */
START_TEST(a_scene_that_is_saved_in_mid_change_brings_back_the_same_sky) {
    write_image("map", encode(PNG, COLUMNS, ROWS, CHANNELS, TEXELS));
    cumulus_scene *scene =
        scenes_load_text(SMALL_WEATHER "[layer sheet]\ntype = stratus\nmap = map\n"
                                       "map_texel_size = 2500\n[layer heaps]\ncoverage = 0.1\n");
    cumulus_weather *weather = cumulus_scene_weather(scene);
    cumulus_layer layer = blown(still_layer(CUMULUS_CLOUD_CUMULUS, 0.6), (vector){-9, 0, 5});
    view *camera = view_from_above(12, above(layer), 8000);
    view_at_time(camera, 1000);
    assert_ok(cumulus_weather_set_layers(weather, &layer, 1, 600));
    layer.coverage = 0.9f;
    const cumulus_weather_change change = {sizeof change, 0, 1300, 200};
    assert_ok(cumulus_weather_schedule_layers(weather, &layer, 1, &change));
    const picture wanted[2] = {view_at_time(camera, 1200), view_at_time(camera, 1400)};

    assert_mentions(scenes_reload(&scene), "[former_layer stratus]");
    assert_channel_alike(view_at_time(camera, 1200), wanted[0], TRANSMITTANCE, 0.01);
    assert_channel_alike(view_at_time(camera, 1400), wanted[1], TRANSMITTANCE, 0.01);

    /* Once it is all over, only the wind's work is left to tell. */
    view_at_time(camera, 2000);
    assert_ok(cumulus_weather_set_layers(cumulus_scene_weather(scene), &layer, 1, 0));
    ck_assert_str_eq(scenes_reload(&scene),
                     SMALL_WEATHER "[layer heaps]\ncoverage = 0.9\nwind = -9 0 5\n"
                                   "offset = 8000 0 0\noffset_time = 1000\n");
}
END_TEST

START_TEST(eight_layers_that_give_way_to_eight_others_are_all_saved) {
    cumulus_scene *scene = scenes_load_text(SMALL_WEATHER "preset = clear\n");
    for (int step = 0; step < 4; ++step) {
        cumulus_layer layers[CUMULUS_MAX_LAYERS];
        for (int index = 0; index < COUNT(layers); ++index) {
            layers[index] =
                blown(still_layer(step < 3 ? CUMULUS_CLOUD_STRATUS : CUMULUS_CLOUD_CIRRUS,
                                  0.1 * (1 + step)),
                      (vector){index, 0, step});
        }
        const cumulus_weather_change change = {sizeof change, 0, 10.0 * step, 100};
        assert_ok(cumulus_weather_schedule_layers(cumulus_scene_weather(scene), layers,
                                                  COUNT(layers), &change));
    }
    scenes_reload(&scene);
    ck_assert_uint_eq(cumulus_weather_layer_count(cumulus_scene_weather(scene)), 8);
    ck_assert_uint_eq(cumulus_weather_stage_count(cumulus_scene_weather(scene)), 8 + 8 * 4);
}
END_TEST

static const struct {
    const char *text;
    cumulus_result result;
    int line;
    const char *cause;
} MISTAKES[] = {
    {"[weather]\npreset = fair\n[layer low]", CUMULUS_ERROR_FILE, 2, "with [layer low] on line 3"},
    {"[layer]\n[weather]\npreset = clear", CUMULUS_ERROR_FILE, 3, "preset cannot be combined"},
    {"[weather]\npreset = hail", CUMULUS_ERROR_FILE, 2, "clear, fair, cloudy, showers"},
    {"[weather]\nresolution = 63", CUMULUS_ERROR_FILE, 2, "64 to 1024"},
    {"[weather]\nevolution = -1", CUMULUS_ERROR_FILE, 2, "0 to 1000"},
    {"[weather]\nmap_drifts = on", CUMULUS_ERROR_FILE, 2, "add map = PATH"},
    {"[weather]\n[weather]", CUMULUS_ERROR_FILE, 2, "duplicate section"},
    {"[layer]\ntype = nimbus", CUMULUS_ERROR_FILE, 2, "towering_cumulus"},
    {"[layer]\nthickness = 49", CUMULUS_ERROR_FILE, 2, "50 to 20000"},
    {"[layer]\nwind = 5", CUMULUS_ERROR_FILE, 2, "takes 3 numbers"},
    {"[layer a]\n[layer b]\n[layer c]\n[layer d]\n[layer e]\n[layer f]\n[layer g]\n[layer "
     "h]\n[layer i]",
     CUMULUS_ERROR_LIMIT, 9, "8 [layer]"},
    {"[weather]\nvariety = 2", CUMULUS_ERROR_FILE, 2, "0 to 1"},
    {"[layer]\nuntil = 5", CUMULUS_ERROR_FILE, 2, "is for a [former_layer]"},
    {"[layer]\nmap_top_channel = blue", CUMULUS_ERROR_FILE, 2, "add map = PATH"},
    {"[layer]\nmap = grey.png\nmap_projection = global\nmap_corner = 0 0", CUMULUS_ERROR_FILE, 4,
     "not for a global map"},
    {SMALL_WEATHER "[layer]\nmap = grey.png\nmap_projection = global",
     CUMULUS_ERROR_INVALID_ARGUMENT, 3, "needs a globe"},
    {SMALL_WEATHER "map = grey.png\nmap_top = dot.png", CUMULUS_ERROR_FILE, 4, "map_top is 1 x 1"},
    {SMALL_WEATHER "[former_layer]\ntype = stratus", CUMULUS_ERROR_INVALID_ARGUMENT, 3,
     "must dissolve"},
    {SMALL_WEATHER "[layer]\n[former_layer]\nmap = grey.png", CUMULUS_ERROR_FILE, 4, "last stage"},
    {SMALL_WEATHER "map = absent.png", CUMULUS_ERROR_FILE, 3, "absent.png: cannot open"},
    {SMALL_WEATHER "map = scene.ini", CUMULUS_ERROR_FILE, 3, "not a PNG, JPEG, TGA or"},
    {SMALL_WEATHER "map = wide.png", CUMULUS_ERROR_LIMIT, 3, "8193 x 1"},
    {SMALL_WEATHER "map = grey.png\nmap_channel = alpha", CUMULUS_ERROR_FILE, 3, "no alpha"},
};

START_TEST(a_mistake_is_named_and_leaves_no_weather) {
    const uint8_t *black = scratch(CUMULUS_MAX_MAP_SIDE + 1, 1);
    write_image("wide.png", encode(PNG, CUMULUS_MAX_MAP_SIDE + 1, 1, 1, black));
    write_image("grey.png", encode(PNG, 2, 2, 1, black));
    write_image("dot.png", encode(PNG, 1, 1, 1, black));
    const cumulus_memory before = world_memory();
    scenes_assert_refused(MISTAKES[_i].text, MISTAKES[_i].result, MISTAKES[_i].line,
                          MISTAKES[_i].cause);
    ck_assert_uint_eq(world_memory().cpu_bytes, before.cpu_bytes);
    add_preset(CUMULUS_PRESET_CLEAR);
}
END_TEST

START_TEST(an_image_loads_whole_and_is_refused_when_cut_short) {
    enum { SIDE = 32 };
    uint8_t texels[SIDE * SIDE * 3];
    for (int index = 0; index < COUNT(texels); ++index) {
        texels[index] = (uint8_t)(index * index / 7);
    }
    bytes file = encode(_i, SIDE, SIDE, 3, texels);
    write_image("whole", file);
    cleanup_now(scenes_load_text(SMALL_WEATHER "preset = clear\nmap = whole"));
    file.size = file.size * 3 / 4;
    write_image("cut", file);
    scenes_assert_refused(SMALL_WEATHER "preset = clear\nmap = cut", CUMULUS_ERROR_FILE, 4,
                          " is truncated");
}
END_TEST

START_TEST(a_context_that_has_weather_keeps_it_and_refuses_a_second) {
    const cumulus_weather *weather = add_layer(deck(700, 100));
    scenes_assert_refused("[cloud]\n" SMALL_SHAPE SMALL_WEATHER, CUMULUS_ERROR_LIMIT, 4,
                          "[weather]");
    ck_assert_uint_eq(world_memory().volume_count, 0);
    assert_same_layer(layer_in(weather, 0), deck(700, 100));
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_weather");
    Suite *suite = suite_create("weather in scenes");
    TCase *group = runner_add_group(suite, "keys");
    tcase_add_test(group, a_scene_has_weather_only_if_it_names_it_and_takes_it_away);
    tcase_add_loop_test(group, a_preset_gives_the_layers_that_the_api_gives, 0, COUNT(PRESETS));
    tcase_add_loop_test(group, a_layers_type_gives_the_defaults_for_keys_before_it_and_after, 0,
                        COUNT(TYPES));
    tcase_add_loop_test(group, the_weather_is_the_one_that_the_api_makes_from_the_same_numbers, 0,
                        COUNT(MAPS));
    tcase_add_test(group, a_layers_map_is_the_one_that_the_api_makes_from_the_same_planes);
    tcase_add_test(group, a_global_map_loads_on_a_globe);

    group = runner_add_group(suite, "changes");
    tcase_add_test(group, a_change_that_is_typed_is_the_one_that_the_api_schedules);
    tcase_add_test(group, a_scene_that_is_saved_in_mid_change_brings_back_the_same_sky);
    tcase_add_test(group, eight_layers_that_give_way_to_eight_others_are_all_saved);

    group = runner_add_group(suite, "mistakes");
    tcase_add_loop_test(group, a_mistake_is_named_and_leaves_no_weather, 0, COUNT(MISTAKES));
    tcase_add_loop_test(group, an_image_loads_whole_and_is_refused_when_cut_short, PNG, JPEG + 1);
    tcase_add_test(group, a_context_that_has_weather_keeps_it_and_refuses_a_second);
    return suite;
}
