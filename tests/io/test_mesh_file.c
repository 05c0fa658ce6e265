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

#define TRIANGLE_STL                                                                   \
    "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 " \
    "0\nendloop\nendfacet\nendsolid a\n"
#define EMPTY_STL "solid b\nendsolid b\n"

static const char *const with_empty_parts[][2] = {
    {"last.stl", TRIANGLE_STL EMPTY_STL},
    {"first.stl", EMPTY_STL EMPTY_STL TRIANGLE_STL},
    {"groups.obj", "o none\nv 0 0 0\nv 2 0 0\nv 0 3 0\no some\nf 1 2 3\no nothing\n"},
};

START_TEST(an_empty_part_is_left_out) {
    const cumulus_mesh mesh = read_mesh(with_empty_parts[_i][0], with_empty_parts[_i][1]);
    ck_assert_uint_eq(mesh.vertex_count, 3);
    ck_assert_double_eq(area_of(&mesh), 3.0);
}
END_TEST

/* Each has one triangle, with its corners at 100 along X, 200 along Y and 300 along Z. */
#define COLLADA(asset)                                                                             \
    "<COLLADA version='1.4.1'><asset>" asset "</asset><library_geometries><geometry id='g'><mesh>" \
    "<source id='p'><float_array id='a' count='9'>100 0 0 0 200 0 0 0 300</float_array>"           \
    "<technique_common><accessor source='#a' count='3' stride='3'><param name='X'/>"               \
    "<param name='Y'/><param name='Z'/></accessor></technique_common></source><vertices id='v'>"   \
    "<input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"                     \
    "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles></mesh></geometry>"  \
    "</library_geometries><library_visual_scenes><visual_scene id='s'><node id='n'>"               \
    "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes><scene>"           \
    "<instance_visual_scene url='#s'/></scene></COLLADA>"
#define FBX(up, front, front_sign, centimetres)                                                   \
    "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n"            \
    "P: \"UpAxis\", \"int\", \"\", \"\"," #up "\nP: \"FrontAxis\", \"int\", \"\", \"\"," #front   \
    "\nP: \"FrontAxisSign\", \"int\", \"\", \"\"," #front_sign                                    \
    "\nP: \"UnitScaleFactor\", \"double\", \"\", \"\"," #centimetres "\n}\n}\nObjects: {\n"       \
    "Geometry: 1, \"Geometry::a\", \"Mesh\" {\nVertices: *9 {\na: 100,0,0,0,200,0,0,0,300\n}\n"   \
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\nLayer: 0 {\n}\n}\nModel: 2, \"Model::a\", \"Mesh\" " \
    "{\n"                                                                                         \
    "Version: 232\n}\n}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n"

static const struct {
    const char *name;
    const char *text;
    float sum[3]; /* of the corners */
} conventions[] = {
    {"a.obj", "v 100 0 0\nv 0 200 0\nv 0 0 300\nf 1 2 3\n", {100, 200, 300}},
    {"y_up.fbx", FBX(1, 2, 1, 1), {100, 200, 300}},
    {"z_up.fbx", FBX(2, 1, -1, 1), {100, 200, 300}},
    {"z_up_in_inches.fbx", FBX(2, 1, -1, 2.54), {100, 200, 300}},
    {"plain.dae", COLLADA(""), {100, 200, 300}},
    {"centimetres.dae", COLLADA("<unit meter='0.01'/>"), {1, 2, 3}},
    {"z_up.dae", COLLADA("<unit meter='0.01'/><up_axis>Z_UP</up_axis>"), {1, 3, -2}},
    {"a.dxf",
     "0\nSECTION\n2\nENTITIES\n0\n3DFACE\n8\n0\n10\n100\n20\n0\n30\n0\n11\n0\n21\n200\n31\n0\n"
     "12\n0\n22\n0\n32\n300\n13\n0\n23\n0\n33\n300\n0\nENDSEC\n0\nEOF\n",
     {100, 300, -200}},
};

START_TEST(a_models_unit_and_up_axis_are_as_documented) {
    const cumulus_mesh mesh = read_mesh(conventions[_i].name, conventions[_i].text);
    const float(*at)[3] = (const float(*)[3])mesh.positions;
    ck_assert_uint_eq(mesh.vertex_count, 3);
    for (int axis = 0; axis < 3; axis++) {
        ck_assert_float_eq_tol(at[0][axis] + at[1][axis] + at[2][axis], conventions[_i].sum[axis],
                               1e-4F);
    }
}
END_TEST

START_TEST(a_buffer_that_is_a_git_lfs_pointer_is_named) {
    files_write_text("points.bin", LFS_POINTER);
    const char *path = files_write_text(
        "model.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}]"
        ","
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"buffers\":[{\"uri\":\"points.bin\",\"byteLength\":36}]}");
    assert_mesh_refused(path, CUMULUS_ERROR_FILE, "points.bin: this is a Git LFS pointer");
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
    {"empty.stl", EMPTY_STL, "no triangles"},
    {"pointer.fbx", LFS_POINTER, "Git LFS pointer"},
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
    tcase_add_loop_test(group, an_empty_part_is_left_out, 0, COUNT(with_empty_parts));
    tcase_add_loop_test(group, a_models_unit_and_up_axis_are_as_documented, 0, COUNT(conventions));
    tcase_add_test(group, a_buffer_that_is_a_git_lfs_pointer_is_named);
    tcase_add_loop_test(group, a_bad_model_is_refused_with_its_cause, 0, COUNT(bad_models));
#else
    tcase_add_test(group, a_build_without_assimp_says_how_to_get_it);
#endif
    tcase_add_test(group, a_missing_file_or_a_null_argument_is_named);
    return suite;
}
