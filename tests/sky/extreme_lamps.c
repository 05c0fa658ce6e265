/* Lamps at the ends of their ranges, in cloud and in air. */
#include "suite.h"

#include "support/air.h"
#include "support/cleanup.h"
#include "support/lamps.h"
#include "support/random.h"
#include "support/scenes.h"

#include <float.h>

static const vector CENTRE = {0, 1000, 0};
static const vector EYE = {0, 1000, 600};

#define ONE_OF(seed, array) (array)[random_below(seed, COUNT(array))]

static cumulus_light_desc extreme_lamp(uint64_t *seed) {
    static const float INTENSITIES[] = {FLT_TRUE_MIN, 1e-30f, 1, 1e24f, 1e24f};
    static const float RANGES[] = {0.001f, 50, 1e12f, 1e12f};
    static const float ANGLES[] = {1e-4f, 1.5707964f, 3.1415927f};
    static const float SIZES[] = {0.001f, 100, 1e6f};
    static const vector DIRECTIONS[] = {{0, 0, 1}, {1e-30, 0, 0}, {0, -1e30, 0}};
    const vector positions[] = {CENTRE, EYE, {3, 1100, 0}, {0, 0, 0}, {1e12, -1e12, 1e12}};
    cumulus_light_desc lamp = point_lamp(ONE_OF(seed, positions), ONE_OF(seed, INTENSITIES));
    lamp.type = random_below(seed, CUMULUS_LIGHT_AREA + 1);
    lamp.irradiance[RED] = lamp.intensity[RED] > 1e12f ? 1e12f : lamp.intensity[RED];
    lamp.irradiance[GREEN] = lamp.irradiance[BLUE] = 0.0f;
    lamp.range = ONE_OF(seed, RANGES);
    lamp.inner_angle = random_below(seed, 2) ? 0.0f : ONE_OF(seed, ANGLES);
    lamp.outer_angle = ONE_OF(seed, ANGLES);
    lamp.size[0] = ONE_OF(seed, SIZES);
    lamp.size[1] = ONE_OF(seed, SIZES);
    store_direction(ONE_OF(seed, DIRECTIONS), lamp.direction);
    store_direction(ONE_OF(seed, DIRECTIONS), lamp.to_light);
    return lamp;
}

/* A ray that comes to NaN is dropped, so that shows as a hole in the cloud. The lamps are red and
 * the background is blue. */
START_TEST(no_valid_lamp_spoils_a_picture_or_the_frames_after_it) {
    enum { TRIALS = 60 };
    static const float EXPOSURES[] = {1e-20f, 1, 1e12f};
    if (_i == 1) {
        cumulus_atmosphere_desc desc = earth_air();
        desc.draw_sky = 0;
        set_heavens(add_air(desc), plain_heavens(-90, 0));
    }
    set_green_ambient(0, 0);
    add_grid(grid_ball(100, 17), plain_medium(0.02, matrix_translation(CENTRE)));
    view *camera = view_create(8, 8, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, EYE, CENTRE);
    view_set_lens(camera, 20 * DEGREE);
    const picture dark = view_render(camera, 1);
    camera->frame.exposure = EXPOSURES[COUNT(EXPOSURES) - 1];
    const double unlit = picture_mean(view_render(camera, 1), RED);
    uint64_t seed = _i;
    cumulus_light *first = world_add_light(NULL);
    cumulus_light *second = world_add_light(NULL);
    for (int trial = 0; trial < TRIALS; ++trial) {
        set_lamp(first, extreme_lamp(&seed));
        set_lamp(second, extreme_lamp(&seed));
        camera->frame.exposure = EXPOSURES[trial * COUNT(EXPOSURES) / TRIALS];
        camera->frame.camera_cut = 1;
        const picture image = view_render(camera, 1);
        ck_assert_msg(picture_is_finite_and_not_negative(image), "trial %d is not finite", trial);
        ck_assert_msg(picture_error(image, dark, TRANSMITTANCE) < 0.01, "trial %d has holes",
                      trial);
    }
    cleanup_now(first);
    cleanup_now(second);
    ck_assert_double_lt(picture_mean(view_render(camera, 1), RED), 2 * unlit + 1e-6);
}
END_TEST

void add_extreme_lamp_tests(Suite *suite) {
    tcase_add_loop_test(runner_add_group(suite, "extreme_lamps"),
                        no_valid_lamp_spoils_a_picture_or_the_frames_after_it, 0, 2);
}
