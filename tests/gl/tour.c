#include "tour.h"

#include "hazards.h"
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

#include <string.h>

/* Odd, so that the passes' textures have texels that no frame writes. */
enum { WIDTH = 19, HEIGHT = 13 };
static const double FRAME_S = 0.02;

static tour *taken;
static const char *scene;
static double now;

static void keep(picture image) {
    ck_assert_int_lt(taken->count, MOST_SIGHTS);
    taken->sights[taken->count++] = (struct sight){scene, image};
}

static void keep_floats(const float *values, int count) {
    const picture image = picture_create((count + 3) / 4, 1);
    memcpy(image.rgba, values, (size_t)count * sizeof *values);
    keep(image);
}

static cumulus_pass_outputs render(cumulus_pass *pass, cumulus_frame frame) {
    frame.time = now += FRAME_S;
    const cumulus_pass_outputs outputs = render_outputs(pass, frame);
    shader_cache_sync();
    const GLuint textures[] = {outputs.colour_texture, outputs.depth_texture, outputs.haze_texture,
                               outputs.shadow_texture, outputs.environment_texture};
    for (int i = 0; i < COUNT(textures); ++i) {
        hazards_hand_to_host(textures[i]);
    }
    return outputs;
}

/* The camera slides between frames, and then stands still for one. */
static void look(view *camera, int frames) {
    cumulus_pass_outputs outputs = {0};
    for (int i = 0; i < frames; ++i) {
        camera->frame.view[12] += i + 1 < frames ? 3.0 : 0.0;
        view_clear(camera);
        outputs = render(camera->pass, camera->frame);
        hazards_hand_to_host(camera->canvas->colour_texture);
    }
    keep(picture_resolved(camera->canvas));
    if (outputs.colour_texture != 0) {
        keep(read_texture(GL_TEXTURE_2D, outputs.colour_texture, 0));
        keep(read_texture(GL_TEXTURE_2D_ARRAY, outputs.depth_texture, 0));
        keep(read_texture(GL_TEXTURE_3D, outputs.haze_texture, 0));
    }
}

/* Cloud fills it. Every fifth pixel has geometry, in the midst of the cloud. */
static view *add_view(cumulus_quality quality) {
    view *camera = view_create(WIDTH, HEIGHT, quality);
    view_use_target(camera, host_add_target(WIDTH, HEIGHT, GL_RGBA16F));
    view_set_lens(camera, 16 * DEGREE);
    float depths[WIDTH * HEIGHT];
    for (int i = 0; i < COUNT(depths); ++i) {
        depths[i] = i % 5 == 0 && i < COUNT(depths) / 2 ? view_depth_at(camera, 590) : 1.0f;
    }
    view_set_depth(camera, depths);
    return camera;
}

static view *add_multisampled_view(cumulus_quality quality) {
    view *sampled = add_view(quality);
    sampled->frame.depth_texture = attach_multisampled(sampled->canvas, 4);
    target_clear(sampled->canvas, sampled->background, 1.0f);
    glEnable(GL_DEPTH_TEST);
    draw_triangle(use_host_shader("void main() { colour = vec4(0.0); }"), (vector){-1, -1, 0},
                  (vector){0.3, -1, 0}, (vector){-0.2, 1, 0});
    glDisable(GL_DEPTH_TEST);
    return sampled;
}

/* With all of the film's layers. The second frame adds to the first. */
static void trace_as(const view *model) {
    view *traced = add_multisampled_view(CUMULUS_QUALITY_PATH_TRACED);
    memcpy(traced->frame.view, model->frame.view, sizeof traced->frame.view);
    view_set_lens(traced, 60 * DEGREE);
    view_keep_textures(traced);
    traced->frame.time = now;
    render_outputs(traced->pass, traced->frame);
    now -= FRAME_S;
    look(traced, 1);
}

static void look_at_every_target(void) {
    view *image = add_view(CUMULUS_QUALITY_LOW);
    view *drawn = add_view(CUMULUS_QUALITY_LOW);
    attach_colour(drawn->canvas, RENDERBUFFER, GL_RGBA8);
    view *sampled = add_multisampled_view(CUMULUS_QUALITY_LOW);
    view *const cameras[] = {image, drawn, sampled};
    for (int i = 0; i < 2 * COUNT(cameras); ++i) {
        cameras[i / 2]->frame.tone_map = (uint32_t)i % 2;
        look(cameras[i / 2], 1);
    }
}

static void look_at_maps(vector eye, double range) {
    cumulus_pass *shadow = add_shadow_pass(17, range);
    render(shadow, frame_at(eye, 0));
    const cumulus_pass_outputs shade = render(shadow, frame_at(eye, 0));
    keep(read_texture(GL_TEXTURE_2D, shade.shadow_texture, 0));
    keep(read_texture(GL_TEXTURE_2D_ARRAY, shade.depth_texture, 0));

    cumulus_pass *environment = add_environment_pass(4, 1);
    render(environment, frame_at(eye, 0));
    glFinish();
    const cumulus_pass_outputs cube = render(environment, frame_at(eye, 0));
    keep(read_texture(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, cube.environment_texture, 1));
    keep_floats(cube.ambient, COUNT(cube.ambient));

    cumulus_query *query = add_query();
    const vector points[] = {eye, ORIGIN, {range, 0, 0}};
    const vector ends[] = {ORIGIN, ORIGIN, {10 * range, 5 * range, 0}};
    ask_and_wait(query, points, NULL, COUNT(points));
    keep_floats(ask_and_wait(query, points, ends, COUNT(points)).transmittances, COUNT(points));
}

enum { SOURCES = 4 };

/* They overlap. */
static void add_every_source(cumulus_volume *volumes[SOURCES]) {
    const cumulus_grid balls[] = {grid_ball(90, 15), grid_ball(75, 15)};
    volumes[0] = add_grid(balls[0], plain_medium(0.01, matrix_identity()));
    for (int i = 0; i < COUNT(balls); ++i) {
        assert_ok(cumulus_volume_add_keyframe(volumes[0], &balls[i], now + 10.0 * i));
    }
    cumulus_shape shape = small_shape(1);
    shape.cell_size = 16.0f;
    volumes[1] = add_shape(shape);

    const cumulus_mesh mesh = mesh_box((vector){90, 60, 40});
    cumulus_mesh_cloud cloud = plain_mesh_cloud(12);
    cloud.billow_size = 4.0f;
    volumes[2] = world_add_volume(NULL);
    place_volume(volumes[2], matrix_translation((vector){90, 50, 50}));
    assert_ok(cumulus_volume_set_mesh(volumes[2], &mesh, &cloud));

    cumulus_automaton automaton = small_automaton(1);
    automaton.size[0] = automaton.size[2] = automaton.size[1];
    automaton.start_time = -50.0;
    volumes[3] = world_add_volume(NULL);
    place_volume(volumes[3], matrix_translation((vector){-70, -60, 60}));
    assert_ok(cumulus_volume_set_automaton(volumes[3], &automaton));
}

static void see_edits(view *camera) {
    scene = "edits";
    cumulus_disturber_desc desc = flying(plain_disturber(matrix_identity()), (vector){90, 0, 20});
    desc.raggedness = desc.rim = 0.5f;
    cumulus_disturber *hole = add_sphere(desc, 40);
    look(camera, 2);
    cumulus_ripple_desc wave = default_ripple();
    wave.start_time = -2.0;
    cumulus_ripple *ripple = add_ripple(wave);
    look(camera, 1);
    cleanup_now(ripple);
    cleanup_now(hole);
}

enum { LAMPS = 3 };

static void add_every_lamp(cumulus_light *lamps[LAMPS], vector at) {
    lamps[0] = add_lamp(point_lamp(at, 1e4));
    lamps[1] =
        add_lamp(spot_lamp(vector_add(at, (vector){0, -150, 0}), 1e4, (vector){0, 1, 0}, 0.5));
    lamps[2] =
        add_lamp(area_lamp(vector_add(at, (vector){-99, 0, 0}), 1e4, (vector){1, 0, 0}, 80, 30));
}

static void remove_lamps(cumulus_light *lamps[LAMPS]) {
    for (int i = 0; i < LAMPS; ++i) {
        cleanup_now(lamps[i]);
    }
}

static void see_every_march(view *usual) {
    scene = "lamps";
    view *keeping = add_view(CUMULUS_QUALITY_MEDIUM);
    view_keep_textures(keeping);
    keeping->frame.write_motion = 1;
    look(keeping, 1);
    view *counting = add_view(CUMULUS_QUALITY_HIGH);
    view_set_measure(counting, CUMULUS_MEASURE_WORK);
    cumulus_light *lamps[LAMPS];
    add_every_lamp(lamps, (vector){10, 0, 30});
    look(usual, 2);
    look(keeping, 1);
    look(counting, 1);

    scene = "billboards";
    cumulus_billboards *card = add_card(card_at((vector){40, 0, 150}, 70), 40, 90, 200);
    cumulus_billboards *baked = add_set(still_set());
    const cumulus_billboard_bake bake = small_bake();
    assert_ok(cumulus_billboards_bake_atlas(baked, &bake));
    const cumulus_billboard picture_of_cloud = card_at((vector){-40, 60, 200}, 200);
    assert_ok(cumulus_billboards_place(baked, &picture_of_cloud, 1));
    look(keeping, 1);
    look(counting, 1);
    remove_lamps(lamps);
    look(usual, 1);
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_ENVIRONMENT);
    desc.environment_resolution = 4;
    desc.measure = CUMULUS_MEASURE_WORK;
    render(world_add_pass(&desc), frame_at(ORIGIN, 0));
    cleanup_now(baked);
    cleanup_now(card);
}

/* The rod has the other volumes cut, and the grid is mostly empty pages. */
static void see_pages(view *camera) {
    scene = "pages";
    cumulus_volume *rod = add_hidden_block(24, 24, 900);
    const cumulus_grid grid = grid_empty(160, 20, 160, 2);
    grid_draw_ball(&grid, (vector){-140, 0, -140}, 18);
    grid_draw_ball(&grid, (vector){140, 0, 140}, 18);
    const matrix aside = matrix_translation((vector){-140, 0, 0});
    cumulus_volume *sparse = add_grid(grid, plain_medium(0.05, aside));
    cumulus_disturber *hole = add_sphere(plain_disturber(matrix_identity()), 40);
    cumulus_light *lamp = add_lamp(point_lamp((vector){10, 0, 30}, 1e4));
    look(camera, 2);
    cumulus_ripple_desc wave = default_ripple();
    wave.start_time = now - 2.0;
    cumulus_ripple *ripple = add_ripple(wave);
    look(camera, 1);
    cleanup_now(ripple);
    cleanup_now(lamp);
    cleanup_now(hole);
    cleanup_now(sparse);
    cleanup_now(rod);
}

static void see_volumes(void) {
    scene = "volumes";
    cumulus_light *sun = add_daylight();
    cumulus_volume *volumes[SOURCES];
    add_every_source(volumes);
    view *camera = add_view(CUMULUS_QUALITY_MEDIUM);
    look(camera, 3);
    view *exact = add_view(CUMULUS_QUALITY_REFERENCE);
    look(exact, 2);
    view_look(exact, (vector){0, -60, 0}, (vector){0, 0, -100});
    look(exact, 1);
    see_edits(camera);
    see_every_march(camera);
    scene = "targets";
    look_at_every_target();
    look_at_maps((vector){0, 0, 200}, 300);
    see_pages(camera);
    for (int i = 0; i < SOURCES; ++i) {
        cleanup_now(volumes[i]);
    }

    scene = "billboards alone";
    cumulus_billboards *card = add_card(card_at(ORIGIN, 100), 40, 90, 200);
    view_keep_textures(camera);
    look(camera, 2);
    cleanup_now(card);
    scene = "nothing";
    look(camera, 1);
    cleanup_now(sun);
}

static void see_sky(void) {
    scene = "sky";
    cumulus_atmosphere_desc desc = quick_air();
    desc.visibility = 150e3f; /* clear enough for the shells to show */
    cumulus_atmosphere *air = add_bare_air(&desc);
    const exported tables = air_export(air);
    assert_ok(cumulus_atmosphere_import(air, tables.bytes, tables.size));
    set_heavens(air, plain_heavens(20, 0));
    const cumulus_layer layers[] = {wet(still_layer(CUMULUS_CLOUD_CUMULUS, 0.5), 5),
                                    wet(still_layer(CUMULUS_CLOUD_STRATUS, 0.3), 5),
                                    still_layer(CUMULUS_CLOUD_FOG, 0.2),
                                    still_layer(CUMULUS_CLOUD_CIRRUS, 0.5)};
    cumulus_weather *weather = add_weather(small_weather(), layers, COUNT(layers));
    const cumulus_storm storm = storm_at((vector){0, 0, -1000});
    assert_ok(cumulus_weather_set_storms(weather, &storm, 1));
    set_terrain(plateau(0, 900));
    view *camera = add_view(CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 60 * DEGREE);
    /* Fast enough for the finest cascade to scroll. */
    for (int i = 0; i < 8; ++i) {
        view_look(camera, (vector){45 * i, 1300, 0}, (vector){45 * i, 1500, -1000});
        render(camera->pass, camera->frame);
    }
    look(camera, 1);
    look_at_maps((vector){300, 100, 0}, 200e3);

    scene = "lightning";
    cumulus_strike strike = strike_between((vector){300, 2500, -600}, (vector){300, 0, -300});
    strike.time = now;
    assert_ok(cumulus_weather_add_strike(weather, &strike));
    camera->frame.shelter_texture = camera->frame.terrain_shadow_texture =
        add_depth_row((const float[]){0.5f, 1.0f}, 2);
    look(camera, 1);

    scene = "night";
    assert_ok(cumulus_weather_set_storms(weather, NULL, 0));
    assert_ok(cumulus_weather_set_layers(weather, layers, 1, 0));
    cumulus_heavens night;
    cumulus_heavens_init(&night, sizeof night);
    store_direction(toward(-20, 150), night.to_sun);
    store_direction(toward(25, 0), night.to_moon);
    night.moon_angular_radius = 0.1f;
    set_heavens(air, night);
    cumulus_light *lamps[LAMPS];
    add_every_lamp(lamps, (vector){300, 1300, -300});
    view_keep_textures(camera);
    look(camera, 2);
    scene = "path tracing";
    trace_as(camera);
    remove_lamps(lamps);
    cleanup_now(weather);
    look(camera, 1);

    scene = "targets under the sky";
    set_heavens(air, plain_heavens(1, 0));
    look_at_every_target();
}

const tour *take_tour(void) {
    taken = scratch(1, sizeof *taken);
    now = 0.0;
    see_volumes();
    see_sky();
    return taken;
}
