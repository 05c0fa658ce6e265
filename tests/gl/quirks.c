/* Drivers that depart from the specification, imitated over the real one. */
#include "suite.h"

#include "imitation.h"
#include "support/attachments.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "under.h"

#include <string.h>

static const view *add_drawn_ball(void) {
    add_daylight();
    add_grid(grid_ball(150, 25), plain_medium(0.005, matrix_identity()));
    const view *camera = view_create(WINDOW_WIDTH, WINDOW_HEIGHT, CUMULUS_QUALITY_REFERENCE);
    attach_colour(camera->canvas, RENDERBUFFER, GL_RGBA32F);
    return camera;
}

static picture draw_under(int choice, const view *camera) {
    view_clear(camera);
    cumulus_frame frame = camera->frame;
    frame.camera_cut = 1;
    CALL_UNDER(choice, assert_ok(cumulus_render(camera->pass, &frame)));
    return picture_read(camera->canvas);
}

static void GLAPIENTRY get_integer_with_no_profile(GLenum name, GLint *value) {
    if (name == GL_CONTEXT_PROFILE_MASK) {
        *value = 0;
    } else {
        glGetIntegerv(name, value);
    }
}

/* NVIDIA. Taking a core context for the other kind would raise errors. */
START_TEST(a_profile_mask_of_0_hides_neither_profile) {
    static const substitute DRIVER[] = {SUBSTITUTE(glGetIntegerv, get_integer_with_no_profile),
                                        {NULL, NULL}};
    open_host(_i);
    hostile_prepare();
    world_open_with(DRIVER);
    const view *camera = add_drawn_ball();
    assert_alike(draw_under(EVERY_ITEM, camera), draw_under(NO_ITEM, camera), ROUNDING);
}
END_TEST

static void GLAPIENTRY get_attachment_of_misreported_window(GLenum kind, GLenum attachment,
                                                            GLenum name, GLint *value) {
    glGetFramebufferAttachmentParameteriv(kind, attachment, name, value);
    if (attachment == GL_BACK_LEFT && name == GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) {
        *value = GL_LINEAR;
    }
}

/* NVIDIA. The right picture is that of a texture with the window's true format. A tone-mapped cloud
 * is encoded once, by us, as it is for any target that says it is linear. */
START_TEST(a_window_that_misreports_its_encoding_is_as_bright_as_one_that_does_not) {
    static const substitute DRIVER[] = {
        SUBSTITUTE(glGetFramebufferAttachmentParameteriv, get_attachment_of_misreported_window),
        {NULL, NULL}};
    open_host(HEADLESS_CORE);
    const GLenum true_format = window_encodes_srgb() ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    world_open_with(DRIVER);
    view camera = *add_drawn_ball();
    const target window = {.width = WINDOW_WIDTH, .height = WINDOW_HEIGHT};
    for (int run = 0; run < 4; ++run) {
        camera.frame.tone_map = run % 2;
        (run / 2 ? glEnable : glDisable)(GL_FRAMEBUFFER_SRGB);
        view_use_target(&camera, host_add_target(WINDOW_WIDTH, WINDOW_HEIGHT,
                                                 camera.frame.tone_map ? GL_RGBA8 : true_format));
        const picture wanted = draw_under(NO_ITEM, &camera);
        view_use_target(&camera, &window);
        const picture got = draw_under(NO_ITEM, &camera);
        ck_assert_double_gt(picture_mean(wanted, GREEN), 0.02);
        for (int channel = RED; channel <= BLUE; ++channel) {
            ck_assert_double_le(picture_worst_difference(got, wanted, channel), 1.5 / 255);
        }
    }
}
END_TEST

static bool names_its_vendor;
static int errors_raised;

static const GLubyte *GLAPIENTRY get_string_of_old_amd(GLenum name) {
    return name == GL_VENDOR && names_its_vendor ? (const GLubyte *)"ATI Technologies Inc."
                                                 : glGetString(name);
}

static void GLAPIENTRY get_integer_of_old_amd(GLenum name, GLint *value) {
    if (name == GL_POLYGON_MODE) {
        ++errors_raised;
    } else if (name == GL_MINOR_VERSION) {
        *value = 3;
    } else {
        glGetIntegerv(name, value);
    }
}

static void GLAPIENTRY get_pipeline_of_old_amd(GLuint pipeline, GLenum name, GLint *value) {
    if (name == GL_COMPUTE_SHADER) {
        ++errors_raised;
    } else {
        glGetProgramPipelineiv(pipeline, name, value);
    }
}

/* AMD's older drivers. An unknown driver that does the same is asked each question once. */
START_TEST(queries_that_the_driver_refuses_are_avoided) {
    static const substitute DRIVER[] = {SUBSTITUTE(glGetString, get_string_of_old_amd),
                                        SUBSTITUTE(glGetIntegerv, get_integer_of_old_amd),
                                        SUBSTITUTE(glGetProgramPipelineiv, get_pipeline_of_old_amd),
                                        {NULL, NULL}};
    names_its_vendor = _i;
    errors_raised = 0;
    open_host(HEADLESS_CORE);
    hostile_prepare();
    world_open_with(DRIVER);
    const view *camera = add_drawn_ball();
    const picture wanted = draw_under(NO_ITEM, camera);
    for (int frame = 0; frame < 2; ++frame) {
        assert_alike(draw_under(hostile_find("pipeline"), camera), wanted, ROUNDING);
    }
    ck_assert_int_eq(errors_raised, names_its_vendor ? 0 : 2);
    /* It could not be put back, so it must not be changed. */
    draw_under(hostile_find("polygon_mode"), camera);
}
END_TEST

/* What wglGetProcAddress may give for a function that it does not have. */
static const intptr_t NO_FUNCTION[] = {0, 1, 2, 3, -1};

START_TEST(a_bare_wgl_get_proc_address_is_told_what_to_do) {
    static const char *const NAMES[] = {"glGetString", "glGetIntegerv", "glBindTexture"};
    for (int i = 0; i < COUNT(NAMES); ++i) {
        substitute driver[] = {{NAMES[i], (cumulus_gl_function)NO_FUNCTION[_i]}, {NULL, NULL}};
        cumulus_context_desc desc = world_desc();
        desc.get_proc_address = load_with_substitutes;
        desc.user = driver;
        assert_creation_refused(&desc, CUMULUS_ERROR_GL_DRIVER, NAMES[i]);
        ck_assert_ptr_nonnull(strstr(world_latest_message(),
                                     "GetProcAddress(GetModuleHandleA(\"opengl32.dll\"), name)"));
    }
}
END_TEST

START_TEST(an_optional_function_that_wgl_lacks_is_not_called) {
    const substitute driver[] = {SUBSTITUTE(glGetTextureLevelParameteriv, NO_FUNCTION[1]),
                                 SUBSTITUTE(glGetNamedRenderbufferParameteriv, NO_FUNCTION[2]),
                                 SUBSTITUTE(glBindTextureUnit, NO_FUNCTION[3]),
                                 SUBSTITUTE(glPixelTransferf, NO_FUNCTION[4]),
                                 SUBSTITUTE(glGetTexEnvfv, NO_FUNCTION[4]),
                                 {NULL, NULL}};
    open_host(HEADLESS_COMPATIBILITY);
    world_open_with(driver);
    const fixture set = fixture_create();
    view_set_wall(set.camera, 700);
    ck_assert_double_gt(picture_opacity(view_render(set.camera, 1)), 0.05);
}
END_TEST

void add_quirk_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "quirks");
    tcase_add_loop_test(group, a_profile_mask_of_0_hides_neither_profile, HEADLESS_CORE,
                        HEADLESS_COMPATIBILITY + 1);
    tcase_add_test(group, a_window_that_misreports_its_encoding_is_as_bright_as_one_that_does_not);
    tcase_add_loop_test(group, queries_that_the_driver_refuses_are_avoided, 0, 2);
    tcase_add_loop_test(group, a_bare_wgl_get_proc_address_is_told_what_to_do, 0,
                        COUNT(NO_FUNCTION));
    tcase_add_test(group, an_optional_function_that_wgl_lacks_is_not_called);
}
