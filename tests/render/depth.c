/* The host's depth and planes, under each convention. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/host.h"
#include "support/optics.h"
#include "support/scenes.h"

#include <math.h>

enum { WIDTH = 40, HEIGHT = 30 };
static const double NEAR = 2.0;
static const double LOGARITHMIC_FAR = 1e5;

typedef struct convention {
    cumulus_depth_convention stored;
    bool reversed;
    double far;
} convention;

static const convention CONVENTIONS[] = {
    {CUMULUS_DEPTH_NEGATIVE_ONE_TO_ONE, false, 1000},
    {CUMULUS_DEPTH_NEGATIVE_ONE_TO_ONE, false, INFINITY},
    {CUMULUS_DEPTH_NEGATIVE_ONE_TO_ONE, true, 1000},
    {CUMULUS_DEPTH_NEGATIVE_ONE_TO_ONE, true, INFINITY},
    {CUMULUS_DEPTH_ZERO_TO_ONE, false, 1000},
    {CUMULUS_DEPTH_ZERO_TO_ONE, false, INFINITY},
    {CUMULUS_DEPTH_ZERO_TO_ONE, true, 1000},
    {CUMULUS_DEPTH_ZERO_TO_ONE, true, INFINITY},
    {CUMULUS_DEPTH_LOGARITHMIC, false, 1000},
    {CUMULUS_DEPTH_LOGARITHMIC, false, INFINITY},
};

/* z / w is linear in 1 / distance, so two planes fix the projection's third row. */
static void use_convention(view *camera, convention rule) {
    const double least = rule.stored == CUMULUS_DEPTH_ZERO_TO_ONE ? 0.0 : -1.0;
    const double at_near = rule.reversed ? 1.0 : least;
    const double at_far = rule.reversed ? least : 1.0;
    const double slope = (at_near - at_far) / (1 / NEAR - 1 / rule.far);
    camera->frame.projection[10] = slope / rule.far - at_far;
    camera->frame.projection[14] = slope;
    camera->frame.depth_convention = rule.stored;
    camera->frame.logarithmic_far = (float)LOGARITHMIC_FAR;
}

static float stored_depth(const view *camera, convention rule, double distance) {
    if (isinf(distance)) {
        return rule.reversed ? 0.0f : 1.0f;
    }
    if (rule.stored == CUMULUS_DEPTH_LOGARITHMIC) {
        return (float)(log1p(distance) / log1p(LOGARITHMIC_FAR));
    }
    const float depth = view_depth_at(camera, distance);
    return rule.stored == CUMULUS_DEPTH_ZERO_TO_ONE ? 2 * depth - 1 : depth;
}

/* From left to right: geometry before the slab, at its middle and behind it, then none. */
static const double STEP_DISTANCES[] = {300, 600, 900, INFINITY};
enum { STEP_WIDTH = WIDTH / COUNT(STEP_DISTANCES) };

static const float *staircase(const view *camera, convention rule) {
    float *depths = scratch((size_t)WIDTH * HEIGHT, sizeof *depths);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; ++pixel) {
        depths[pixel] = stored_depth(camera, rule, STEP_DISTANCES[pixel % WIDTH / STEP_WIDTH]);
    }
    return depths;
}

static void assert_rays_stop_at_staircase(const view *camera, picture image, double extinction) {
    const double face = SLAB_THICKNESS / 2;
    for (int step = 0; step < COUNT(STEP_DISTANCES); ++step) {
        const double stop = fmin(fmax(600 - STEP_DISTANCES[step], -face), face);
        const picture wanted = expected_slab(camera, stop, face, extinction);
        const int x = step * STEP_WIDTH;
        assert_near(picture_mean(picture_crop(image, x, 0, STEP_WIDTH, HEIGHT), TRANSMITTANCE),
                    picture_mean(picture_crop(wanted, x, 0, STEP_WIDTH, HEIGHT), TRANSMITTANCE),
                    0.01);
    }
}

START_TEST(every_depth_convention_gives_the_same_picture) {
    add_daylight();
    add_slab(0.01);
    view *usual = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    use_convention(usual, CONVENTIONS[0]);
    view_set_depth(usual, staircase(usual, CONVENTIONS[0]));
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    use_convention(camera, CONVENTIONS[_i]);
    view_set_depth(camera, staircase(camera, CONVENTIONS[_i]));

    assert_rays_stop_at_staircase(camera, view_reference(camera), 0.01);
    assert_alike(view_render(camera, 4), view_render(usual, 4), 0.005);
}
END_TEST

static const struct {
    GLenum format;
    GLenum channels;
} DEPTH_FORMATS[] = {
    {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT}, {GL_R32F, GL_RED}, {GL_RGBA32F, GL_RED}};

/* Made with glTexImage2D and left with GL's default filter, which asks for mipmaps it lacks. */
START_TEST(depth_may_come_from_any_texture_with_it_in_the_first_channel) {
    add_daylight();
    add_slab(0.01);
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    use_convention(camera, CONVENTIONS[0]);
    camera->frame.depth_texture = host_add_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)DEPTH_FORMATS[_i].format, WIDTH, HEIGHT, 0,
                 DEPTH_FORMATS[_i].channels, GL_FLOAT, staircase(camera, CONVENTIONS[0]));
    glBindTexture(GL_TEXTURE_2D, 0);

    assert_rays_stop_at_staircase(camera, view_reference(camera), 0.01);
}
END_TEST

START_TEST(cloud_beyond_the_far_plane_is_drawn_as_under_an_infinite_one) {
    const ball cloud = {{0, 0, -4400}, 1200, 0.001};
    const vector to_light = {1, 1, 0};
    set_green_ambient(1, 1);
    add_sun(to_light);
    add_ball(cloud.centre, cloud.radius, cloud.extinction);
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_REFERENCE);
    const picture endless = view_reference(camera);
    assert_channel_alike(endless, expected_ball(camera, cloud, to_light), TRANSMITTANCE, 0.03);

    use_convention(camera, CONVENTIONS[_i]);
    assert_alike(view_reference(camera), endless, 0.005);

    target_clear(camera->canvas, camera->background,
                 stored_depth(camera, CONVENTIONS[_i], INFINITY));
    camera->frame.depth_texture = camera->canvas->depth_texture;
    assert_alike(view_reference(camera), endless, 0.005);
}
END_TEST

START_TEST(rays_start_at_the_near_plane) {
    set_green_ambient(1, 1);
    add_slab(0.01);
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    camera->frame.projection[14] = -2 * 600.0;
    assert_channel_alike(view_settle(camera), expected_slab(camera, -SLAB_THICKNESS / 2, 0, 0.01),
                         TRANSMITTANCE, 0.01);
}
END_TEST

START_TEST(parallel_rays_stop_at_geometry_too) {
    set_green_ambient(1, 1);
    add_slab(0.01);
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, 300);
    view_set_wall(camera, 600);
    assert_near(picture_mean(view_settle(camera), TRANSMITTANCE), exp(-0.01 * SLAB_THICKNESS / 2),
                0.01);
}
END_TEST

void add_depth_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "depth");
    tcase_add_loop_test(group, every_depth_convention_gives_the_same_picture, 1,
                        COUNT(CONVENTIONS));
    tcase_add_loop_test(group, depth_may_come_from_any_texture_with_it_in_the_first_channel, 0,
                        COUNT(DEPTH_FORMATS));
    tcase_add_loop_test(group, cloud_beyond_the_far_plane_is_drawn_as_under_an_infinite_one, 0,
                        COUNT(CONVENTIONS));
    tcase_add_test(group, rays_start_at_the_near_plane);
    tcase_add_test(group, parallel_rays_stop_at_geometry_too);
}
