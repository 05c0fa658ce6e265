/* The contract of contract.c for extensions that llvmpipe lacks, over an imitation of a driver that
 * has them all. It keeps their state itself, and drops each draw or upload that this
 * state would have altered. */
#include "suite.h"

#include "imitation.h"
#include "support/attachments.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/view.h"

#include <string.h>

static const char *const EXTENSIONS[] = {"GL_ARB_imaging",
                                         "GL_EXT_depth_bounds_test",
                                         "GL_EXT_raster_multisample",
                                         "GL_EXT_window_rectangles",
                                         "GL_INTEL_conservative_rasterization",
                                         "GL_NV_conservative_raster",
                                         "GL_NV_fragment_coverage_to_color",
                                         "GL_NV_framebuffer_mixed_samples",
                                         "GL_NV_scissor_exclusive",
                                         "GL_NV_shading_rate_image",
                                         "GL_NV_viewport_swizzle",
                                         "GL_OVR_multiview"};

typedef enum operation { DRAW, UPLOAD } operation;

/* The call that sets it. */
typedef enum setter { ENABLE, ENABLE_INDEXED, PIXEL_TRANSFER, OWN_CALL } setter;

enum { MOST_VALUES = 16 };

typedef struct setting {
    GLenum name;
    const char *text;
    operation alters;
    setter set_by;
    float plain[MOST_VALUES];
    float hostile[MOST_VALUES];
} setting;

/* The values of a setting that each viewport has are those of the first two. */
#define SWITCH(name, alters, set_by)        \
    {                                       \
        name, #name, alters, set_by, {0}, { \
            1, (set_by) == ENABLE_INDEXED   \
        }                                   \
    }
#define TRANSFER(name, plain)                           \
    {                                                   \
        name, #name, UPLOAD, PIXEL_TRANSFER, {plain}, { \
            0.5f                                        \
        }                                               \
    }
#define TRANSFERS(stage, term, plain)                                                     \
    TRANSFER(GL_##stage##_RED_##term, plain), TRANSFER(GL_##stage##_GREEN_##term, plain), \
        TRANSFER(GL_##stage##_BLUE_##term, plain), TRANSFER(GL_##stage##_ALPHA_##term, plain)
#define SWIZZLE(axis)                                                             \
    {                                                                             \
        GL_VIEWPORT_SWIZZLE_##axis##_NV, "the swizzle of " #axis, DRAW, OWN_CALL, \
            {GL_VIEWPORT_SWIZZLE_POSITIVE_##axis##_NV}, {                         \
            GL_VIEWPORT_SWIZZLE_NEGATIVE_##axis##_NV                              \
        }                                                                         \
    }

static const setting SETTINGS[] = {
    SWITCH(GL_CONSERVATIVE_RASTERIZATION_INTEL, DRAW, ENABLE),
    SWITCH(GL_CONSERVATIVE_RASTERIZATION_NV, DRAW, ENABLE),
    SWITCH(GL_COVERAGE_MODULATION_TABLE_NV, DRAW, ENABLE),
    SWITCH(GL_DEPTH_BOUNDS_TEST_EXT, DRAW, ENABLE),
    SWITCH(GL_FRAGMENT_COVERAGE_TO_COLOR_NV, DRAW, ENABLE),
    SWITCH(GL_RASTER_MULTISAMPLE_EXT, DRAW, ENABLE),
    SWITCH(GL_SCISSOR_TEST_EXCLUSIVE_NV, DRAW, ENABLE_INDEXED),
    SWITCH(GL_SHADING_RATE_IMAGE_NV, DRAW, ENABLE_INDEXED),
    SWIZZLE(X),
    SWIZZLE(Y),
    SWIZZLE(Z),
    SWIZZLE(W),
    {GL_WINDOW_RECTANGLE_MODE_EXT,
     "an empty inclusive list of window rectangles",
     DRAW,
     OWN_CALL,
     {GL_EXCLUSIVE_EXT},
     {GL_INCLUSIVE_EXT}},
    /* How many there are, and then their boxes. */
    {GL_NUM_WINDOW_RECTANGLES_EXT,
     "window rectangles",
     DRAW,
     OWN_CALL,
     {0},
     {2, 1, 2, 3, 4, 5, 6, 7, 8}},
    SWITCH(GL_COLOR_TABLE, UPLOAD, ENABLE),
    SWITCH(GL_CONVOLUTION_2D, UPLOAD, ENABLE),
    SWITCH(GL_SEPARABLE_2D, UPLOAD, ENABLE),
    SWITCH(GL_POST_CONVOLUTION_COLOR_TABLE, UPLOAD, ENABLE),
    SWITCH(GL_POST_COLOR_MATRIX_COLOR_TABLE, UPLOAD, ENABLE),
    SWITCH(GL_HISTOGRAM, UPLOAD, ENABLE),
    SWITCH(GL_MINMAX, UPLOAD, ENABLE),
    TRANSFERS(POST_CONVOLUTION, SCALE, 1),
    TRANSFERS(POST_CONVOLUTION, BIAS, 0),
    TRANSFERS(POST_COLOR_MATRIX, SCALE, 1),
    TRANSFERS(POST_COLOR_MATRIX, BIAS, 0),
    {GL_COLOR_MATRIX,
     "GL_COLOR_MATRIX",
     UPLOAD,
     OWN_CALL,
     {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
     {0, 1, 0, 0, 1}},
};

static float values[COUNT(SETTINGS)][MOST_VALUES];
static GLenum matrix_mode;
static int dropped_calls;

/* -1 if the real driver has it. */
static int row_of(GLenum name) {
    int row = COUNT(SETTINGS) - 1;
    while (row >= 0 && SETTINGS[row].name != name) {
        --row;
    }
    return row;
}

static float *values_of(GLenum name, setter set_by) {
    const int row = row_of(name);
    if (row >= 0) {
        ck_assert_msg(SETTINGS[row].set_by == set_by, "the wrong call for %s", SETTINGS[row].text);
    }
    return row >= 0 ? values[row] : NULL;
}

static bool are_equal(const float *left, const float *right, int count) {
    int same = 0;
    while (same < count && left[same] == right[same]) {
        ++same;
    }
    return same == count;
}

static bool is_unaltered(operation done) {
    for (int row = 0; row < COUNT(SETTINGS); ++row) {
        const int count = SETTINGS[row].set_by == ENABLE_INDEXED ? 1 : MOST_VALUES;
        if (SETTINGS[row].alters == done && !are_equal(values[row], SETTINGS[row].plain, count)) {
            ++dropped_calls;
            return false;
        }
    }
    return true;
}

static void GLAPIENTRY get_integer(GLenum name, GLint *value) {
    if (row_of(name) >= 0) {
        *value = (GLint)values[row_of(name)][0];
    } else if (name == GL_MATRIX_MODE) {
        *value = (GLint)matrix_mode;
    } else {
        glGetIntegerv(name, value);
        *value += name == GL_NUM_EXTENSIONS ? COUNT(EXTENSIONS) : 0;
    }
}

static const GLubyte *GLAPIENTRY get_indexed_string(GLenum name, GLuint index) {
    return index < COUNT(EXTENSIONS) ? (const GLubyte *)EXTENSIONS[index]
                                     : glGetStringi(name, index - COUNT(EXTENSIONS));
}

static void GLAPIENTRY get_indexed_integer(GLenum name, GLuint index, GLint *value) {
    if (name == GL_WINDOW_RECTANGLE_EXT) {
        for (GLuint i = 0; i < 4; ++i) {
            value[i] = (GLint)values[row_of(GL_NUM_WINDOW_RECTANGLES_EXT)][1 + 4 * index + i];
        }
    } else if (row_of(name) >= 0) {
        *value = (GLint)values[row_of(name)][index];
    } else {
        glGetIntegeri_v(name, index, value);
    }
}

static void GLAPIENTRY get_float(GLenum name, GLfloat *value) {
    if (row_of(name) >= 0) {
        memcpy(value, values[row_of(name)], sizeof *value * (name == GL_COLOR_MATRIX ? 16 : 1));
    } else {
        glGetFloatv(name, value);
    }
}

static GLint view_count;

static void GLAPIENTRY get_attachment(GLenum kind, GLenum attachment, GLenum name, GLint *value) {
    if (name == GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_NUM_VIEWS_OVR) {
        *value = view_count;
    } else {
        glGetFramebufferAttachmentParameteriv(kind, attachment, name, value);
    }
}

static GLboolean GLAPIENTRY is_enabled(GLenum name) {
    return row_of(name) >= 0 ? values[row_of(name)][0] != 0.0f : glIsEnabled(name);
}

static GLboolean GLAPIENTRY is_enabled_indexed(GLenum name, GLuint index) {
    const float *value = values_of(name, ENABLE_INDEXED);
    return value ? value[index] != 0.0f : glIsEnabledi(name, index);
}

/* Says whether the capability is one of ours. */
static bool switch_imitated(GLenum name, setter set_by, GLuint index, bool on) {
    float *value = values_of(name, set_by);
    if (value) {
        value[index] = on;
    }
    return value != NULL;
}

static void GLAPIENTRY enable(GLenum name) {
    if (!switch_imitated(name, ENABLE, 0, true)) {
        glEnable(name);
    }
}

static void GLAPIENTRY disable(GLenum name) {
    if (!switch_imitated(name, ENABLE, 0, false)) {
        glDisable(name);
    }
}

static void GLAPIENTRY enable_indexed(GLenum name, GLuint index) {
    if (!switch_imitated(name, ENABLE_INDEXED, index, true)) {
        glEnablei(name, index);
    }
}

static void GLAPIENTRY disable_indexed(GLenum name, GLuint index) {
    if (!switch_imitated(name, ENABLE_INDEXED, index, false)) {
        glDisablei(name, index);
    }
}

static void GLAPIENTRY pixel_transfer(GLenum name, GLfloat wanted) {
    float *value = values_of(name, PIXEL_TRANSFER);
    if (value) {
        *value = wanted;
    } else {
        glPixelTransferf(name, wanted);
    }
}

static void GLAPIENTRY set_matrix_mode(GLenum mode) {
    matrix_mode = mode;
}

static void GLAPIENTRY load_matrix(const GLfloat *elements) {
    ck_assert_uint_eq(matrix_mode, GL_COLOR);
    memcpy(values_of(GL_COLOR_MATRIX, OWN_CALL), elements, sizeof(GLfloat[16]));
}

static void GLAPIENTRY set_window_rectangles(GLenum mode, GLsizei count, const GLint *boxes) {
    *values_of(GL_WINDOW_RECTANGLE_MODE_EXT, OWN_CALL) = (float)mode;
    float *list = values_of(GL_NUM_WINDOW_RECTANGLES_EXT, OWN_CALL);
    list[0] = (float)count;
    for (int i = 1; i < MOST_VALUES; ++i) {
        list[i] = i <= 4 * count ? (float)boxes[i - 1] : 0.0f;
    }
}

static void GLAPIENTRY set_swizzle(GLuint viewport, GLenum x, GLenum y, GLenum z, GLenum w) {
    values_of(GL_VIEWPORT_SWIZZLE_X_NV, OWN_CALL)[viewport] = (float)x;
    values_of(GL_VIEWPORT_SWIZZLE_Y_NV, OWN_CALL)[viewport] = (float)y;
    values_of(GL_VIEWPORT_SWIZZLE_Z_NV, OWN_CALL)[viewport] = (float)z;
    values_of(GL_VIEWPORT_SWIZZLE_W_NV, OWN_CALL)[viewport] = (float)w;
}

static void GLAPIENTRY draw(GLenum mode, GLint first, GLsizei count) {
    if (is_unaltered(DRAW)) {
        glDrawArrays(mode, first, count);
    }
}

static void GLAPIENTRY upload(GLenum kind, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                              GLsizei height, GLsizei depth, GLenum format, GLenum type,
                              const void *texels) {
    if (is_unaltered(UPLOAD)) {
        glTexSubImage3D(kind, level, x, y, z, width, height, depth, format, type, texels);
    }
}

/* It also lacks one function of an extension that it names, which must not matter. */
static const substitute DRIVER[] = {
    SUBSTITUTE(glGetIntegerv, get_integer),
    SUBSTITUTE(glGetStringi, get_indexed_string),
    SUBSTITUTE(glGetIntegeri_v, get_indexed_integer),
    SUBSTITUTE(glGetFloatv, get_float),
    SUBSTITUTE(glGetFramebufferAttachmentParameteriv, get_attachment),
    SUBSTITUTE(glIsEnabled, is_enabled),
    SUBSTITUTE(glIsEnabledi, is_enabled_indexed),
    SUBSTITUTE(glEnable, enable),
    SUBSTITUTE(glDisable, disable),
    SUBSTITUTE(glEnablei, enable_indexed),
    SUBSTITUTE(glDisablei, disable_indexed),
    SUBSTITUTE(glPixelTransferf, pixel_transfer),
    SUBSTITUTE(glMatrixMode, set_matrix_mode),
    SUBSTITUTE(glLoadMatrixf, load_matrix),
    SUBSTITUTE(glWindowRectanglesEXT, set_window_rectangles),
    SUBSTITUTE(glViewportSwizzleNV, set_swizzle),
    SUBSTITUTE(glDrawArrays, draw),
    SUBSTITUTE(glTexSubImage3D, upload),
    {"glBindShadingRateImageNV", NULL},
    {NULL, NULL}};

/* A choice is a row of SETTINGS, or one of these. */
enum { NO_ROW = -2, EVERY_ROW = -1 };

static const float *chosen_values(int choice, int row) {
    return choice == row || choice == EVERY_ROW ? SETTINGS[row].hostile : SETTINGS[row].plain;
}

static void choose(int choice) {
    for (int row = 0; row < COUNT(SETTINGS); ++row) {
        memcpy(values[row], chosen_values(choice, row), sizeof values[row]);
    }
    matrix_mode = GL_TEXTURE;
    dropped_calls = 0;
}

static picture upload_and_draw(const view *camera) {
    cumulus_volume *volume = add_grid(grid_ball(150, 50), plain_medium(0.005, matrix_identity()));
    const picture drawn = view_reference(camera);
    cleanup_now(volume);
    return drawn;
}

START_TEST(no_state_of_an_extension_alters_the_picture_or_is_altered) {
    open_host(HEADLESS_COMPATIBILITY);
    choose(NO_ROW);
    world_open_with(DRIVER);
    add_daylight();
    scale_solved_light(0.0f);
    const view *camera = view_create(6, 4, CUMULUS_QUALITY_REFERENCE);
    attach_colour(camera->canvas, RENDERBUFFER, GL_RGBA32F);
    const picture wanted = upload_and_draw(camera);
    for (int choice = EVERY_ROW; choice < COUNT(SETTINGS); ++choice) {
        const char *name = choice == EVERY_ROW ? "every setting" : SETTINGS[choice].text;
        choose(choice);
        const picture got = upload_and_draw(camera);
        ck_assert_msg(dropped_calls == 0, "%s altered %d calls", name, dropped_calls);
        assert_alike(got, wanted, ROUNDING);
        for (int row = 0; row < COUNT(SETTINGS); ++row) {
            ck_assert_msg(are_equal(values[row], chosen_values(choice, row), MOST_VALUES),
                          "under %s, we changed %s", name, SETTINGS[row].text);
        }
        ck_assert_uint_eq(matrix_mode, GL_TEXTURE);
    }
}
END_TEST

START_TEST(a_multiview_framebuffer_is_refused) {
    choose(NO_ROW);
    world_open_with(DRIVER);
    const view *camera = view_create(6, 4, CUMULUS_QUALITY_REFERENCE);
    view_count = 2;
    assert_refused(cumulus_render(camera->pass, &camera->frame), CUMULUS_ERROR_FRAMEBUFFER,
                   "multiview");
    view_count = 0;
    assert_ok(cumulus_render(camera->pass, &camera->frame));
}
END_TEST

void add_extension_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "extensions");
    tcase_add_test(group, no_state_of_an_extension_alters_the_picture_or_is_altered);
    tcase_add_test(group, a_multiview_framebuffer_is_refused);
}
