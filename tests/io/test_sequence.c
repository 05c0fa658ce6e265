/* Numbered volume files that play in time. */
#include "scenes.h"

#include "support/outputs.h"
#include "support/runner.h"
#include "support/scenes.h"

#include <math.h>
#include <stdio.h>

enum { FILES = 6, CELLS = 64 };

#define CLOUD "[cloud]\nfile = puff.9.f32\ncells = 4 4 4\nextinction = 1\ndetail = 0\n"

/* They are numbered from 8, and have even densities of 1, 2, 3 and so on. */
static void write_files(void) {
    for (int i = 0; i < FILES; i++) {
        float values[CELLS];
        for (int cell = 0; cell < CELLS; cell++) {
            values[cell] = (float)i + 1.0F;
        }
        char name[32];
        (void)snprintf(name, sizeof name, "puff.%d.f32", 8 + i);
        files_write(name, values, sizeof values);
    }
}

static double density_at(cumulus_scene *scene, view *camera, double time, uint32_t waits) {
    assert_ok(cumulus_scene_update(scene, time, waits, NULL));
    camera->frame.time = time;
    view_render(camera, 1);
    return ask_and_wait(add_query(), &(vector){16, 16, 16}, NULL, 1).extinctions[0];
}

static view *unlit_view(void) {
    scale_solved_light(0);
    return view_create(8, 8, CUMULUS_QUALITY_MEDIUM);
}

START_TEST(any_time_shows_its_files_whatever_came_before) {
    static const char *const texts[] = {CLOUD "frame_rate = 2\nstart_time = 10\nrepeats = no\n",
                                        CLOUD "frame_rate = 2\nstart_time = 10\n"};
    /* The time, and the density without and with repeats. */
    static const double wanted[][3] = {{0, 1, 1},         {10.25, 1.5, 1.5}, {10.75, 2.5, 2.5},
                                       {12.25, 5.5, 5.5}, {12.75, 6, 3.5},   {11.1, 3.2, 3.2},
                                       {10.6, 2.2, 2.2},  {3010.5, 6, 2},    {10, 1, 1}};
    write_files();
    cumulus_scene *scene = scenes_load_text(texts[_i]);
    ck_assert_str_eq(scenes_reload(&scene), texts[_i]);
    view *camera = unlit_view();
    for (int i = 0; i < COUNT(wanted); i++) {
        assert_near(density_at(scene, camera, wanted[i][0], 1), wanted[i][1 + _i], 0.004);
    }
}
END_TEST

START_TEST(without_waiting_it_catches_up) {
    write_files();
    cumulus_scene *scene = scenes_load_text(CLOUD "frame_rate = 1\n");
    view *camera = unlit_view();
    static const double times[] = {4.5, 0.5};
    for (int i = 0; i < COUNT(times); i++) {
        double density = 0;
        for (int frame = 0; frame < 1000 && fabs(density - times[i] - 1) > 0.02; frame++) {
            density = density_at(scene, camera, times[i], 0);
        }
        assert_near(density, times[i] + 1, 0.004);
    }
}
END_TEST

START_TEST(without_waiting_it_plays_backward) {
    write_files();
    cumulus_scene *scene = scenes_load_text(CLOUD "frame_rate = 1\n");
    view *camera = unlit_view();
    double greatest = 0;
    for (int step = 200 * FILES; step > 0 && greatest < 3; step--) {
        greatest = density_at(scene, camera, step, step == 200 * FILES);
    }
    ck_assert_double_ge(greatest, 3);
}
END_TEST

START_TEST(a_bad_file_holds_up_no_other_cloud) {
    static const float ZEROS[CELLS];
    write_files();
    files_write("bad.0.f32", ZEROS, sizeof ZEROS);
    files_write("bad.1.f32", ZEROS, sizeof ZEROS);
    files_write("bad.2.f32", ZEROS, sizeof ZEROS);
    files_write("bad.3.f32", ZEROS, sizeof ZEROS);
    files_write_text("bad.4.f32", "short");
    cumulus_scene *scene = scenes_load_text(
        "[cloud bad]\nfile = bad.0.f32\ncells = 4 4 4\nframe_rate = 1\n" CLOUD "frame_rate = 1\n");
    cumulus_io_error error;
    ck_assert_int_eq(cumulus_scene_update(scene, 3.5, 1, &error), CUMULUS_ERROR_FILE);
    assert_mentions(error.message, "bad.4.f32");
    view *camera = unlit_view();
    camera->frame.time = 3.5;
    view_render(camera, 1);
    assert_near(ask_and_wait(add_query(), &(vector){16, 16, 16}, NULL, 1).extinctions[0], 4.5,
                0.004);
}
END_TEST

START_TEST(a_bad_matrix_is_refused_at_once) {
    write_files();
    cumulus_sequence_desc desc;
    cumulus_sequence_desc_init(&desc, sizeof desc);
    desc.local_from_file[_i == 0 ? 5 : 3] = _i == 0 ? NAN : 1.0;
    cumulus_sequence *sequence = NULL;
    cumulus_io_error error;
    ck_assert_int_eq(cumulus_sequence_open(world(), world_add_volume(NULL), "puff.9.f32", NULL,
                                           &desc, &sequence, &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "local_from_file");
}
END_TEST

START_TEST(a_bad_file_is_named_and_passed_over) {
    write_files();
    files_write_text("puff.12.f32", "short");
    cumulus_scene *scene = scenes_load_text(CLOUD "frame_rate = 1\n");
    cumulus_io_error error;
    ck_assert_int_eq(cumulus_scene_update(scene, 3.5, 1, &error), CUMULUS_ERROR_FILE);
    assert_mentions(error.message, "puff.12.f32");
    assert_near(density_at(scene, unlit_view(), 4, 1), 5, 0.004);
    ck_assert_int_eq(cumulus_scene_update(scene, NAN, 1, &error), CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "time");
    ck_assert_int_eq(cumulus_scene_check_output(scene, files_reserve("puff.14.f32"), NULL),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
}
END_TEST

START_TEST(mistakes_are_refused_on_their_lines) {
    write_files();
    scenes_assert_refused(CLOUD "repeats = no\n", CUMULUS_ERROR_FILE, 6, "frame_rate");
    scenes_assert_refused("[cloud]\n" SMALL_SHAPE "frame_rate = 2\n", CUMULUS_ERROR_FILE, 4,
                          "with a file");
    files_write_text("alone.u8", "1");
    scenes_assert_refused("[cloud]\nfile = alone.u8\ncells = 1 1 1\nframe_rate = 2\n",
                          CUMULUS_ERROR_FILE, 2, "no numbered files");
    files_write_text("puff.15.f32", "");
    scenes_assert_refused(CLOUD "frame_rate = 2\n", CUMULUS_ERROR_FILE, 2, "14 is missing");
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("sequence");
    Suite *suite = suite_create("sequence");
    TCase *group = runner_add_group(suite, "sequence");
    tcase_add_loop_test(group, any_time_shows_its_files_whatever_came_before, 0, 2);
    tcase_add_test(group, without_waiting_it_catches_up);
    tcase_add_test(group, without_waiting_it_plays_backward);
    tcase_add_test(group, a_bad_file_holds_up_no_other_cloud);
    tcase_add_loop_test(group, a_bad_matrix_is_refused_at_once, 0, 2);
    tcase_add_test(group, a_bad_file_is_named_and_passed_over);
    tcase_add_test(group, mistakes_are_refused_on_their_lines);
    return suite;
}
