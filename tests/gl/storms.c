/* The contract of contract.c, for terrain, storms, lightning, precipitation, a layer's own map and
 * the weather's saved state. */
#include "suite.h"

#include "imitation.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/scenes.h"
#include "support/terrain.h"
#include "support/weather.h"
#include "under.h"

enum { WIDTH = 15, HEIGHT = 11, PICTURES = 3 };

typedef struct outcome {
    picture pictures[PICTURES];
} outcome;

/* The map and the patch have odd sides and padded rows, so a wrong alignment would show. */
static void paint_under(int choice, cumulus_weather *weather) {
    static const uint8_t PLANES[] = {255, 90, 200, 130, 255, 90, 160, 255, 70, 210, 255, 120};
    cumulus_weather_map map = map_of(PLANES, 3, 3, 900);
    map.top = PLANES + 3;
    CALL_UNDER(choice, assert_ok(cumulus_weather_set_layer_map(weather, 0, &map)));
    cumulus_weather_map patch = map_of(PLANES + 1, 1, 2, 900);
    patch.row_stride = 3;
    CALL_UNDER(choice, assert_ok(cumulus_weather_update_layer_map(weather, 0, 1, 1, &patch)));
}

static cumulus_weather *add_snowstorm_under(int choice) {
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    const cumulus_layer layer = wet(deck(2000, 800), 3);
    const cumulus_weather_change begun = {.struct_size = sizeof begun, .start_time = -1};
    CALL_UNDER(choice, assert_ok(cumulus_weather_schedule_layers(weather, &layer, 1, &begun)));
    assert_ok(cumulus_weather_set_freezing_level(weather, 0));
    paint_under(choice, weather);
    const cumulus_storm storm = storm_at((vector){0, 0, -8000});
    CALL_UNDER(choice, assert_ok(cumulus_weather_set_storms(weather, &storm, 1)));

    const size_t size = cumulus_weather_export_size(weather);
    void *bytes = scratch(size, 1);
    assert_ok(cumulus_weather_export(weather, bytes, size));
    CALL_UNDER(choice, assert_ok(cumulus_weather_import(weather, bytes, size)));
    return weather;
}

static picture draw_under(int choice, view *camera) {
    view_clear(camera);
    CALL_UNDER(choice, assert_ok(cumulus_render(camera->pass, &camera->frame)));
    return picture_read(camera->canvas);
}

static outcome run_under(int choice, view *camera, GLuint depths) {
    static const float ALTITUDES[] = {0, 4000, 900, 2500, 0, 3000};
    cumulus_terrain terrain = plateau(-4500, 0);
    terrain.width = 3;
    terrain.texel_size = 3000.0;
    terrain.corner[1] = -3000;
    terrain.altitudes = ALTITUDES;
    CALL_UNDER(choice, assert_ok(cumulus_context_set_terrain(world(), &terrain)));
    cumulus_weather *weather = add_snowstorm_under(choice);
    camera->pass = world_add_pass(NULL);

    outcome found;
    camera->frame.shelter_texture = camera->frame.terrain_shadow_texture = 0;
    found.pictures[0] = draw_under(choice, camera);
    const cumulus_strike strike = strike_between((vector){0, 1900, -900}, (vector){0, 0, -600});
    assert_ok(cumulus_weather_add_strike(weather, &strike));
    found.pictures[1] = draw_under(choice, camera);
    camera->frame.shelter_texture = camera->frame.terrain_shadow_texture = depths;
    found.pictures[2] = draw_under(choice, camera);

    CALL_UNDER(choice, cleanup_now(weather));
    CALL_UNDER(choice, assert_ok(cumulus_context_set_terrain(world(), NULL)));
    cleanup_now(camera->pass);
    return found;
}

START_TEST(no_hostile_state_alters_storms_and_terrain_or_is_altered) {
    open_host(_i);
    hostile_prepare();
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    add_daylight();
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, 50, 0}, (vector){0, 90, -100});
    const matrix from_above = {{0.01, 0, 0, 0, 0, 0, -0.01, 0, 0, 0.01, 0, 0, 0.5, 0.5, 1, 1}};
    matrix_store(from_above, camera->frame.shelter_from_world);
    matrix_store(from_above, camera->frame.terrain_shadow_from_world);
    const GLuint depths = add_depth_row((const float[]){0.4f, 1.0f}, 2);

    const outcome wanted = run_under(NO_ITEM, camera, depths);
    const outcome got = run_under(EVERY_ITEM, camera, depths);
    ck_assert_double_gt(picture_opacity(wanted.pictures[0]), 0.1);
    for (int i = 0; i < PICTURES; ++i) {
        ck_assert(i == 0 || !picture_equals(wanted.pictures[i], wanted.pictures[i - 1]));
        assert_alike(got.pictures[i], wanted.pictures[i], ROUNDING);
    }
    host_assert_no_complaints();
}
END_TEST

void add_storm_tests(Suite *suite) {
    tcase_add_loop_test(runner_add_group(suite, "storms"),
                        no_hostile_state_alters_storms_and_terrain_or_is_altered, 0,
                        profile_count());
}
