/* GL contexts that are missing, wrong or too old. */
#include "suite.h"

#include "support/air.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/meshes.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <string.h>

static const struct {
    const char *text;
    GLint major;
    GLint minor;
} OLD_VERSIONS[] = {{"4.2.0 Vendor 531.7", 4, 2},
                    {"4.1 Metal - 83.1", 4, 1},
                    {"3.3 (Core Profile)", 3, 3},
                    {"2.1", 2, 1},
                    {"OpenGL ES 3.2", 3, 2}};
static int claimed_version;

static const GLubyte *GLAPIENTRY get_string_of_old_driver(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)OLD_VERSIONS[claimed_version].text
                              : glGetString(name);
}

static void GLAPIENTRY get_integer_of_old_driver(GLenum name, GLint *value) {
    if (name == GL_MAJOR_VERSION) {
        *value = OLD_VERSIONS[claimed_version].major;
    } else if (name == GL_MINOR_VERSION) {
        *value = OLD_VERSIONS[claimed_version].minor;
    } else {
        glGetIntegerv(name, value);
    }
}

static cumulus_gl_function load_old_driver(void *user, const char *name) {
    if (strcmp(name, "glGetString") == 0) {
        return (cumulus_gl_function)get_string_of_old_driver;
    }
    if (strcmp(name, "glGetIntegerv") == 0) {
        return (cumulus_gl_function)get_integer_of_old_driver;
    }
    return headless_get_proc_address(user, name);
}

START_TEST(an_old_version_is_refused_by_name) {
    claimed_version = _i;
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load_old_driver;
    assert_creation_refused(&desc, CUMULUS_ERROR_GL_VERSION, OLD_VERSIONS[_i].text);
    ck_assert_ptr_nonnull(strstr(world_latest_message(), "4.3"));
}
END_TEST

/* Some builds of Mesa have none. It is called before any test, where Check cannot assert. */
static bool has_opengl_es(void) {
    headless gl;
    const bool has_es = headless_create(&gl, NULL) &&
                        strstr(eglQueryString(gl.display, EGL_CLIENT_APIS), "OpenGL_ES") != NULL;
    headless_destroy(&gl);
    return has_es;
}

START_TEST(a_real_opengl_es_context_is_refused) {
    headless *embedded = scratch(1, sizeof *embedded);
    const cumulus_context_desc desc = world_desc();
    ck_assert(
        headless_create(embedded, &(headless_options){.profile = HEADLESS_ES, .major_version = 3}));
    cumulus_context *context = NULL;
    const cumulus_result result = cumulus_context_create(&desc, &context);
    headless_destroy(embedded);
    headless_make_current(host_shared());
    ck_assert_int_eq(result, CUMULUS_ERROR_GL_VERSION);
    ck_assert_ptr_nonnull(strstr(world_latest_message(), "OpenGL ES"));
}
END_TEST

static const char *const NEEDED_FUNCTIONS[] = {"glGetString",       "glGetIntegerv",
                                               "glDispatchCompute", "glBindImageTexture",
                                               "glDrawArrays",      "glDeleteTextures"};

static cumulus_gl_function load_all_but_one(void *missing, const char *name) {
    return strcmp(name, missing) == 0 ? NULL : headless_get_proc_address(NULL, name);
}

START_TEST(a_missing_function_is_named) {
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load_all_but_one;
    desc.user = (void *)NEEDED_FUNCTIONS[_i];
    assert_creation_refused(&desc, CUMULUS_ERROR_GL_DRIVER, NEEDED_FUNCTIONS[_i]);
}
END_TEST

static void GLAPIENTRY give_broken_source(GLuint shader, GLsizei count,
                                          const GLchar *const *strings, const GLint *lengths) {
    (void)count, (void)strings, (void)lengths;
    glShaderSource(shader, 1, (const GLchar *[]){"#version 430\nvoid main() { undeclared_name; }"},
                   NULL);
}

static cumulus_gl_function load_refusing_compiler(void *user, const char *name) {
    return strcmp(name, "glShaderSource") == 0 ? (cumulus_gl_function)give_broken_source
                                               : headless_get_proc_address(user, name);
}

START_TEST(a_refused_shader_is_reported_with_the_drivers_log) {
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load_refusing_compiler;
    assert_creation_refused(&desc, CUMULUS_ERROR_GL_DRIVER, "undeclared_name");
    host_forget_complaints();
}
END_TEST

static void return_to_shared_host(void *unused) {
    (void)unused;
    headless_make_current(host_shared());
}

static void leave_no_context_current(void) {
    ck_assert(headless_release(host_shared()));
    cleanup_add(return_to_shared_host, NULL);
}

START_TEST(creation_needs_a_current_context) {
    const cumulus_context_desc desc = world_desc();
    leave_no_context_current();
    assert_creation_refused(&desc, CUMULUS_ERROR_NO_GL_CONTEXT, "current");
}
END_TEST

static void assert_gl_calls_are_refused(const fixture *set) {
    const cumulus_grid grid = grid_ball(50, 8);
    assert_refused(cumulus_render(set->camera->pass, &set->camera->frame),
                   CUMULUS_ERROR_NO_GL_CONTEXT, "current");
    assert_refused(cumulus_volume_set_grid(set->volume, &grid), CUMULUS_ERROR_NO_GL_CONTEXT,
                   "current");
    assert_refused(cumulus_volume_set_shape(set->volume, NULL), CUMULUS_ERROR_NO_GL_CONTEXT,
                   "current");
    const cumulus_mesh mesh = mesh_box((vector){40, 40, 40});
    assert_refused(cumulus_volume_set_mesh(set->volume, &mesh, NULL), CUMULUS_ERROR_NO_GL_CONTEXT,
                   "current");
    assert_refused(cumulus_volume_set_automaton(set->volume, NULL), CUMULUS_ERROR_NO_GL_CONTEXT,
                   "current");
}

START_TEST(gl_calls_are_refused_while_no_context_is_current) {
    const fixture set = fixture_create();
    leave_no_context_current();
    assert_gl_calls_are_refused(&set);
    ck_assert(headless_make_current(host_shared()));
    assert_fixture_unchanged(&set);
}
END_TEST

START_TEST(gl_calls_are_refused_while_another_context_is_current) {
    const fixture set = fixture_create();
    const headless *other = host_open(headless_defaults());
    assert_gl_calls_are_refused(&set);
    cleanup_now((void *)other);
    assert_fixture_unchanged(&set);
}
END_TEST

/* Both GL contexts are new, so the two worlds' objects have the very same names. */
START_TEST(a_world_is_not_fooled_by_another_in_another_context) {
    const cumulus_context_desc desc = world_desc();
    const headless *first = host_open(headless_defaults());
    cumulus_context *stranded = NULL;
    cumulus_volume *volume = NULL;
    assert_ok(cumulus_context_create(&desc, &stranded));
    assert_ok(cumulus_volume_create(stranded, NULL, &volume));
    cleanup_now((void *)first);

    host_open(headless_defaults());
    world_open(&desc);
    const fixture set = fixture_create();
    const cumulus_result result = cumulus_volume_set_shape(volume, NULL);
    cumulus_context_destroy(stranded);
    ck_assert_int_eq(result, CUMULUS_ERROR_NO_GL_CONTEXT);
    assert_fixture_unchanged(&set);
}
END_TEST

static bool is_gpu_full;

static void GLAPIENTRY store_unless_full(GLenum kind, GLsizei levels, GLenum format, GLsizei width,
                                         GLsizei height, GLsizei depth) {
    if (!is_gpu_full) {
        glTexStorage3D(kind, levels, format, width, height, depth);
    }
}

static cumulus_gl_function load_small_gpu(void *user, const char *name) {
    return strcmp(name, "glTexStorage3D") == 0 ? (cumulus_gl_function)store_unless_full
                                               : headless_get_proc_address(user, name);
}

START_TEST(a_full_gpu_refuses_new_content_and_keeps_drawing_the_old) {
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load_small_gpu;
    is_gpu_full = false;
    world_open(&desc);
    cumulus_volume *kept = add_lit_lumps();
    cumulus_volume *large = add_grid(grid_empty(96, 96, 96, 1), plain_medium(0, matrix_identity()));
    view *camera = view_create(16, 12, CUMULUS_QUALITY_REFERENCE);
    const picture before = view_render(camera, 1);

    is_gpu_full = true;
    cleanup_now(large);
    assert_alike(view_render(camera, 1), before, ROUNDING);
    ck_assert_str_eq(cumulus_context_error(world()), "");
    const cumulus_grid grid = grid_ball(50, 8);
    assert_refused(cumulus_volume_set_grid(kept, &grid), CUMULUS_ERROR_OUT_OF_MEMORY, "GPU memory");
    const cumulus_mesh mesh = mesh_box((vector){40, 40, 40});
    assert_refused(cumulus_volume_set_mesh(kept, &mesh, NULL), CUMULUS_ERROR_OUT_OF_MEMORY,
                   "GPU memory");
    assert_refused(cumulus_volume_set_automaton(kept, NULL), CUMULUS_ERROR_OUT_OF_MEMORY,
                   "GPU memory");
    assert_alike(view_render(camera, 1), before, ROUNDING);
}
END_TEST

START_TEST(a_full_gpu_refuses_new_layers_and_new_air_until_it_has_room) {
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load_small_gpu;
    is_gpu_full = false;
    world_open(&desc);
    cumulus_atmosphere_desc air_wanted = quick_air();
    cumulus_atmosphere *air = add_air(air_wanted);
    const cumulus_layer layers[] = {still_layer(CUMULUS_CLOUD_CIRRUS, 0.7), deck(800, 300)};
    cumulus_weather *weather = add_layer(layers[0]);
    view *camera = view_from_above(8, above(layers[0]), 12e3);
    const picture before = view_render(camera, 1);
    const uint64_t bytes = world_memory().gpu_bytes;

    is_gpu_full = true;
    air_wanted.mie_anisotropy = 0.3f;
    assert_ok(cumulus_atmosphere_set(air, &air_wanted));
    ck_assert(picture_equals(view_render(camera, 2), before));
    ck_assert_str_eq(cumulus_context_error(world()), "");
    assert_refused(cumulus_weather_set_layers(weather, layers, 2, 0), CUMULUS_ERROR_OUT_OF_MEMORY,
                   "GPU memory");
    assert_refused(cumulus_atmosphere_finish(air), CUMULUS_ERROR_OUT_OF_MEMORY, "GPU memory");
    ck_assert(picture_equals(view_render(camera, 2), before));
    ck_assert_uint_eq(world_memory().gpu_bytes, bytes);

    is_gpu_full = false;
    assert_ok(cumulus_weather_set_layers(weather, layers, 2, 0));
    ck_assert(!picture_equals(view_render(camera, 1), before));
    assert_ok(cumulus_atmosphere_finish(air));
    ck_assert(air_status(air).is_current);
}
END_TEST

void add_driver_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "drivers");
    tcase_add_loop_test(group, an_old_version_is_refused_by_name, 0, COUNT(OLD_VERSIONS));
    if (has_opengl_es()) {
        tcase_add_test(group, a_real_opengl_es_context_is_refused);
    }
    tcase_add_loop_test(group, a_missing_function_is_named, 0, COUNT(NEEDED_FUNCTIONS));
    tcase_add_test(group, a_refused_shader_is_reported_with_the_drivers_log);
    tcase_add_test(group, creation_needs_a_current_context);
    tcase_add_test(group, gl_calls_are_refused_while_no_context_is_current);
    tcase_add_test(group, gl_calls_are_refused_while_another_context_is_current);
    tcase_add_test(group, a_world_is_not_fooled_by_another_in_another_context);
    tcase_add_test(group, a_full_gpu_refuses_new_content_and_keeps_drawing_the_old);
    tcase_add_test(group, a_full_gpu_refuses_new_layers_and_new_air_until_it_has_room);
}
