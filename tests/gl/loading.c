/* Compiling ahead, and keeping programs between runs. */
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
#include "support/outputs.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/terrain.h"
#include "support/weather.h"
#include "under.h"

#include <string.h>

enum { FEATURE_COUNT = 21, ALL_FEATURES = (1 << FEATURE_COUNT) - 1, MOST_NAMES = 1 << 16 };

static struct {
    int compiles, links, loads, empty_dispatches;
    bool is_holding;          /* the driver's threads finish nothing */
    bool is_busy[MOST_NAMES]; /* by the name of a shader or a program, while it is holding */
    int waits;                /* questions that a busy driver could only answer by blocking */
    bool refuses_binaries;
} driver;

static void GLAPIENTRY compile_shader(GLuint shader) {
    driver.compiles++;
    driver.is_busy[shader % MOST_NAMES] = true;
    glCompileShader(shader);
}

static void GLAPIENTRY link_program(GLuint program) {
    driver.links++;
    driver.is_busy[program % MOST_NAMES] = true;
    glLinkProgram(program);
}

static void GLAPIENTRY load_binary(GLuint program, GLenum format, const void *binary,
                                   GLsizei length) {
    driver.loads++;
    if (!driver.refuses_binaries) {
        glProgramBinary(program, format, binary, length);
    }
}

static void answer(GLuint object, GLenum name, GLint *value) {
    const bool is_busy = driver.is_holding && driver.is_busy[object % MOST_NAMES];
    if (name == GL_COMPLETION_STATUS_KHR) {
        *value = *value && !is_busy;
    } else {
        driver.waits += is_busy;
    }
}

static void GLAPIENTRY get_shader(GLuint shader, GLenum name, GLint *value) {
    glGetShaderiv(shader, name, value);
    answer(shader, name, value);
}

static void GLAPIENTRY get_program(GLuint program, GLenum name, GLint *value) {
    glGetProgramiv(program, name, value);
    answer(program, name, value);
}

#define WATCHED                                                                           \
    SUBSTITUTE(glCompileShader, compile_shader), SUBSTITUTE(glLinkProgram, link_program), \
        SUBSTITUTE(glProgramBinary, load_binary), SUBSTITUTE(glGetShaderiv, get_shader),  \
        SUBSTITUTE(glGetProgramiv, get_program)

static const substitute WATCHING[] = {WATCHED, {NULL, NULL}};

static void open_world(const substitute *substitutes) {
    memset(&driver, 0, sizeof driver);
    world_open_with(substitutes);
}

static int builds(void) {
    return driver.compiles + driver.links + driver.loads;
}

static float step(uint32_t features) {
    float progress = -1.0f;
    assert_ok(cumulus_context_prepare(world(), features, &progress));
    return progress;
}

/* No step does more than compile a program's two shaders, and progress never goes back. */
static void prepare(uint32_t features) {
    for (float progress = 0.0f; progress < 1.0f;) {
        const int before = builds();
        const float next = step(features);
        ck_assert_int_le(builds() - before, 2);
        ck_assert(next >= progress && next <= 1.0f);
        progress = next;
    }
}

static void add_clouds(uint32_t features) {
    if (features & CUMULUS_FEATURE_BILLBOARDS) {
        add_card(card_at(ORIGIN, 70), 40, 90, 200);
        const cumulus_billboard_bake bake = small_bake();
        assert_ok(cumulus_billboards_bake_atlas(add_set(still_set()), &bake));
    }
    add_ball(ORIGIN, 90, 0.01);
    if (features & CUMULUS_FEATURE_SHAPES) {
        add_shape(small_shape(1));
    }
    if (features & CUMULUS_FEATURE_MESHES) {
        const cumulus_mesh mesh = mesh_box((vector){90, 60, 40});
        cumulus_mesh_cloud cloud = plain_mesh_cloud(12);
        cloud.billow_size = 4.0f;
        assert_ok(cumulus_volume_set_mesh(world_add_volume(NULL), &mesh, &cloud));
    }
    if (features & CUMULUS_FEATURE_AUTOMATA) {
        const cumulus_automaton automaton = small_automaton(1);
        assert_ok(cumulus_volume_set_automaton(world_add_volume(NULL), &automaton));
    }
    if (features & CUMULUS_FEATURE_KEYFRAMES) {
        const cumulus_grid puff = grid_ball(40, 8);
        assert_ok(cumulus_volume_add_keyframe(world_add_volume(NULL), &puff, 0));
    }
    if (features & CUMULUS_FEATURE_ANY_VOLUMES) {
        add_hidden_block(24, 24, 900);
        add_hidden_block(100, 20, 100);
    }
    if (features & CUMULUS_FEATURE_WEATHER) {
        cumulus_weather *weather = add_preset(
            features & CUMULUS_FEATURE_PRECIPITATION ? CUMULUS_PRESET_RAIN : CUMULUS_PRESET_STORM);
        const cumulus_strike strike = strike_between((vector){0, 900, 0}, ORIGIN);
        if (features & CUMULUS_FEATURE_LIGHTNING) {
            assert_ok(cumulus_weather_add_strike(weather, &strike));
        }
    }
    if (features & CUMULUS_FEATURE_TERRAIN) {
        set_terrain(plateau(0, 900));
    }
}

static void draw_at(cumulus_quality quality, uint32_t features) {
    view *camera = view_create(WINDOW_WIDTH, WINDOW_HEIGHT, quality);
    if (features & CUMULUS_FEATURE_TEXTURES) {
        view_keep_textures(camera);
    }
    camera->frame.write_motion = (features & CUMULUS_FEATURE_MOTION) != 0;
    view_render(camera, 2);
    attach_colour(camera->canvas, RENDERBUFFER, GL_RGBA8);
    view_render(camera, 1);
    if (features & CUMULUS_FEATURE_MULTISAMPLING) {
        camera->frame.depth_texture = attach_multisampled(camera->canvas, 4);
        assert_ok(cumulus_render(camera->pass, &camera->frame));
    }
    const cumulus_pass_kind kinds[] = {CUMULUS_PASS_SHADOW, CUMULUS_PASS_ENVIRONMENT};
    const uint32_t needs[] = {CUMULUS_FEATURE_SHADOWS, CUMULUS_FEATURE_ENVIRONMENT};
    for (int i = 0; i < COUNT(kinds); ++i) {
        cumulus_pass_desc desc = pass_desc_of_kind(kinds[i]);
        desc.quality = quality;
        if (features & needs[i]) {
            render_outputs(world_add_pass(&desc), frame_at(ORIGIN, 0));
        }
    }
}

static void use(uint32_t features) {
    add_clouds(features);
    if (features & CUMULUS_FEATURE_ATMOSPHERE) {
        const cumulus_atmosphere_desc desc = quick_air();
        /* At dusk, when both the sun and the moon give light. */
        cumulus_heavens dusk = plain_heavens(-4, 0);
        dusk.moon_gain = 1.0f;
        store_direction(toward(30, 180), dusk.to_moon);
        set_heavens(add_bare_air(&desc), dusk);
    } else {
        add_daylight();
    }
    if (features & CUMULUS_FEATURE_LAMPS) {
        add_lamp(point_lamp(ORIGIN, 1e4));
    }
    if (features & CUMULUS_FEATURE_DISTURBING) {
        add_sphere(plain_disturber(matrix_identity()), 40);
        cumulus_ripple_desc wave = default_ripple();
        wave.start_time = -2.0;
        add_ripple(wave);
    }
    draw_at(CUMULUS_QUALITY_MEDIUM, features);
    if (features & CUMULUS_FEATURE_REFERENCE) {
        draw_at(CUMULUS_QUALITY_REFERENCE, features);
    }
    if (features & CUMULUS_FEATURE_PATH_TRACING) {
        draw_at(CUMULUS_QUALITY_PATH_TRACED, features);
    }
    if (features & CUMULUS_FEATURE_QUERIES) {
        ask_and_wait(add_query(), &ORIGIN, &(vector){0, 900, 0}, 1);
    }
}

static void GLAPIENTRY skip_dispatch(GLuint x, GLuint y, GLuint z) {
    (void)x, (void)y, (void)z;
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    ck_assert_msg(program != 0, "a kernel was run before it was compiled");
}

static void GLAPIENTRY skip_draw(GLenum mode, GLint first, GLsizei count) {
    (void)mode, (void)first, (void)count;
}

/* Which shaders are compiled does not depend on what they compute. */
static const substitute IDLE[] = {WATCHED,
                                  SUBSTITUTE(glDispatchCompute, skip_dispatch),
                                  SUBSTITUTE(glDrawArrays, skip_draw),
                                  {NULL, NULL}};

/* None, each alone, all, and then some at random. A second volume needs PACKING. */
static uint32_t features_of_case(int index) {
    const uint32_t volumes = CUMULUS_FEATURE_SHAPES | CUMULUS_FEATURE_MESHES |
                             CUMULUS_FEATURE_AUTOMATA | CUMULUS_FEATURE_WEATHER;
    uint32_t features = index <= FEATURE_COUNT ? (1U << index) / 2
                        : index == FEATURE_COUNT + 1
                            ? ALL_FEATURES
                            : (uint32_t)index * 2654435769U >> (32 - FEATURE_COUNT);
    features |= features & (CUMULUS_FEATURE_PRECIPITATION | CUMULUS_FEATURE_LIGHTNING)
                    ? CUMULUS_FEATURE_WEATHER
                    : 0;
    return features & volumes ? features | CUMULUS_FEATURE_ANY_VOLUMES : features;
}

START_TEST(nothing_is_compiled_by_features_that_were_prepared) {
    const uint32_t features = features_of_case(_i);
    open_world(IDLE);
    ck_assert_int_eq(driver.compiles, 1);
    prepare(features);
    const int prepared = builds();
    use(features);
    ck_assert_msg(builds() == prepared, "features 0x%x compiled more", (unsigned)features);
}
END_TEST

START_TEST(a_busy_driver_is_given_many_programs_and_never_waited_for) {
    open_world(WATCHING);
    driver.is_holding = true;
    const int before = driver.compiles;
    for (int i = 0; i < 100; ++i) {
        ck_assert_float_lt(step(ALL_FEATURES), 1.0f);
    }
    const bool is_parallel = epoxy_has_gl_extension("GL_KHR_parallel_shader_compile");
    ck_assert(!is_parallel || (driver.waits == 0 && driver.compiles - before >= 8));
}
END_TEST

static picture draw_ball(void) {
    add_daylight();
    add_ball(ORIGIN, 90, 0.01);
    return view_render(view_create(WINDOW_WIDTH, WINDOW_HEIGHT, CUMULUS_QUALITY_MEDIUM), 1);
}

START_TEST(a_frame_between_two_steps_finishes_what_it_needs) {
    open_world(WATCHING);
    const picture wanted = draw_ball();
    open_world(WATCHING);
    driver.is_holding = true;
    for (int i = 0; i < 10; ++i) {
        step(0);
    }
    ck_assert(picture_equals(draw_ball(), wanted));
}
END_TEST

static exported export_programs(void) {
    exported programs = {0};
    assert_ok(cumulus_context_get_programs_size(world(), &programs.size));
    programs.bytes = scratch(programs.size, 1);
    assert_ok(cumulus_context_export_programs(world(), programs.bytes, programs.size));
    return programs;
}

static void import_programs(exported programs) {
    assert_ok(cumulus_context_import_programs(world(), programs.bytes, programs.size));
}

/* The middle context draws nothing, and must still pass the programs on. */
START_TEST(imported_programs_draw_the_same_picture_and_are_compiled_only_if_refused) {
    open_world(WATCHING);
    const picture wanted = draw_ball();
    const int compiles = driver.compiles;
    exported programs = export_programs();
    open_world(WATCHING);
    import_programs(programs);
    programs = export_programs();

    open_world(WATCHING);
    driver.refuses_binaries = _i == 1;
    import_programs(programs);
    memset(programs.bytes, 0, programs.size);
    ck_assert(picture_equals(draw_ball(), wanted));
    ck_assert_int_eq(driver.loads, compiles - 1);
    ck_assert_int_eq(driver.compiles, driver.refuses_binaries ? compiles : 1);
}
END_TEST

static void GLAPIENTRY count_empty_dispatch(GLuint x, GLuint y, GLuint z) {
    driver.empty_dispatches += x * y * z == 0;
    glDispatchCompute(x, y, z);
}

/* A driver may put off making their machine code until then. Three of them are for draws. */
START_TEST(imported_kernels_are_dispatched_while_they_are_prepared) {
    static const substitute COUNTING[] = {
        WATCHED, SUBSTITUTE(glDispatchCompute, count_empty_dispatch), {NULL, NULL}};
    open_world(WATCHING);
    prepare(0);
    const exported programs = export_programs();
    open_world(COUNTING);
    import_programs(programs);
    prepare(0);
    ck_assert_int_gt(driver.loads, 3);
    ck_assert_int_eq(driver.empty_dispatches, driver.loads - 3);
}
END_TEST

static const GLubyte *GLAPIENTRY name_another_renderer(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)"another" : glGetString(name);
}

START_TEST(programs_of_another_driver_are_passed_over) {
    static const substitute OTHER[] = {
        WATCHED, SUBSTITUTE(glGetString, name_another_renderer), {NULL, NULL}};
    open_world(WATCHING);
    prepare(0);
    const exported programs = export_programs();
    open_world(OTHER);
    import_programs(programs);
    prepare(0);
    ck_assert_int_eq(driver.loads, 0);
}
END_TEST

START_TEST(bad_arguments_and_damaged_programs_are_refused_and_change_nothing) {
    const cumulus_result bad = CUMULUS_ERROR_INVALID_ARGUMENT;
    open_world(WATCHING);
    prepare(0);
    const exported programs = export_programs();
    unsigned char *bytes = programs.bytes;
    const size_t size = programs.size;
    open_world(WATCHING);
    cumulus_context *context = world();
    import_programs(programs);

    float progress = 0.0f;
    assert_refused(cumulus_context_prepare(context, 1U << 30 | 1U, &progress),
                   CUMULUS_ERROR_UNSUPPORTED, "0x40000000");
    assert_refused(cumulus_context_prepare(context, 0, NULL), bad, "progress");
    assert_refused(cumulus_context_get_programs_size(context, NULL), bad, "size");
    assert_refused(cumulus_context_export_programs(context, NULL, size), bad, "bytes");
    assert_refused(cumulus_context_export_programs(context, bytes, 30), bad, "size is 30");
    assert_refused(cumulus_context_import_programs(context, NULL, size), bad, "NULL");
    assert_refused(cumulus_context_import_programs(context, bytes, 0), bad, "not from");
    assert_refused(cumulus_context_import_programs(context, bytes + 1, size - 1), bad, "not from");
    assert_refused(cumulus_context_import_programs(context, bytes, size - 1), bad, "cut short");
    bytes[size / 2] ^= 1U;
    assert_refused(cumulus_context_import_programs(context, bytes, size), bad, "damaged");
    prepare(0);
    ck_assert_int_eq(driver.compiles, 1);
}
END_TEST

START_TEST(no_hostile_state_alters_loading_or_is_altered) {
    open_host(HEADLESS_CORE);
    hostile_prepare();
    open_world(WATCHING);
    exported programs = {0};
    CALL_UNDER(EVERY_ITEM, prepare(0));
    CALL_UNDER(EVERY_ITEM, programs = export_programs());
    open_world(WATCHING);
    CALL_UNDER(EVERY_ITEM, import_programs(programs));
    CALL_UNDER(EVERY_ITEM, prepare(0));
    ck_assert_int_eq(driver.compiles, 1);
}
END_TEST

START_TEST(a_feature_that_was_not_prepared_compiles_what_it_needs) {
    open_world(IDLE);
    use(features_of_case(_i));
    ck_assert_int_gt(driver.compiles, 1);
}
END_TEST

void add_loading_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "features");
    tcase_add_loop_test(group, nothing_is_compiled_by_features_that_were_prepared, 0,
                        FEATURE_COUNT + 2 + runner_repetitions(3, 60));
    tcase_add_loop_test(group, a_feature_that_was_not_prepared_compiles_what_it_needs, 0,
                        FEATURE_COUNT + 1);
    group = runner_add_group(suite, "loading");
    tcase_add_test(group, a_busy_driver_is_given_many_programs_and_never_waited_for);
    tcase_add_test(group, a_frame_between_two_steps_finishes_what_it_needs);
    tcase_add_loop_test(
        group, imported_programs_draw_the_same_picture_and_are_compiled_only_if_refused, 0, 2);
    tcase_add_test(group, imported_kernels_are_dispatched_while_they_are_prepared);
    tcase_add_test(group, programs_of_another_driver_are_passed_over);
    tcase_add_test(group, bad_arguments_and_damaged_programs_are_refused_and_change_nothing);
    tcase_add_test(group, no_hostile_state_alters_loading_or_is_altered);
}
