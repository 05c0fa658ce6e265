/* Seeded sequences of calls with extreme values. None may crash, hang the GPU, leak, fail with no
 * message, give the host a NaN, or spoil what the context draws afterwards. */
#include "suite.h"

#include "diary.h"
#include "driver.h"
#include "ledger.h"
#include "loop_guard.h"
#include "player.h"
#include "setting.h"
#include "support/attachments.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/outputs.h"
#include "support/random.h"
#include "support/scenes.h"

enum { ROUNDS = 6, MOVES_A_ROUND = 30, USUAL_SEQUENCES = 4 };
/* Anything larger is refused as the GPU's memory running out, which keeps sequences quick. */
enum { MOST_TEXELS = 1 << 22 };

typedef struct move {
    const char *name;
    cumulus_result (*make)(player *self);
} move;

#define MOVE(make) \
    { #make, make }

#define DESTROY(kind, handle) (cumulus_##kind##_destroy(handle), (handle) = NULL)

/* All but the atmosphere, whose tables take long to build. */
enum { DESTROYED_KINDS = 7 };

static void destroy(player *self, int kind, int seat) {
    switch (kind) {
    case 0:
        DESTROY(pass, self->passes[seat]);
        break;
    case 1:
        DESTROY(volume, self->volumes[seat]);
        break;
    case 2:
        DESTROY(light, self->lights[seat]);
        break;
    case 3:
        DESTROY(disturber, self->disturbers[seat]);
        break;
    case 4:
        DESTROY(ripple, self->ripples[seat]);
        break;
    case 5:
        DESTROY(billboards, self->billboards);
        break;
    default:
        DESTROY(weather, self->weather);
    }
}

static cumulus_result destroy_any(player *self) {
    const int kind = player_choose(self, DESTROYED_KINDS);
    destroy(self, kind, player_choose(self, PLAYER_SEATS));
    return CUMULUS_OK;
}

static void destroy_all(player *self) {
    for (int i = 0; i < DESTROYED_KINDS * PLAYER_SEATS; ++i) {
        destroy(self, i / PLAYER_SEATS, i % PLAYER_SEATS);
    }
}

static void make(player *self, move chosen) {
    diary_add("\n%s", chosen.name);
    const int errors = driver.errors;
    const cumulus_result result = chosen.make(self);
    if (result != CUMULUS_OK && result != CUMULUS_ERROR_NULL_HANDLE) {
        diary_add(": %s", cumulus_context_error(self->context));
        ck_assert_msg(driver.errors > errors, "%s failed with no message", chosen.name);
        ck_assert_msg(result <= CUMULUS_ERROR_OUT_OF_MEMORY || result == CUMULUS_ERROR_FRAMEBUFFER,
                      "%s gave %d", chosen.name, result);
    }
    const char *runaway = loop_guard_finding();
    ck_assert_msg(runaway == NULL, "%s: %s", chosen.name, runaway);
    host_assert_no_complaints();
}

/* The moves of one subject. The first ones, made several times, put it in the world. */
typedef struct subject {
    int founding_count;
    move moves[8];
} subject;

enum { SUBJECT_VOLUMES, SUBJECT_EDITS, SUBJECT_BILLBOARDS, SUBJECT_WEATHER, SUBJECT_SKY };

static const subject SUBJECTS[] = {
    {2,
     {MOVE(move_volume), MOVE(move_grid), MOVE(move_volume), MOVE(move_shape), MOVE(move_mesh),
      MOVE(move_automaton)}},
    {2, {MOVE(move_object), MOVE(move_hull), MOVE(move_ripple)}},
    {3, {MOVE(move_billboards), MOVE(move_pictures), MOVE(move_cards), MOVE(move_cards)}},
    {2,
     {MOVE(move_weather), MOVE(move_layers), MOVE(move_layers), MOVE(move_offset), MOVE(move_map)}},
    {0, {MOVE(move_haze), MOVE(move_heavens), MOVE(move_heavens), MOVE(move_observer)}},
    {1,
     {MOVE(move_light), MOVE(move_light), MOVE(move_ambient), MOVE(move_gains),
      MOVE(ask_sunlight)}},
    {1,
     {MOVE(move_pass), MOVE(move_camera), MOVE(move_frame), MOVE(move_frame), MOVE(move_depth),
      MOVE(move_origin), MOVE(destroy_any)}},
};

static move any_move(player *self, const subject *among) {
    for (;;) {
        const move chosen = among->moves[random_below(&self->seed, COUNT(among->moves))];
        if (chosen.make != NULL) {
            return chosen;
        }
    }
}

static void found(player *self, const subject *wanted) {
    for (int i = 0; i < wanted->founding_count * PLAYER_SEATS; ++i) {
        make(self, wanted->moves[i / PLAYER_SEATS]);
    }
}

static void play_round(player *self) {
    /* One in so many rounds has each. The weather is slow to light. */
    static const int RARITY[COUNT(SUBJECTS)] = {1, 2, 3, 4, 1, 1, 1};
    const subject *present[COUNT(SUBJECTS)];
    int count = 0;
    make(self, (move)MOVE(move_camera));
    for (int i = 0; i < COUNT(SUBJECTS); ++i) {
        if (random_below(&self->seed, RARITY[i]) == 0 && (i != SUBJECT_SKY || self->air != NULL)) {
            present[count++] = &SUBJECTS[i];
            found(self, &SUBJECTS[i]);
        }
    }
    for (int i = 0; i < MOVES_A_ROUND; ++i) {
        make(self, any_move(self, present[random_below(&self->seed, count)]));
        if (self->passes[CUMULUS_PASS_VIEW] == NULL) {
            make(self, (move)MOVE(move_pass));
        }
        make(self, (move)MOVE(draw_picture));
        make(self, random_below(&self->seed, 2) ? (move)MOVE(draw_map) : (move)MOVE(ask_clouds));
    }
    destroy_all(self);
    assert_ok(cumulus_context_set_origin(self->context, (const double[]){0, 0, 0}));
}

/* A plain cloud in the default light. */
static picture plain_picture(player *self) {
    cumulus_ambient ambient;
    cumulus_ambient_init(&ambient, sizeof ambient);
    cumulus_gains gains;
    cumulus_gains_init(&gains, sizeof gains);
    assert_ok(cumulus_context_set_ambient(self->context, &ambient));
    assert_ok(cumulus_context_set_gains(self->context, &gains));
    assert_ok(cumulus_light_create(self->context, NULL, &self->lights[0]));
    assert_ok(cumulus_volume_create(self->context, NULL, &self->volumes[0]));
    cumulus_shape shape = small_shape(1);
    shape.cell_size = 16.0f;
    assert_ok(cumulus_volume_set_shape(self->volumes[0], &shape));
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_VIEW);
    desc.quality = CUMULUS_QUALITY_REFERENCE;
    assert_ok(cumulus_pass_create(self->context, &desc, &self->passes[0]));
    cumulus_frame frame = player_frame(self, (vector){0, 20, 600});
    frame.framebuffer = self->canvases[0].framebuffer;
    target_clear(&self->canvases[0], (const float[]){0, 0, 1}, 1.0f);
    assert_ok(cumulus_render(self->passes[0], &frame));
    destroy_all(self);
    return picture_read(&self->canvases[0]);
}

static player *player_create(uint64_t seed) {
    player *self = scratch(1, sizeof *self);
    self->seed = seed;
    self->desc = driver_desc();
    driver.most_texels = MOST_TEXELS;
    driver.guards_loops = true;
    loop_guard_start();
    self->canvases[0] = *host_add_target(PLAYER_WIDTH, PLAYER_HEIGHT, GL_RGBA32F);
    self->canvases[1] = *host_add_target(PLAYER_WIDTH, PLAYER_HEIGHT, GL_RGBA16F);
    attach_colour(&self->canvases[1], RENDERBUFFER, GL_RGBA16F);
    self->canvases[2] = *host_add_target(PLAYER_WIDTH, PLAYER_HEIGHT, GL_RGBA16F);
    self->canvases[2].depth_texture = attach_multisampled(&self->canvases[2], 4);
    const target *depths = host_add_target(PLAYER_WIDTH, PLAYER_HEIGHT, GL_R32F);
    target_clear(depths, (const float[]){1, 1, 1}, 1.0f);
    self->depth_texture = depths->colour_texture;

    self->desc.up_axis = player_choose(self, 2);
    self->desc.metres_per_unit = (const double[]){1, 1, 1e-6, 1e6}[player_choose(self, 4)];
    self->context = world_open(&self->desc);
    assert_ok(cumulus_query_create(self->context, &self->query));
    return self;
}

static void print_diary(void *unused) {
    (void)unused;
    diary_print();
}

static int sequence_count(void) {
    return setting("CUMULUS_TEST_SEQUENCES", USUAL_SEQUENCES, 1);
}

START_TEST(a_random_sequence_of_extreme_calls_does_no_harm) {
    diary_start(sequence_count() == 1);
    diary_add("\nCUMULUS_TEST_SEED=%d", _i);
    cleanup_add(print_diary, NULL);
    player *self = player_create((uint64_t)_i);
    const picture before = plain_picture(self);
    for (int round = 0; round < ROUNDS; ++round) {
        while (_i % 2 == 0 && self->air == NULL) {
            make(self, (move)MOVE(move_air));
        }
        play_round(self);
    }
    DESTROY(atmosphere, self->air);
    assert_alike(plain_picture(self), before, ROUNDING);
    ck_assert_msg(self->cloudy_frames >= MOVES_A_ROUND / 3, "only %d frames showed anything",
                  self->cloudy_frames);
    cleanup_now(self->context);
    ledger_assert_empty();
    diary_start(false);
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
    const int first = setting("CUMULUS_TEST_SEED", 1, 0);
    TCase *group = runner_add_group(suite, "random");
    tcase_add_loop_test(group, a_random_sequence_of_extreme_calls_does_no_harm, first,
                        first + sequence_count());
    tcase_add_test(runner_add_group(suite, "guard"), the_guard_finds_a_long_loop_by_its_line);
}
