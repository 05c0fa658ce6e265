/* A kernel that blends into the host's texture gives the picture that a draw gives. */
#include "suite.h"

#include "measures.h"
#include "support/attachments.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/scenes.h"
#include "support/shader_cache.h"

#include <math.h>
#include <string.h>

enum { SIDE = 24 };
static const int32_t VIEWPORT[4] = {3, 5, 19, 13};

typedef enum scenery { SKY_ALONE, HAZY_WALL, NO_AIR, SCENERY_COUNT } scenery;

/* Drivers may round a blend either way, so two results can be a step of the format apart. Eight
 * bits can also be rounded once before they are blended. */
static const struct {
    GLenum format;
    bool is_image;
    double share, amount;
} FORMATS[] = {
    {GL_RGBA16F, true, 1.0 / 1024, 1e-7},
    {GL_RGBA32F, true, 1e-6, 1e-7},
    {GL_R11F_G11F_B10F, true, 1.0 / 32, 1e-5},
    {GL_RGBA8, true, 0, 1.5 / 255},
    {GL_SRGB8_ALPHA8, false, 0, 0},
    {GL_RGB10_A2, false, 0, 0},
};
enum { HALVES, FLOATS, BYTES = 3 };

typedef struct scene {
    view *camera;
    const target *backdrop;
} scene;

/* Every pixel differs, in alpha too. */
static const target *add_backdrop(void) {
    const target *backdrop = host_add_target(SIDE, SIDE, GL_RGBA32F);
    const picture pattern = picture_create(SIDE, SIDE);
    for (int index = 0; index < SIDE * SIDE * 4; ++index) {
        pattern.rgba[index] = (float)(index * 37 % 251 + 1) / 255.0f;
    }
    glBindTexture(GL_TEXTURE_2D, backdrop->colour_texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, pattern.rgba);
    return backdrop;
}

/* A thin cloud, in places brighter than 1. Any wall is behind its lower half. */
static scene add_scene(scenery kind) {
    if (kind == NO_AIR) {
        add_daylight();
    } else {
        add_air(earth_air());
    }
    add_grid(grid_ball(2000, 500),
             plain_medium(0.0005, matrix_translation((vector){1000, 4000, -20e3})));
    view *camera = view_of_sky(SIDE, SIDE, 20);
    memcpy(camera->frame.viewport, VIEWPORT, sizeof VIEWPORT);
    camera->frame.exposure = 20.0f;
    view_face(camera, 1500, toward(8, 0));
    if (kind == HAZY_WALL) {
        view_set_far_wall(camera, 30e3);
        float depths[SIDE * SIDE];
        for (int pixel = 0; pixel < COUNT(depths); ++pixel) {
            depths[pixel] = pixel < COUNT(depths) / 2 ? view_depth_at(camera, 30e3) : 1.0f;
        }
        view_set_depth(camera, depths);
    }
    return (scene){camera, add_backdrop()};
}

static picture lay_backdrop(scene set) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, set.backdrop->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, set.camera->canvas->framebuffer);
    glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return picture_read(set.camera->canvas);
}

/* Renders a frame, and tells whether that took a draw. */
static bool takes_a_draw(const view *camera) {
    GLuint query = 0;
    GLuint triangles = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    const cumulus_result result = cumulus_render(camera->pass, &camera->frame);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &triangles);
    glDeleteQueries(1, &query);
    assert_ok(result);
    shader_cache_sync();
    return triangles > 0;
}

static bool can_store(void) {
    return epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_direct_state_access");
}

static bool is_in_viewport(const view *camera, int x, int y) {
    const int32_t *viewport = camera->frame.viewport;
    return x >= viewport[0] && x < viewport[0] + viewport[2] && y >= viewport[1] &&
           y < viewport[1] + viewport[3];
}

static picture render_over_backdrop(scene set, attachment_kind kind, int format) {
    attach_colour(set.camera->canvas, kind, FORMATS[format].format);
    const picture before = lay_backdrop(set);
    const bool is_image = can_store() && FORMATS[format].is_image && kind < RENDERBUFFER;
    ck_assert_msg(takes_a_draw(set.camera) != is_image, "kind %d took the wrong path", kind);
    const picture after = picture_read(set.camera->canvas);
    ck_assert_msg(!picture_equals(after, before), "nothing was drawn into kind %d", kind);
    int strays = 0;
    for (int index = 0; index < SIDE * SIDE * 4; ++index) {
        const bool may_change =
            index % 4 != ALPHA && is_in_viewport(set.camera, index / 4 % SIDE, index / 4 / SIDE);
        strays += !may_change && after.rgba[index] != before.rgba[index];
    }
    ck_assert_msg(strays == 0, "kind %d changed in alpha or outside the viewport", kind);
    return after;
}

static void assert_same_texels(picture got, picture wanted, int format, attachment_kind kind) {
    for (int index = 0; index < got.width * got.height * 4; ++index) {
        const double value = got.rgba[index];
        const double drawn = wanted.rgba[index];
        if (!(fabs(value - drawn) <=
              FORMATS[format].share * fmax(value, drawn) + FORMATS[format].amount)) {
            ck_abort_msg("kind %d has %g for %g at float %d", kind, value, drawn, index);
        }
    }
}

/* llvmpipe compiles the kernels again for each format and kind, so the usual run tries every kind
 * only with half floats, and each other format with a kind from either path. */
static bool is_tried(attachment_kind kind, int format) {
    return runner_repetitions(format == HALVES || kind == IMMUTABLE_TEXTURE || kind == CUBE_FACE,
                              1);
}

static void compare_every_kind(scene set, int format) {
    for (uint32_t tone_map = 0; tone_map <= 1; ++tone_map) {
        set.camera->frame.tone_map = tone_map;
        const picture drawn = render_over_backdrop(set, RENDERBUFFER, format);
        for (attachment_kind kind = 0; kind < ATTACHMENT_KIND_COUNT; ++kind) {
            if (is_tried(kind, format)) {
                assert_same_texels(render_over_backdrop(set, kind, format), drawn, format, kind);
            }
        }
    }
}

START_TEST(every_format_and_kind_of_attachment_gets_the_same_picture) {
    compare_every_kind(add_scene(_i % 2 ? NO_AIR : HAZY_WALL), _i / 2);
}
END_TEST

/* One format is enough, and llvmpipe compiles the kernel again for each. */
START_TEST(every_kind_of_attachment_gets_the_same_sky_with_no_depth) {
    compare_every_kind(add_scene(SKY_ALONE), HALVES);
}
END_TEST

/* Whether it is an image is the driver's choice. */
START_TEST(a_texture_with_an_unsized_format_gets_the_same_picture) {
    const scene set = add_scene(HAZY_WALL);
    const picture drawn = render_over_backdrop(set, RENDERBUFFER, BYTES);
    attach_colour(set.camera->canvas, MUTABLE_TEXTURE, GL_RGBA);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    lay_backdrop(set);
    takes_a_draw(set.camera);
    assert_same_texels(picture_read(set.camera->canvas), drawn, BYTES, MUTABLE_TEXTURE);
}
END_TEST

START_TEST(a_viewport_may_overhang_the_framebuffer_on_every_side) {
    const scene set = add_scene(_i ? NO_AIR : SKY_ALONE);
    memcpy(set.camera->frame.viewport, (int32_t[]){-30, -25, 70, 80}, sizeof VIEWPORT);
    const picture drawn = render_over_backdrop(set, RENDERBUFFER, HALVES);
    assert_same_texels(render_over_backdrop(set, IMMUTABLE_TEXTURE, HALVES), drawn, HALVES,
                       IMMUTABLE_TEXTURE);
}
END_TEST

START_TEST(the_smallest_attachments_bound_the_picture) {
    enum { WIDTH = 14, HEIGHT = 11 };
    const scene set = add_scene(_i);
    const picture whole = render_over_backdrop(set, IMMUTABLE_TEXTURE, FLOATS);
    const picture wanted = lay_backdrop(set);
    for (int y = 0; y < HEIGHT; ++y) {
        memcpy(picture_at(wanted, 0, y), picture_at(whole, 0, y), sizeof(float[WIDTH][4]));
    }
    const GLuint low = host_add_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_RGBA8, 2 * SIDE, 2 * HEIGHT, 2);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT5, low, 1, 1);
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, WIDTH, SIDE);
    ck_assert(takes_a_draw(set.camera) != can_store());
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT5, 0, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, 0, 0);
    ck_assert(picture_equals(picture_read(set.camera->canvas), wanted));
}
END_TEST

START_TEST(only_a_draw_needs_memory_for_the_overlay) {
    const scene set = add_scene(HAZY_WALL);
    render_over_backdrop(set, IMMUTABLE_TEXTURE, HALVES);
    const uint64_t bytes = world_memory().gpu_bytes;
    render_over_backdrop(set, RENDERBUFFER, HALVES);
    const uint64_t two_textures = (uint64_t)VIEWPORT[2] * (uint64_t)VIEWPORT[3] * 16;
    ck_assert_uint_ge(world_memory().gpu_bytes, bytes + (can_store() ? two_textures : 0));
}
END_TEST

static GLbitfield barriers_since_dispatch;

static void GLAPIENTRY note_dispatch(GLuint x, GLuint y, GLuint z) {
    barriers_since_dispatch = 0;
    glDispatchCompute(x, y, z);
}

static void GLAPIENTRY note_barrier(GLbitfield barriers) {
    barriers_since_dispatch |= barriers;
    glMemoryBarrier(barriers);
}

static cumulus_gl_function load_with_notes(void *user, const char *name) {
    if (strcmp(name, "glDispatchCompute") == 0) {
        return (cumulus_gl_function)note_dispatch;
    }
    return strcmp(name, "glMemoryBarrier") == 0 ? (cumulus_gl_function)note_barrier
                                                : headless_get_proc_address(user, name);
}

/* No picture would show a missing barrier on a driver that runs one command at a time. */
START_TEST(the_host_needs_no_barrier_of_its_own) {
    const GLbitfield needed = GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                              GL_TEXTURE_UPDATE_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT |
                              GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load_with_notes;
    world_open(&desc);
    for (int with_air = 0; with_air <= 1; ++with_air) {
        render_over_backdrop(add_scene(with_air ? SKY_ALONE : NO_AIR), IMMUTABLE_TEXTURE, HALVES);
        ck_assert(!can_store() || (barriers_since_dispatch & needed) == needed);
    }
}
END_TEST

static cumulus_gl_function load_no_direct_state_access(void *user, const char *name) {
    const bool is_direct = strcmp(name, "glBindTextureUnit") == 0 ||
                           strstr(name, "glGetTexture") == name ||
                           strstr(name, "glGetNamed") == name;
    return is_direct ? NULL : headless_get_proc_address(user, name);
}

START_TEST(without_opengl_4_5_a_texture_is_drawn_into) {
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load_no_direct_state_access;
    world_open(&desc);
    const scene set = add_scene(HAZY_WALL);
    const picture drawn = render_over_backdrop(set, RENDERBUFFER, HALVES);
    attach_colour(set.camera->canvas, IMMUTABLE_TEXTURE, GL_RGBA16F);
    lay_backdrop(set);
    ck_assert(takes_a_draw(set.camera));
    assert_same_texels(picture_read(set.camera->canvas), drawn, HALVES, IMMUTABLE_TEXTURE);
}
END_TEST

/* Smooth sky is interpolated, but the horizon and the sun are not. A pixel here is as narrow as a
 * usual one, and the shifted view has other pixels on its lattice. */
START_TEST(the_sky_is_the_same_wherever_its_lattice_falls) {
    enum { WIDE = 96, SHIFT = 2 };
    static const double ELEVATIONS[] = {-1, 1, 10};
    cumulus_atmosphere *air = add_air(quick_air());
    set_heavens(air, plain_heavens(10, 180));
    view *camera = view_of_sky(WIDE, WIDE, WIDE * 0.05);
    view_face(camera, 100, toward(ELEVATIONS[_i], 180));
    const picture image = view_render(camera, 1);
    camera->frame.projection[8] = camera->frame.projection[9] = 2.0 * SHIFT / WIDE;
    const picture shifted = view_render(camera, 1);
    for (int i = 0; i < (WIDE - SHIFT) * (WIDE - SHIFT); ++i) {
        const int x = i % (WIDE - SHIFT);
        const int y = i / (WIDE - SHIFT);
        const double wanted = picture_at(image, x + SHIFT, y + SHIFT)[GREEN];
        assert_near(picture_at(shifted, x, y)[GREEN], wanted, 0.01);
    }
}
END_TEST

void add_composite_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "composite");
    tcase_add_loop_test(group, every_format_and_kind_of_attachment_gets_the_same_picture, 0,
                        2 * COUNT(FORMATS));
    tcase_add_test(group, every_kind_of_attachment_gets_the_same_sky_with_no_depth);
    tcase_add_test(group, a_texture_with_an_unsized_format_gets_the_same_picture);
    tcase_add_loop_test(group, a_viewport_may_overhang_the_framebuffer_on_every_side, 0, 2);
    tcase_add_loop_test(group, the_smallest_attachments_bound_the_picture, HAZY_WALL,
                        SCENERY_COUNT);
    tcase_add_loop_test(group, the_sky_is_the_same_wherever_its_lattice_falls, 0, 3);
    tcase_add_test(group, only_a_draw_needs_memory_for_the_overlay);
    tcase_add_test(group, the_host_needs_no_barrier_of_its_own);
    tcase_add_test(group, without_opengl_4_5_a_texture_is_drawn_into);
}
