/* What a host of 1.1 or later does, and the files that 1.1 wrote or read. */
#include "old_host.h"

#include <math.h>
#include <string.h>

#define SCENES FOLDER "/1.1/scenes/"

#define INIT(type, name) \
    type name;           \
    type##_init(&(name), sizeof(name))

static const double ORIGIN[3] = {0, 0, 0};
static const double EQUATOR_RADIUS_M = 6378137.0; /* WGS 84 */
static const double FOOT_M = 0.3048;

static void destroy_weather(void *weather) {
    cumulus_weather_destroy(weather);
}

static void destroy_region(void *region) {
    cumulus_region_destroy(region);
}

static void destroy_sequence(void *sequence) {
    cumulus_sequence_destroy(sequence);
}

static void remove_terrain(void *owner) {
    cumulus_context_set_terrain(owner, NULL);
}

static cumulus_weather *add_clear_weather(cumulus_context *owner) {
    INIT(cumulus_weather_desc, desc);
    desc.preset = CUMULUS_PRESET_CLEAR;
    desc.resolution = 64;
    cumulus_weather *weather = NULL;
    ck_assert_int_eq(cumulus_weather_create(owner, &desc, &weather), CUMULUS_OK);
    cleanup_add(destroy_weather, weather);
    return weather;
}

static cumulus_weather *import_in(cumulus_context *owner, const char *path) {
    size_t size = 0;
    const void *bytes = read_file(path, &size);
    cumulus_weather *weather = add_clear_weather(owner);
    ck_assert_msg(cumulus_weather_import(weather, bytes, size) == CUMULUS_OK, "%s",
                  cumulus_context_error(owner));
    return weather;
}

static cumulus_layer layer_at(const cumulus_weather *weather, size_t index, double time) {
    INIT(cumulus_layer, layer);
    assert_ok(cumulus_weather_get_layer_at(weather, index, time, &layer));
    return layer;
}

static cumulus_storm first_storm(const cumulus_weather *weather) {
    INIT(cumulus_storm, storm);
    assert_ok(cumulus_weather_get_storm(weather, 0, &storm));
    return storm;
}

static void assert_vector(const double found[3], double x, double y, double z) {
    ck_assert_double_lt(hypot(found[0] - x, hypot(found[1] - y, found[2] - z)), 1e-3);
}

/* Halfway through a change, by the formula of cumulus_easing. */
static void assert_halfway(double found, double from, double to, double pace) {
    const double wanted = from + (to - from) * (0.5 + pace / 8.0);
    ck_assert_double_eq_tol(found, wanted, 1e-6 * fabs(wanted));
}

/* From the scene, and from its exported bytes. */
START_TEST(a_changing_weather_and_its_storm_mean_what_they_did) {
    const cumulus_weather *weather = _i ? import_in(context, SCENES "weather.state")
                                        : cumulus_scene_weather(load(SCENES "weather.ini"));
    INIT(cumulus_weather_desc, desc);
    assert_ok(cumulus_weather_get(weather, &desc));
    ck_assert(desc.seed == 5 && desc.variety == 0.25 && desc.freezing_level == 1500.0);

    ck_assert_float_eq(layer_at(weather, 0, 99).coverage, 0.125F);
    const cumulus_layer layer = layer_at(weather, 0, 200);
    assert_halfway(layer.coverage, 0.25, 0.75, 0.25);
    assert_halfway(layer.base, 600, 1000, 0.5);
    assert_halfway(layer.thickness, 2000, 3000, 0.75);
    assert_halfway(layer.density, 1, 2, 1);
    assert_halfway(layer.size, 0.5, 2, 1.25);
    assert_halfway(layer.clustering, 1, 0.25, 1.5);
    assert_halfway(layer.raggedness, 0, 0.75, 1.75);
    assert_halfway(layer.shear, 0.5, -0.5, 2);
    assert_halfway(layer.precipitation, 4, 8, 2.25);
    assert_halfway(layer.evaporation, 2, 0.5, 2.5);
    double offset[3];
    assert_ok(cumulus_weather_get_offset(weather, 0, offset));
    assert_vector(offset, 500 - 3 * 100, 0, -700 - 4 * 100);

    ck_assert_uint_eq(cumulus_weather_stage_count(weather), 3);
    INIT(cumulus_layer_stage, stage);
    assert_ok(cumulus_weather_get_stage(weather, 0, &stage));
    ck_assert_double_eq_tol(stage.turn, 45.0 * DEGREE, 1e-12);
    ck_assert(stage.turn_start == 110.0 && stage.turn_duration == 30.0 && stage.turn_pace == 3.0);
    assert_ok(cumulus_weather_get_stage(weather, 1, &stage));
    ck_assert_uint_eq(stage.type, CUMULUS_CLOUD_FOG);
    ck_assert_double_eq_tol(stage.calm_angle, 90.0 * DEGREE, 1e-12);

    const cumulus_storm storm = first_storm(weather);
    assert_vector(storm.position, -20000, 50, 3000);
    assert_vector(storm.velocity, 12, 0, -5);
    ck_assert(storm.seed == 9 && storm.start_time == -60.0 && storm.duration == 5400.0);
    ck_assert(storm.radius == 4000.0F && storm.base == 900.0F && storm.thickness == 8000.0F);
    ck_assert(storm.strength == 0.25F && storm.precipitation == 30.0F && storm.lightning == 0.0F);
}
END_TEST

/* From the scene, and from its exported bytes. Y goes through the north pole and X through
 * longitude 0, so the anchor at 90 degrees east is along -Z, and east there is -X. */
START_TEST(a_globe_and_its_storm_mean_what_they_did) {
    INIT(cumulus_context_desc, desc);
    assert_ok(cumulus_scene_read_world(SCENES "globe.ini", &desc, NULL));
    ck_assert(desc.world == CUMULUS_WORLD_CENTRED && desc.ellipsoid == CUMULUS_ELLIPSOID_WGS84);
    cumulus_context *globe = add_context(desc);
    const cumulus_weather *weather = NULL;
    if (_i) {
        weather = import_in(globe, SCENES "globe.state");
    } else {
        const cumulus_scene *scene = load_in(globe, SCENES "globe.ini");
        INIT(cumulus_scene_view, view);
        assert_ok(cumulus_scene_get_view(scene, &view, NULL));
        assert_vector(view.position, EQUATOR_RADIUS_M + 1000, 0, 0);
        ck_assert_double_gt(view.target[1], 0.0);
        weather = cumulus_scene_weather(scene);
    }
    const cumulus_storm storm = first_storm(weather);
    assert_vector(storm.position, 0, 0, -EQUATOR_RADIUS_M - 200);
    assert_vector(storm.velocity, -10, 0, 0);
    INIT(cumulus_place, place);
    assert_ok(cumulus_place_from_position(globe, storm.position, &place));
    ck_assert_double_eq_tol(place.longitude, 90.0 * DEGREE, 1e-9);
    assert_ok(cumulus_place_from_geodetic(globe, 0.0, 0.0, 5.0, &place));
    assert_vector(place.position, EQUATOR_RADIUS_M + 5, 0, 0);
}
END_TEST

START_TEST(a_scenes_report_and_settings_mean_what_they_did) {
    const cumulus_scene *scene = load(SCENES "airport.ini");
    ck_assert_double_eq_tol(layer_at(cumulus_scene_weather(scene), 0, 0).base, 400 + 1000 * FOOT_M,
                            0.5);
    INIT(cumulus_scene_view, view);
    assert_ok(cumulus_scene_get_view(scene, &view, NULL));
    float exposure = 0.0F;
    assert_ok(cumulus_context_suggest_exposure(context, view.position, view.time, &exposure));
    ck_assert(view.auto_exposure && (float)view.exposure == exposure);

    INIT(cumulus_pass_desc, pass);
    assert_ok(cumulus_scene_get_pass(scene, &pass, NULL));
    ck_assert(pass.quality == CUMULUS_QUALITY_PATH_TRACED && pass.paths_per_frame == 4 &&
              !pass.draw_particles);
    INIT(cumulus_gains, gains);
    assert_ok(cumulus_context_get_gains(context, &gains));
    ck_assert(gains.lit_tint[2] == 0.25F && gains.shade_tint[2] == 2.0F &&
              gains.fade_distance == 40000.0F);
    INIT(cumulus_atmosphere_desc, air);
    assert_ok(cumulus_atmosphere_get(cumulus_scene_atmosphere(scene), &air));
    ck_assert_float_eq(air.weather_haze, 0.5F);
}
END_TEST

START_TEST(a_scenes_strike_is_found_and_lit_until_it_is_cleared) {
    cumulus_weather *weather = cumulus_scene_weather(load(SCENES "weather.ini"));
    INIT(cumulus_strike, strike);
    uint32_t is_found = 0;
    assert_ok(cumulus_weather_find_strike(weather, 0, 60, &strike, &is_found));
    ck_assert(is_found && strike.kind == CUMULUS_STRIKE_CLOUD && strike.time == 7.0);
    ck_assert(strike.seed == 4 && strike.brightness == 3.0F);
    assert_vector(strike.to, 900, 2500, -300);
    INIT(cumulus_light_desc, light);
    assert_ok(cumulus_weather_get_strike_light(weather, &strike, strike.time, &light));
    ck_assert(light.type == CUMULUS_LIGHT_POINT && light.intensity[1] > 0.0F);

    assert_ok(cumulus_weather_clear_strikes(weather));
    strike.time = 9;
    assert_ok(cumulus_weather_add_strike(weather, &strike));
    assert_ok(cumulus_weather_find_strike(weather, 0, 60, &strike, &is_found));
    ck_assert(is_found && strike.time == 9.0);
}
END_TEST

/* Arrays have the stride of this release's structs, whatever those have grown to. */
START_TEST(arrays_of_layers_stages_and_storms_are_read_whole) {
    cumulus_weather *weather = add_clear_weather(context);
    cumulus_layer_stage stages[2];
    cumulus_layer layers[2];
    cumulus_storm storms[2];
    for (int i = 0; i < 2; i++) {
        cumulus_layer_stage_init(&stages[i], sizeof *stages);
        cumulus_layer_init(&layers[i], sizeof *layers);
        cumulus_storm_init(&storms[i], sizeof *storms);
    }
    stages[1].precipitation = (cumulus_easing){2, 2, 0};
    assert_ok(cumulus_weather_set_stages(weather, stages, 2));
    layers[1].precipitation = 6.0F;
    INIT(cumulus_weather_change, change);
    change.start_time = 50;
    change.duration = 20;
    assert_ok(cumulus_weather_schedule_layers(weather, layers, 2, &change));
    storms[1].thickness = 4000.0F;
    assert_ok(cumulus_weather_set_storms(weather, storms, 2));

    const size_t size = cumulus_weather_export_size(weather);
    void *bytes = scratch(size, 1);
    assert_ok(cumulus_weather_export(weather, bytes, size));
    cleanup_now(weather);
    weather = add_clear_weather(context);
    assert_ok(cumulus_weather_import(weather, bytes, size));
    assert_halfway(layer_at(weather, 1, 60).precipitation, 2, 6, 0);
    ck_assert_uint_eq(cumulus_weather_storm_count(weather), 2);
    assert_ok(cumulus_weather_get_storm(weather, 1, storms));
    ck_assert_float_eq(storms[0].thickness, 4000.0F);
}
END_TEST

/* Directly, and through a region. */
START_TEST(a_report_is_read_and_gives_its_ceiling) {
    INIT(cumulus_metar, metar);
    assert_ok(cumulus_metar_parse("EXYZ 211850Z 27010KT 9999 -RA OVC020 12/08", &metar, NULL));
    ck_assert_str_eq(metar.station, "EXYZ");
    ck_assert(metar.day == 21 && metar.visibility_reading == CUMULUS_METAR_READING_AT_LEAST);
    ck_assert(metar.weather[0].qualifiers == CUMULUS_METAR_QUALIFIER_LIGHT &&
              metar.weather[0].phenomena == CUMULUS_METAR_PHENOMENON_RAIN);
    ck_assert(metar.cloud_count == 1 && metar.clouds[0].cover == CUMULUS_METAR_COVER_OVERCAST);

    cumulus_weather *weather = add_clear_weather(context);
    if (_i) {
        cumulus_region *region = NULL;
        assert_ok(cumulus_region_create(context, weather, NULL, &region, NULL));
        cleanup_add(destroy_region, region);
        assert_ok(cumulus_region_set_report(region, &metar, ORIGIN, 0, NULL));
        assert_ok(cumulus_region_update(region, 0, ORIGIN, NULL));
        assert_ok(cumulus_region_remove_station(region, "exyz", NULL));
    } else {
        assert_ok(cumulus_metar_apply(context, weather, NULL, &metar, ORIGIN, 0, NULL));
    }
    const cumulus_layer layer = layer_at(weather, 0, 0);
    ck_assert_double_eq_tol(layer.base, 2000 * FOOT_M, 1.0);
    ck_assert(layer.precipitation > 0.0F && layer.wind[0] > 0.0);
}
END_TEST

/* Halfway from a cube of 160 m to an empty one. The frame also writes its motion. */
START_TEST(keyframes_blend_in_a_prepared_view) {
    enum { CELLS = 16 };
    uint8_t values[CELLS * CELLS * CELLS];
    INIT(cumulus_grid, grid);
    grid.format = CUMULUS_FORMAT_UNORM8;
    grid.cells[0] = grid.cells[1] = grid.cells[2] = CELLS;
    grid.cell_size = 10.0;
    grid.values = values;
    cumulus_volume *volume = add_black_volume();
    for (int i = 0; i < 2; i++) {
        memset(values, i ? 0 : UINT8_MAX, sizeof values);
        assert_ok(cumulus_volume_add_keyframe(volume, &grid, i));
    }
    cumulus_frame frame =
        frame_from((const double[3]){80, 80, 900}, (const double[3]){80, 80, 0}, 0.01);
    frame.time = 0.5;
    frame.write_motion = 1;
    cumulus_pass *pass = add_view();
    float progress = 0.0F;
    assert_ok(cumulus_context_prepare(context, CUMULUS_FEATURE_KEYFRAMES, &progress));
    do {
        assert_ok(cumulus_pass_prepare(pass, &frame, &progress));
    } while (progress < 1.0F);
    ck_assert_double_eq_tol(draw_frame(pass, &frame)[0], exp(-0.5 * 0.01 * CELLS * 10.0), 0.005);
    INIT(cumulus_pass_outputs, outputs);
    assert_ok(cumulus_pass_get_outputs(pass, &outputs));
    ck_assert(outputs.motion_texture && outputs.device_depth_texture && outputs.reactive_texture);

    size_t size = 0;
    assert_ok(cumulus_context_get_programs_size(context, &size));
    void *programs = scratch(size, 1);
    assert_ok(cumulus_context_export_programs(context, programs, size));
    assert_ok(cumulus_context_import_programs(context, programs, size));
}
END_TEST

/* The first file has cloud, and the second has none. */
START_TEST(a_sequence_plays_its_files_at_their_times) {
    INIT(cumulus_grid_file_desc, file);
    file.cells[0] = file.cells[1] = file.cells[2] = 2;
    file.cell_size = 50.0;
    INIT(cumulus_sequence_desc, desc);
    desc.frame_rate = 0.5;
    desc.start_time = 10.0;
    desc.repeats = 0;
    cumulus_sequence *sequence = NULL;
    assert_ok(cumulus_sequence_create(context, add_black_volume(), SCENES "cells.1.u8", &file,
                                      &desc, &sequence, NULL));
    cleanup_add(destroy_sequence, sequence);
    cumulus_pass *pass = add_view();
    cumulus_frame frame =
        frame_from((const double[3]){20, 20, 900}, (const double[3]){20, 20, 0}, 0.01);
    for (int i = 0; i < 2; i++) {
        frame.time = desc.start_time + i / desc.frame_rate;
        assert_ok(cumulus_sequence_update(sequence, frame.time, 1, NULL));
        ck_assert((draw_frame(pass, &frame)[0] > 0.99F) == i);
    }
}
END_TEST

START_TEST(a_height_map_is_read_by_its_row_stride) {
    INIT(cumulus_terrain, terrain);
    terrain.width = 1;
    terrain.height = 2;
    terrain.texel_size = 30.0;
    terrain.altitudes = (const float[]){100, NAN, 200};
    ck_assert_int_eq(cumulus_context_set_terrain(context, &terrain),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    terrain.row_stride = 2 * sizeof(float);
    assert_ok(cumulus_context_set_terrain(context, &terrain));
    cleanup_add(remove_terrain, context);
}
END_TEST

void add_tests_of_1_1(TCase *group) {
    tcase_add_loop_test(group, a_changing_weather_and_its_storm_mean_what_they_did, 0, 2);
    tcase_add_loop_test(group, a_globe_and_its_storm_mean_what_they_did, 0, 2);
    tcase_add_test(group, a_scenes_report_and_settings_mean_what_they_did);
    tcase_add_test(group, a_scenes_strike_is_found_and_lit_until_it_is_cleared);
    tcase_add_test(group, arrays_of_layers_stages_and_storms_are_read_whole);
    tcase_add_loop_test(group, a_report_is_read_and_gives_its_ceiling, 0, 2);
    tcase_add_test(group, keyframes_blend_in_a_prepared_view);
    tcase_add_test(group, a_sequence_plays_its_files_at_their_times);
    tcase_add_test(group, a_height_map_is_read_by_its_row_stride);
}
