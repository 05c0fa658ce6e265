/* What a saved scene says. */
#include "scenes.h"

#include "support/air.h"
#include "support/cleanup.h"
#include "support/random.h"
#include "support/runner.h"
#include "support/view.h"

#define LOW_WEATHER "[weather]\nresolution = 64\n"

static void set_volume(const cumulus_scene *scene, const cumulus_volume_desc *desc) {
    assert_ok(cumulus_volume_set(cumulus_scene_volume(scene, 0), desc));
}

static void set_light(const cumulus_scene *scene, const cumulus_light_desc *desc) {
    assert_ok(cumulus_light_set(cumulus_scene_light(scene, 0), desc));
}

static const char *const untouched[] = {
    "; About.\n\n[Camera] ; here\n  POSITION: 1.50, 2e1,3 # there\n\n\n[sun]\n; the end",
    "\xEF\xBB\xBF[scene]\r\ntime = \"5\"\r\n\r\n[light my lamp]\r\ntype = SPOT\r\nouter_angle = "
    "7.10",
    "[ambient]\rsky = 0\r[gains]\r",
    "[observer]\ndate = 2024-06-21\nlatitude = 48.86\n[atmosphere]\n[sun]\nirradiance = "
    "3\n[moon]\n",
    "[atmosphere]\nenabled = no\n[moon]\ngain = 2\n[sun]\nazimuth = -100.0\ndiameter = 3\n",
    "[layer a]\ntype = cirrus\n[render]\nskipping = on\n[layer b]\ntype = cirrus\nbase = 9000\n",
    LOW_WEATHER "preset = storm\n[ripple]\n[disturber]\nradius = 1\nrotation = 100 200 300\n",
    "[cloud]\n" SMALL_SHAPE "anisotropy = 0.860\nscale = -1 2 0.1234567891\nrotation = 0 -360 0\n",
};

START_TEST(an_untouched_scene_is_saved_as_it_was_typed) {
    ck_assert_str_eq(scenes_save(scenes_load_text(untouched[_i]), "saved.ini"), untouched[_i]);
}
END_TEST

START_TEST(only_what_changed_is_written) {
    cumulus_scene *scene = scenes_load_text(
        "; Mine\r\n[CLOUD Big one]\r\n Shape = cumulus\r\nsize = 64,64,64\r\n"
        "\tAlbedo: '0.90';dusty\r\nrotation = 0 400e-1 0 ; faces us\r\n; detail = 0\r\n\r\n"
        "; Fill\r\n[light]\r\nirradiance = 1.0");
    cumulus_volume_desc desc = scenes_volume(scene, 0);
    desc.albedo = 0.7F;
    desc.sharpness = 2.0F;
    desc.transform[13] = 0.1 + 0.2;
    set_volume(scene, &desc);
    cumulus_light_desc light = scenes_light(scene, 0);
    light.to_light[0] = -1.0F / 3.0F;
    set_light(scene, &light);
    cumulus_scene_view seen = scenes_view(scene);
    seen.fov_y = 42.5 * DEGREE;
    assert_ok(cumulus_scene_set_view(scene, &seen, NULL));
    ck_assert_str_eq(scenes_reload(&scene),
                     "; Mine\r\n\r\n[camera]\r\nfov_y = 42.5\r\n\r\n"
                     "[CLOUD Big one]\r\n Shape = cumulus\r\nsize = 64,64,64\r\n"
                     "\tAlbedo: 0.7 ;dusty\r\nrotation = 0 400e-1 0 ; faces us\r\nsharpness = 2\r\n"
                     "position = 0 0.30000000000000004 0\r\n; detail = 0\r\n\r\n"
                     "; Fill\r\n[light]\r\nirradiance = 1.0\r\nto_light = -0.33333334 0.7 0.5\r\n");
}
END_TEST

START_TEST(an_automatic_exposure_is_loaded_and_saved) {
    const char *typed = "[scene]\nexposure = Auto\n[atmosphere]\n[sun]\nelevation = -20\n";
    cumulus_scene *scene = scenes_load_text(typed);
    cumulus_scene_view seen = scenes_view(scene);
    float suggested = 0.0F;
    assert_ok(cumulus_context_suggest_exposure(world(), seen.position, seen.time, &suggested));
    ck_assert(seen.auto_exposure == 1 && seen.exposure == suggested && suggested > 100.0F);
    assert_ok(cumulus_scene_set_view(scene, &seen, NULL));
    ck_assert_str_eq(scenes_reload(&scene), typed);

    /* As a host that was compiled with 1.0 sets it. */
    cumulus_scene_view old = seen;
    old.struct_size = offsetof(cumulus_scene_view, auto_exposure);
    old.exposure = 0.0;
    assert_ok(cumulus_scene_set_view(scene, &old, NULL));
    ck_assert_ptr_nonnull(strstr(scenes_reload(&scene), "exposure = 0\n"));
    assert_ok(cumulus_scene_set_view(scene, &seen, NULL));
    ck_assert_ptr_nonnull(strstr(scenes_reload(&scene), "exposure = auto\n"));

    seen.auto_exposure = 2;
    ck_assert_int_eq(cumulus_scene_set_view(scene, &seen, NULL), CUMULUS_ERROR_INVALID_ARGUMENT);
    scenes_assert_refused("[scene]\nexposure = automatic\n", CUMULUS_ERROR_FILE, 2, "be auto");
}
END_TEST

/* The compiler's reading of the same digits is the value. */
#define NUMBER(digits) \
    { digits, "[scene]\nversion = 1\ntime = " #digits "\n" }
static const struct {
    double value;
    const char *text;
} numbers[] = {
    NUMBER(0.1),     NUMBER(-12),    NUMBER(100000), NUMBER(1e6),      NUMBER(6360000),
    NUMBER(0.00001), NUMBER(1.5e-6), NUMBER(5e-324), NUMBER(-1.25e11), NUMBER(123456789.12345678),
};

START_TEST(a_number_is_as_short_as_it_can_be) {
    cumulus_scene *scene = scenes_create();
    cumulus_scene_view seen = scenes_view(scene);
    seen.time = numbers[_i].value;
    assert_ok(cumulus_scene_set_view(scene, &seen, NULL));
    ck_assert_str_eq(scenes_reload(&scene), numbers[_i].text);
}
END_TEST

/* A host that takes its values from one scene to another: the first text is changed into what the
 * second says, and must be saved as the third. */
static const struct {
    const char *from, *to, *saved;
} changes[] = {
    {"[sun]\nelevation = 20.0\n", "[sun]\nelevation = 20\nazimuth = 250.25",
     "[sun]\nelevation = 20.0\nazimuth = 250.25\n"},
    {"[sun]\nelevation = 20\n", "[light]\nto_light = 1 2 3\nirradiance = 2",
     "[sun]\nto_sun = 1 2 3\nirradiance = 2\n"},
    {"[sun]\nelevation = 20\n", "[light]\ntype = point", "[light sun]\ntype = point\n"},
    {"[light]\nirradiance = 2\n", "[light]\ntype = spot\nouter_angle = 33.3",
     "[light]\ntype = spot\nouter_angle = 33.3\n"},
    {"[light]\ntype = spot\n", "[light]\ntype = spot\nouter_angle = 40\ninner_angle = 9",
     "[light]\ntype = spot\nouter_angle = 40\ninner_angle = 9\n"},
    {"[cloud]\n" SMALL_SHAPE, "[cloud]\n" SMALL_SHAPE "anisotropy = 0.8\nphase = droplets",
     "[cloud]\n" SMALL_SHAPE "anisotropy = 0.8\nphase = droplets\n"},
    {"[cloud]\n" SMALL_SHAPE, "[cloud]\n" SMALL_SHAPE "rotation = 10 275.5 -30\nscale = 1.5",
     "[cloud]\n" SMALL_SHAPE "rotation = 10 275.5 -30\nscale = 1.5\n"},
    {"[cloud]\nscale = 2\n" SMALL_SHAPE,
     "[cloud]\n" SMALL_SHAPE "transform = 1 0 0 0 5 1 0 0 0 0 2 0 7 8 9 1",
     "[cloud]\n" SMALL_SHAPE "transform = 1 0 0 0  5 1 0 0  0 0 2 0  7 8 9 1\n"},
    {"[atmosphere]\n", "[atmosphere]\n[sun]\nirradiance = 4\ndiameter = 2",
     "[atmosphere]\ncolour_space = srgb\n\n[sun]\nirradiance = 4\ndiameter = 2\n"},
    {"[atmosphere]\n", "[atmosphere]\n[moon]", "[atmosphere]\n\n[moon]\n"},
    {"[atmosphere]\n", "[atmosphere]\n[moon]\ngain = 0\nazimuth = 7\n[night]\nstar_gain = 1",
     "[atmosphere]\n\n[moon]\nazimuth = 7\ngain = 0\n\n[night]\nstar_gain = 1\n"},
    {"[atmosphere]\n[observer]\n", "[atmosphere]\n[observer]\n[moon]\ngain = 3",
     "[atmosphere]\n\n[moon]\ngain = 3\n\n[observer]\n"},
    {"[atmosphere]\n\n; Noon\n[observer]\n", "[atmosphere]\n[sun]\nelevation = 5",
     "[atmosphere]\n\n[sun]\nelevation = 5\n"},
    {LOW_WEATHER "preset = storm\n", LOW_WEATHER "[layer]\ntype = cirrus\ndensity = 2",
     LOW_WEATHER "\n[layer cirrus]\ntype = cirrus\ndensity = 2\n"},
    {"[layer low]\n", LOW_WEATHER "preset = clear", "[weather]\npreset = clear\n"},
    {LOW_WEATHER "[layer low]\n; Icy\n[layer high]\ntype = cirrus\n",
     LOW_WEATHER "[layer]\ntype = cirrus", LOW_WEATHER "; Icy\n[layer high]\ntype = cirrus\n"},
    {LOW_WEATHER "[layer cumulus]\ntype = cirrus\n",
     LOW_WEATHER "[layer a]\n[layer b]\ntype = cirrus",
     LOW_WEATHER "\n[layer 2]\n\n[layer cumulus]\ntype = cirrus\n"},
    {LOW_WEATHER "[layer low]\n", LOW_WEATHER "[layer]\ntype = stratus",
     LOW_WEATHER "[layer low]\ntype = stratus\n"},
};

START_TEST(a_change_adds_only_the_keys_that_it_needs) {
    cumulus_scene *scene = scenes_load_text(changes[_i].to);
    cumulus_light_desc light = {.struct_size = sizeof light};
    cumulus_volume_desc volume = {.struct_size = sizeof volume};
    cumulus_heavens heavens = {.struct_size = sizeof heavens};
    cumulus_layer layers[2] = {{.struct_size = sizeof *layers}, {.struct_size = sizeof *layers}};
    cumulus_light_get(cumulus_scene_light(scene, 0), &light);
    cumulus_volume_get(cumulus_scene_volume(scene, 0), &volume);
    cumulus_atmosphere_get_heavens(cumulus_scene_atmosphere(scene), &heavens);
    const size_t count = cumulus_weather_layer_count(cumulus_scene_weather(scene));
    for (size_t i = 0; i < count; i++) {
        cumulus_weather_get_layer(cumulus_scene_weather(scene), i, &layers[i]);
    }
    cleanup_now(scene);

    scene = scenes_load_text(changes[_i].from);
    cumulus_light_set(cumulus_scene_light(scene, 0), &light);
    cumulus_volume_set(cumulus_scene_volume(scene, 0), &volume);
    cumulus_atmosphere_set_heavens(cumulus_scene_atmosphere(scene), &heavens);
    cumulus_weather_set_layers(cumulus_scene_weather(scene), layers, count, 0.0);
    ck_assert_str_eq(scenes_reload(&scene), changes[_i].saved);
}
END_TEST

static uint64_t dice;

/* Moves each number by up to a tenth toward 0, or away from it if it is 0. */
static double jiggled(double value) {
    const double share = random_between(&dice, 0.0, 0.1);
    return value == 0.0 ? share : value * (1.0 - share);
}

static void jiggle_floats(void *first, const void *end) {
    for (float *value = first; value < (const float *)end; value++) {
        *value = (float)jiggled(*value);
    }
}

static void jiggle_doubles(double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = jiggled(values[i]);
    }
}

/* A run of float fields. */
#define JIGGLE(desc, first, last) jiggle_floats(&(desc).first, &(desc).last + 1)

static void jiggle_transform(double transform[16]) {
    for (size_t column = 0; column < 4; column++) {
        jiggle_doubles(&transform[4 * column], 3);
    }
}

static void jiggle_settings(cumulus_scene *scene) {
    cumulus_scene_view seen = scenes_view(scene);
    JIGGLE(seen, background, background);
    jiggle_doubles(seen.position, 3);
    jiggle_doubles(seen.target, 3);
    seen.fov_y = jiggled(seen.fov_y);
    seen.time = jiggled(seen.time);
    seen.exposure = jiggled(seen.exposure);
    assert_ok(cumulus_scene_set_view(scene, &seen, NULL));
    ck_assert_double_eq_tol(scenes_view(scene).fov_y, seen.fov_y, 3e-16);

    cumulus_pass_desc pass = scenes_pass(scene);
    pass.quality = CUMULUS_QUALITY_LOW;
    pass.skipping = 0;
    pass.keep_textures = 1;
    pass.shadow_resolution = 100;
    JIGGLE(pass, shadow_range, shadow_range);
    pass.environment_resolution = 8;
    pass.faces_per_frame = 6;
    pass.time_budget = 0.0015F;
    pass.paths_per_frame = 7;
    assert_ok(cumulus_scene_set_pass(scene, &pass, NULL));
    cumulus_ambient ambient = scenes_ambient();
    JIGGLE(ambient, sky, ground);
    assert_ok(cumulus_context_set_ambient(world(), &ambient));
    cumulus_gains gains = world_gains();
    JIGGLE(gains, direct, shafts);
    assert_ok(cumulus_context_set_gains(world(), &gains));
}

static void jiggle_sky(const cumulus_scene *scene) {
    cumulus_atmosphere *atmosphere = cumulus_scene_atmosphere(scene);
    cumulus_atmosphere_desc air = {.struct_size = sizeof air};
    assert_ok(cumulus_atmosphere_get(atmosphere, &air));
    air.draw_sky = 0;
    JIGGLE(air, visibility, visibility);
    JIGGLE(air, planet_radius, weather_haze);
    assert_ok(cumulus_atmosphere_set(atmosphere, &air));

    cumulus_observer observer;
    cumulus_observer_init(&observer, sizeof observer);
    observer.second = random_between(&dice, 0.0, 1e9);
    assert_ok(cumulus_atmosphere_set_observer(atmosphere, &observer));
    cumulus_heavens heavens = air_heavens(cumulus_scene_atmosphere(scene));
    JIGGLE(heavens, sun_irradiance, moon_angular_radius);
    JIGGLE(heavens, moon_gain, moonlight_tint);
    assert_ok(cumulus_atmosphere_set_heavens(cumulus_scene_atmosphere(scene), &heavens));

    cumulus_weather *weather = cumulus_scene_weather(scene);
    assert_ok(cumulus_weather_set_preset(weather, CUMULUS_PRESET_STORM, 0.0));
    cumulus_layer layer = {.struct_size = sizeof layer};
    assert_ok(cumulus_weather_get_layer(weather, 0, &layer));
    JIGGLE(layer, coverage, density);
    jiggle_doubles(layer.wind, 3);
    assert_ok(cumulus_weather_set_layers(weather, &layer, 1, 10.0));
}

static void jiggle_bodies(const cumulus_scene *scene) {
    cumulus_volume_desc volume = scenes_volume(scene, 0);
    JIGGLE(volume, extinction, anisotropy);
    JIGGLE(volume, detail, sharpness);
    jiggle_doubles(volume.wind, 3);
    jiggle_transform(volume.transform);
    set_volume(scene, &volume);

    cumulus_light_desc light = scenes_light(scene, 0);
    jiggle_doubles(light.position, 3);
    JIGGLE(light, intensity, outer_angle);
    set_light(scene, &light);

    cumulus_disturber_desc disturber = {.struct_size = sizeof disturber};
    assert_ok(cumulus_disturber_get(cumulus_scene_disturber(scene, 0), &disturber));
    JIGGLE(disturber, heal_time, rim);
    jiggle_transform(disturber.transform);
    jiggle_doubles(disturber.velocity, 3);
    assert_ok(cumulus_disturber_set(cumulus_scene_disturber(scene, 0), &disturber));

    cumulus_ripple_desc ripple = {.struct_size = sizeof ripple};
    assert_ok(cumulus_ripple_get(cumulus_scene_ripple(scene, 0), &ripple));
    JIGGLE(ripple, speed, lift);
    jiggle_doubles(ripple.position, 3);
    assert_ok(cumulus_ripple_set(cumulus_scene_ripple(scene, 0), &ripple));

    cumulus_billboards_desc set = {.struct_size = sizeof set};
    assert_ok(cumulus_billboards_get(cumulus_scene_billboards(scene, 0), &set));
    JIGGLE(set, opacity, rim);
    jiggle_doubles(set.wind, 3);
    assert_ok(cumulus_billboards_set(cumulus_scene_billboards(scene, 0), &set));
}

START_TEST(any_values_come_back_bit_for_bit_with_either_axis_up) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = (uint32_t)_i;
    world_open(&desc);
    cumulus_scene *scene = scenes_load_text(
        "[atmosphere]\n[observer]\n" LOW_WEATHER "[cloud a]\n" SMALL_SHAPE "[light]\ntype = spot\n"
        "[ripple]\n[disturber]\nradius = 1\n[billboards]\nclouds = a\nresolution = 16\ncount = "
        "1\n");
    dice = 1 + (uint32_t)_i;
    for (int round = 0; round < 4; round++) {
        jiggle_settings(scene);
        jiggle_sky(scene);
        jiggle_bodies(scene);
        scenes_reload(&scene);
    }
}
END_TEST

START_TEST(any_field_of_view_comes_back) {
    cumulus_scene *scene = scenes_create();
    dice = 7;
    for (int i = 0; i < 40; i++) {
        cumulus_scene_view seen = scenes_view(scene);
        seen.fov_y = random_between(&dice, 0.1, 3.0);
        assert_ok(cumulus_scene_set_view(scene, &seen, NULL));
        scenes_reload(&scene);
    }
}
END_TEST

START_TEST(the_picture_comes_back) {
    view *camera = view_create(24, 24, CUMULUS_QUALITY_REFERENCE);
    cumulus_scene *scene = scenes_load_text("[ambient]\nsky = 0 1 0\n");
    scenes_add(scene, "light", NULL, KEYS("irradiance", "3 0 0"));
    scenes_add(scene, "cloud", NULL, KEYS("shape", "cumulus", "size", "240 160 240", "seed", "9"));
    cumulus_volume_desc desc = scenes_volume(scene, 0);
    desc.transform[4] = 0.4;
    desc.transform[13] = -70.0;
    set_volume(scene, &desc);
    const picture before = view_settle(camera);
    scenes_reload(&scene);
    assert_alike(view_settle(camera), before, ROUNDING);
}
END_TEST

START_TEST(the_ends_of_the_apis_ranges_can_be_saved) {
    cumulus_scene *scene =
        scenes_load_text("[atmosphere]\n[light]\ntype = spot\n[cloud]\n" SMALL_SHAPE);
    cumulus_volume_desc volume = scenes_volume(scene, 0);
    volume.transform[3] = 1e-9;
    volume.transform[15] = 0.99999994F;
    set_volume(scene, &volume);
    cumulus_light_desc light = scenes_light(scene, 0);
    light.outer_angle = 1e-4F;
    light.inner_angle = (float)PI;
    set_light(scene, &light);
    cumulus_heavens heavens = air_heavens(cumulus_scene_atmosphere(scene));
    heavens.sun_angular_radius = 1e-4F;
    heavens.moon_angular_radius = 0.1F;
    heavens.world_from_stars[0] = -1.0004F;
    assert_ok(cumulus_atmosphere_set_heavens(cumulus_scene_atmosphere(scene), &heavens));
    scenes_reload(&scene);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_save");
    Suite *suite = suite_create("saved scenes");
    TCase *group = runner_add_group(suite, "text");
    tcase_add_loop_test(group, an_untouched_scene_is_saved_as_it_was_typed, 0, COUNT(untouched));
    tcase_add_test(group, only_what_changed_is_written);
    tcase_add_test(group, an_automatic_exposure_is_loaded_and_saved);
    tcase_add_loop_test(group, a_number_is_as_short_as_it_can_be, 0, COUNT(numbers));
    tcase_add_loop_test(group, a_change_adds_only_the_keys_that_it_needs, 0, COUNT(changes));

    group = runner_add_group(suite, "values");
    tcase_add_loop_test(group, any_values_come_back_bit_for_bit_with_either_axis_up, CUMULUS_UP_Y,
                        CUMULUS_UP_Z + 1);
    tcase_add_test(group, any_field_of_view_comes_back);
    tcase_add_test(group, the_picture_comes_back);
    tcase_add_test(group, the_ends_of_the_apis_ranges_can_be_saved);
    return suite;
}
