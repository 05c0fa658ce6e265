/* Cloud as dense as a storm's core, with a sharp surface, is drawn as it is and without grain. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

enum { SIDE = 48 };

static const double DENSEST = 1.0; /* per metre */
/* From these, a pixel is 0.2 to 20 m wide. */
static const double DISTANCES[] = {400, 4e3, 40e3};
static const double PIXEL_ANGLE = 5e-4;

static void add_dense_cloud(bool is_carved) {
    if (is_carved) {
        cumulus_volume *cloud = add_shape(small_shape(1));
        cumulus_volume_desc desc = volume_desc_of(cloud);
        desc.extinction = (float)DENSEST;
        assert_ok(cumulus_volume_set(cloud, &desc));
    } else {
        add_grid(grid_ball(100, 8), plain_medium(DENSEST, matrix_identity()));
    }
}

/* Grain is what changes from frame to frame under a still camera, and an outline would be an error
 * of some block that is far above the rest. */
START_TEST(the_densest_cloud_has_no_grain_and_no_outline_at_any_distance) {
    add_daylight();
    add_dense_cloud(_i % 2);
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, 0, DISTANCES[_i / 2]}, ORIGIN);
    view_set_lens(camera, SIDE * PIXEL_ANGLE);
    const picture image = view_settle(camera);
    assert_alike(view_render(camera, 5), image, 0.02);

    const picture got = picture_blocks(image, 2);
    const picture wanted = picture_blocks(view_reference(camera), 2);
    assert_alike(got, wanted, 0.06);
    ck_assert_double_le(picture_worst_difference(got, wanted, SKYLIGHT), 0.15);
}
END_TEST

/* From the middle of a deck to a wall 15 m away. */
static double drawn_depth_in_deck(double density) {
    cumulus_layer layer = deck(500, 500);
    layer.density = (float)density;
    cumulus_weather *weather = add_layer(layer);
    view *camera = view_create(8, 8, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, 750, 0}, (vector){100, 750, 0});
    view_set_wall(camera, 15);
    const double depth = -log(picture_mean(view_settle(camera), TRANSMITTANCE));
    cleanup_now(weather);
    return depth;
}

START_TEST(a_layer_of_density_3_is_drawn_three_times_as_deep) {
    scale_solved_light(0.0f);
    const double usual = drawn_depth_in_deck(1);
    ck_assert_double_gt(usual, 0.1);
    assert_near(drawn_depth_in_deck(3), 3 * usual, 0.03);
}
END_TEST

void add_dense_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "dense");
    tcase_add_loop_test(group, the_densest_cloud_has_no_grain_and_no_outline_at_any_distance, 0,
                        2 * COUNT(DISTANCES));
    tcase_add_test(group, a_layer_of_density_3_is_drawn_three_times_as_deep);
}
