/* Precipitation, fog, [storm], [strike] and [terrain]. */
#include "images.h"
#include "scenes.h"

#include "support/cleanup.h"
#include "support/globe.h"
#include "support/host.h"
#include "support/runner.h"

#define SMALL_WEATHER "[weather]\npreset = clear\nresolution = 64\n"
#define GLOBE "[globe]\nellipsoid = wgs84\nlatitude = 47\nlongitude = 8\n"
#define assert_close(got, wanted) \
    ck_assert_double_le(vector_length(vector_subtract(vector_of(got), wanted)), 1e-5)

static cumulus_storm storm_of(const cumulus_scene *scene, size_t index) {
    cumulus_storm storm;
    cumulus_storm_init(&storm, sizeof storm);
    assert_ok(cumulus_weather_get_storm(cumulus_scene_weather(scene), index, &storm));
    return storm;
}

static void assert_easing(cumulus_easing easing, double from, double to, double pace) {
    ck_assert_double_eq(easing.from, from);
    ck_assert_double_eq(easing.to, to);
    ck_assert_double_eq(easing.pace, pace);
}

START_TEST(rain_and_fog_load_and_save) {
    static const char text[] =
        "[render]\nparticles = no\n[weather]\nresolution = 64\nfreezing_level = -20\n"
        "[layer a]\nprecipitation = 4\nevaporation = 0.5\nfrom_precipitation = 1\n"
        "from_evaporation = 2\npace_precipitation = 1\npace_evaporation = 2\n"
        "change_duration = 60\n"
        "[layer b]\ntype = fog\n";
    cumulus_scene *scene = scenes_load_text(text);
    ck_assert_str_eq(scenes_reload(&scene), text);
    ck_assert_uint_eq(scenes_pass(scene).draw_particles, 0);
    cumulus_weather *weather = cumulus_scene_weather(scene);
    cumulus_weather_desc desc = {.struct_size = sizeof desc};
    assert_ok(cumulus_weather_get(weather, &desc));
    ck_assert_double_eq(desc.freezing_level, -20);
    cumulus_layer_stage stage = {.struct_size = sizeof stage};
    assert_ok(cumulus_weather_get_stage(weather, 0, &stage));
    assert_easing(stage.precipitation, 1, 4, 1);
    assert_easing(stage.evaporation, 2, 0.5, 2);
    assert_ok(cumulus_weather_get_stage(weather, 1, &stage));
    ck_assert_uint_eq(stage.type, CUMULUS_CLOUD_FOG);

    assert_ok(cumulus_weather_set_freezing_level(weather, 750));
    assert_ok(cumulus_weather_set_preset(weather, CUMULUS_PRESET_RAIN, 0));
    const char *saved = scenes_reload(&scene);
    assert_mentions(saved, "freezing_level = 750\n");
    assert_mentions(saved, "\nprecipitation = ");
    cleanup_now(scene);
    scene = scenes_load_text("[weather]\npreset = rain\nresolution = 64\n");
    assert_ok(cumulus_weather_get(cumulus_scene_weather(scene), &desc));
    ck_assert_uint_eq(desc.preset, CUMULUS_PRESET_RAIN);
}
END_TEST

START_TEST(a_storm_implies_the_default_weather_and_goes_with_it) {
    static const char text[] = "[storm a]\n[strike a]\nfrom = 0 900 0\n";
    cumulus_scene *scene = scenes_load_text(text);
    cumulus_weather_desc desc = {.struct_size = sizeof desc};
    assert_ok(cumulus_weather_get(cumulus_scene_weather(scene), &desc));
    ck_assert_uint_eq(desc.preset, CUMULUS_PRESET_FAIR);
    ck_assert_str_eq(scenes_save(scene, "saved.ini"), text);
    assert_ok(cumulus_scene_remove(scene, cumulus_scene_weather(scene), NULL));
    ck_assert_ptr_null(strstr(scenes_save(scene, "saved.ini"), "[st"));
}
END_TEST

#define PLACED                                                                              \
    SMALL_WEATHER                                                                           \
    "[storm a]\nposition = 0 30.1 0\nvelocity = 3 9 -4\nstart_time = -5\nduration = 3000\n" \
    "radius = 2000\nbase = 900\nthickness = 7000\nstrength = 0.25\nprecipitation = 12\n"    \
    "lightning = 0\nseed = 9\n"                                                             \
    "[storm b]\nposition = 12345.678 20 -9876.5\nvelocity = 7 0 0\nlightning = 0\n"         \
    "[strike a]\nkind = cloud\ntime = 2\nfrom = 100 2000 -300\nto = 0 1000 0\nseed = 4\n"   \
    "brightness = 3\n"

/* A point of the file, in the axes of a place. */
static vector seen_from(const cumulus_place *place, vector origin, double unit, double east,
                        double up, double south) {
    vector sum = vector_add(origin, vector_scale(vector_of(place->east), east / unit));
    sum = vector_add(sum, vector_scale(vector_of(place->up), up / unit));
    return vector_add(sum, vector_scale(vector_of(place->north), -south / unit));
}

START_TEST(storms_and_strikes_mean_the_same_in_every_world) {
    const bool is_on_globe = _i == 2;
    const double unit = _i == 1 ? 0.3048 : 1.0;
    cumulus_place anchor = {.east = {1, 0, 0}, .up = {0, 1, 0}, .north = {0, 0, -1}};
    if (is_on_globe) {
        open_globe(CUMULUS_WORLD_CENTRED, 47, 8);
        anchor = place_at(47, 8, 0);
    } else if (_i == 1) {
        cumulus_context_desc desc = world_desc();
        desc.up_axis = CUMULUS_UP_Z;
        desc.metres_per_unit = unit;
        world_open(&desc);
        assert_ok(cumulus_context_set_origin(world(), (const double[]){1000.5, -20000, 70}));
        anchor = (cumulus_place){.position = {-1000.5, 20000, -70},
                                 .east = {1, 0, 0},
                                 .up = {0, 0, 1},
                                 .north = {0, 1, 0}};
    }
    const char *text = is_on_globe ? GLOBE PLACED : PLACED;
    const vector origin = vector_of(anchor.position);
    cumulus_scene *scene = scenes_load_text(text);
    cumulus_storm storms[2] = {storm_of(scene, 0), storm_of(scene, 1)};
    assert_close(storms->position, seen_from(&anchor, origin, unit, 0, 30.1, 0));
    assert_close(storms->velocity, seen_from(&anchor, (vector){0}, 1.0, 3, 0, -4));
    ck_assert(storms->start_time == -5 && storms->duration == 3000 && storms->radius == 2000 &&
              storms->base == 900 && storms->thickness == 7000 && storms->strength == 0.25F &&
              storms->precipitation == 12 && storms->lightning == 0 && storms->seed == 9);
    cumulus_strike strike = {.struct_size = sizeof strike};
    uint32_t is_found = 0;
    assert_ok(cumulus_weather_find_strike(cumulus_scene_weather(scene), 0, 9, &strike, &is_found));
    ck_assert(is_found && strike.kind == CUMULUS_STRIKE_CLOUD && strike.time == 2 &&
              strike.seed == 4 && strike.brightness == 3);
    assert_close(strike.from, seen_from(&anchor, origin, unit, 100, 2000, -300));
    assert_close(strike.to, seen_from(&anchor, origin, unit, 0, 1000, 0));

    /* Handing the storms back changes nothing. */
    assert_ok(cumulus_weather_set_storms(cumulus_scene_weather(scene), storms, 2));
    ck_assert_str_eq(scenes_reload(&scene), text);

    const vector moved = seen_from(&anchor, origin, unit, 5000, 10, -250.5);
    memcpy(storms[1].position, (const double[]){moved.x, moved.y, moved.z}, sizeof(double[3]));
    assert_ok(cumulus_weather_set_storms(cumulus_scene_weather(scene), storms, 2));
    assert_mentions(scenes_reload(&scene), "[storm b]\nposition = 5000 10 -250.5\n");
}
END_TEST

START_TEST(a_storm_keeps_its_section_as_others_come_and_go) {
    cumulus_scene *scene = scenes_load_text(
        SMALL_WEATHER "[storm west]\nseed = 2\n[storm east]\nseed = 3 ; the big one\n");
    cumulus_weather *weather = cumulus_scene_weather(scene);
    cumulus_storm storms[CUMULUS_MAX_STORMS] = {storm_of(scene, 1)};
    assert_ok(cumulus_weather_set_storms(weather, storms, 1));
    ck_assert_str_eq(scenes_save(scene, "saved.ini"),
                     SMALL_WEATHER "[storm east]\nseed = 3 ; the big one\n");
    for (uint32_t i = 1; i < CUMULUS_MAX_STORMS; i++) {
        storms[i] = storms[0];
        storms[i].seed = 100 + i;
    }
    assert_ok(cumulus_weather_set_storms(weather, storms, CUMULUS_MAX_STORMS));
    assert_mentions(scenes_reload(&scene), "[storm east]\nseed = 3 ; the big one\n");
    for (size_t i = 0; i < CUMULUS_MAX_STORMS; i++) {
        ck_assert_uint_eq(storm_of(scene, i).seed, storms[i].seed);
    }
    assert_ok(cumulus_weather_set_storms(cumulus_scene_weather(scene), NULL, 0));
    ck_assert_ptr_null(strstr(scenes_reload(&scene), "[storm"));
}
END_TEST

/* The two texels of the height map in the GL context. */
static void read_heights(float altitudes[2]) {
    for (GLuint name = 1; name < 1000; name++) {
        GLint width = 0;
        GLint format = 0;
        if (glIsTexture(name)) {
            glGetTextureLevelParameteriv(name, 0, GL_TEXTURE_WIDTH, &width);
            glGetTextureLevelParameteriv(name, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
        }
        if (width == 2 && (format == GL_R16F || format == GL_R32F)) {
            glGetTextureImage(name, 0, GL_RED, GL_FLOAT, 2 * sizeof *altitudes, altitudes);
        }
    }
}

START_TEST(a_height_map_spans_its_altitudes_and_goes_with_the_scene) {
    static const char text[] =
        "[terrain]\nheights = hills.png\naltitude_range = -10 500\ntexel_size = 30\ncorner = 1 2\n";
    const bool is_deep = _i == 1;
    const bytes image = is_deep ? image_of_16_bits() : image_write(IMAGE_PNG, 2, 1, 1);
    files_write("hills.png", image.data, image.size);
    cumulus_scene *scene = scenes_load_text(text);
    ck_assert_str_eq(scenes_reload(&scene), text);
    float altitudes[2] = {0};
    read_heights(altitudes);
    ck_assert_float_eq_tol(altitudes[0], is_deep ? -10 + 510 * 0x1234 / 65535.0F : -10, 0.05F);
    ck_assert_float_eq_tol(altitudes[1], is_deep ? 500 : -8, 0.05F);
    cleanup_now(scene);
    altitudes[1] = 0.0F;
    read_heights(altitudes);
    ck_assert_float_eq(altitudes[1], 0.0F);
}
END_TEST

START_TEST(mistakes_are_refused_on_their_lines) {
    scenes_assert_refused("[storm]\nradius = 5\n", CUMULUS_ERROR_FILE, 2, "1000 to 50000");
    scenes_assert_refused("[sun]\n[strike a]\n", CUMULUS_ERROR_FILE, 2, "10 m to 100 km");
    scenes_assert_refused("[terrain]\ntexel_size = 5\n", CUMULUS_ERROR_FILE, 1, "add heights");
    files_write_text("words.png", "These words are not an image.");
    scenes_assert_refused("[terrain]\nheights = words.png\n", CUMULUS_ERROR_FILE, 2, "words.png");
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_storms");
    Suite *suite = suite_create("scene storms");
    TCase *group = runner_add_group(suite, "storms");
    tcase_add_test(group, rain_and_fog_load_and_save);
    tcase_add_test(group, a_storm_implies_the_default_weather_and_goes_with_it);
    tcase_add_loop_test(group, storms_and_strikes_mean_the_same_in_every_world, 0, 3);
    tcase_add_test(group, a_storm_keeps_its_section_as_others_come_and_go);
    tcase_add_loop_test(group, a_height_map_spans_its_altitudes_and_goes_with_the_scene, 0, 2);
    tcase_add_test(group, mistakes_are_refused_on_their_lines);
    return suite;
}
