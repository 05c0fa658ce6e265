#include "tour.h"

#include "camera.h"
#include "support/air.h"
#include "support/attachments.h"
#include "support/billboards.h"
#include "support/cleanup.h"
#include "support/edits.h"
#include "support/host.h"
#include "support/lamps.h"
#include "support/meshes.h"
#include "support/outputs.h"
#include "support/runner.h"
#include "support/scenes.h"
#include "support/shader_cache.h"
#include "support/terrain.h"
#include "support/weather.h"

#include <math.h>
#include <stdlib.h>

static cumulus_result draw(tour *trip, cumulus_pass *pass, int canvas) {
    const target *into = &trip->canvases[canvas];
    cumulus_frame frame = trip->frame;
    frame.framebuffer = into->framebuffer;
    frame.depth_texture = into->depth_texture;
    frame.write_motion &= pass == trip->view;
    shader_cache_sync();
    target_clear(into, (const float[]){0, 0, 1}, 1.0f);
    return cumulus_render(pass, &frame);
}

cumulus_result tour_draw_reference(tour *trip) {
    return draw(trip, trip->reference, 0);
}

static cumulus_result create_context(tour *trip) {
    return cumulus_context_create(&trip->desc, &trip->context);
}

static cumulus_result prepare(tour *trip) {
    cumulus_result result = CUMULUS_OK;
    for (float progress = 0.0f; result == CUMULUS_OK && progress < 1.0f;) {
        result = cumulus_context_prepare(trip->context, 0, &progress);
    }
    return result;
}

static cumulus_result keep_programs(tour *trip) {
    size_t size = 0;
    cumulus_result result = cumulus_context_get_programs_size(trip->context, &size);
    void *bytes = malloc(size + 1);
    result = result ? result : cumulus_context_export_programs(trip->context, bytes, size);
    result = result ? result : cumulus_context_import_programs(trip->context, bytes, size);
    free(bytes);
    return result;
}

static cumulus_result create_reference(tour *trip) {
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_VIEW);
    desc.quality = CUMULUS_QUALITY_REFERENCE;
    return cumulus_pass_create(trip->context, &desc, &trip->reference);
}

static cumulus_result create_view(tour *trip) {
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_VIEW);
    desc.measure = CUMULUS_MEASURE_TIME;
    return cumulus_pass_create(trip->context, &desc, &trip->view);
}

static cumulus_result draw_view(tour *trip) {
    return draw(trip, trip->view, 0);
}

static cumulus_result prepare_view(tour *trip) {
    cumulus_frame frame = trip->frame;
    frame.framebuffer = trip->canvases[0].framebuffer;
    float progress = 0.0f;
    return cumulus_pass_prepare(trip->view, &frame, &progress);
}

static cumulus_result draw_by_blending(tour *trip) {
    return draw(trip, trip->view, 1);
}

static cumulus_result draw_multisampled(tour *trip) {
    return draw(trip, trip->view, 2);
}

static cumulus_result draw_with(tour *trip, cumulus_quality quality, cumulus_measure measure,
                                uint32_t keeps) {
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_VIEW);
    desc.quality = quality;
    desc.measure = measure;
    desc.keep_textures = keeps;
    const cumulus_result result = cumulus_pass_set(trip->view, &desc);
    return result == CUMULUS_OK ? draw_view(trip) : result;
}

static cumulus_result draw_and_keep_textures(tour *trip) {
    trip->frame.write_motion = 1;
    return draw_with(trip, CUMULUS_QUALITY_MEDIUM, CUMULUS_MEASURE_NOTHING, 1);
}

static cumulus_result draw_and_count(tour *trip) {
    return draw_with(trip, CUMULUS_QUALITY_HIGH, CUMULUS_MEASURE_WORK, 0);
}

static cumulus_result trace_paths(tour *trip) {
    return draw_with(trip, CUMULUS_QUALITY_PATH_TRACED, CUMULUS_MEASURE_NOTHING, 0);
}

static cumulus_result draw_at_low_quality(tour *trip) {
    return draw_with(trip, CUMULUS_QUALITY_LOW, CUMULUS_MEASURE_NOTHING, 0);
}

static cumulus_result create_sun(tour *trip) {
    return cumulus_light_create(trip->context, NULL, &trip->lights[0]);
}

static cumulus_result create_lamp(tour *trip) {
    const cumulus_light_desc desc = point_lamp((vector){0, 150, 200}, 1e5);
    return cumulus_light_create(trip->context, &desc, &trip->lights[1]);
}

static cumulus_result destroy_lamp(tour *trip) {
    cumulus_light_destroy(trip->lights[1]);
    trip->lights[1] = NULL;
    return CUMULUS_OK;
}

static cumulus_result create_volume(tour *trip) {
    return cumulus_volume_create(trip->context, NULL, &trip->volumes[trip->volumes[0] != NULL]);
}

static cumulus_result destroy_volume(tour *trip) {
    cumulus_volume_destroy(trip->volumes[1]);
    trip->volumes[1] = NULL;
    return CUMULUS_OK;
}

static cumulus_result set_shape(tour *trip) {
    cumulus_shape shape = small_shape(1);
    shape.cell_size = 16.0f;
    return cumulus_volume_set_shape(trip->volumes[0], &shape);
}

static cumulus_result set_grid(tour *trip) {
    return cumulus_volume_set_grid(trip->volumes[1], &trip->grid);
}

static cumulus_result set_mesh(tour *trip) {
    cumulus_mesh_cloud cloud = plain_mesh_cloud(25);
    cloud.billow_size = 4.0f;
    return cumulus_volume_set_mesh(trip->volumes[1], &trip->mesh, &cloud);
}

static cumulus_result set_automaton(tour *trip) {
    cumulus_automaton automaton = small_automaton(1);
    automaton.start_time = -64.0;
    return cumulus_volume_set_automaton(trip->volumes[1], &automaton);
}

/* Each is larger than the box so far. */
static cumulus_result add_keyframe(tour *trip) {
    cumulus_grid grid = trip->grid;
    grid.local_from_grid[12] += 60.0 * trip->keyframe_count;
    const cumulus_result result =
        cumulus_volume_add_keyframe(trip->volumes[1], &grid, trip->keyframe_count);
    trip->keyframe_count += result == CUMULUS_OK;
    return result;
}

static cumulus_result create_disturber(tour *trip) {
    const cumulus_disturber_desc desc =
        flying(plain_disturber(matrix_translation((vector){0, 100, 100})), (vector){20, 0, 0});
    return cumulus_disturber_create(trip->context, &desc, &trip->disturber);
}

static cumulus_result shape_disturber(tour *trip) {
    return cumulus_disturber_set_mesh(trip->disturber, &trip->mesh);
}

static cumulus_result create_ripple(tour *trip) {
    return cumulus_ripple_create(trip->context, NULL, &trip->ripple);
}

static cumulus_result pass_time(tour *trip) {
    trip->frame.time += 1.0;
    return CUMULUS_OK;
}

static cumulus_result create_billboards(tour *trip) {
    return cumulus_billboards_create(trip->context, NULL, &trip->billboards);
}

static cumulus_result set_atlas(tour *trip) {
    static const texel GREY[] = {{80, 0, 0, 200}, {0, 0, 0, 90}};
    cumulus_billboard_atlas atlas = atlas_of(GREY, 2, 1);
    atlas.side_light = atlas.texels;
    return cumulus_billboards_set_atlas(trip->billboards, &atlas);
}

static cumulus_result scatter_billboards(tour *trip) {
    cumulus_billboard_scatter scatter;
    cumulus_billboard_scatter_init(&scatter, sizeof scatter);
    scatter.count = 20;
    return cumulus_billboards_scatter(trip->billboards, &scatter);
}

static cumulus_result place_billboard(tour *trip) {
    const cumulus_billboard card = card_at((vector){-300, 200, -300}, 400);
    return cumulus_billboards_place(trip->billboards, &card, 1);
}

static cumulus_result bake_volume(tour *trip) {
    cumulus_billboard_bake bake = small_bake();
    bake.count = 1;
    bake.volumes = (const cumulus_volume *const *)trip->volumes;
    return cumulus_billboards_bake_atlas(trip->billboards, &bake);
}

static cumulus_result bake_generated(tour *trip) {
    cumulus_billboard_bake bake = small_bake();
    bake.count = 1;
    return cumulus_billboards_bake_atlas(trip->billboards, &bake);
}

static cumulus_result destroy_billboards(tour *trip) {
    cumulus_billboards_destroy(trip->billboards);
    trip->billboards = NULL;
    return CUMULUS_OK;
}

static cumulus_result create_shadow(tour *trip) {
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_SHADOW);
    desc.shadow_resolution = 16;
    return cumulus_pass_create(trip->context, &desc, &trip->shadow);
}

static cumulus_result draw_shadow(tour *trip) {
    return cumulus_render(trip->shadow, &trip->frame);
}

static cumulus_result create_environment(tour *trip) {
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_ENVIRONMENT);
    desc.environment_resolution = 4;
    return cumulus_pass_create(trip->context, &desc, &trip->environment);
}

static cumulus_result draw_environment(tour *trip) {
    return cumulus_render(trip->environment, &trip->frame);
}

static cumulus_result create_query(tour *trip) {
    return cumulus_query_create(trip->context, &trip->query);
}

static cumulus_result ask_points(tour *trip, size_t count) {
    static const double POINTS[3 * 1000] = {0, 50, 0};
    return cumulus_query_ask(trip->query, POINTS, POINTS, count);
}

static cumulus_result ask(tour *trip) {
    return ask_points(trip, 1);
}

static cumulus_result ask_more(tour *trip) {
    return ask_points(trip, 300);
}

static cumulus_result read_answers(tour *trip) {
    cumulus_answers answers;
    cumulus_answers_init(&answers, sizeof answers);
    glFinish();
    const cumulus_result result = cumulus_query_read(trip->query, &answers);
    return result == CUMULUS_OK && answers.count != 300 ? CUMULUS_ERROR_GL_DRIVER : result;
}

static cumulus_result create_weather(tour *trip) {
    cumulus_weather_desc desc = small_weather();
    desc.preset = CUMULUS_PRESET_OVERCAST;
    return cumulus_weather_create(trip->context, &desc, &trip->weather);
}

static cumulus_result change_weather(tour *trip) {
    return cumulus_weather_set_preset(trip->weather, CUMULUS_PRESET_CLOUDY, 0.5);
}

static cumulus_result set_map(tour *trip) {
    const cumulus_weather_map map = map_of((const uint8_t[]){255, 200, 128}, 3, 1, 1000);
    return cumulus_weather_set_map(trip->weather, &map);
}

static cumulus_result set_layer_map(tour *trip) {
    cumulus_weather_map map = map_of((const uint8_t[]){255, 200, 128}, 3, 1, 1000);
    map.top = map.coverage;
    return cumulus_weather_set_layer_map(trip->weather, 0, &map);
}

/* With a layer that stays, and one that is new. */
static cumulus_result set_stages(tour *trip) {
    cumulus_layer_stage stages[2];
    cumulus_layer_stage_init(&stages[0], sizeof *stages);
    cumulus_layer_stage_init(&stages[1], sizeof *stages);
    stages[0].type = CUMULUS_CLOUD_STRATOCUMULUS;
    return cumulus_weather_set_stages(trip->weather, stages, 2);
}

static cumulus_result place_storm(tour *trip) {
    const cumulus_storm storm = storm_at(ORIGIN);
    return cumulus_weather_set_storms(trip->weather, &storm, 1);
}

/* For the layer that the change is dissolving. */
static cumulus_result set_former_map(tour *trip) {
    const cumulus_weather_map map = map_of((const uint8_t[]){200, 255}, 2, 1, 1000);
    return cumulus_weather_set_former_map(trip->weather, CUMULUS_CLOUD_CUMULUS, 0, &map);
}

static cumulus_result save_weather(tour *trip) {
    trip->state_size = cumulus_weather_export_size(trip->weather);
    return cumulus_weather_export(trip->weather, trip->state, sizeof trip->state);
}

/* It has a layer and a storm that the weather has since lost. */
static cumulus_result load_weather(tour *trip) {
    return cumulus_weather_import(trip->weather, trip->state, trip->state_size);
}

static cumulus_result remove_storms(tour *trip) {
    return cumulus_weather_set_storms(trip->weather, NULL, 0);
}

static cumulus_result schedule_rain(tour *trip) {
    const cumulus_layer layer = wet(deck(500, 800), 20);
    const cumulus_weather_change change = {.struct_size = sizeof change, .start_time = -1};
    return cumulus_weather_schedule_layers(trip->weather, &layer, 1, &change);
}

static cumulus_result add_strike(tour *trip) {
    cumulus_strike strike = strike_between((vector){0, 900, 0}, ORIGIN);
    strike.time = trip->frame.time;
    return cumulus_weather_add_strike(trip->weather, &strike);
}

static cumulus_result clear_strikes(tour *trip) {
    return cumulus_weather_clear_strikes(trip->weather);
}

static cumulus_result set_heights(tour *trip) {
    const cumulus_terrain terrain = plateau(0, 150);
    return cumulus_context_set_terrain(trip->context, &terrain);
}

static cumulus_result remove_heights(tour *trip) {
    return cumulus_context_set_terrain(trip->context, NULL);
}

static cumulus_result destroy_weather(tour *trip) {
    cumulus_weather_destroy(trip->weather);
    trip->weather = NULL;
    return CUMULUS_OK;
}

static cumulus_result create_air(tour *trip) {
    const cumulus_atmosphere_desc desc = quick_air();
    return cumulus_atmosphere_create(trip->context, &desc, &trip->air);
}

static size_t size_of_tables(const tour *trip) {
    cumulus_atmosphere_status status;
    cumulus_atmosphere_status_init(&status, sizeof status);
    return cumulus_atmosphere_get_status(trip->air, &status) == CUMULUS_OK ? status.tables_size : 1;
}

static cumulus_result export_tables(tour *trip) {
    free(trip->tables);
    trip->tables = calloc(1, size_of_tables(trip));
    return cumulus_atmosphere_export(trip->air, trip->tables, size_of_tables(trip));
}

static cumulus_result import_tables(tour *trip) {
    return cumulus_atmosphere_import(trip->air, trip->tables, size_of_tables(trip));
}

/* By too little to see, so that it does not matter in which frame the new tables arrive. */
static cumulus_result change_air(tour *trip) {
    cumulus_atmosphere_desc desc = quick_air();
    desc.ozone_altitude += 1.0f;
    return cumulus_atmosphere_set(trip->air, &desc);
}

#define STEP(take) \
    { #take, take }

/* The weather is slowest to light, so it comes and goes first. */
const tour_step TOUR_STEPS[] = {
    STEP(create_context),     STEP(create_reference),

    STEP(create_sun),         STEP(create_view),
    STEP(create_weather),     STEP(set_map),
    STEP(set_layer_map),      STEP(set_stages),
    STEP(change_weather),     STEP(set_former_map),
    STEP(pass_time),          STEP(place_storm),
    STEP(save_weather),       STEP(remove_storms),
    STEP(schedule_rain),      STEP(add_strike),
    STEP(load_weather),       STEP(clear_strikes),
    STEP(destroy_weather),    STEP(create_volume),
    STEP(set_shape),          STEP(prepare_view),
    STEP(draw_view),          STEP(set_heights),
    STEP(draw_by_blending),   STEP(remove_heights),
    STEP(create_volume),      STEP(set_grid),
    STEP(set_mesh),           STEP(set_mesh),
    STEP(add_keyframe),       STEP(add_keyframe),
    STEP(set_automaton),      STEP(destroy_volume),
    STEP(create_disturber),   STEP(shape_disturber),
    STEP(create_ripple),      STEP(pass_time),
    STEP(create_billboards),  STEP(set_atlas),
    STEP(scatter_billboards), STEP(place_billboard),
    STEP(bake_volume),        STEP(bake_generated),
    STEP(draw_view),          STEP(destroy_billboards),
    STEP(create_shadow),      STEP(draw_shadow),
    STEP(create_environment), STEP(draw_environment),
    STEP(create_query),       STEP(ask),
    STEP(ask_more),           STEP(read_answers),
    STEP(create_air),         STEP(export_tables),
    STEP(import_tables),      STEP(draw_by_blending),
    STEP(draw_multisampled),  STEP(create_lamp),
    STEP(draw_view),          STEP(draw_and_count),
    STEP(destroy_lamp),       STEP(draw_and_keep_textures),
    STEP(trace_paths),        STEP(draw_at_low_quality),
    STEP(change_air),         STEP(prepare),
    STEP(keep_programs),
};
const int TOUR_STEP_COUNT = COUNT(TOUR_STEPS);

static void forget_handles(tour *trip) {
    free(trip->tables);
    *trip = (tour){.desc = trip->desc,
                   .grid = trip->grid,
                   .mesh = trip->mesh,
                   .canvases = {trip->canvases[0], trip->canvases[1], trip->canvases[2]},
                   .frame = trip->frame,
                   .context = trip->context};
    trip->frame.time = 0.0;
}

void tour_destroy_handles(tour *trip) {
    cumulus_pass *passes[] = {trip->reference, trip->view, trip->shadow, trip->environment};
    for (int i = 0; i < COUNT(passes); ++i) {
        cumulus_pass_destroy(passes[i]);
    }
    for (int i = 0; i < 2; ++i) {
        cumulus_volume_destroy(trip->volumes[i]);
        cumulus_light_destroy(trip->lights[i]);
    }
    cumulus_disturber_destroy(trip->disturber);
    cumulus_ripple_destroy(trip->ripple);
    cumulus_billboards_destroy(trip->billboards);
    cumulus_query_destroy(trip->query);
    cumulus_weather_destroy(trip->weather);
    cumulus_atmosphere_destroy(trip->air);
    forget_handles(trip);
}

void tour_end(tour *trip) {
    cumulus_context_destroy(trip->context);
    trip->context = NULL;
    forget_handles(trip);
}

static void end_tour(void *trip) {
    tour_end(trip);
}

tour *tour_create(cumulus_context_desc desc) {
    tour *trip = scratch(1, sizeof *trip);
    *trip = (tour){.desc = desc, .grid = grid_lumps(), .mesh = mesh_box((vector){200, 100, 150})};
    trip->canvases[0] = *host_add_target(TOUR_WIDTH, TOUR_HEIGHT, GL_RGBA32F);
    trip->canvases[1] = *host_add_target(TOUR_WIDTH, TOUR_HEIGHT, GL_RGB10_A2);
    trip->canvases[2] = *host_add_target(TOUR_WIDTH, TOUR_HEIGHT, GL_RGBA16F);
    trip->canvases[2].depth_texture = attach_multisampled(&trip->canvases[2], 4);
    cumulus_frame_init(&trip->frame, sizeof trip->frame);
    trip->frame.viewport[2] = TOUR_WIDTH;
    trip->frame.viewport[3] = TOUR_HEIGHT;
    camera_look_at((double[]){0, 20, 600}, (double[]){0, 120, 0}, trip->frame.view);
    camera_perspective(40 * DEGREE, (double)TOUR_WIDTH / TOUR_HEIGHT, 0.1, INFINITY,
                       trip->frame.projection);
    cleanup_add(end_tour, trip);
    return trip;
}
