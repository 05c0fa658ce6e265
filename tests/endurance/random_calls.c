/* Seeded sequences of calls with extreme values. None may crash, hang the GPU, leak, fail with no
 * message, give the host a NaN, or spoil what the context draws afterwards. */
#include "suite.h"

#include "call_log.h"
#include "driver.h"
#include "fuzzer.h"
#include "leak_tracker.h"
#include "loop_guard.h"
#include "setting.h"
#include "support/attachments.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/outputs.h"
#include "support/random.h"
#include "support/scenes.h"
#include "support/shader_cache.h"

#include <math.h>
#include <stdlib.h>

enum { FULL_SEQUENCES = 4, FULL_ROUNDS = 6, ACTIONS_PER_ROUND = 30 };
/* Even seeds have an atmosphere. */
enum { FIRST_FULL_SEED = 1, BRIEF_SEED = 2 };
/* Anything larger is refused as the GPU's memory running out, which keeps sequences quick. */
enum { MAX_TEXELS = 1 << 22 };
static const double POLAR_RADIUS_M = 6356752.3;

typedef struct action {
    const char *name;
    cumulus_result (*make)(fuzzer *self);
} action;

#define ACTION(make) \
    { #make, make }

#define DESTROY(kind, handle) (cumulus_##kind##_destroy(handle), (handle) = NULL)

/* All but the atmosphere, whose tables take long to build. */
enum { DESTROYED_KINDS = 7 };

static void destroy(fuzzer *self, int kind, int index) {
    switch (kind) {
    case 0:
        DESTROY(pass, self->passes[index]);
        break;
    case 1:
        DESTROY(volume, self->volumes[index]);
        break;
    case 2:
        DESTROY(light, self->lights[index]);
        break;
    case 3:
        DESTROY(disturber, self->disturbers[index]);
        break;
    case 4:
        DESTROY(ripple, self->ripples[index]);
        break;
    case 5:
        DESTROY(billboards, self->billboards);
        break;
    default:
        DESTROY(weather, self->weather);
    }
}

static cumulus_result destroy_any(fuzzer *self) {
    const int kind = fuzzer_choose(self, DESTROYED_KINDS);
    destroy(self, kind, fuzzer_choose(self, HANDLES_PER_KIND));
    return CUMULUS_OK;
}

static void destroy_all(fuzzer *self) {
    for (int i = 0; i < DESTROYED_KINDS * HANDLES_PER_KIND; ++i) {
        destroy(self, i / HANDLES_PER_KIND, i % HANDLES_PER_KIND);
    }
}

static void make(fuzzer *self, action chosen) {
    call_log_add("\n%s", chosen.name);
    const int errors = driver.errors;
    const cumulus_result result = chosen.make(self);
    if (result != CUMULUS_OK && result != CUMULUS_ERROR_NULL_HANDLE) {
        call_log_add(": %s", cumulus_context_error(self->context));
        ck_assert_msg(driver.errors > errors, "%s failed with no message", chosen.name);
        ck_assert_msg(result <= CUMULUS_ERROR_OUT_OF_MEMORY || result == CUMULUS_ERROR_FRAMEBUFFER,
                      "%s gave %d", chosen.name, result);
    }
    const char *runaway = loop_guard_finding();
    ck_assert_msg(runaway == NULL, "%s: %s", chosen.name, runaway);
    host_assert_no_complaints();
    shader_cache_sync();
}

/* The actions on one feature. The first `setup_count` of them, each made for every handle, put the
 * feature in the world. */
typedef struct subject {
    int setup_count;
    action actions[14];
} subject;

enum { SUBJECT_VOLUMES, SUBJECT_EDITS, SUBJECT_BILLBOARDS, SUBJECT_WEATHER, SUBJECT_SKY };

static const subject SUBJECTS[] = {
    {2,
     {ACTION(fuzz_volume), ACTION(fuzz_grid), ACTION(fuzz_volume), ACTION(fuzz_shape),
      ACTION(fuzz_mesh), ACTION(fuzz_automaton)}},
    {2, {ACTION(fuzz_object), ACTION(fuzz_hull), ACTION(fuzz_ripple)}},
    {3, {ACTION(fuzz_billboards), ACTION(fuzz_pictures), ACTION(fuzz_cards), ACTION(fuzz_cards)}},
    {2,
     {ACTION(fuzz_weather), ACTION(fuzz_layers), ACTION(fuzz_layers), ACTION(fuzz_offset),
      ACTION(fuzz_map), ACTION(fuzz_patch), ACTION(fuzz_timeline), ACTION(fuzz_state),
      ACTION(fuzz_stages), ACTION(fuzz_freezing), ACTION(fuzz_storms), ACTION(fuzz_strike),
      ACTION(ask_strike), ACTION(ask_layer)}},
    {0, {ACTION(fuzz_haze), ACTION(fuzz_heavens), ACTION(fuzz_heavens), ACTION(fuzz_observer)}},
    {1,
     {ACTION(fuzz_light), ACTION(fuzz_light), ACTION(fuzz_ambient), ACTION(fuzz_gains),
      ACTION(fuzz_terrain), ACTION(ask_sunlight), ACTION(ask_place)}},
    {1,
     {ACTION(fuzz_pass), ACTION(fuzz_camera), ACTION(fuzz_frame), ACTION(fuzz_frame),
      ACTION(fuzz_depth), ACTION(fuzz_origin), ACTION(begin_frame), ACTION(prepare_picture),
      ACTION(destroy_any)}},
};

static action any_action(fuzzer *self, const subject *among) {
    for (;;) {
        const action chosen = among->actions[random_below(&self->seed, COUNT(among->actions))];
        if (chosen.make != NULL) {
            return chosen;
        }
    }
}

static void set_up(fuzzer *self, const subject *wanted) {
    for (int i = 0; i < wanted->setup_count * HANDLES_PER_KIND; ++i) {
        make(self, wanted->actions[i / HANDLES_PER_KIND]);
    }
}

static void play_round(fuzzer *self, bool has_every_subject) {
    /* Otherwise one round in so many has each. The weather is slow to light. */
    static const int RARITY[COUNT(SUBJECTS)] = {1, 2, 3, 4, 1, 1, 1};
    const subject *present[COUNT(SUBJECTS)];
    int count = 0;
    make(self, (action)ACTION(fuzz_camera));
    for (int i = 0; i < COUNT(SUBJECTS); ++i) {
        const bool is_chosen = random_below(&self->seed, RARITY[i]) == 0 || has_every_subject;
        if (is_chosen && (i != SUBJECT_SKY || self->air != NULL)) {
            present[count++] = &SUBJECTS[i];
            set_up(self, &SUBJECTS[i]);
        }
    }
    for (int i = 0; i < ACTIONS_PER_ROUND; ++i) {
        make(self, any_action(self, present[random_below(&self->seed, count)]));
        if (self->passes[CUMULUS_PASS_VIEW] == NULL) {
            make(self, (action)ACTION(fuzz_pass));
        }
        make(self, (action)ACTION(draw_picture));
        make(self,
             random_below(&self->seed, 2) ? (action)ACTION(draw_map) : (action)ACTION(ask_clouds));
    }
    destroy_all(self);
    assert_ok(cumulus_context_set_origin(self->context, self->home));
}

/* A plain cloud in the default light. */
static picture plain_picture(fuzzer *self) {
    cumulus_ambient ambient;
    cumulus_ambient_init(&ambient, sizeof ambient);
    cumulus_gains gains;
    cumulus_gains_init(&gains, sizeof gains);
    assert_ok(cumulus_context_set_ambient(self->context, &ambient));
    assert_ok(cumulus_context_set_gains(self->context, &gains));
    assert_ok(cumulus_context_set_terrain(self->context, NULL));
    assert_ok(cumulus_light_create(self->context, NULL, &self->lights[0]));
    assert_ok(cumulus_volume_create(self->context, NULL, &self->volumes[0]));
    cumulus_shape shape = small_shape(1);
    shape.cell_size = 16.0f;
    assert_ok(cumulus_volume_set_shape(self->volumes[0], &shape));
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_VIEW);
    desc.quality = CUMULUS_QUALITY_REFERENCE;
    assert_ok(cumulus_pass_create(self->context, &desc, &self->passes[0]));
    cumulus_frame frame = fuzzer_frame(self, (vector){0, 20, 600});
    frame.framebuffer = self->canvases[0].framebuffer;
    target_clear(&self->canvases[0], (const float[]){0, 0, 1}, 1.0f);
    assert_ok(cumulus_render(self->passes[0], &frame));
    destroy_all(self);
    return picture_read(&self->canvases[0]);
}

static fuzzer *fuzzer_create(uint64_t seed) {
    fuzzer *self = scratch(1, sizeof *self);
    self->seed = seed;
    self->desc = driver_desc();
    driver.max_texels = MAX_TEXELS;
    driver.guards_loops = true;
    loop_guard_start();
    self->canvases[0] = *host_add_target(FUZZER_WIDTH, FUZZER_HEIGHT, GL_RGBA32F);
    self->canvases[1] = *host_add_target(FUZZER_WIDTH, FUZZER_HEIGHT, GL_RGBA16F);
    attach_colour(&self->canvases[1], RENDERBUFFER, GL_RGBA16F);
    self->canvases[2] = *host_add_target(FUZZER_WIDTH, FUZZER_HEIGHT, GL_RGBA16F);
    self->canvases[2].depth_texture = attach_multisampled(&self->canvases[2], 4);
    const target *depths = host_add_target(FUZZER_WIDTH, FUZZER_HEIGHT, GL_R32F);
    target_clear(depths, (const float[]){1, 1, 1}, 1.0f);
    self->depth_texture = depths->colour_texture;

    self->desc.up_axis = fuzzer_choose(self, 2);
    self->desc.metres_per_unit = (const double[]){1, 1, 1e-6, 1e6}[fuzzer_choose(self, 4)];
    static const cumulus_world WORLDS[] = {CUMULUS_WORLD_ANCHORED, CUMULUS_WORLD_CENTRED,
                                           CUMULUS_WORLD_FLAT};
    self->desc.world = WORLDS[seed % COUNT(WORLDS)];
    if (self->desc.world == CUMULUS_WORLD_CENTRED) {
        /* In micrometres, the pole is further away than an origin may be. */
        self->desc.metres_per_unit = fmax(self->desc.metres_per_unit, 1e-3);
        self->desc.ellipsoid = CUMULUS_ELLIPSOID_WGS84;
        fuzzer_store_point(self, (vector){0, POLAR_RADIUS_M, 0}, self->home);
    }
    self->context = world_open(&self->desc);
    assert_ok(cumulus_context_set_origin(self->context, self->home));
    assert_ok(cumulus_query_create(self->context, &self->query));
    return self;
}

static void print_call_log(void *unused) {
    (void)unused;
    call_log_print();
}

static int sequence_count(void) {
    return setting("CUMULUS_TEST_SEQUENCES", runner_repetitions(1, FULL_SEQUENCES), 1);
}

START_TEST(a_random_sequence_of_extreme_calls_does_no_harm) {
    call_log_start(getenv("CUMULUS_TEST_SEED") != NULL && sequence_count() == 1);
    call_log_add("\nCUMULUS_TEST_SEED=%d", _i);
    cleanup_add(print_call_log, NULL);
    fuzzer *self = fuzzer_create((uint64_t)_i);
    const picture before = plain_picture(self);
    const int rounds = runner_repetitions(1, FULL_ROUNDS);
    for (int round = 0; round < rounds; ++round) {
        while (_i % 2 == 0 && self->air == NULL) {
            make(self, (action)ACTION(fuzz_air));
        }
        play_round(self, rounds == 1);
    }
    DESTROY(atmosphere, self->air);
    assert_alike(plain_picture(self), before, ROUNDING);
    ck_assert_msg(self->cloudy_frames >= ACTIONS_PER_ROUND / 3, "only %d frames showed anything",
                  self->cloudy_frames);
    cleanup_now(self->context);
    tracker_assert_empty();
    call_log_start(false);
}
END_TEST

/* Its second loop does end, so that a broken guard hangs no GPU. */
START_TEST(the_guard_finds_a_long_loop_by_its_line) {
    static const char KERNEL[] = "#version 430\n"
                                 "layout(local_size_x = 1) in;\n"
                                 "#line 7 1\n"
                                 "void main() { for (int i = 0; i < 100; i++) {}\n"
                                 "    for (int i = 0; i < 60000; i++) {} }\n"
                                 "// source 0: kernel.comp\n"
                                 "// source 1: walk.glsl\n";
    host_shared();
    loop_guard_start();
    const GLuint shader = glCreateShader(GL_COMPUTE_SHADER);
    const GLuint program = glCreateProgram();
    loop_guard_set_source(shader, KERNEL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    ck_assert_ptr_null(loop_guard_finding());
    glUseProgram(program);
    glDispatchCompute(1, 1, 1);
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteShader(shader);
    ck_assert_pstr_eq(loop_guard_finding(), "kernel.comp ran away in the loop at walk.glsl:8");
}
END_TEST

void add_random_call_tests(Suite *suite) {
    const int first =
        setting("CUMULUS_TEST_SEED", runner_repetitions(BRIEF_SEED, FIRST_FULL_SEED), 0);
    TCase *group = runner_add_group(suite, "random");
    tcase_add_loop_test(group, a_random_sequence_of_extreme_calls_does_no_harm, first,
                        first + sequence_count());
    tcase_add_test(runner_add_group(suite, "guard"), the_guard_finds_a_long_loop_by_its_line);
}
