/* Actions that make and change cloud. */
#include "fuzzer.h"

#include "fields.h"
#include "support/billboards.h"
#include "support/edits.h"
#include "support/meshes.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/terrain.h"
#include "support/weather.h"

#include <float.h>

static void place_near_middle(fuzzer *self, double transform[16]) {
    const vector metres = {random_between(&self->seed, -100, 100),
                           random_between(&self->seed, 0, 100),
                           random_between(&self->seed, -100, 100)};
    matrix_store(matrix_identity(), transform);
    fuzzer_store_point(self, metres, &transform[12]);
}

static cumulus_volume *any_volume(fuzzer *self) {
    return self->volumes[fuzzer_choose(self, HANDLES_PER_KIND)];
}

cumulus_result fuzz_volume(fuzzer *self) {
    cumulus_volume_desc desc;
    cumulus_volume_desc_init(&desc, sizeof desc);
    place_near_middle(self, desc.transform);
    const int index = fuzzer_choose(self, HANDLES_PER_KIND);
    make_extreme(&self->seed, VOLUME_FIELDS, &desc);
    return SET_OR_CREATE(volume, self->volumes[index], &desc);
}

cumulus_result fuzz_grid(fuzzer *self) {
    cumulus_grid grid = grid_empty(GRID_SIDE, GRID_SIDE, GRID_SIDE, 40);
    double levels[2] = {1, 0.3};
    fuzzer_perturb(self, levels, 2, 0, FLT_MAX);
    for (size_t i = 0; i < grid_cell_count(&grid); ++i) {
        grid_values(&grid)[i] = (float)levels[random_below(&self->seed, 2)];
    }
    make_extreme(&self->seed, GRID_FIELDS, &grid);
    double time = random_below(&self->seed, 4);
    fuzzer_perturb(self, &time, 1, -1e12, 1e12);
    return random_below(&self->seed, 2)
               ? cumulus_volume_set_grid(any_volume(self), &grid)
               : cumulus_volume_add_keyframe(any_volume(self), &grid, time);
}

cumulus_result fuzz_shape(fuzzer *self) {
    cumulus_shape shape = small_shape(1);
    shape.cell_size = 16.0f;
    make_extreme(&self->seed, SHAPE_FIELDS, &shape);
    return cumulus_volume_set_shape(any_volume(self), &shape);
}

static cumulus_mesh extreme_box(fuzzer *self) {
    double size[3] = {200, 100, 150};
    fuzzer_perturb(self, size, 3, 0, 2e12);
    cumulus_mesh mesh = mesh_box((vector){size[0], size[1], size[2]});
    make_extreme(&self->seed, MESH_FIELDS, &mesh);
    return mesh;
}

cumulus_result fuzz_mesh(fuzzer *self) {
    const cumulus_mesh mesh = extreme_box(self);
    cumulus_mesh_cloud cloud = plain_mesh_cloud(25);
    make_extreme(&self->seed, MESH_CLOUD_FIELDS, &cloud);
    return cumulus_volume_set_mesh(any_volume(self), &mesh, &cloud);
}

cumulus_result fuzz_automaton(fuzzer *self) {
    cumulus_automaton automaton = small_automaton(1);
    automaton.start_time = -64.0;
    make_extreme(&self->seed, AUTOMATON_FIELDS, &automaton);
    return cumulus_volume_set_automaton(any_volume(self), &automaton);
}

cumulus_result fuzz_object(fuzzer *self) {
    cumulus_disturber_desc desc;
    cumulus_disturber_desc_init(&desc, sizeof desc);
    place_near_middle(self, desc.transform);
    const int index = fuzzer_choose(self, HANDLES_PER_KIND);
    make_extreme(&self->seed, DISTURBER_FIELDS, &desc);
    return SET_OR_CREATE(disturber, self->disturbers[index], &desc);
}

cumulus_result fuzz_hull(fuzzer *self) {
    cumulus_disturber *disturber = self->disturbers[fuzzer_choose(self, HANDLES_PER_KIND)];
    const int kind = fuzzer_choose(self, 3);
    if (kind == 0) {
        const cumulus_mesh mesh = extreme_box(self);
        return cumulus_disturber_set_mesh(disturber, &mesh);
    }
    double radius = 30;
    double ends[6] = {-50, 0, 0, 50, 0, 0};
    fuzzer_perturb(self, &radius, 1, 1e-3, 1e6);
    fuzzer_perturb(self, ends, 6, -1e6, 1e6);
    return kind == 1 ? cumulus_disturber_set_sphere(disturber, radius)
                     : cumulus_disturber_set_capsule(disturber, ends, &ends[3], radius);
}

cumulus_result fuzz_ripple(fuzzer *self) {
    cumulus_ripple_desc desc = default_ripple();
    desc.start_time = self->frame.time - 1;
    const int index = fuzzer_choose(self, HANDLES_PER_KIND);
    make_extreme(&self->seed, RIPPLE_FIELDS, &desc);
    return SET_OR_CREATE(ripple, self->ripples[index], &desc);
}

cumulus_result fuzz_billboards(fuzzer *self) {
    cumulus_billboards_desc desc = still_set();
    make_extreme(&self->seed, BILLBOARDS_FIELDS, &desc);
    return SET_OR_CREATE(billboards, self->billboards, &desc);
}

cumulus_result fuzz_pictures(fuzzer *self) {
    if (fuzzer_choose(self, 3) == 0) {
        const cumulus_volume *model = any_volume(self);
        cumulus_billboard_bake bake = small_bake();
        bake.count = 1;
        bake.volumes = &model;
        return cumulus_billboards_bake_atlas(self->billboards, &bake);
    }
    static const texel TEXELS[] = {{255, 255, 255, 255}, {0, 0, 0, 90}, {0, 0, 0, 0}};
    cumulus_billboard_atlas atlas = atlas_of(TEXELS, 1 + fuzzer_choose(self, 3), 1);
    atlas.side_light = fuzzer_choose(self, 2) ? atlas.texels : NULL;
    return cumulus_billboards_set_atlas(self->billboards, &atlas);
}

cumulus_result fuzz_cards(fuzzer *self) {
    if (fuzzer_choose(self, 3) == 0) {
        cumulus_billboard_scatter scatter;
        cumulus_billboard_scatter_init(&scatter, sizeof scatter);
        scatter.count = 30;
        make_extreme(&self->seed, SCATTER_FIELDS, &scatter);
        return cumulus_billboards_scatter(self->billboards, &scatter);
    }
    cumulus_billboard cards[2];
    for (int i = 0; i < 2; ++i) {
        cards[i] = card_at(ORIGIN, 400);
        fuzzer_store_point(self, (vector){0, 0, 300 - 600 * i}, cards[i].position);
        make_extreme(&self->seed, BILLBOARD_FIELDS, &cards[i]);
    }
    return cumulus_billboards_place(self->billboards, cards, 2);
}

cumulus_result fuzz_weather(fuzzer *self) {
    cumulus_weather_desc desc = small_weather();
    desc.evolution = 1.0;
    make_extreme(&self->seed, WEATHER_FIELDS, &desc);
    return cumulus_weather_create(self->context, &desc, &self->weather);
}

cumulus_result fuzz_layers(fuzzer *self) {
    cumulus_layer layers[2];
    const int count = 1 + (fuzzer_choose(self, 4) == 0);
    for (int i = 0; i < count; ++i) {
        layers[i] = wet(still_layer(fuzzer_choose(self, CUMULUS_CLOUD_FOG + 1), 0.7), 5);
        make_extreme(&self->seed, LAYER_FIELDS, &layers[i]);
    }
    double duration = 0;
    fuzzer_perturb(self, &duration, 1, 0, 1e9);
    return cumulus_weather_set_layers(self->weather, layers, (size_t)count, duration);
}

cumulus_result fuzz_offset(fuzzer *self) {
    double offset[3] = {500, 0, 0};
    fuzzer_perturb(self, offset, 3, -1e15, 1e15);
    return cumulus_weather_set_offset(self->weather, 0, offset);
}

cumulus_result ask_layer(fuzzer *self) {
    double time = self->frame.time;
    fuzzer_perturb(self, &time, 1, -1e12, 1e12);
    cumulus_layer layer;
    cumulus_layer_init(&layer, sizeof layer);
    const size_t index = (size_t)fuzzer_choose(self, 2);
    const cumulus_result result = cumulus_weather_get_layer_at(self->weather, index, time, &layer);
    ck_assert(layer.coverage >= 0 && layer.coverage <= 1);
    return result;
}

cumulus_result fuzz_map(fuzzer *self) {
    cumulus_weather_map map = map_of((const uint8_t[]){255, 0, 128}, 3, 1, 1000);
    make_extreme(&self->seed, MAP_FIELDS, &map);
    map.top = fuzzer_choose(self, 2) ? map.coverage : NULL;
    map.base = fuzzer_choose(self, 4) ? NULL : map.coverage;
    switch (fuzzer_choose(self, 5)) {
    case 0:
        return cumulus_weather_set_former_map(self->weather,
                                              fuzzer_choose(self, CUMULUS_CLOUD_FOG + 1), 0, &map);
    case 1:
    case 2:
        return cumulus_weather_set_map(self->weather, &map);
    default:
        return cumulus_weather_set_layer_map(self->weather, 0, &map);
    }
}

cumulus_result fuzz_patch(fuzzer *self) {
    const cumulus_weather_map patch = map_of((const uint8_t[]){200, 255}, 2, 1, 1000);
    const uint32_t column = (uint32_t)fuzzer_choose(self, 3);
    return fuzzer_choose(self, 2)
               ? cumulus_weather_update_map(self->weather, column, 0, &patch)
               : cumulus_weather_update_layer_map(self->weather, 0, column, 0, &patch);
}

cumulus_result fuzz_timeline(fuzzer *self) {
    if (fuzzer_choose(self, 2)) {
        cumulus_layer_stage stage;
        cumulus_layer_stage_init(&stage, sizeof stage);
        make_extreme(&self->seed, STAGE_FIELDS, &stage);
        return cumulus_weather_set_stages(self->weather, &stage, 1);
    }
    const cumulus_layer layer = still_layer(fuzzer_choose(self, CUMULUS_CLOUD_FOG + 1), 0.7);
    cumulus_weather_change change = {
        .struct_size = sizeof change, .start_time = self->frame.time, .duration = 0.1};
    make_extreme(&self->seed, CHANGE_FIELDS, &change);
    return cumulus_weather_schedule_layers(self->weather, &layer, 1, &change);
}

cumulus_result fuzz_freezing(fuzzer *self) {
    double altitude = 150;
    fuzzer_perturb(self, &altitude, 1, -1e4, 5e4);
    return cumulus_weather_set_freezing_level(self->weather, altitude);
}

/* Whatever the calls before it have led to can be read as stages, and then set. */
cumulus_result fuzz_stages(fuzzer *self) {
    cumulus_layer_stage stages[CUMULUS_MAX_STAGES];
    const size_t count = cumulus_weather_stage_count(self->weather);
    for (size_t i = 0; i < count; ++i) {
        cumulus_layer_stage_init(&stages[i], sizeof *stages);
        ck_assert_int_eq(cumulus_weather_get_stage(self->weather, i, &stages[i]), CUMULUS_OK);
    }
    const cumulus_result result = cumulus_weather_set_stages(self->weather, stages, count);
    ck_assert_msg(result == CUMULUS_OK || !self->weather, "%s",
                  cumulus_context_error(self->context));
    return result;
}

/* Whatever the calls before it have led to can be exported, and then imported. */
cumulus_result fuzz_state(fuzzer *self) {
    uint8_t bytes[1 << 14];
    const cumulus_result result = cumulus_weather_export(self->weather, bytes, sizeof bytes);
    if (self->weather) {
        ck_assert_int_eq(result, CUMULUS_OK);
        const size_t size = cumulus_weather_export_size(self->weather);
        ck_assert_int_eq(cumulus_weather_import(self->weather, bytes, size), CUMULUS_OK);
    }
    return result;
}

cumulus_result fuzz_storms(fuzzer *self) {
    cumulus_storm storms[2] = {storm_at(ORIGIN), storm_at((vector){0, 0, -9000})};
    const int count = fuzzer_choose(self, 3);
    for (int i = 0; i < count; ++i) {
        make_extreme(&self->seed, STORM_FIELDS, &storms[i]);
    }
    return cumulus_weather_set_storms(self->weather, storms, (size_t)count);
}

cumulus_result fuzz_strike(fuzzer *self) {
    if (fuzzer_choose(self, 4) == 0) {
        return cumulus_weather_clear_strikes(self->weather);
    }
    cumulus_strike strike = strike_between((vector){0, 1500, -500}, ORIGIN);
    strike.time = self->frame.time;
    make_extreme(&self->seed, STRIKE_FIELDS, &strike);
    return cumulus_weather_add_strike(self->weather, &strike);
}

/* Any strike that is found has a light that a host can use. */
cumulus_result ask_strike(fuzzer *self) {
    double span[2] = {self->frame.time - 60, self->frame.time + 60};
    fuzzer_perturb(self, span, 2, -1e12, 1e12);
    cumulus_strike strike;
    cumulus_strike_init(&strike, sizeof strike);
    uint32_t is_found = 0;
    cumulus_result result =
        cumulus_weather_find_strike(self->weather, span[0], span[1], &strike, &is_found);
    if (result != CUMULUS_OK || !is_found) {
        return result;
    }
    ck_assert(strike.time > span[0] && strike.time <= span[1]);
    cumulus_light_desc light;
    cumulus_light_desc_init(&light, sizeof light);
    result = cumulus_weather_get_strike_light(self->weather, &strike, strike.time, &light);
    assert_finite("the strike's intensity", light.intensity, 3, 0);
    return result;
}

cumulus_result fuzz_terrain(fuzzer *self) {
    cumulus_terrain terrain = plateau(100, fuzzer_choose(self, 2) ? 5e4 : -2e4);
    make_extreme(&self->seed, TERRAIN_FIELDS, &terrain);
    return cumulus_context_set_terrain(self->context, fuzzer_choose(self, 3) ? &terrain : NULL);
}
