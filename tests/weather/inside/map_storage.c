/* A map's levels on the CPU and the GPU, its patches, and how long it lasts. */
#include "suite.h"

#include "sampler_probe.h"
#include "support/cleanup.h"
#include "support/random.h"
#include "support/tally.h"
#include "weather/roster.h"

#include <math.h>

static const double STEP = 1.0 / 255;
static const int SIZES[][2] = {{1, 1}, {16, 8}, {37, 21}, {3, 50}, {255, 1}, {22, 12}};

static uint8_t *random_texels(uint64_t seed, const int size[2]) {
    const size_t count = (size_t)size[0] * (size_t)size[1] * CML_MAP_CHANNELS;
    uint8_t *texels = scratch(count, 1);
    for (size_t i = 0; i < count; i++) {
        texels[i] = (uint8_t)random_below(&seed, 256);
    }
    return texels;
}

static cumulus_weather_map rgba_map(const uint8_t *texels, const int size[2], bool has_shape) {
    cumulus_weather_map map;
    cumulus_weather_map_init(&map, sizeof map);
    map.width = (uint32_t)size[0];
    map.height = (uint32_t)size[1];
    map.stride = CML_MAP_CHANNELS;
    map.coverage = texels;
    map.base = has_shape ? texels + 1 : NULL;
    map.top = has_shape ? texels + 2 : NULL;
    map.density = has_shape ? texels + 3 : NULL;
    return map;
}

static float texel_of(const cml_map *map, int x, int y, int level, int channel) {
    float values[CML_MAP_CHANNELS];
    cml_map_sample(map, (x + 0.5) / cml_mip_side(map->size[0], level),
                   (y + 0.5) / cml_mip_side(map->size[1], level), level, values);
    return values[channel];
}

/* How much of a coarse texel a fine one covers, along one axis. */
static double overlap(int fine, int fine_side, int coarse, int coarse_side) {
    const double scale = (double)coarse_side / fine_side;
    return fmax(fmin((fine + 1) * scale, coarse + 1) - fmax(fine * scale, coarse), 0);
}

static double mean_under(const cml_map *map, int x, int y, int level, int channel) {
    const int width = cml_mip_side(map->size[0], level - 1);
    const int height = cml_mip_side(map->size[1], level - 1);
    double sum = 0;
    for (int i = 0; i < width * height; i++) {
        const double share = overlap(i % width, width, x, cml_mip_side(width, 1)) *
                             overlap(i / width, height, y, cml_mip_side(height, 1));
        sum += share > 0 ? share * texel_of(map, i % width, i / width, level - 1, channel) : 0;
    }
    return sum;
}

/* The first level has the host's texels, and each of the others the means of the one before. */
static void assert_levels_of(const cml_map *map, const uint8_t *texels) {
    ck_assert_int_eq(map->texture.levels, 1 + (int)log2(fmax(map->size[0], map->size[1])));
    for (int level = 0; level < map->texture.levels; level++) {
        const int width = cml_mip_side(map->size[0], level);
        for (int i = 0; i < width * cml_mip_side(map->size[1], level) * CML_MAP_CHANNELS; i++) {
            const int channel = i % CML_MAP_CHANNELS;
            const int x = i / CML_MAP_CHANNELS % width;
            const int y = i / CML_MAP_CHANNELS / width;
            double wanted = level ? mean_under(map, x, y, level, channel) : texels[i] * STEP;
            wanted =
                map->has_shape || channel == CML_MAP_COVERAGE ? wanted : channel != CML_MAP_BASE;
            if (fabs(texel_of(map, x, y, level, channel) - wanted) > 0.501 * STEP) {
                ck_abort_msg("texel %d %d of level %d is wrong", x, y, level);
            }
        }
    }
}

/* A GPU filters with 8 bits, and rounds after each of its three blends. */
static void assert_gpu_agrees(const cml_map *map) {
    enum { POINTS = 400 };
    float points[POINTS][4];
    float wanted[POINTS][4];
    uint64_t dice = 5;
    for (int i = 0; i < POINTS; i++) {
        points[i][0] = (float)random_between(&dice, -0.3, 1.3);
        points[i][1] = (float)random_between(&dice, -0.3, 1.3);
        points[i][2] = (float)random_between(&dice, -1, map->texture.levels);
        cml_map_sample(map, points[i][0], points[i][1], points[i][2], wanted[i]);
    }
    const cml_sampled sampled = cml_map_sampled(map);
    probe_sampler(sampled.texture->name, world()->gl.samplers[sampled.sampler], points, POINTS);
    for (int i = 0; i < POINTS; i++) {
        for (int channel = 0; channel < (map->has_shape ? CML_MAP_CHANNELS : 1); channel++) {
            ck_assert_double_eq_tol(points[i][channel], wanted[i][channel], 3 * STEP);
        }
    }
}

START_TEST(each_level_is_a_box_filter_of_the_last_before_and_after_patches) {
    const int *size = SIZES[_i / 2];
    uint8_t *texels = random_texels(1, size);
    const uint8_t *paint = random_texels(2, size);
    cumulus_weather *weather = add_clear_weather();
    const cumulus_weather_map map = rgba_map(texels, size, _i % 2);
    assert_ok(cumulus_weather_set_map(weather, &map));
    ck_assert_int_eq(weather->map.texture.format, _i % 2 ? FORMAT_RGBA8 : FORMAT_R8);
    uint64_t dice = 3;
    for (int stroke = 0; stroke < 6; stroke++) {
        assert_levels_of(&weather->map, texels);
        const int x = random_below(&dice, size[0]);
        const int y = random_below(&dice, size[1]);
        const int part[2] = {1 + random_below(&dice, size[0] - x),
                             1 + random_below(&dice, size[1] - y)};
        /* A window of a whole image, with no top. */
        const size_t first = (size_t)(y * size[0] + x) * CML_MAP_CHANNELS;
        cumulus_weather_map patch = rgba_map(paint + first, part, _i % 2);
        patch.row_stride = (size_t)size[0] * CML_MAP_CHANNELS;
        patch.top = NULL;
        const uint64_t revision = weather->map.revision;
        assert_ok(cumulus_weather_update_map(weather, (uint32_t)x, (uint32_t)y, &patch));
        ck_assert_uint_gt(weather->map.revision, revision);
        for (size_t row = 0; row < patch.height; row++) {
            for (size_t i = 0; i < patch.width * patch.stride; i++) {
                const size_t at = first + row * patch.row_stride + i;
                texels[at] = i % CML_MAP_CHANNELS == CML_MAP_TOP ? texels[at] : paint[at];
            }
        }
    }
    assert_gpu_agrees(&weather->map);
}
END_TEST

/* Beyond the east and the south edge, in the middle of where the next texel would be. */
START_TEST(a_map_repeats_or_goes_on_and_a_global_one_repeats_only_eastward) {
    enum { REPEATING, CLAMPED, GLOBAL };
    const int size[2] = {5, 3};
    const uint8_t *texels = random_texels(4, size);
    world(); /* for its GL context */
    cumulus_context_desc desc = world_desc();
    desc.world = CUMULUS_WORLD_ANCHORED;
    world_open(&desc);
    cumulus_weather *weather = add_clear_weather();
    cumulus_weather_map map = rgba_map(texels, size, true);
    map.repeats = _i == REPEATING;
    map.projection = _i == GLOBAL ? CUMULUS_MAP_GLOBAL : CUMULUS_MAP_LEVEL;
    assert_ok(cumulus_weather_set_map(weather, &map));
    ck_assert_double_eq_tol(texel_of(&weather->map, 5, 0, 0, 0),
                            STEP * texels[_i == CLAMPED ? 4 * CML_MAP_CHANNELS : 0], 1e-6);
    ck_assert_double_eq_tol(texel_of(&weather->map, 0, 3, 0, 0),
                            STEP * texels[_i == REPEATING ? 0 : 10 * CML_MAP_CHANNELS], 1e-6);
    assert_gpu_agrees(&weather->map);
}
END_TEST

START_TEST(planes_that_are_left_out_change_nothing) {
    cumulus_weather *weather = add_clear_weather();
    cumulus_weather_map map = rgba_map(NULL, SIZES[0], false);
    map.top = (const uint8_t[]){51};
    assert_ok(cumulus_weather_set_map(weather, &map));
    float values[CML_MAP_CHANNELS];
    cml_map_sample(&weather->map, 0.5, 0.5, 0, values);
    ck_assert(values[CML_MAP_COVERAGE] == 1 && values[CML_MAP_BASE] == 0 &&
              values[CML_MAP_TOP] == 0.2F && values[CML_MAP_DENSITY] == 1);
}
END_TEST

static cumulus_weather *add_mapped_heaps(const uint8_t *texels) {
    cumulus_weather *weather = add_clear_weather();
    const cumulus_weather_map map = rgba_map(texels, SIZES[2], true);
    assert_ok(cumulus_weather_set_layers(weather, (cumulus_layer[]){heaps(0.5, 8, 0)}, 1, 0));
    assert_ok(cumulus_weather_set_layer_map(weather, 0, &map));
    advance(weather, 0);
    return weather;
}

START_TEST(a_patch_allocates_nothing_and_does_not_wait) {
    tally_open_world();
    const uint8_t *texels = random_texels(1, SIZES[2]);
    cumulus_weather *weather = add_mapped_heaps(texels);
    const cumulus_weather_map patch = rgba_map(texels, SIZES[1], true);
    tally_take();
    assert_ok(cumulus_weather_update_layer_map(weather, 0, 3, 5, &patch));
    const tally counts = tally_take();
    ck_assert(counts.allocations == 0 && counts.waits == 0 && counts.dispatches == 0);
    ck_assert_double_eq_tol(texel_of(&weather->layers[0]->map, 3, 5, 0, 0), STEP * texels[0], 1e-6);
}
END_TEST

START_TEST(a_layer_keeps_its_map_until_it_has_dissolved) {
    const uint8_t *texels = random_texels(1, SIZES[2]);
    cumulus_weather *weather = add_mapped_heaps(texels);
    const cml_layer *layer = weather->layers[0];
    cumulus_layer layers[2] = {heaps(0.4, 8, 0), heaps(0.9, 0, 3)};
    layers[0].type = CUMULUS_CLOUD_CIRRUS;
    assert_ok(cumulus_weather_set_layers(weather, layers, 2, 10));
    ck_assert(!cml_map_exists(&advance(weather, 20)->map));
    ck_assert_ptr_eq(cml_roster_asked(weather, 1), layer);
    if (_i) {
        schedule(weather, layers, 1, 20, 10);
    } else {
        assert_ok(cumulus_weather_set_layers(weather, layers, 1, 10));
    }
    advance(weather, 29);
    assert_levels_of(&layer->map, texels);
    advance(weather, 31);
    assert_ok(cumulus_weather_set_layers(weather, layers, 2, 10));
    ck_assert(!cml_map_exists(&cml_roster_asked(weather, 1)->map));
}
END_TEST

START_TEST(a_copy_has_the_maps_of_an_abandoned_context) {
    const uint8_t *own = random_texels(1, SIZES[2]);
    const uint8_t *shared = random_texels(2, SIZES[3]);
    world(); /* for its GL context */
    const cumulus_context_desc desc = world_desc();
    cumulus_context *lost = world_open(&desc);
    cumulus_weather *original = add_mapped_heaps(own);
    cumulus_weather_map map = rgba_map(shared, SIZES[3], false);
    map.corner[1] = -700;
    assert_ok(cumulus_weather_set_map(original, &map));
    cumulus_context_abandon(lost);

    cumulus_weather *copy = NULL;
    assert_ok(cumulus_weather_create_copy(world_open(&desc), original, &copy));
    assert_levels_of(&copy->layers[0]->map, own);
    assert_gpu_agrees(&copy->layers[0]->map);
    assert_levels_of(&copy->map, shared);
    assert_gpu_agrees(&copy->map);
    ck_assert_double_eq(copy->map.corner_m[1], -700);
}
END_TEST

void add_map_storage_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "map storage");
    tcase_add_loop_test(group, each_level_is_a_box_filter_of_the_last_before_and_after_patches, 0,
                        2 * COUNT(SIZES));
    tcase_add_loop_test(group, a_map_repeats_or_goes_on_and_a_global_one_repeats_only_eastward, 0,
                        3);
    tcase_add_test(group, planes_that_are_left_out_change_nothing);
    tcase_add_test(group, a_patch_allocates_nothing_and_does_not_wait);
    tcase_add_loop_test(group, a_layer_keeps_its_map_until_it_has_dissolved, 0, 2);
    tcase_add_test(group, a_copy_has_the_maps_of_an_abandoned_context);
}
