/* Every call that touches GL works under any state, and leaves that state as it found it. */
#include "suite.h"

#include "imitation.h"
#include "support/air.h"
#include "support/attachments.h"
#include "support/billboards.h"
#include "support/cleanup.h"
#include "support/edits.h"
#include "support/host.h"
#include "support/lamps.h"
#include "support/meshes.h"
#include "support/scenes.h"
#include "support/weather.h"
#include "under.h"

#include <string.h>

enum { WIDTH = 15, HEIGHT = 11, SAMPLES = 4 };

/* Some states only bite on one kind of framebuffer, so each run draws into all of these. */
typedef struct canvases {
    view *camera; /* multisampled, with floats, and brighter than 1 */
    const target *resolved;
    const target *display;  /* sRGB, with a stencil buffer */
    const target *image;    /* which a kernel blends into, with other kinds of texture attached */
    const target *deferred; /* with several draw buffers, and drawn into */
} canvases;

typedef struct outcome {
    picture multisampled;
    picture display;
    picture image;
    picture deferred;
} outcome;

static canvases create_canvases(void) {
    canvases made = {.camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM)};
    view_set_wall(made.camera, 620);
    view_set_lens(made.camera, 25 * DEGREE);
    const GLuint samples = host_add_texture(GL_TEXTURE_2D_MULTISAMPLE);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, SAMPLES, GL_RGBA16F, WIDTH, HEIGHT,
                              GL_TRUE);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, samples, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, 0, 0);

    made.resolved = host_add_target(WIDTH, HEIGHT, GL_RGBA16F);
    made.display = host_add_target(WIDTH, HEIGHT, GL_SRGB8_ALPHA8);
    const GLuint stencil = host_add_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH24_STENCIL8, WIDTH, HEIGHT);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, stencil, 0);

    made.image = host_add_target(WIDTH, HEIGHT, GL_RGBA16F);
    const GLuint layers = host_add_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA8, WIDTH, HEIGHT, 2);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, layers, 0, 1);
    const GLuint rectangle = host_add_texture(GL_TEXTURE_RECTANGLE);
    glTexStorage2D(GL_TEXTURE_RECTANGLE, 1, GL_RGBA8, WIDTH, HEIGHT);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, rectangle, 0);

    const GLuint normals = host_add_target(WIDTH, HEIGHT, GL_RGBA8)->colour_texture;
    made.deferred = host_add_target(WIDTH, HEIGHT, GL_RGBA16F);
    attach_colour(made.deferred, RENDERBUFFER, GL_RGBA16F);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT2, normals, 0);
    glDrawBuffers(3, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2});
    return made;
}

static outcome read_canvases(const canvases *drawn) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn->camera->canvas->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn->resolved->framebuffer);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return (outcome){picture_read(drawn->resolved), picture_read(drawn->display),
                     picture_read(drawn->image), picture_read(drawn->deferred)};
}

static void draw_into(const target *canvas, int choice, cumulus_pass *pass, cumulus_frame frame,
                      const view *camera) {
    target_clear(canvas, camera->background, 1.0f);
    frame.framebuffer = canvas->framebuffer;
    CALL_UNDER(choice, assert_ok(cumulus_render(pass, &frame)));
}

static void draw_under(int choice, const canvases *into) {
    cumulus_pass_desc desc;
    cumulus_pass_desc_init(&desc, sizeof desc);
    desc.measure = CUMULUS_MEASURE_TIME;
    cumulus_pass *pass = world_add_pass(&desc);
    cumulus_frame frame = into->camera->frame;
    frame.exposure = 4.0f;
    frame.write_motion = 1;
    view_clear(into->camera);
    CALL_UNDER(choice, assert_ok(cumulus_render(pass, &frame)));

    draw_into(into->image, choice, pass, frame, into->camera);
    draw_into(into->deferred, choice, pass, frame, into->camera);

    desc.measure = CUMULUS_MEASURE_WORK;
    assert_ok(cumulus_pass_set(pass, &desc));
    frame.exposure = 1.0f;
    draw_into(into->display, choice, pass, frame, into->camera);
    cumulus_pass_stats stats;
    cumulus_pass_stats_init(&stats, sizeof stats);
    assert_ok(cumulus_pass_get_stats(pass, &stats));
    ck_assert_msg(stats.lit_samples > 0, "under %s, no samples were counted", name_of(choice));

    frame.framebuffer = UINT16_MAX;
    CALL_UNDER(choice, ck_assert_int_ne(cumulus_render(pass, &frame), CUMULUS_OK));
    CALL_UNDER(choice, cleanup_now(pass));
}

/* Thin fog in front of the wall, placed by a map with odd sides. */
static cumulus_weather *add_weather_under(int choice) {
    static const uint8_t COVERAGE[] = {255, 0, 200, 0, 255, 90, 160, 255, 0};
    const cumulus_weather_map map = map_of(COVERAGE, 3, 3, 300);
    cumulus_layer layer = deck(0, 100);
    layer.density = 0.1f;
    cumulus_weather *weather = NULL;
    CALL_UNDER(choice, weather = add_preset(CUMULUS_PRESET_CLEAR));
    CALL_UNDER(choice, assert_ok(cumulus_weather_set_preset(weather, CUMULUS_PRESET_CLOUDY, 0)));
    CALL_UNDER(choice, assert_ok(cumulus_weather_set_layers(weather, &layer, 1, 0)));
    CALL_UNDER(choice, assert_ok(cumulus_weather_set_map(weather, &map)));
    cumulus_weather_map patch = map_of(COVERAGE + 1, 2, 2, 300);
    patch.row_stride = 3;
    CALL_UNDER(choice, assert_ok(cumulus_weather_update_map(weather, 1, 1, &patch)));
    return weather;
}

/* The grid is lopsided and has odd sides, so a wrong row length or alignment would show. */
static outcome run_under(int choice, const canvases *into) {
    cumulus_grid grid = grid_empty(15, 13, 11, 16);
    grid_draw_ball(&grid, (vector){-40, 30, 10}, 55);
    cumulus_volume_desc medium = plain_medium(0.02, matrix_identity());
    medium.detail = 0.5f;
    cumulus_volume *from_grid = world_add_volume(&medium);
    CALL_UNDER(choice, assert_ok(cumulus_volume_set_grid(from_grid, &grid)));

    cumulus_shape shape = small_shape(1);
    shape.cell_size = 24.0f;
    medium = plain_medium(0.01, matrix_translation((vector){80, -150, 0}));
    cumulus_volume *generated = world_add_volume(&medium);
    CALL_UNDER(choice, assert_ok(cumulus_volume_set_shape(generated, &shape)));

    cumulus_weather *weather = add_weather_under(choice);
    draw_under(choice, into);
    CALL_UNDER(choice, assert_ok(cumulus_weather_set_map(weather, NULL)));
    CALL_UNDER(choice, cleanup_now(weather));
    CALL_UNDER(choice, cleanup_now(generated));
    CALL_UNDER(choice, cleanup_now(from_grid));
    return read_canvases(into);
}

/* A mesh and an update of it, a cloud that the frames grow, and edits to both. */
static outcome run_sources_under(int choice, const canvases *into) {
    const cumulus_mesh mesh = mesh_box((vector){90, 60, 40});
    const cumulus_mesh_cloud cloud = plain_mesh_cloud(20);
    cumulus_volume_desc medium = plain_medium(0.02, matrix_translation((vector){110, 70, 50}));
    cumulus_volume *from_mesh = world_add_volume(&medium);
    CALL_UNDER(choice, assert_ok(cumulus_volume_set_mesh(from_mesh, &mesh, &cloud)));
    CALL_UNDER(choice, assert_ok(cumulus_volume_set_mesh(from_mesh, &mesh, &cloud)));

    const cumulus_grid puff = grid_ball(30, 10);
    medium = plain_medium(0.02, matrix_translation((vector){-120, 90, 0}));
    cumulus_volume *animated = world_add_volume(&medium);
    CALL_UNDER(choice, assert_ok(cumulus_volume_add_keyframe(animated, &puff, 0)));

    cumulus_automaton automaton = small_automaton(1);
    automaton.start_time = -50.0;
    medium = plain_medium(0.02, matrix_translation((vector){-60, -150, 60}));
    cumulus_volume *grown = world_add_volume(&medium);
    CALL_UNDER(choice, assert_ok(cumulus_volume_set_automaton(grown, &automaton)));

    cumulus_disturber *hole =
        add_sphere(plain_disturber(matrix_translation((vector){110, 70, 50})), 50);
    cumulus_ripple_desc wave = default_ripple();
    wave.start_time = -4.0;
    cumulus_ripple *ripple = add_ripple(wave);
    draw_under(choice, into);
    cleanup_now(ripple);
    cleanup_now(hole);
    CALL_UNDER(choice, cleanup_now(grown));
    CALL_UNDER(choice, cleanup_now(from_mesh));
    return read_canvases(into);
}

static picture trace_under(int choice) {
    cumulus_volume *cloud = add_ball(ORIGIN, 120, 0.02);
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_PATH_TRACED);
    for (int frame = 0; frame < 2; ++frame) {
        view_clear(camera);
        CALL_UNDER(choice, assert_ok(cumulus_render(camera->pass, &camera->frame)));
    }
    CALL_UNDER(choice, cleanup_now(camera->pass));
    cleanup_now(cloud);
    return picture_read(camera->canvas);
}

static void assert_same_outcome(outcome got, outcome wanted, int choice) {
    const char *mismatch = picture_mismatch(got.multisampled, wanted.multisampled, ROUNDING);
    ck_assert_msg(mismatch == NULL, "under %s, with multisampling: %s", name_of(choice), mismatch);
    mismatch = picture_mismatch(got.display, wanted.display, ROUNDING);
    ck_assert_msg(mismatch == NULL, "under %s, with sRGB: %s", name_of(choice), mismatch);
    mismatch = picture_mismatch(got.image, wanted.image, ROUNDING);
    ck_assert_msg(mismatch == NULL, "under %s, with an image: %s", name_of(choice), mismatch);
    mismatch = picture_mismatch(got.deferred, wanted.deferred, ROUNDING);
    ck_assert_msg(mismatch == NULL, "under %s, with several draw buffers: %s", name_of(choice),
                  mismatch);
    host_assert_no_complaints();
}

START_TEST(no_hostile_state_alters_the_picture_or_is_altered) {
    open_host(_i);
    ck_assert(is_compatibility_context() == (_i == HEADLESS_COMPATIBILITY));
    hostile_prepare();
    const cumulus_context_desc desc = world_desc();

    CALL_UNDER(NO_ITEM, world_open(&desc));
    add_daylight();
    canvases into = create_canvases();
    const outcome wanted = run_under(NO_ITEM, &into);
    for (int choice = next_choice(NO_ITEM); choice != NO_ITEM; choice = next_choice(choice)) {
        assert_same_outcome(run_under(choice, &into), wanted, choice);
    }

    cumulus_context *context = NULL;
    CALL_UNDER(EVERY_ITEM, context = world_open(&desc));
    cumulus_light *sun = add_daylight();
    assert_same_outcome(run_under(EVERY_ITEM, &into), wanted, EVERY_ITEM);
    cleanup_now(sun);
    CALL_UNDER(EVERY_ITEM, cleanup_now(context));
}
END_TEST

/* These are slow, and so run only under every state at once. */
START_TEST(no_hostile_state_alters_meshes_growth_and_edits_or_is_altered) {
    open_host(_i);
    hostile_prepare();
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    add_daylight();
    const canvases into = create_canvases();
    const outcome wanted = run_sources_under(NO_ITEM, &into);
    CALL_UNDER(EVERY_ITEM, world_open(&desc));
    add_daylight();
    assert_same_outcome(run_sources_under(EVERY_ITEM, &into), wanted, EVERY_ITEM);
}
END_TEST

START_TEST(no_hostile_state_alters_path_tracing_or_is_altered) {
    open_host(_i);
    hostile_prepare();
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    add_daylight();
    const picture wanted = trace_under(NO_ITEM);
    assert_alike(trace_under(EVERY_ITEM), wanted, ROUNDING);
}
END_TEST

/* Hazy geometry, brighter than 1, in the canvases with floats. */
static outcome draw_haze_under(int choice, const canvases *into) {
    cumulus_frame frame = into->camera->frame;
    frame.exposure = 20.0f;
    view_clear(into->camera);
    CALL_UNDER(choice, assert_ok(cumulus_render(into->camera->pass, &frame)));
    draw_into(into->image, choice, into->camera->pass, frame, into->camera);
    draw_into(into->deferred, choice, into->camera->pass, frame, into->camera);
    return read_canvases(into);
}

static outcome draw_sky_under(int choice, const canvases *into) {
    cumulus_frame frame = into->camera->frame;
    frame.depth_texture = 0;
    draw_into(into->display, choice, into->camera->pass, frame, into->camera);
    return read_canvases(into);
}

static outcome draw_air_under(int choice, const canvases *into) {
    draw_haze_under(choice, into);
    return draw_sky_under(choice, into);
}

static void assert_same_air(outcome got, outcome wanted, int choice) {
    ck_assert_msg(picture_equals(got.multisampled, wanted.multisampled) &&
                      picture_equals(got.display, wanted.display) &&
                      picture_equals(got.image, wanted.image) &&
                      picture_equals(got.deferred, wanted.deferred),
                  "under %s, the atmosphere looks different", name_of(choice));
    host_assert_no_complaints();
}

static void export_under(int choice, cumulus_atmosphere *air, exported wanted) {
    exported got;
    CALL_UNDER(choice, got = air_export(air));
    ck_assert_msg(memcmp(got.bytes, wanted.bytes, got.size) == 0, "under %s, other tables came out",
                  name_of(choice));
    cleanup_now(got.bytes);
}

/* A cloud with its shadow in the haze, and a lamp that lights both. */
static outcome draw_lamp_and_shafts_under(int choice, const canvases *into) {
    cumulus_volume *cloud =
        add_grid(grid_ball(80, 20), plain_medium(0.03, matrix_translation((vector){0, 60, 100})));
    cumulus_light *lamp =
        add_lamp(spot_lamp((vector){-150, 10, 150}, 1e4, (vector){1, 0.3, -0.3}, 0.5));
    into->camera->frame.camera_cut = 1;
    const outcome drawn = draw_haze_under(choice, into);
    into->camera->frame.camera_cut = 0;
    cleanup_now(lamp);
    cleanup_now(cloud);
    return drawn;
}

/* Building the sky's tables is slow, so that is done only under every state at once. */
START_TEST(no_hostile_state_alters_the_atmosphere_or_is_altered) {
    open_host(_i);
    hostile_prepare();
    const cumulus_context_desc context_desc = world_desc();
    world_open(&context_desc);
    const canvases into = create_canvases();
    cumulus_atmosphere_desc desc = quick_air();
    desc.visibility = 3000.0f;
    cumulus_atmosphere *air = add_bare_air(&desc);
    const outcome wanted = draw_air_under(NO_ITEM, &into);
    ck_assert_double_gt(picture_mean(wanted.multisampled, RED), 0.1);
    ck_assert_double_gt(picture_mean(wanted.display, RED), 0.01);
    ck_assert_double_gt(picture_mean(wanted.image, RED), 0.1);
    const exported tables = air_export(air);
    for (int choice = next_choice(NO_ITEM); choice != NO_ITEM; choice = next_choice(choice)) {
        CALL_UNDER(choice, assert_ok(cumulus_atmosphere_import(air, tables.bytes, tables.size)));
        export_under(choice, air, tables);
        assert_same_air(draw_sky_under(choice, &into), wanted, choice);
    }
    /* Apart from the sky, since each change of exposure builds the view tables again. */
    for (int choice = next_choice(NO_ITEM); choice != NO_ITEM; choice = next_choice(choice)) {
        assert_same_air(draw_haze_under(choice, &into), wanted, choice);
    }

    const outcome lamplit = draw_lamp_and_shafts_under(NO_ITEM, &into);
    ck_assert(!picture_equals(lamplit.image, wanted.image));
    assert_same_air(draw_lamp_and_shafts_under(EVERY_ITEM, &into), lamplit, EVERY_ITEM);

    CALL_UNDER(EVERY_ITEM, cleanup_now(air));
    CALL_UNDER(EVERY_ITEM, air = add_bare_air(&desc));
    CALL_UNDER(EVERY_ITEM, assert_ok(cumulus_atmosphere_finish(air)));
    export_under(EVERY_ITEM, air, tables);
    CALL_UNDER(EVERY_ITEM, ck_assert_int_ne(cumulus_atmosphere_import(air, "", 1), CUMULUS_OK));
    /* These frames also take the first steps of a rebuild. */
    desc.mie_anisotropy = 0.5f;
    assert_ok(cumulus_atmosphere_set(air, &desc));
    assert_same_air(draw_air_under(EVERY_ITEM, &into), wanted, EVERY_ITEM);
}
END_TEST

/* Two sets, so that one's pictures are copied as the other gets its own. The atlas has odd sides.
 * They are drawn with a volume, or alone. */
static outcome run_billboards_under(int choice, const canvases *into, bool has_volume) {
    static const texel TEXELS[] = {{0, 0, 9, 255}, {90, 200, 0, 40}, {0, 0, 200, 0},
                                   {30, 0, 0, 99}, {0, 9, 90, 255},  {200, 0, 9, 160},
                                   {9, 9, 9, 9}};
    cumulus_volume *volume = add_grid(grid_ball(60, 20), plain_medium(0.01, matrix_identity()));
    cumulus_billboards *sets[2] = {add_set(still_set()), add_set(still_set())};
    cumulus_billboard_bake bake = small_bake();
    bake.count = 1;
    const cumulus_volume *baked = volume;
    bake.volumes = has_volume ? &baked : NULL;
    CALL_UNDER(choice, assert_ok(cumulus_billboards_bake_atlas(sets[0], &bake)));
    cumulus_billboard_atlas atlas = atlas_of(TEXELS, 3, 2);
    atlas.side_light = (const uint8_t *)&TEXELS[1];
    CALL_UNDER(choice, assert_ok(cumulus_billboards_set_atlas(sets[1], &atlas)));
    for (int i = 0; i < 2; ++i) {
        const cumulus_billboard card = card_at((vector){120 * i - 60, 40 * i, 100}, 200);
        assert_ok(cumulus_billboards_place(sets[i], &card, 1));
    }
    if (has_volume) {
        draw_under(choice, into);
    } else {
        cleanup_now(volume);
        draw_air_under(choice, into);
    }
    CALL_UNDER(choice, cleanup_now(sets[1]));
    CALL_UNDER(choice, cleanup_now(sets[0]));
    if (has_volume) {
        cleanup_now(volume);
    }
    return read_canvases(into);
}

/* They draw into the framebuffer as volumes do, so every state at once is enough. */
START_TEST(no_hostile_state_alters_billboards_or_is_altered) {
    open_host(_i);
    hostile_prepare();
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    add_daylight();
    const canvases into = create_canvases();
    for (int has_volume = 0; has_volume < 2; ++has_volume) {
        const outcome wanted = run_billboards_under(NO_ITEM, &into, has_volume);
        assert_same_outcome(run_billboards_under(EVERY_ITEM, &into, has_volume), wanted,
                            EVERY_ITEM);
    }
}
END_TEST

/* Guards the tests above: a state that the snapshot missed could be changed unseen. */
START_TEST(the_snapshot_sees_every_hostile_state) {
    open_host(HEADLESS_COMPATIBILITY);
    hostile_prepare();
    for (int item = 0; item < hostile_count(); ++item) {
        hostile_set(item, false);
        const snapshot *before = snapshot_take();
        hostile_set(item, true);
        ck_assert_msg(!hostile_applies(item) || snapshot_find_change(before) != NULL, "%s",
                      hostile_name(item));
        hostile_set(item, false);
    }
}
END_TEST

void add_contract_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "contract");
    tcase_add_loop_test(group, no_hostile_state_alters_the_picture_or_is_altered, 0, 2);
    tcase_add_test(group, the_snapshot_sees_every_hostile_state);
    tcase_add_loop_test(runner_add_group(suite, "sources"),
                        no_hostile_state_alters_meshes_growth_and_edits_or_is_altered, 0,
                        profile_count());
    tcase_add_loop_test(runner_add_group(suite, "tracing"),
                        no_hostile_state_alters_path_tracing_or_is_altered, 0, profile_count());
    tcase_add_loop_test(runner_add_group(suite, "atmosphere"),
                        no_hostile_state_alters_the_atmosphere_or_is_altered, 0, profile_count());
    tcase_add_loop_test(runner_add_group(suite, "billboards"),
                        no_hostile_state_alters_billboards_or_is_altered, 0, profile_count());
}
