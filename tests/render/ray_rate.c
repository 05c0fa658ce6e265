/* Smooth cloud gets a quarter of the rays, and the picture does not show it. */
#include "suite.h"

#include "support/scenes.h"
#include "support/view.h"

#include <math.h>

enum { WIDTH = 128, HEIGHT = 96, FULL_RATE = WIDTH * HEIGHT / 4 };

/* The picture's border always has all its rays. This is over the frames in which every tile is once
 * marched in full. */
static double mean_rays(view *camera) {
    enum { FRAMES = 13 };
    double rays = 0;
    for (int frame = 0; frame < FRAMES; ++frame) {
        view_render(camera, 1);
        rays += (double)view_stats(camera).rays / FRAMES;
    }
    return rays;
}

static view *view_of_slab(double extinction) {
    add_daylight();
    add_slab(extinction);
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 10 * DEGREE);
    return camera;
}

START_TEST(an_even_slab_takes_under_half_of_the_rays) {
    view *camera = view_of_slab(0.01);
    view_set_measure(camera, CUMULUS_MEASURE_WORK);
    view_settle(camera);
    ck_assert_double_lt(mean_rays(camera), FULL_RATE / 2.0);
    assert_alike(view_render(camera, 1), view_reference(camera), 0.02);
}
END_TEST

/* It is two pixels wide, and so can lie between coarse rays. */
START_TEST(a_speck_that_appears_among_coarse_rays_is_found) {
    view *camera = view_of_slab(0.001);
    view_settle(camera);
    const vector way = view_ray(camera, 20 + _i, 12 + _i).direction;
    add_grid(grid_ball(1.0, 0.25),
             plain_medium(
                 2, matrix_translation(vector_add((vector){0, 0, 600}, vector_scale(way, 500)))));
    const picture image = view_render(camera, 2 * SETTLING_FRAMES);
    const picture wanted = view_reference(camera);
    ck_assert_double_lt(picture_at(wanted, 20 + _i, 12 + _i)[TRANSMITTANCE], 0.1);
    ck_assert_double_lt(picture_at(image, 20 + _i, 12 + _i)[TRANSMITTANCE], 0.3);
}
END_TEST

/* The mean of each pixel of a 2x2 block over the picture, and the greatest gap between those. */
static double checker_of(picture error) {
    double means[4] = {0};
    for (int i = 0; i < error.width * error.height; ++i) {
        const int x = i % error.width;
        const int y = i / error.width;
        means[x % 2 + y % 2 * 2] +=
            picture_at(error, x, y)[SKYLIGHT] * 4.0 / (error.width * error.height);
    }
    return fmax(fmax(means[0], means[1]), fmax(means[2], means[3])) -
           fmin(fmin(means[0], means[1]), fmin(means[2], means[3]));
}

/* Each pixel has a ray once in four frames. If it changed only then, the four of a block would be
 * up to three frames' change apart. */
START_TEST(light_that_changes_steadily_leaves_no_checkerboard) {
    const double change = 0.01;
    add_lit_lumps();
    view *camera = view_create(64, 64, CUMULUS_QUALITY_MEDIUM);
    view_settle(camera);
    picture image = {0};
    for (int frame = 1; frame <= 12; ++frame) {
        set_green_ambient(1 + change * frame, 1 + change * frame);
        image = view_render(camera, frame == 1 ? SETTLING_FRAMES : 1);
    }
    const picture wanted = view_settle(camera);
    const picture error = picture_add_light(picture_scale_light(wanted, -1), image);
    ck_assert_double_lt(checker_of(error), change * picture_mean(wanted, SKYLIGHT));
}
END_TEST

void add_ray_rate_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "ray_rate");
    tcase_add_test(group, an_even_slab_takes_under_half_of_the_rays);
    tcase_add_loop_test(group, a_speck_that_appears_among_coarse_rays_is_found, 0,
                        runner_repetitions(2, 4));
    tcase_add_test(group, light_that_changes_steadily_leaves_no_checkerboard);
}
