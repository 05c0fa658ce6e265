/* Framebuffers and depth textures that cannot be used. */
#include "suite.h"

#include "support/host.h"
#include "support/refusal.h"

static GLuint unknown_framebuffer(void) {
    return UINT16_MAX;
}

static GLuint missing_window(void) {
    return 0;
}

static GLuint incomplete_framebuffer(void) {
    const GLuint texture = host_add_texture(GL_TEXTURE_2D);
    const GLuint framebuffer = host_add_target(32, 32, GL_RGBA8)->framebuffer;
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    return framebuffer;
}

static GLuint integer_framebuffer(void) {
    return host_add_target(32, 32, GL_RGBA16UI)->framebuffer;
}

static GLuint framebuffer_with_no_colour(void) {
    const GLuint framebuffer = host_add_target(32, 32, GL_RGBA8)->framebuffer;
    glDrawBuffer(GL_NONE);
    return framebuffer;
}

static const struct {
    GLuint (*make)(void);
    const char *cause;
} BAD_FRAMEBUFFERS[] = {{unknown_framebuffer, "65535"},
                        {missing_window, "framebuffer"},
                        {incomplete_framebuffer, "incomplete"},
                        {integer_framebuffer, "integer"},
                        {framebuffer_with_no_colour, "draw buffer"}};

START_TEST(an_unusable_framebuffer_is_refused) {
    const fixture set = fixture_create();

    cumulus_frame frame = set.camera->frame;
    frame.framebuffer = BAD_FRAMEBUFFERS[_i].make();
    assert_refused(cumulus_render(set.camera->pass, &frame), CUMULUS_ERROR_FRAMEBUFFER,
                   BAD_FRAMEBUFFERS[_i].cause);
    assert_fixture_unchanged(&set);
    /* Mesa sends a warning, though no error, whenever it finds a framebuffer incomplete. */
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    host_forget_complaints();
}
END_TEST

static GLuint unknown_texture(void) {
    return UINT16_MAX;
}

static GLuint texture_with_no_storage(void) {
    return host_add_texture(GL_TEXTURE_2D);
}

static GLuint texture_smaller_than_the_viewport(void) {
    return host_add_target(3, 3, GL_RGBA8)->depth_texture;
}

static GLuint integer_texture(void) {
    const GLuint texture = host_add_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32UI, 32, 32);
    return texture;
}

static GLuint multisampled_texture(void) {
    const GLuint texture = host_add_texture(GL_TEXTURE_2D_MULTISAMPLE);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_DEPTH_COMPONENT24, 32, 32, GL_TRUE);
    return texture;
}

static GLuint array_texture(void) {
    const GLuint texture = host_add_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_DEPTH_COMPONENT24, 32, 32, 2);
    return texture;
}

static GLuint depth_swizzled_to(GLint source) {
    const GLuint texture = host_add_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT24, 32, 32);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, source);
    return texture;
}

static GLuint texture_that_reads_as_one(void) {
    return depth_swizzled_to(GL_ONE);
}

static GLuint texture_that_reads_its_missing_green(void) {
    return depth_swizzled_to(GL_GREEN);
}

static GLuint (*const BAD_DEPTH_TEXTURES[])(void) = {unknown_texture,
                                                     texture_with_no_storage,
                                                     texture_smaller_than_the_viewport,
                                                     integer_texture,
                                                     multisampled_texture,
                                                     array_texture,
                                                     texture_that_reads_as_one,
                                                     texture_that_reads_its_missing_green};

START_TEST(an_unusable_depth_texture_is_refused) {
    const fixture set = fixture_create();
    cumulus_frame frame = set.camera->frame;
    frame.depth_texture = BAD_DEPTH_TEXTURES[_i]();
    assert_refused(cumulus_render(set.camera->pass, &frame), CUMULUS_ERROR_FRAMEBUFFER,
                   "depth_texture");
    assert_fixture_unchanged(&set);
}
END_TEST

void add_target_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "targets");
    tcase_add_loop_test(group, an_unusable_framebuffer_is_refused, 0, COUNT(BAD_FRAMEBUFFERS));
    tcase_add_loop_test(group, an_unusable_depth_texture_is_refused, 0, COUNT(BAD_DEPTH_TEXTURES));
}
