/* The library uses only what OpenGL 4.3 guarantees. */
#include "domains.h"
#include "findings.h"
#include "support/cleanup.h"
#include "support/outputs.h"
#include "support/refusal.h"
#include "support/runner.h"
#include "support/scenes.h"
#include "support/world.h"
#include "tour.h"
#include "watch.h"

#include <glob.h>
#include <string.h>

static void assert_no_findings(void) {
    const char *found = findings_take();
    ck_assert_msg(found[0] == '\0', "\n%s", found);
}

static void assert_finding(const char *words) {
    const char *found = findings_take();
    ck_assert_msg(strstr(found, words) != NULL, "no \"%s\" among: %s", words, found);
}

static cumulus_context *open_watched_world(watch_options options) {
    watch_start(options);
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = watch_load;
    return world_open(&desc);
}

static void free_paths(void *paths) {
    globfree(paths);
}

static void note_shaders_left_out(void) {
    glob_t *paths = scratch(1, sizeof *paths);
    cleanup_add(free_paths, paths);
    ck_assert_int_eq(glob(SHADER_FOLDER "/*/*.comp", 0, NULL, paths), 0);
    ck_assert_int_eq(glob(SHADER_FOLDER "/*/*.frag", GLOB_APPEND, NULL, paths), 0);
    for (size_t i = 0; i < paths->gl_pathc; ++i) {
        const char *shader = paths->gl_pathv[i] + strlen(SHADER_FOLDER "/");
        if (!watch_has_run(shader)) {
            findings_add("the tour leaves out %s", shader);
        }
    }
}

static void note_differences(const tour *got, const tour *wanted) {
    for (int i = 0; i < wanted->count; ++i) {
        if (!picture_equals(got->sights[i].image, wanted->sights[i].image)) {
            findings_add("sight %d, of %s, shows garbage", i, wanted->sights[i].scene);
        }
    }
}

/* Two kinds of garbage, since min and max can drop a NaN, and a weight of 0 any other value. */
START_TEST(every_shader_keeps_to_the_minimums_has_its_barriers_and_shows_no_garbage) {
    open_watched_world((watch_options){.filling = GARBAGE_LARGE});
    const tour *wanted = take_tour();
    note_shaders_left_out();
    assert_no_findings();

    open_watched_world((watch_options){.filling = GARBAGE_NAN});
    note_differences(take_tour(), wanted);
    assert_no_findings();
}
END_TEST

START_TEST(no_built_in_function_gets_an_argument_that_it_is_undefined_for) {
    open_watched_world((watch_options){.checks_domains = true});
    take_tour();
    assert_no_findings();
}
END_TEST

START_TEST(a_storage_block_that_the_driver_cannot_hold_is_refused) {
    open_watched_world((watch_options){.most_storage = 1 << 20});
    cumulus_query *query = add_query();
    const double *points = scratch(CUMULUS_MAX_QUERY_POINTS, sizeof(double[3]));
    assert_refused(cumulus_query_ask(query, points, NULL, CUMULUS_MAX_QUERY_POINTS),
                   CUMULUS_ERROR_LIMIT, "this driver's limit is 1048576");
    assert_ok(cumulus_query_ask(query, points, NULL, 100));
}
END_TEST

START_TEST(outputs_can_be_wider_than_a_3d_texture) {
    enum { WIDE = 2052 };
    open_watched_world((watch_options){0});
    view *camera = view_create(WIDE, 2, CUMULUS_QUALITY_HIGH);
    view_keep_textures(camera);
    const cumulus_pass_outputs seen = render_outputs(camera->pass, camera->frame);
    ck_assert_int_eq(read_texture(GL_TEXTURE_2D_ARRAY, seen.depth_texture, 0).width, WIDE);
    render_outputs(add_shadow_pass(WIDE, 1000), camera->frame);
    assert_no_findings();
}
END_TEST

START_TEST(the_watch_finds_a_missing_barrier) {
    open_watched_world((watch_options){0});
    watch_overlook_barriers(GL_TEXTURE_FETCH_BARRIER_BIT);
    add_grid(grid_ball(90, 15), plain_medium(0.01, matrix_identity()));
    assert_finding("lacks barrier 0x8");
}
END_TEST

START_TEST(the_watch_finds_an_undefined_result_by_its_line) {
    watch_start((watch_options){.checks_domains = true});
    const char *source =
        domains_instrument("#version 430\n"
                           "// source 1: root.glsl\n"
                           "#line 7 1\n"
                           "layout(local_size_x = 2) in;\n"
                           "void main() { sqrt(-float(gl_LocalInvocationIndex)); }\n");
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    glUseProgram(program);
    glDispatchCompute(1, 1, 1);
    glUseProgram(0);
    glDeleteProgram(program);
    domains_collect(source);
    assert_finding("root.glsl:8 has an undefined result");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("portability");
    tcase_add_test(runner_add_group(suite, "tour"),
                   every_shader_keeps_to_the_minimums_has_its_barriers_and_shows_no_garbage);
    tcase_add_test(runner_add_group(suite, "domains"),
                   no_built_in_function_gets_an_argument_that_it_is_undefined_for);
    TCase *small = runner_add_group(suite, "small");
    tcase_add_test(small, a_storage_block_that_the_driver_cannot_hold_is_refused);
    tcase_add_test(small, outputs_can_be_wider_than_a_3d_texture);
    tcase_add_test(small, the_watch_finds_a_missing_barrier);
    tcase_add_test(small, the_watch_finds_an_undefined_result_by_its_line);
    return suite;
}
