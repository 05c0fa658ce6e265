/* Numbered volume files that play in time. */
#include "openvdb_writer.h"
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
    ck_assert_int_eq(cumulus_sequence_create(world(), world_add_volume(NULL), "puff.9.f32", NULL,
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

#if HAS_NANOVDB || HAS_OPENVDB
enum { VOXEL_M = 4, PLUME_CUBES = 3 };
static const double WORLD_FROM_INDEX[16] = {VOXEL_M, 0, 0,       0, 0,   VOXEL_M, 0,   0,
                                            0,       0, VOXEL_M, 0, 100, -30,     7.5, 1};
/* A cube that stays, and two that stretch the bounding box, which grows on each side and shrinks
 * again. */
static const nanovdb_cube PLUMES[FILES][PLUME_CUBES] = {
    {{{0, 0, 0}, 3, 2}, {{4, 0, 0}, 2, 1}, {{0, 4, 0}, 2, 1}},
    {{{0, 0, 0}, 3, 2}, {{-9, 0, 0}, 3, 3}, {{0, 7, 0}, 2, 1}},
    {{{0, 0, 0}, 3, 2}, {{-15, -11, 0}, 4, 5}, {{0, 0, 13}, 3, 1}},
    {{{0, 0, 0}, 3, 2}, {{16, 8, -24}, 7, 4}, {{-5, -5, -5}, 2, 7}},
    {{{0, 0, 0}, 3, 2}, {{0, 21, 0}, 5, 1}, {{-5, -5, -5}, 2, 3}},
    {{{0, 0, 0}, 3, 2}, {{3, 0, 0}, 1, 6}, {{-1, 0, 0}, 1, 1}}};

static bytes plume_file(const char *extension, const nanovdb_cube *cubes) {
    bytes file = {0};
#if HAS_NANOVDB
    if (strcmp(extension, "nvdb") == 0) {
        const nanovdb_recipe recipe = {
            .cubes = cubes, .cube_count = PLUME_CUBES, .world_from_index = WORLD_FROM_INDEX};
        file = nanovdb_write(recipe).content;
    }
#endif
#if HAS_OPENVDB
    if (strcmp(extension, "vdb") == 0) {
        const openvdb_grid grid = {"density", cubes, PLUME_CUBES, OPENVDB_FOG, 0, WORLD_FROM_INDEX};
        file = openvdb_write(&grid, 1, OPENVDB_ZIP | OPENVDB_ACTIVE_ONLY, false);
    }
#endif
    return file;
}

static double plume_density(int step, const int voxel[3]) {
    double density = 0;
    for (int i = 0; i < PLUME_CUBES; i++) {
        const nanovdb_cube *cube = &PLUMES[step % FILES][i];
        bool is_inside = true;
        for (int axis = 0; axis < 3; axis++) {
            is_inside &=
                voxel[axis] >= cube->corner[axis] && voxel[axis] < cube->corner[axis] + cube->side;
        }
        density += is_inside ? cube->value : 0;
    }
    return density;
}

/* It probes the diagonal of every file's cubes, to one voxel beyond each end. */
static void assert_plume_in_place(int step, double share) {
    enum { MOST_PROBES = FILES * PLUME_CUBES * 10 };
    vector centres[MOST_PROBES];
    double wanted[MOST_PROBES];
    int count = 0;
    for (int i = 0; i < FILES * PLUME_CUBES; i++) {
        const nanovdb_cube *cube = &PLUMES[i / PLUME_CUBES][i % PLUME_CUBES];
        for (int along = -1; along <= cube->side; along++, count++) {
            const int voxel[3] = {cube->corner[0] + along, cube->corner[1] + along,
                                  cube->corner[2] + along};
            centres[count] =
                matrix_apply(matrix_load(WORLD_FROM_INDEX), (vector){voxel[0], voxel[1], voxel[2]});
            wanted[count] =
                (1 - share) * plume_density(step, voxel) + share * plume_density(step + 1, voxel);
        }
    }
    const cumulus_answers found = ask_and_wait(add_query(), centres, NULL, count);
    for (int i = 0; i < count; i++) {
        ck_assert_msg(fabs(found.extinctions[i] - wanted[i]) < 0.03,
                      "at step %d, (%g, %g, %g) has %g, not %g", step, centres[i].x, centres[i].y,
                      centres[i].z, found.extinctions[i], wanted[i]);
    }
}

START_TEST(vdbs_whose_bounding_boxes_differ_stay_in_place) {
    const char *extension = _i ? "vdb" : "nvdb";
    char text[128];
    for (int i = 0; i < FILES; i++) {
        const bytes file = plume_file(extension, PLUMES[i]);
        (void)snprintf(text, sizeof text, "plume.%04d.%s", i + 1, extension);
        files_write(text, file.data, file.size);
    }
    (void)snprintf(text, sizeof text,
                   "[cloud]\nfile = plume.0001.%s\nextinction = 1\ndetail = 0\nframe_rate = 1\n",
                   extension);
    cumulus_scene *scene = scenes_load_text(text);
    view *camera = unlit_view();
    for (int step = 0; step < FILES + 3; step++) {
        const double share = 0.25 * (step % 4);
        density_at(scene, camera, step + share, 1);
        assert_plume_in_place(step, share);
    }
}
END_TEST
#endif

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
#if HAS_NANOVDB || HAS_OPENVDB
    tcase_add_loop_test(group, vdbs_whose_bounding_boxes_differ_stay_in_place, !HAS_NANOVDB,
                        1 + HAS_OPENVDB);
#endif
    tcase_add_test(group, mistakes_are_refused_on_their_lines);
    return suite;
}
