/* Defaults, and bad input: it names its cause and changes nothing. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/host.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>
#include <string.h>

#define assert_invalid(call, cause) assert_refused(call, CUMULUS_ERROR_INVALID_ARGUMENT, cause)

/* A weather with a layer and a map, and its picture. */
typedef struct witness {
    cumulus_weather *weather;
    cumulus_layer layer;
    view *camera;
    picture image;
} witness;

static witness witness_create(void) {
    witness made = {.layer = blown(still_layer(CUMULUS_CLOUD_STRATUS, 0.9), (vector){3, 0, 4})};
    made.weather = add_layer(made.layer);
    const cumulus_weather_map map = map_of((const uint8_t[]){255, 0}, 2, 1, 2000);
    assert_ok(cumulus_weather_set_map(made.weather, &map));
    made.camera = view_from_above(8, above(made.layer), 8000);
    made.image = view_render(made.camera, 1);
    return made;
}

static void assert_unchanged(const witness *before) {
    ck_assert_uint_eq(cumulus_weather_layer_count(before->weather), 1);
    const cumulus_layer layer = layer_in(before->weather, 0);
    ck_assert_mem_eq(&layer, &before->layer, sizeof layer);
    assert_alike(view_render(before->camera, 1), before->image, ROUNDING);
}

#define assert_field_refused(value, field, call, ...)        \
    do {                                                     \
        const double bad_numbers[] = {__VA_ARGS__};          \
        const double good_number = (value).field;            \
        for (int bad = 0; bad < COUNT(bad_numbers); ++bad) { \
            (value).field = bad_numbers[bad];                \
            assert_invalid(call, field_name(#field));        \
        }                                                    \
        (value).field = good_number;                         \
    } while (0)

#define NOT_FINITE NAN, INFINITY, -INFINITY

/* Without any subscript. */
static const char *field_name(const char *field) {
    char *name = scratch(strlen(field) + 1, 1);
    return memcpy(name, field, strcspn(field, "["));
}

// NOLINTBEGIN(bugprone-narrowing-conversions): the bad numbers fit the fields that they are for.
START_TEST(a_bad_desc_is_refused_by_name) {
    cumulus_weather_desc desc = small_weather();
    cumulus_weather *weather = NULL;
#define CREATE cumulus_weather_create(world(), &desc, &weather)
    assert_field_refused(desc, struct_size, CREATE, 0, offsetof(cumulus_weather_desc, variety) - 4,
                         0xcdcdcdcd);
    assert_field_refused(desc, preset, CREATE, CUMULUS_PRESET_RAIN + 1, UINT32_MAX);
    assert_field_refused(desc, resolution, CREATE, 0, 63);
    desc.resolution = 1025;
    assert_refused(CREATE, CUMULUS_ERROR_LIMIT, "resolution is 1025; the limit is 1024");
    desc = small_weather();
    assert_field_refused(desc, evolution, CREATE, -0.001, 1001, NOT_FINITE);
    assert_field_refused(desc, variety, CREATE, -0.001, 1.001, NOT_FINITE);
    assert_invalid(cumulus_weather_create(world(), &desc, NULL), "weather");
    ck_assert_ptr_null(weather);

    const witness first = witness_create();
    assert_refused(CREATE, CUMULUS_ERROR_LIMIT, "weather");
    ck_assert_ptr_null(weather);
    assert_unchanged(&first);
}
END_TEST

/* The bad layer follows a good one, which must not be taken either. */
START_TEST(a_bad_layer_is_refused_by_name) {
    const witness before = witness_create();
    cumulus_layer layers[CUMULUS_MAX_LAYERS + 1];
    for (int index = 0; index < COUNT(layers); ++index) {
        layers[index] = deck(500, 100);
    }
#define SET_LAYERS cumulus_weather_set_layers(before.weather, layers, 2, 0)
    assert_field_refused(layers[0], struct_size, SET_LAYERS, 0, offsetof(cumulus_layer, size) - 4,
                         0xcdcdcdcd);
    assert_field_refused(layers[1], struct_size, SET_LAYERS, 0, offsetof(cumulus_layer, size) - 4,
                         0xcdcdcdcd);
    assert_field_refused(layers[1], type, SET_LAYERS, CUMULUS_CLOUD_FOG + 1, UINT32_MAX);
    assert_field_refused(layers[1], coverage, SET_LAYERS, -0.001, 1.001, NOT_FINITE);
    assert_field_refused(layers[1], base, SET_LAYERS, -1001, 50001, NOT_FINITE);
    assert_field_refused(layers[1], thickness, SET_LAYERS, 49.9, 20001, NOT_FINITE);
    assert_field_refused(layers[1], density, SET_LAYERS, 0.009, 10.1, NOT_FINITE);
    assert_field_refused(layers[1], size, SET_LAYERS, 0.24, 4.1, NOT_FINITE);
    assert_field_refused(layers[1], clustering, SET_LAYERS, -0.001, 1.001, NOT_FINITE);
    assert_field_refused(layers[1], raggedness, SET_LAYERS, -0.001, 1.001, NOT_FINITE);
    assert_field_refused(layers[1], shear, SET_LAYERS, -1.001, 1.001, NOT_FINITE);
    for (int axis = 0; axis < 3; ++axis) {
        assert_field_refused(layers[1], wind[axis], SET_LAYERS, -1001, 1001, NOT_FINITE);
    }
    assert_invalid(cumulus_weather_set_layers(before.weather, NULL, 1, 0), "layers");
    assert_refused(cumulus_weather_set_layers(before.weather, layers, COUNT(layers), 0),
                   CUMULUS_ERROR_LIMIT, "count");
    assert_unchanged(&before);
}
END_TEST

START_TEST(a_bad_map_is_refused_by_name) {
    const witness before = witness_create();
    cumulus_weather_map map = map_of(scratch(CUMULUS_MAX_MAP_SIDE + 1, 1), 1, 1, 100);
#define SET_MAP cumulus_weather_set_map(before.weather, &map)
    assert_field_refused(map, struct_size, SET_MAP, 0, offsetof(cumulus_weather_map, base) - 4,
                         0xcdcdcdcd);
    assert_field_refused(map, drifts, SET_MAP, 2);
    assert_field_refused(map, width, SET_MAP, 0);
    assert_field_refused(map, height, SET_MAP, 0);
    assert_field_refused(map, texel_size, SET_MAP, 0.999, 1.001e6, NOT_FINITE);
    assert_field_refused(map, stride, SET_MAP, 0, 65);
    assert_field_refused(map, corner[0], SET_MAP, -1.001e12, 1.001e12, NOT_FINITE);
    assert_field_refused(map, corner[1], SET_MAP, -1.001e12, 1.001e12, NOT_FINITE);
    assert_field_refused(map, repeats, SET_MAP, 2);
    assert_field_refused(map, projection, SET_MAP, CUMULUS_MAP_GLOBAL, CUMULUS_MAP_GLOBAL + 1);
    map.width = 2;
    assert_field_refused(map, row_stride, SET_MAP, 1, 2e9);
    map.width = CUMULUS_MAX_MAP_SIDE + 1;
    assert_refused(SET_MAP, CUMULUS_ERROR_LIMIT, "width");
    map.width = 1;
    map.height = CUMULUS_MAX_MAP_SIDE + 1;
    assert_refused(SET_MAP, CUMULUS_ERROR_LIMIT, "height");
    map = map_of(NULL, 1, 1, 100);
    assert_invalid(SET_MAP, "coverage");
    assert_unchanged(&before);
}
END_TEST

START_TEST(a_bad_change_is_refused_by_name) {
    const witness before = witness_create();
    cumulus_weather_change change;
    cumulus_weather_change_init(&change, sizeof change);
#define SCHEDULE cumulus_weather_schedule_layers(before.weather, NULL, 0, &change)
    change.reserved = 1;
    assert_refused(SCHEDULE, CUMULUS_ERROR_UNSUPPORTED, "reserved");
    change.reserved = 0;
    assert_field_refused(change, start_time, SCHEDULE, -1.001e12, 1.001e12, NOT_FINITE);
    assert_field_refused(change, duration, SCHEDULE, -0.001, 1.001e9, NOT_FINITE);
    assert_invalid(cumulus_weather_schedule_preset(before.weather, 0, NULL), "change is NULL");
    assert_invalid(
        cumulus_weather_schedule_preset(before.weather, CUMULUS_PRESET_RAIN + 1, &change),
        "preset");
    assert_unchanged(&before);
}
END_TEST
// NOLINTEND(bugprone-narrowing-conversions)

START_TEST(a_patch_must_fit_a_map_that_is_there) {
    const witness before = witness_create();
    cumulus_weather *weather = before.weather;
    cumulus_weather_map patch = map_of((const uint8_t[]){0, 255}, 2, 1, 100);
    assert_invalid(cumulus_weather_update_map(weather, 1, 0, &patch), "not inside the map of 2x1");
    assert_invalid(cumulus_weather_update_map(weather, 0, 1, &patch), "not inside");
    assert_invalid(cumulus_weather_update_map(weather, UINT32_MAX, 0, &patch), "not inside");
    assert_invalid(cumulus_weather_update_map(weather, 0, 0, NULL), "NULL");
    assert_invalid(cumulus_weather_update_layer_map(weather, 0, 0, 0, &patch), "has no map");
    assert_invalid(cumulus_weather_update_layer_map(weather, 1, 0, 0, &patch), "index");
    assert_invalid(cumulus_weather_set_layer_map(weather, 1, &patch), "index");
    assert_invalid(cumulus_weather_set_former_map(weather, before.layer.type, 0, &patch),
                   "is dissolving");
    patch.top = patch.coverage;
    assert_invalid(cumulus_weather_update_map(weather, 0, 0, &patch), "coverage alone");
    assert_unchanged(&before);
}
END_TEST

START_TEST(a_bad_preset_duration_or_index_is_refused_by_name) {
    static const double DURATIONS[] = {-0.001, 1.001e9, NOT_FINITE};
    const witness before = witness_create();
    cumulus_weather *weather = before.weather;
    cumulus_layer layer = deck(500, 100);
    for (int bad = 0; bad < COUNT(DURATIONS); ++bad) {
        assert_invalid(cumulus_weather_set_layers(weather, &layer, 1, DURATIONS[bad]), "duration");
        assert_invalid(cumulus_weather_set_preset(weather, 0, DURATIONS[bad]), "duration");
    }
    assert_invalid(cumulus_weather_set_preset(weather, CUMULUS_PRESET_RAIN + 1, 0), "preset");
    assert_invalid(cumulus_weather_get_layer(weather, 1, &layer), "index");
    assert_invalid(cumulus_weather_get_layer(weather, 0, NULL), "layer");
    assert_invalid(cumulus_weather_get_layer(weather, 0, &(cumulus_layer){0}), "struct_size");
    assert_invalid(cumulus_weather_get_layer_at(weather, 1, 0, &layer), "index");
    assert_invalid(cumulus_weather_get_layer_at(weather, 0, NAN, &layer), "time");
    assert_invalid(cumulus_weather_get_layer_at(weather, 0, 1.001e12, &layer), "time");
    assert_invalid(cumulus_weather_get_layer_at(weather, 0, 0, NULL), "layer");
    double offset[3] = {0, 0, NAN};
    assert_invalid(cumulus_weather_set_offset(weather, 0, offset), "offset[2] is NaN");
    assert_invalid(cumulus_weather_set_offset(weather, 0, NULL), "offset");
    assert_invalid(cumulus_weather_get_offset(weather, 0, NULL), "offset");
    assert_invalid(cumulus_weather_get_offset(weather, 1, offset), "index");
    ck_assert_float_eq(layer.base, 500.0f);
    assert_unchanged(&before);
}
END_TEST

START_TEST(null_handles_are_refused) {
    cumulus_layer layer = deck(500, 100);
    const cumulus_result refused = CUMULUS_ERROR_NULL_HANDLE;
    ck_assert_int_eq(cumulus_weather_create(NULL, NULL, &(cumulus_weather *){NULL}), refused);
    ck_assert_int_eq(cumulus_weather_set_layers(NULL, &layer, 1, 0), refused);
    ck_assert_int_eq(cumulus_weather_set_preset(NULL, 0, 0), refused);
    ck_assert_int_eq(cumulus_weather_get_layer(NULL, 0, &layer), refused);
    ck_assert_int_eq(cumulus_weather_get_layer_at(NULL, 0, 0, &layer), refused);
    ck_assert_int_eq(cumulus_weather_clear_strikes(NULL), refused);
    ck_assert_int_eq(cumulus_weather_get_offset(NULL, 0, layer.wind), refused);
    ck_assert_int_eq(cumulus_weather_set_offset(NULL, 0, layer.wind), refused);
    ck_assert_int_eq(cumulus_weather_set_map(NULL, NULL), refused);
    ck_assert_int_eq(cumulus_weather_set_layer_map(NULL, 0, NULL), refused);
    ck_assert_int_eq(cumulus_weather_set_former_map(NULL, 0, 0, NULL), refused);
    ck_assert_int_eq(cumulus_weather_update_map(NULL, 0, 0, NULL), refused);
    ck_assert_int_eq(cumulus_weather_update_layer_map(NULL, 0, 0, 0, NULL), refused);
    ck_assert_int_eq(cumulus_weather_schedule_layers(NULL, &layer, 1, NULL), refused);
    ck_assert_int_eq(cumulus_weather_schedule_preset(NULL, 0, NULL), refused);
    ck_assert_int_eq(cumulus_weather_export(NULL, &layer, sizeof layer), refused);
    ck_assert_int_eq(cumulus_weather_import(NULL, &layer, sizeof layer), refused);
    ck_assert_int_eq(cumulus_weather_get_stage(NULL, 0, NULL), refused);
    ck_assert_int_eq(cumulus_weather_set_stages(NULL, NULL, 0), refused);
    ck_assert_uint_eq(cumulus_weather_export_size(NULL), 0);
    ck_assert_uint_eq(cumulus_weather_stage_count(NULL), 0);
    ck_assert_uint_eq(cumulus_weather_layer_count(NULL), 0);
    cumulus_weather_destroy(NULL);
}
END_TEST

START_TEST(gl_calls_are_refused_in_another_gl_context) {
    const witness before = witness_create();
    const cumulus_layer layer = deck(500, 100);
    const cumulus_weather_map map = map_of((const uint8_t[]){0}, 1, 1, 100);
    const headless *other = host_open(headless_defaults());
    const cumulus_result refused = CUMULUS_ERROR_NO_GL_CONTEXT;
    assert_refused(cumulus_weather_set_layers(before.weather, &layer, 1, 0), refused, "context");
    assert_refused(cumulus_weather_set_preset(before.weather, 0, 0), refused, "context");
    assert_refused(cumulus_weather_set_map(before.weather, &map), refused, "context");
    assert_refused(cumulus_weather_set_map(before.weather, NULL), refused, "context");
    assert_refused(cumulus_weather_update_map(before.weather, 0, 0, &map), refused, "context");
    assert_refused(cumulus_weather_set_stages(before.weather, NULL, 0), refused, "context");
    cleanup_now((void *)other);
    assert_unchanged(&before);

    cleanup_now(before.weather);
    host_open(headless_defaults());
    assert_refused(cumulus_weather_create(world(), NULL, &(cumulus_weather *){NULL}), refused,
                   "context");
}
END_TEST

START_TEST(set_type_refuses_a_bad_layer_or_type_and_keeps_the_density) {
    const cumulus_result invalid = CUMULUS_ERROR_INVALID_ARGUMENT;
    cumulus_layer layer = deck(500, 100);
    layer.density = 3.0f;
    const cumulus_layer before = layer;
    ck_assert_int_eq(cumulus_layer_set_type(NULL, 0), invalid);
    ck_assert_int_eq(cumulus_layer_set_type(&(cumulus_layer){0}, 0), invalid);
    ck_assert_int_eq(cumulus_layer_set_type(&layer, CUMULUS_CLOUD_FOG + 1), invalid);
    ck_assert_mem_eq(&layer, &before, sizeof layer);
    assert_ok(cumulus_layer_set_type(&layer, CUMULUS_CLOUD_CIRRUS));
    ck_assert(layer.type == CUMULUS_CLOUD_CIRRUS && layer.base > 5000.0f && layer.density == 3.0f);
}
END_TEST

/* A later header makes each element of the array longer. */
START_TEST(longer_layers_are_accepted_only_if_their_new_fields_are_zero) {
    struct {
        cumulus_layer layer;
        uint64_t new_field;
    } longer[2];
    for (int index = 0; index < COUNT(longer); ++index) {
        cumulus_layer_init(&longer[index].layer, sizeof longer[index]);
        longer[index].layer.base = 700.0f + 2000.0f * (float)index;
    }
    const witness before = witness_create();
    longer[1].new_field = 1;
    assert_refused(cumulus_weather_set_layers(before.weather, &longer[0].layer, 2, 0),
                   CUMULUS_ERROR_UNSUPPORTED, "release");
    assert_unchanged(&before);
    longer[1].new_field = 0;
    assert_ok(cumulus_weather_set_layers(before.weather, &longer[0].layer, 2, 0));
    ck_assert_float_eq(layer_in(before.weather, 1).base, 2700.0f);
    assert_ok(cumulus_weather_set_layers(before.weather, NULL, 0, 0));
    ck_assert_uint_eq(cumulus_weather_layer_count(before.weather), 0);
}
END_TEST

START_TEST(the_ends_of_each_range_give_a_finite_picture) {
    const double sign = _i ? 1 : -1;
    cumulus_weather_desc desc = small_weather();
    desc.seed = _i ? UINT32_MAX : 0;
    desc.evolution = 1000;
    cumulus_layer layers[2] = {still_layer(CUMULUS_CLOUD_CUMULONIMBUS, 1),
                               still_layer(CUMULUS_CLOUD_CIRRUS, 1)};
    for (int index = 0; index < COUNT(layers); ++index) {
        layers[index] = blown(layers[index], vector_scale((vector){1000, 1000, -1000}, sign));
        layers[index].base = _i ? 50000.0f : -1000.0f;
        layers[index].thickness = _i ? 20000.0f : 50.0f;
        layers[index].density = _i ? 10.0f : 0.01f;
    }
    cumulus_weather_map map = map_of((const uint8_t[]){255}, 1, 1, _i ? 1e6 : 1);
    map.drifts = 1;
    add_daylight();
    assert_ok(cumulus_weather_set_map(add_weather(desc, layers, COUNT(layers)), &map));
    view *camera = view_create(8, 8, CUMULUS_QUALITY_MEDIUM);
    const vector eye = {sign * 1e9, layers[0].base + 0.3 * layers[0].thickness, 0};
    view_look(camera, eye, vector_add(eye, (vector){0, 0, -1}));
    const picture image = view_at_time(camera, sign * 1e12);
    ck_assert(picture_is_finite_and_not_negative(image));
    ck_assert_double_gt(picture_opacity(image), 0.0);
}
END_TEST

#define assert_defaults(type, ...)                                             \
    do {                                                                       \
        static const type STATED = {.struct_size = sizeof(type), __VA_ARGS__}; \
        type filled;                                                           \
        type##_init(&filled, sizeof filled);                                   \
        ck_assert_mem_eq(&filled, &STATED, sizeof filled);                     \
    } while (0)

START_TEST(structs_start_with_the_stated_defaults) {
    assert_defaults(cumulus_weather_desc, .preset = CUMULUS_PRESET_FAIR, .seed = 1,
                    .resolution = 384, .evolution = 1, .variety = 1, .freezing_level = 3000);
    assert_defaults(cumulus_layer, .type = CUMULUS_CLOUD_CUMULUS, .coverage = 0.3f, .base = 1200,
                    .thickness = 1500, .density = 1, .wind = {8, 0, 0}, .size = 1,
                    .clustering = 0.5f, .raggedness = 0.5f, .shear = 0.25f);
    assert_defaults(cumulus_weather_map, .texel_size = 100, .stride = 1, .repeats = 1);
}
END_TEST

void add_argument_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "arguments");
    tcase_add_test(group, structs_start_with_the_stated_defaults);
    tcase_add_test(group, a_bad_desc_is_refused_by_name);
    tcase_add_test(group, a_bad_layer_is_refused_by_name);
    tcase_add_test(group, a_bad_map_is_refused_by_name);
    tcase_add_test(group, a_bad_change_is_refused_by_name);
    tcase_add_test(group, a_patch_must_fit_a_map_that_is_there);
    tcase_add_test(group, a_bad_preset_duration_or_index_is_refused_by_name);
    tcase_add_test(group, null_handles_are_refused);
    tcase_add_test(group, gl_calls_are_refused_in_another_gl_context);
    tcase_add_test(group, set_type_refuses_a_bad_layer_or_type_and_keeps_the_density);
    tcase_add_test(group, longer_layers_are_accepted_only_if_their_new_fields_are_zero);
    tcase_add_loop_test(group, the_ends_of_each_range_give_a_finite_picture, 0, 2);
}
