/* The weather's whole state, as bytes and as stages. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/state_bytes.h"
#include "support/weather.h"

#include <math.h>
#include <string.h>

#define assert_invalid(call, cause) assert_refused(call, CUMULUS_ERROR_INVALID_ARGUMENT, cause)

/* From the format in docs/weather_control.md. */
enum { WEATHER_AT = 28, FIRST_STAGE_AT = 84, STAGE_SIZE = 376, ROOM = 1 << 15 };

typedef struct state {
    uint8_t *bytes; /* with room for more */
    size_t size;
} state;

static state state_of(const cumulus_weather *weather) {
    const state made = {scratch(ROOM, 1), cumulus_weather_export_size(weather)};
    assert_ok(cumulus_weather_export(weather, made.bytes, made.size));
    return made;
}

static void assert_state_is(const cumulus_weather *weather, state wanted) {
    const state found = state_of(weather);
    ck_assert_uint_eq(found.size, wanted.size);
    ck_assert_mem_eq(found.bytes, wanted.bytes, wanted.size);
}

static void put_double(uint8_t *bytes, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    state_bytes_put(bytes, sizeof bits, bits);
}

static cumulus_result import_sealed(cumulus_weather *weather, state forged) {
    state_bytes_seal(forged.bytes, forged.size);
    return cumulus_weather_import(weather, forged.bytes, forged.size);
}

/* The sheet dissolves, and the heaps grow in a new wind and are then told to grow further. */
START_TEST(a_player_who_joins_in_mid_change_sees_the_same_sky) {
    scale_solved_light(0.0f);
    cumulus_weather_desc desc = small_weather();
    desc.seed = 77;
    desc.evolution = 2;
    desc.variety = 0.5;
    cumulus_layer layers[2] = {blown(still_layer(CUMULUS_CLOUD_CUMULUS, 0.1), (vector){12, 0, -5}),
                               still_layer(CUMULUS_CLOUD_STRATOCUMULUS, 0.5)};
    cumulus_weather *weather = add_weather(desc, layers, 2);
    view *camera = view_from_above(20, above(layers[0]), 12e3);
    view_at_time(camera, 1000);
    layers[0] = blown(still_layer(CUMULUS_CLOUD_CUMULUS, 0.5), (vector){-20, 0, 14});
    assert_ok(cumulus_weather_set_layers(weather, layers, 1, 600));
    view_at_time(camera, 1100);
    layers[0].coverage = 0.9f;
    layers[0].size = 0.5f;
    layers[0].raggedness = 1;
    assert_ok(cumulus_weather_set_layers(weather, layers, 1, 600));
    const state saved = state_of(weather);
    const picture wanted[2] = {view_at_time(camera, 1250), view_at_time(camera, 1800)};
    cleanup_now(weather);

    /* It is new, or has already drawn another sky at another time. */
    weather = add_layer(layers[0]);
    if (_i) {
        ck_assert_double_gt(change(view_at_time(camera, 1250), wanted[0]), 0.1);
    }
    assert_ok(cumulus_weather_import(weather, saved.bytes, saved.size));
    assert_state_is(weather, saved);
    ck_assert_mem_eq((cumulus_layer[]){layer_in(weather, 0)}, layers, sizeof *layers);
    assert_channel_alike(view_at_time(camera, 1250), wanted[0], TRANSMITTANCE, UNSEEN);
    assert_channel_alike(view_at_time(camera, 1800), wanted[1], TRANSMITTANCE, UNSEEN);
    assert_channel_alike(view_at_time(camera, 1250), wanted[0], TRANSMITTANCE, UNSEEN);
}
END_TEST

/* Written byte by byte, so it also holds later releases to the format. */
START_TEST(bytes_in_the_documented_format_are_imported_with_either_up_axis) {
    const state forged = {scratch(ROOM, 1), FIRST_STAGE_AT - 4 + STAGE_SIZE};
    uint8_t *bytes = forged.bytes;
    memcpy(bytes, "cumulSKY\1", sizeof "cumulSKY\1");
    bytes[WEATHER_AT - 4] = 52;
    state_bytes_put(bytes + WEATHER_AT, 4, 0x01020304);
    put_double(bytes + WEATHER_AT + 8, 3.0);
    put_double(bytes + WEATHER_AT + 16, 0.25);
    put_double(bytes + WEATHER_AT + 40, 1500.0);
    state_bytes_put(bytes + FIRST_STAGE_AT - 4, 4, STAGE_SIZE - 4);
    bytes[FIRST_STAGE_AT] = CUMULUS_CLOUD_CIRRUS;
    static const double NUMBERS[] = {
        0, 50, 70,   0.1, 0.5, 1,  7000, 8000, 0, 300, 400, 0.0, 1, 2, 0, 1, 4,   0,   0,   0.25,
        0, 1,  0.75, 0,   1,   -1, 0,    0,    6, 0,   0,   0.5, 0, 3, 0, 4, 100, 0.0, 200, 10};
    for (size_t i = 0; i < COUNT(NUMBERS); ++i) {
        put_double(bytes + FIRST_STAGE_AT + 12 + 8 * i, NUMBERS[i]);
    }
    world(); /* for its GL context */
    cumulus_context_desc context = world_desc();
    context.up_axis = _i;
    world_open(&context);
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    assert_ok(import_sealed(weather, forged));
    assert_state_is(weather, forged);

    cumulus_weather_desc desc = small_weather();
    assert_ok(cumulus_weather_get(weather, &desc));
    ck_assert(desc.seed == 0x01020304 && desc.evolution == 3 && desc.variety == 0.25 &&
              desc.freezing_level == 1500);
    const cumulus_layer layer = layer_in(weather, 0);
    ck_assert(layer.type == CUMULUS_CLOUD_CIRRUS && layer.coverage == 0.5f && layer.base == 8000 &&
              layer.thickness == 400 && layer.density == 2);
    ck_assert(layer.size == 4 && layer.clustering == 0.25f && layer.raggedness == 0.75f &&
              layer.shear == -1 && layer.precipitation == 6 && layer.evaporation == 0.5f);
    ck_assert(layer.wind[0] == 3 && (_i ? -layer.wind[1] : layer.wind[2]) == 4);
    cumulus_layer arrived = deck(500, 100);
    assert_ok(cumulus_weather_get_layer_at(weather, 0, 50 + 70, &arrived));
    ck_assert_mem_eq(&arrived, &layer, sizeof layer);
    double offset[3];
    assert_ok(cumulus_weather_get_offset(weather, 0, offset));
    ck_assert(offset[0] == 100 - 3 * 10 && (_i ? -offset[1] : offset[2]) == 200 - 4 * 10);
}
END_TEST

START_TEST(bad_bytes_are_refused_by_cause_and_change_nothing) {
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_FAIR);
    const state good = state_of(weather);
    assert_ok(cumulus_weather_set_preset(weather, CUMULUS_PRESET_OVERCAST, 0));
    const state before = state_of(weather);
    for (size_t i = 0; i < good.size; ++i) {
        assert_invalid(cumulus_weather_import(weather, good.bytes, i), "truncated");
        good.bytes[i] ^= 0x10U;
        assert_invalid(cumulus_weather_import(weather, good.bytes, good.size),
                       i < STATE_VERSION_AT ? "did not come from" : "damaged");
        good.bytes[i] ^= 0x10U;
    }
    assert_invalid(cumulus_weather_import(weather, good.bytes, good.size + 1), "longer");
    assert_invalid(cumulus_weather_import(weather, NULL, good.size), "NULL");
    assert_invalid(cumulus_weather_export(weather, NULL, ROOM), "NULL");
    assert_invalid(cumulus_weather_export(weather, good.bytes, before.size - 1), "takes");

    static const struct {
        size_t at;
        double value;
        const char *cause;
    } VALUES[] = {{WEATHER_AT + 8, 1001, "evolution"},
                  {WEATHER_AT + 16, NAN, "variety"},
                  {WEATHER_AT + 40, 1e5, "freezing_level"},
                  {FIRST_STAGE_AT + STAGE_SIZE + 12 + 4 * 8, 1.5, "stages[1].coverage is 1.5"},
                  {FIRST_STAGE_AT + 12 + 36 * 8, INFINITY, "stages[0].offset[0]"}};
    const state forged = {scratch(ROOM, 1), good.size};
    for (int i = 0; i < COUNT(VALUES); ++i) {
        memcpy(forged.bytes, good.bytes, good.size);
        put_double(forged.bytes + VALUES[i].at, VALUES[i].value);
        assert_invalid(import_sealed(weather, forged), VALUES[i].cause);
    }
    memcpy(forged.bytes, good.bytes, good.size);
    assert_invalid(import_sealed(weather, (state){forged.bytes, good.size - 8}), "record");
    size_t size = good.size;
    for (int count = 2; count <= CUMULUS_MAX_STAGES; ++count, size += STAGE_SIZE) {
        memcpy(forged.bytes + size, good.bytes + FIRST_STAGE_AT - 4, STAGE_SIZE);
    }
    assert_invalid(import_sealed(weather, (state){forged.bytes, size}), "more stages");
    forged.bytes[STATE_VERSION_AT] = 2;
    assert_refused(import_sealed(weather, forged), CUMULUS_ERROR_UNSUPPORTED, "version 2");
    assert_state_is(weather, before);
    assert_ok(cumulus_weather_import(weather, good.bytes, good.size));
    assert_state_is(weather, good);
}
END_TEST

static cumulus_weather *add_weather_in(uint32_t kind, double longitude) {
    cumulus_context_desc desc = world_desc();
    desc.world = kind;
    desc.longitude = longitude;
    world_open(&desc);
    return add_preset(CUMULUS_PRESET_CLEAR);
}

START_TEST(state_suits_only_the_same_kind_of_world_and_the_same_anchor) {
    cumulus_weather *flat = add_preset(CUMULUS_PRESET_CLEAR);
    const state anchored = state_of(add_weather_in(CUMULUS_WORLD_ANCHORED, 1));
    cumulus_weather *centred = add_weather_in(CUMULUS_WORLD_CENTRED, 1);
    assert_ok(cumulus_weather_import(centred, anchored.bytes, anchored.size));
    const state of_flat = state_of(flat);
    assert_invalid(cumulus_weather_import(centred, of_flat.bytes, of_flat.size), "of a flat world");

    cumulus_weather *elsewhere = add_weather_in(CUMULUS_WORLD_CENTRED, 1.001);
    assert_invalid(cumulus_weather_import(elsewhere, anchored.bytes, anchored.size), "anchor");
    cleanup_now(elsewhere);
    assert_invalid(cumulus_weather_create_copy(world(), centred, &elsewhere), "anchor");
    assert_invalid(cumulus_weather_import(add_weather_in(CUMULUS_WORLD_FLAT, 1), anchored.bytes,
                                          anchored.size),
                   "of a globe");
}
END_TEST

START_TEST(stages_that_make_no_timeline_are_refused) {
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_OVERCAST);
    const state before = state_of(weather);
    cumulus_layer_stage stages[CUMULUS_MAX_STAGES + 1];
    for (int i = 0; i < COUNT(stages); ++i) {
        cumulus_layer_stage_init(&stages[i], sizeof *stages);
    }
#define SET(first, count) cumulus_weather_set_stages(weather, stages + (first), count)
    assert_refused(SET(0, COUNT(stages)), CUMULUS_ERROR_LIMIT, "count of stages is 65");
    assert_refused(SET(0, CUMULUS_MAX_LAYERS + 1), CUMULUS_ERROR_LIMIT, "not former");
    for (int i = 1; i < COUNT(stages); ++i) {
        stages[i].is_former = 1;
        stages[i].until = -i;
    }
    assert_refused(SET(0, 5), CUMULUS_ERROR_LIMIT, "one layer's stages");
    assert_invalid(SET(0, 3), "out of order");
    assert_invalid(SET(1, 1), "must dissolve");
    for (uint32_t i = 1; i < COUNT(stages); ++i) {
        stages[i].type = i / CUMULUS_MAX_LAYERS;
        stages[i].ordinal = i % CUMULUS_MAX_LAYERS;
    }
    assert_refused(SET(1, 17), CUMULUS_ERROR_LIMIT, "count of layers");
    stages[0].ordinal = 1;
    assert_invalid(SET(0, 1), "stages[0].ordinal");
    assert_invalid(cumulus_weather_set_stages(weather, NULL, 1), "NULL");
    assert_invalid(cumulus_weather_get_stage(weather, 1, stages), "index");
    assert_state_is(weather, before);
}
END_TEST

void add_state_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "state");
    tcase_add_loop_test(group, a_player_who_joins_in_mid_change_sees_the_same_sky, 0, 2);
    tcase_add_loop_test(group, bytes_in_the_documented_format_are_imported_with_either_up_axis,
                        CUMULUS_UP_Y, CUMULUS_UP_Z + 1);
    tcase_add_test(group, bad_bytes_are_refused_by_cause_and_change_nothing);
    tcase_add_test(group, state_suits_only_the_same_kind_of_world_and_the_same_anchor);
    tcase_add_test(group, stages_that_make_no_timeline_are_refused);
}
