/* Where a scene is saved, and what a failure leaves. */
#define _XOPEN_SOURCE 700

#include "scenes.h"

#include "support/cleanup.h"
#include "support/runner.h"
#include "support/world.h"

#include <dirent.h>
#include <signal.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char OLD_TEXT[] = "[sun] ; old\n";
static const char NEW_TEXT[] = "[scene]\nversion = 1\n";

static const char *write_cell(const char *name) {
    const float density = 1.0F;
    return files_write(name, &density, sizeof density);
}

static void assert_not_saved(const cumulus_scene *scene, const char *path, cumulus_result result,
                             const char *cause) {
    cumulus_io_error error = {""};
    ck_assert_int_eq(cumulus_scene_save(scene, path, &error), result);
    assert_mentions(error.message, path);
    assert_mentions(error.message, cause);
}

static int count_files(const char *folder) {
    DIR *listing = opendir(folder);
    ck_assert_ptr_nonnull(listing);
    int count = -2;
    while (listing && readdir(listing)) {
        count++;
    }
    ck_assert(listing && closedir(listing) == 0);
    return count;
}

/* For a scene in a/ that says the first. */
static const struct {
    const char *typed, *saved_as, *line;
} moves[] = {
    {".\\art\\c #1.f32", "a/copy.ini", "file = '.\\art\\c #1.f32' ; mine\n"},
    {".\\art\\c #1.f32", "b/copy.ini", "file = \"../a/art/c #1.f32\" ; mine\n"},
    {"art/c #1.f32", "a/art/copy.ini", "file = \"c #1.f32\" ; mine\n"},
    {"../b/d.f32", "copy.ini", "file = b/d.f32 ; mine\n"},
    {"../b/d.f32", "link/copy.ini", "file = ../../b/d.f32 ; mine\n"},
    {BUILD_FOLDER "/scene_file.files/b/d.f32", "b/copy.ini", "'" BUILD_FOLDER},
};

START_TEST(paths_stay_right_in_another_folder) {
    files_make_folder("a");
    files_make_folder("b");
    ck_assert_int_eq(symlink(files_make_folder("a/art"), files_reserve("link")), 0);
    write_cell("a/art/c #1.f32");
    write_cell("b/d.f32");
    char text[4096];
    snprintf(text, sizeof text, "[cloud]\nfile = '%s' ; mine\ncells = 1 1 1\n", moves[_i].typed);
    const cumulus_scene *scene = scenes_load(files_write_text("a/scene.ini", text));
    assert_mentions(scenes_save(scene, moves[_i].saved_as), moves[_i].line);
    scenes_load(files_reserve(moves[_i].saved_as));
}
END_TEST

static void enter_folder(void *folder) {
    ck_assert_int_eq(chdir(folder), 0);
}

START_TEST(paths_stay_right_when_the_working_directory_changes) {
    cleanup_add(enter_folder, getcwd(scratch(4096, 1), 4096));
    const char *first = files_make_folder("a");
    const char *second = files_make_folder("b");
    write_cell("a/c.f32");
    const char *dropped = write_cell("b/d.f32");
    files_write_text("a/scene.ini", "[cloud]\nfile = c.f32\ncells = 1 1 1\n");
    enter_folder((void *)first);
    cumulus_scene *scene = scenes_load("scene.ini");
    enter_folder((void *)second);
    scenes_add(scene, "cloud", "near", KEYS("file", "d.f32", "cells", "1 1 1"));
    scenes_add(scene, "cloud", "dropped", KEYS("file", dropped, "cells", "1 1 1"));
    enter_folder((void *)first);
    ck_assert_str_eq(scenes_save(scene, "copy.ini"),
                     "[cloud]\nfile = a/c.f32\ncells = 1 1 1\n\n"
                     "[cloud near]\nfile = b/d.f32\ncells = 1 1 1\n\n"
                     "[cloud dropped]\nfile = b/d.f32\ncells = 1 1 1\n");
    assert_mentions(scenes_save(scene, "a/copy.ini"), dropped);
}
END_TEST

static const char *const unspeakable[] = {"line\nbreak", "back\\slash", "it's \"a\" #1"};

START_TEST(a_path_that_a_file_cannot_hold_is_named) {
    files_make_folder(unspeakable[_i]);
    write_cell(files_join(unspeakable[_i], "c.f32"));
    const cumulus_scene *scene = scenes_load(files_write_text(
        files_join(unspeakable[_i], "scene.ini"), "[cloud]\nfile = c.f32\ncells = 1 1 1\n"));
    const char *path = files_write_text("old.ini", OLD_TEXT);
    assert_not_saved(scene, path, CUMULUS_ERROR_FILE, unspeakable[_i]);
    ck_assert_str_eq(files_read_text(path), OLD_TEXT);
}
END_TEST

START_TEST(a_value_that_would_not_load_is_named) {
    const cumulus_scene *scene = scenes_load_text("[light]\n");
    cumulus_light_desc light = scenes_light(scene, 0);
    light.to_light[0] = 1e20F;
    assert_ok(cumulus_light_set(cumulus_scene_light(scene, 0), &light));
    const char *path = files_write_text("old.ini", OLD_TEXT);
    assert_not_saved(scene, path, CUMULUS_ERROR_INVALID_ARGUMENT, "to_light = 1e20");
    ck_assert_str_eq(files_read_text(path), OLD_TEXT);
}
END_TEST

START_TEST(a_link_stays_a_link_and_permissions_stay) {
    const char *folder = files_make_folder("real");
    const char *target = files_reserve("real/scene.ini");
    const char *link = files_reserve("link.ini");
    ck_assert_int_eq(symlink("real/scene.ini", link), 0);
    const cumulus_scene *scene = scenes_create();
    const mode_t mask = umask(027);
    assert_ok(cumulus_scene_save(scene, link, NULL));
    umask(mask);
    struct stat status;
    ck_assert(stat(target, &status) == 0 && (status.st_mode & 0777U) == 0640);

    files_write_text("real/scene.ini", OLD_TEXT);
    ck_assert_int_eq(chmod(target, 0606), 0);
    assert_ok(cumulus_scene_save(scene, link, NULL));
    ck_assert_str_eq(files_read_text(target), NEW_TEXT);
    ck_assert(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(stat(target, &status) == 0 && (status.st_mode & 0777U) == 0606);
    ck_assert_int_eq(count_files(folder), 1);
}
END_TEST

/* A limit on the size of files stands in for a full disk. Check writes files too, so nothing is
 * asserted under it. */
START_TEST(a_failed_write_leaves_the_old_file_and_nothing_else) {
    const char *folder = files_make_folder("full");
    const char *path = files_write_text("full/scene.ini", OLD_TEXT);
    const cumulus_scene *scene = scenes_create();
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    cumulus_io_error error = {""};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, usual.rlim_max});
    const cumulus_result result = cumulus_scene_save(scene, path, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_DFL);
    ck_assert_int_eq(result, CUMULUS_ERROR_FILE);
    assert_mentions(error.message, "cannot write the file: File too large");
    ck_assert_str_eq(files_read_text(path), OLD_TEXT);
    ck_assert_int_eq(count_files(folder), 1);
}
END_TEST

START_TEST(what_is_no_place_for_a_file_is_named) {
    const cumulus_scene *scene = scenes_create();
    assert_not_saved(scene, files_make_folder("a"), CUMULUS_ERROR_FILE, "Is a directory");
    assert_not_saved(scene, files_reserve("b/scene.ini"), CUMULUS_ERROR_FILE,
                     "cannot find the folder");
    const char *pipe = files_reserve("pipe");
    ck_assert_int_eq(mkfifo(pipe, 0600), 0);
    assert_not_saved(scene, pipe, CUMULUS_ERROR_FILE, "cannot write");
    ck_assert_int_eq(cumulus_scene_save(scene, NULL, NULL), CUMULUS_ERROR_INVALID_ARGUMENT);
    ck_assert_int_eq(cumulus_scene_save(NULL, pipe, NULL), CUMULUS_ERROR_NULL_HANDLE);
}
END_TEST

START_TEST(a_file_that_the_scene_reads_is_not_written_over) {
    const char *cells = files_write_text("cells.u8", "abcdefgh");
    const char *link = files_reserve("link.ini");
    ck_assert_int_eq(symlink("cells.u8", link), 0);
    ck_assert(stbi_write_png(files_reserve("puff_0.png"), 2, 2, 1, "abcd", 0));
    ck_assert(stbi_write_png(files_reserve("puff_1.png"), 2, 2, 1, "efgh", 0));
    const cumulus_scene *scene =
        scenes_load_text("[cloud raw]\nfile = cells.u8\ncells = 2 2 2\n[cloud]\nfile = puff_0.png");
    assert_not_saved(scene, cells, CUMULUS_ERROR_INVALID_ARGUMENT, "[cloud raw] reads this file");
    assert_not_saved(scene, link, CUMULUS_ERROR_INVALID_ARGUMENT, "[cloud raw] reads this file");
    ck_assert_str_eq(files_read_text(cells), "abcdefgh");
    files_make_folder("other");
    static const char *const slices[] = {"other/../puff_1.png", "Puff_0007.png"};
    for (int i = 0; i < COUNT(slices); i++) {
        assert_not_saved(scene, files_reserve(slices[i]), CUMULUS_ERROR_INVALID_ARGUMENT, "slice");
    }
    static const char *const free_names[] = {"other/puff_1.png", "puff_1.pfm", "puff.png"};
    for (int i = 0; i < COUNT(free_names); i++) {
        assert_ok(cumulus_scene_check_output(scene, files_reserve(free_names[i]), NULL));
    }
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_file");
    Suite *suite = suite_create("scene files");
    TCase *group = runner_add_group(suite, "paths");
    tcase_add_loop_test(group, paths_stay_right_in_another_folder, 0, COUNT(moves));
    tcase_add_test(group, paths_stay_right_when_the_working_directory_changes);
    tcase_add_loop_test(group, a_path_that_a_file_cannot_hold_is_named, 0, COUNT(unspeakable));

    group = runner_add_group(suite, "replacing");
    tcase_add_test(group, a_value_that_would_not_load_is_named);
    tcase_add_test(group, a_link_stays_a_link_and_permissions_stay);
    tcase_add_test(group, a_failed_write_leaves_the_old_file_and_nothing_else);
    tcase_add_test(group, what_is_no_place_for_a_file_is_named);
    tcase_add_test(group, a_file_that_the_scene_reads_is_not_written_over);
    return suite;
}
