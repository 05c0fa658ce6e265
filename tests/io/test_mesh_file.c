/* Mesh files, in a build with Assimp or without. */
#include "files.h"

#include "support/cleanup.h"
#include "support/runner.h"

#include <math.h>

static const char square[] = "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\n";

static void assert_mesh_refused(const char *path, cumulus_result result, const char *cause) {
    cumulus_io_error error;
    cumulus_mesh_file *file = NULL;
    ck_assert_int_eq(cumulus_mesh_file_read(path, &file, &error), result);
    ck_assert_ptr_null(file);
    assert_mentions(error.message, path);
    assert_mentions(error.message, cause);
}

#if HAS_ASSIMP
static void destroy_file(void *file) {
    cumulus_mesh_file_destroy(file);
}

static cumulus_mesh read_mesh(const char *name, const char *text) {
    cumulus_io_error error;
    cumulus_mesh_file *file = NULL;
    ck_assert_msg(cumulus_mesh_file_read(files_write_text(name, text), &file, &error) == CUMULUS_OK,
                  "%s", error.message);
    cleanup_add(destroy_file, file);
    cumulus_mesh mesh;
    cumulus_mesh_init(&mesh, sizeof mesh);
    ck_assert_int_eq(cumulus_mesh_file_get(file, &mesh, &error), CUMULUS_OK);
    return mesh;
}

/* As seen along Z. */
static double area_of(const cumulus_mesh *mesh) {
    const float(*at)[3] = (const float(*)[3])mesh->positions;
    const uint32_t *corner = mesh->indices;
    double area = 0.0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        const float *a = at[corner[i]];
        const float *b = at[corner[i + 1]];
        const float *c = at[corner[i + 2]];
        area += 0.5 * fabsf((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
    }
    return area;
}

START_TEST(polygons_become_triangles_that_share_their_vertices) {
    const cumulus_mesh mesh = read_mesh("square.obj", square);
    ck_assert_uint_eq(mesh.vertex_count, 4);
    ck_assert_uint_eq(mesh.index_count, 6);
    ck_assert_double_eq(area_of(&mesh), 6.0);
}
END_TEST

static const char *const untidy_squares[] = {
    "\xEF\xBB\xBFv 0 0 0\r\nv 2 0 0\r\nv 2 3 0\r\nv 0 3 0\r\nv 9 9 9\r\nf 1 2 3 4\r\n",
    "v 0 0 0\nv 2 0 0\n  v 2 3 0\nv 0 3 0\nv 9 9 9\nf 1 2 3\n\tf 1 3 4",
    "v 0 0 0\r\nv 2 0 0\r\nv 2 3 0\r\nv 0 3 0\r\nf 1 2\\\r\n 3 4\r\n",
    "# a square\nmtllib absent.mtl\nv 0 0 0 # corner\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4 # all\n",
};

START_TEST(an_obj_that_was_typed_by_hand_has_the_shape_of_a_clean_one) {
    const cumulus_mesh mesh = read_mesh("SQUARE.OBJ", untidy_squares[_i]);
    ck_assert_uint_eq(mesh.index_count, 6);
    ck_assert_double_eq(area_of(&mesh), 6.0);
}
END_TEST

START_TEST(an_obj_may_end_in_a_zero_byte_but_not_be_utf_16) {
    cumulus_mesh_file *file = NULL;
    const char *path = files_write("ended.obj", square, sizeof square);
    ck_assert_int_eq(cumulus_mesh_file_read(path, &file, NULL), CUMULUS_OK);
    cumulus_mesh_file_destroy(file);
    static const char text[] = "\xFF\xFEv\0 \0";
    assert_mesh_refused(files_write("wide.obj", text, sizeof text - 1), CUMULUS_ERROR_FILE,
                        "UTF-16");
}
END_TEST

START_TEST(every_part_is_kept_and_lines_are_left_out) {
    const cumulus_mesh mesh = read_mesh(
        "parts.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 10 0 0\nv 14 0 0\nv 10 4 0\n"
                     "o small\nusemtl red\nf 1 2 3\nl 1 4\no large\nusemtl blue\nf 4 5 6\n");
    ck_assert_uint_eq(mesh.index_count, 6);
    ck_assert_double_eq(area_of(&mesh), 2.0 + 8.0);
}
END_TEST

START_TEST(a_part_is_where_its_node_puts_it) {
    const cumulus_mesh mesh = read_mesh(
        "scaled.x", "xof 0303txt 0032\nFrame part {\n"
                    "FrameTransformMatrix { 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1;; }\n"
                    "Mesh { 3; 0.0;0.0;0.0;, 2.0;0.0;0.0;, 0.0;1.0;0.0;; 1; 3; 0, 1, 2;; }\n}\n");
    ck_assert_double_eq(area_of(&mesh), 15.0);
}
END_TEST

static const struct {
    const char *name;
    const char *text;
    const char *cause;
} bad_models[] = {
    {"lines.obj", "v 0 0 0\nv 2 0 0\nv 2 3 0\nl 1 2 3\n", "no triangles"},
    {"beyond.obj", "v 0 0 0\nv 2 0 0\nv 2 3 0\nf 1 2 9\n", "out of range"},
    {"nan.obj", "v 0 0 0\nv 2 nan 0\nv 2 3 0\nf 1 2 3\n", "NaN"},
    {"empty.obj", "", "cannot read it as a model"},
    {"letter.txt", "Dear reader, this is no model.\n", "cannot read it as a model"},
};

START_TEST(a_bad_model_is_refused_with_its_cause) {
    assert_mesh_refused(files_write_text(bad_models[_i].name, bad_models[_i].text),
                        CUMULUS_ERROR_FILE, bad_models[_i].cause);
}
END_TEST
#else
START_TEST(a_build_without_assimp_says_how_to_get_it) {
    assert_mesh_refused(files_write_text("square.obj", square), CUMULUS_ERROR_UNSUPPORTED,
                        "-Dassimp=enabled");
}
END_TEST
#endif

START_TEST(a_missing_file_or_a_null_argument_is_named) {
    const char *path = files_join(files_make_folder("folder"), "missing.obj");
    assert_mesh_refused(path, CUMULUS_ERROR_FILE, "cannot open");
    cumulus_io_error error;
    cumulus_mesh_file *file = NULL;
    ck_assert_int_eq(cumulus_mesh_file_read(NULL, &file, &error), CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "path is NULL");
    ck_assert_int_eq(cumulus_mesh_file_read(path, NULL, &error), CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "file is NULL");
    ck_assert_int_eq(cumulus_mesh_file_get(NULL, &(cumulus_mesh){0}, &error),
                     CUMULUS_ERROR_NULL_HANDLE);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("mesh_file");
    Suite *suite = suite_create("mesh files");
    TCase *group = runner_add_group(suite, "models");
#if HAS_ASSIMP
    tcase_add_test(group, polygons_become_triangles_that_share_their_vertices);
    tcase_add_loop_test(group, an_obj_that_was_typed_by_hand_has_the_shape_of_a_clean_one, 0,
                        COUNT(untidy_squares));
    tcase_add_test(group, an_obj_may_end_in_a_zero_byte_but_not_be_utf_16);
    tcase_add_test(group, every_part_is_kept_and_lines_are_left_out);
    tcase_add_test(group, a_part_is_where_its_node_puts_it);
    tcase_add_loop_test(group, a_bad_model_is_refused_with_its_cause, 0, COUNT(bad_models));
#else
    tcase_add_test(group, a_build_without_assimp_says_how_to_get_it);
#endif
    tcase_add_test(group, a_missing_file_or_a_null_argument_is_named);
    return suite;
}
