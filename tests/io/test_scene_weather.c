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
};

START_TEST(a_layers_type_gives_the_defaults_for_keys_before_it_and_after) {
    char text[256];
    snprintf(text, sizeof text,
             "[layer a]\ntype = %s\n" SMALL_WEATHER
             "[layer b]\ncoverage = 0\nbase = -1000\ndensity = 0.01\ntype = %s\n"
             "thickness = 20000\nwind = -1000 0 1000\n",
             TYPES[_i], TYPES[_i]);
    const cumulus_weather *weather = cumulus_scene_weather(scenes_load_text(text));
    ck_assert_uint_eq(cumulus_weather_layer_count(weather), 2);
    assert_same_layer(layer_in(weather, 0), usual(_i));
    assert_same_layer(layer_in(weather, 1),
                      (cumulus_layer){sizeof(cumulus_layer), _i, 0, -1000, 20000, 0.01f,
                                      .wind = {-1000, 0, 1000}});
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

static const struct {
    const char *text;
    cumulus_result result;
    int line;
    const char *cause;
} MISTAKES[] = {
    {"[weather]\npreset = fair\n[layer low]", CUMULUS_ERROR_FILE, 2, "with [layer low] on line 3"},
    {"[layer]\n[weather]\npreset = clear", CUMULUS_ERROR_FILE, 3, "preset cannot be combined"},
    {"[weather]\npreset = rain", CUMULUS_ERROR_FILE, 2, "clear, fair, cloudy, showers"},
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
    {SMALL_WEATHER "map = absent.png", CUMULUS_ERROR_FILE, 3, "absent.png: cannot open"},
    {SMALL_WEATHER "map = scene.ini", CUMULUS_ERROR_FILE, 3, "not a PNG, JPEG, TGA or"},
    {SMALL_WEATHER "map = wide.png", CUMULUS_ERROR_LIMIT, 3, "8193 x 1"},
    {SMALL_WEATHER "map = grey.png\nmap_channel = alpha", CUMULUS_ERROR_FILE, 3, "no alpha"},
};

START_TEST(a_mistake_is_named_and_leaves_no_weather) {
    const uint8_t *black = scratch(CUMULUS_MAX_MAP_SIDE + 1, 1);
    write_image("wide.png", encode(PNG, CUMULUS_MAX_MAP_SIDE + 1, 1, 1, black));
    write_image("grey.png", encode(PNG, 2, 2, 1, black));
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

    group = runner_add_group(suite, "mistakes");
    tcase_add_loop_test(group, a_mistake_is_named_and_leaves_no_weather, 0, COUNT(MISTAKES));
    tcase_add_loop_test(group, an_image_loads_whole_and_is_refused_when_cut_short, PNG, JPEG + 1);
    tcase_add_test(group, a_context_that_has_weather_keeps_it_and_refuses_a_second);
    return suite;
}
