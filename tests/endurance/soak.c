/* A long game, in which everything moves and each lap is like the one before last. */
#include "suite.h"

#include "driver.h"
#include "leak_tracker.h"
#include "setting.h"
#include "support/air.h"
#include "support/billboards.h"
#include "support/cleanup.h"
#include "support/edits.h"
#include "support/host.h"
#include "support/lamps.h"
#include "support/meshes.h"
#include "support/outputs.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>
#include <stdio.h>

static const double LAP_S = 8.0;
/* The first two laps hold every event, and the next two every change from one to another. */
enum { WARMING_LAPS = 4, MIN_LAPS = 6 };
enum { BRIEF_LAP_FRAMES = 3, FULL_LAP_FRAMES = 8, MAX_LAP_FRAMES = 480 };

typedef struct game {
    int lap_frames;
    view *camera;
    picture seen;
    cumulus_pass *shadow;
    cumulus_pass *environment;
    cumulus_query *query;
    cumulus_atmosphere *air;
    cumulus_weather *weather;
    cumulus_volume *visitor;
    cumulus_light *lamp;
    cumulus_disturber *aircraft;
    cumulus_ripple *ripple;
} game;

static game game_start(int lap_frames) {
    const int scale = headless_is_software() ? 1 : 8;
    game play = {.lap_frames = lap_frames, .air = add_air(quick_air()), .query = add_query()};
    play.camera = view_create(24 * scale, 16 * scale, CUMULUS_QUALITY_MEDIUM);
    play.seen = picture_create(24 * scale, 16 * scale);
    view_set_measure(play.camera, CUMULUS_MEASURE_TIME);
    play.shadow = add_shadow_pass(16 * scale, 4000);
    play.environment = add_environment_pass(4 * scale, 1);
    cumulus_weather_desc weather = small_weather();
    weather.evolution = 1.0;
    play.weather = add_weather(weather, NULL, 0);
    cumulus_volume_desc medium = plain_medium(0.05, matrix_identity());
    medium.detail = 1.0f;
    medium.wind[0] = 5.0;
    cumulus_automaton automaton = small_automaton(1);
    automaton.start_time = -64.0;
    assert_ok(cumulus_volume_set_automaton(world_add_volume(&medium), &automaton));
    play.lamp = add_lamp(point_lamp(ORIGIN, 1e4));
    cumulus_disturber_desc aircraft = plain_disturber(matrix_identity());
    aircraft.heal_time = (float)(LAP_S / 2);
    play.aircraft = add_sphere(aircraft, 30);
    play.ripple = add_ripple(default_ripple());
    add_card(card_at((vector){0, 900, -3000}, 800), 0, 0, 200);
    return play;
}

static void start_lap(game *play, int lap) {
    const bool is_odd = lap % 2 == 1;
    const cumulus_layer layer =
        blown(still_layer(CUMULUS_CLOUD_CUMULUS, is_odd ? 0.5 : 0.3), (vector){10, 0, 4});
    assert_ok(cumulus_weather_set_layers(play->weather, &layer, 1, LAP_S / 2));
    if (play->visitor != NULL) {
        cumulus_volume_destroy(play->visitor);
    }
    const cumulus_volume_desc medium = plain_medium(0.05, matrix_translation((vector){300, 0, 0}));
    cumulus_shape shape = small_shape(1 + is_odd);
    shape.cell_size = is_odd ? 16.0f : 24.0f;
    assert_ok(cumulus_volume_create(world(), &medium, &play->visitor));
    assert_ok(cumulus_volume_set_shape(play->visitor, &shape));
    cumulus_ripple_desc ripple = default_ripple();
    ripple.start_time = lap * LAP_S;
    assert_ok(cumulus_ripple_set(play->ripple, &ripple));
}

static void move_everything(game *play, double time) {
    const double angle = 2 * PI * time / LAP_S;
    const vector round = {cos(angle), 0, sin(angle)};
    const vector middle = {0, 120, 0};
    view_look(play->camera, vector_add((vector){0, 60, 700}, vector_scale(round, 100)),
              (vector){0, 250, 0});
    play->camera->frame.time = time;
    set_heavens(play->air, plain_heavens(40 + 5 * round.x, 150 + 5 * round.z));
    set_lamp(play->lamp, point_lamp(vector_add(middle, vector_scale(round, -200)), 1e4));
    move_disturber(play->aircraft, vector_add(middle, vector_scale(round, 100)));
}

static void draw(game *play, int frame) {
    view *camera = play->camera;
    assert_ok(cumulus_render(play->shadow, &camera->frame));
    assert_ok(cumulus_render(play->environment, &camera->frame));
    view_clear(camera);
    assert_ok(cumulus_render(camera->pass, &camera->frame));
    assert_ok(cumulus_query_ask(play->query, (double[]){0, 100, 0}, (double[]){0, 5000, 0}, 1));
    target_read(camera->canvas, play->seen.rgba);

    const cumulus_answers answers = answers_of(play->query);
    const cumulus_pass_outputs outputs = outputs_of(play->environment);
    double sum = answers.count > 0 ? answers.extinctions[0] + answers.transmittances[0] : 0.0;
    for (int i = 0; i < COUNT(outputs.ambient); ++i) {
        sum += outputs.ambient[i];
    }
    ck_assert_msg(isfinite(sum) && picture_is_finite_and_not_negative(play->seen),
                  "frame %d has a NaN", frame);
}

static void play_lap(game *play, int lap) {
    for (int frame = 0; frame < play->lap_frames; ++frame) {
        move_everything(play, (lap + (double)frame / play->lap_frames) * LAP_S);
        draw(play, lap * play->lap_frames + frame);
        if (frame == 0) {
            start_lap(play, lap);
        }
    }
}

/* With the clock stopped, and with no camera cut: what has built up in the history stays. */
static picture paused(game *play) {
    return view_render(play->camera, SETTLING_FRAMES);
}

typedef struct usage {
    uint64_t cpu_bytes;
    uint64_t gpu_bytes;
    uint64_t things;
} usage;

static uint64_t greater(uint64_t left, uint64_t right) {
    return left > right ? left : right;
}

static void note_usage(usage *most) {
    const cumulus_memory memory = world_memory();
    *most = (usage){greater(most->cpu_bytes, memory.cpu_bytes),
                    greater(most->gpu_bytes, memory.gpu_bytes),
                    greater(most->things, (uint64_t)tracker_count())};
}

/* A context that joins for the last two laps must draw what one that played them all does. */
START_TEST(a_long_game_shows_no_growth_drift_or_nan) {
    const int usual_frames = runner_repetitions(BRIEF_LAP_FRAMES, FULL_LAP_FRAMES) * MIN_LAPS;
    const int frames = setting("CUMULUS_TEST_FRAMES", usual_frames, FULL_LAP_FRAMES * MIN_LAPS);
    const int lap_frames = (int)fmin(floor((double)frames / MIN_LAPS), MAX_LAP_FRAMES);
    const int laps = (frames + lap_frames - 1) / lap_frames;
    const cumulus_context_desc desc = driver_desc();
    world_open(&desc);
    game old = game_start(lap_frames);
    usage early = {0};
    usage late = {0};
    for (int lap = 0; lap < laps; ++lap) {
        play_lap(&old, lap);
        note_usage(lap < WARMING_LAPS ? &early : &late);
    }
    const picture aged = paused(&old);

    world_open(&desc);
    game young = game_start(lap_frames);
    play_lap(&young, laps - 2);
    play_lap(&young, laps - 1);
    const picture fresh = paused(&young);
    const double drift = fmax(picture_error(aged, fresh, RED), picture_error(aged, fresh, GREEN));
    printf("%d frames on %s: drift %.2f%%; GPU bytes %llu, then %llu\n", laps * lap_frames,
           (const char *)glGetString(GL_RENDERER), 100 * drift, (unsigned long long)early.gpu_bytes,
           (unsigned long long)late.gpu_bytes);
    ck_assert_uint_le(late.cpu_bytes, early.cpu_bytes);
    ck_assert_uint_le(late.gpu_bytes, early.gpu_bytes);
    ck_assert_uint_le(late.things, early.things);
    ck_assert_double_le(drift, 0.02);
}
END_TEST

void add_soak_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "soak");
    tcase_add_test(group, a_long_game_shows_no_growth_drift_or_nan);
}
