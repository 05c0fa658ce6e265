/* How the solved light follows flashes, moving lamps, the sun and other volumes, at the default
 * quality. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/lamps.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

enum { SIDE = 24, BLOCK = 4 };
static const double WINDOW = 220;
static const double INTENSITY = 1e4;
/* What the order of the rays, and a solve that stops near its answer, may leave. */
static const double SETTLED = 0.03;

static cumulus_volume *add_thick_ball(void) {
    set_green_ambient(0.9, 0.3);
    return add_grid(grid_ball(100, 8), plain_medium(0.08, matrix_identity()));
}

static view *view_of_ball(void) {
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, WINDOW);
    return camera;
}

static picture next_blocks(view *camera, int frames) {
    return picture_blocks(view_render(camera, frames), BLOCK);
}

/* With none of the earlier frames' pixels. */
static picture first_blocks(view *camera) {
    camera->frame.camera_cut = 1;
    return next_blocks(camera, 1);
}

/* A frame at reference quality leaves a solve that owes nothing to earlier ones. */
static void solve_afresh(const view *camera) {
    view_reference(camera);
}

/* Cloud that absorbs nothing lets all of a lamp's light out, and a ball does so evenly. */
START_TEST(a_ball_around_a_lamp_is_as_intense_as_the_lamp) {
    add_thick_ball();
    add_lamp(point_lamp(ORIGIN, INTENSITY));
    assert_near(picture_mean(view_settle(view_of_ball()), RED) * WINDOW * WINDOW, INTENSITY, 0.2);
}
END_TEST

/* The sun gives the pixels a history in the flash's colour. */
static void assert_flash_comes_and_goes(view *camera, cumulus_light_desc flash, bool is_dimmed) {
    enum { FRAMES = 12 };
    const double before = picture_mean(view_render(camera, FRAMES), RED);
    cumulus_light *light = add_lamp(flash);
    const double at_once = picture_mean(view_render(camera, 1), RED) - before;
    const double later = picture_mean(view_render(camera, FRAMES), RED) - before;
    ck_assert_double_gt(later, before);
    assert_near(at_once, later, 0.25);
    if (is_dimmed) {
        flash.intensity[RED] *= 1e-4f;
        set_lamp(light, flash);
    } else {
        cleanup_now(light);
    }
    assert_near(picture_mean(view_render(camera, 1), RED) - before + later, later, 0.02);
}

START_TEST(a_flash_in_a_volume_shows_at_once_and_leaves_no_trail) {
    add_thick_ball();
    add_sun((vector){0.5, 1, 0});
    assert_flash_comes_and_goes(view_of_ball(), point_lamp((vector){10, -5, 0}, INTENSITY), _i);
}
END_TEST

/* Of the eye under the deck. The second is further off than the finest cascade is wide, but near
 * enough for the light to be solved. */
static const double FLASH_DISTANCES[] = {500, 3200};

/* All of the light leaves a deck, half of it downward, and most of that within its thickness of the
 * lamp. A white surface of that power has an intensity of twice the lamp's. */
START_TEST(a_flash_in_weather_shows_at_once_and_leaves_no_trail) {
    const double base = 13000;
    const double window = 3000;
    const double intensity = 1e6;
    cumulus_layer layer = deck(base, 800);
    add_layer(layer);
    view *camera = view_create(12, 12, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, window);
    view_look_up(camera, (vector){0, base - FLASH_DISTANCES[_i], 0});
    cumulus_light_desc flash = point_lamp((vector){0, base + 300, 0}, intensity);
    flash.range = 700.0f;
    assert_flash_comes_and_goes(camera, flash, false);
    add_lamp(flash);
    const double shown = picture_mean(view_render(camera, 1), RED) * window * window;
    ck_assert_msg(shown > intensity && shown < 4 * intensity, "it shows %g of the lamp's intensity",
                  shown / intensity);
}
END_TEST

START_TEST(a_lamp_that_jumps_leaves_no_trail_however_often_it_is_set) {
    add_thick_ball();
    view *camera = view_of_ball();
    cumulus_light_desc lamp = point_lamp((vector){-50, 0, 30}, INTENSITY);
    cumulus_light *light = add_lamp(lamp);
    view_render(camera, 12);
    set_lamp(light, lamp_at(lamp, (vector){50, 0, 30}));
    lamp = lamp_at(lamp, (vector){50.1, 0, 30});
    set_lamp(light, lamp);
    const picture at_once = next_blocks(camera, 1);
    cleanup_now(light);
    add_lamp(lamp);
    assert_channel_alike(at_once, first_blocks(camera), RED, 0.10);
}
END_TEST

/* Near the middle of a ball, the light that comes toward the eye hardly depends on where across the
 * view the lamp is. It crosses two of the solver's cells. */
START_TEST(a_moving_lamp_does_not_flicker_and_settles_like_a_still_one) {
    enum { FRAMES = 32 };
    add_thick_ball();
    view *camera = view_of_ball();
    const vector start = {-32, -10, 0};
    cumulus_light_desc lamp = point_lamp(start, INTENSITY);
    cumulus_light *light = add_lamp(lamp);
    double least = picture_mean(view_settle(camera), RED);
    double most = least;
    for (int frame = 1; frame <= FRAMES; ++frame) {
        lamp = lamp_at(lamp, vector_add(start, vector_scale((vector){2, 0.6, 0}, frame)));
        set_lamp(light, lamp);
        const double total = picture_mean(view_render(camera, 1), RED);
        least = fmin(least, total);
        most = fmax(most, total);
    }
    assert_near(least, most, 0.15);
    const picture stopped = next_blocks(camera, 3 * SETTLING_FRAMES);
    cleanup_now(light);
    add_lamp(lamp);
    assert_channel_alike(stopped, next_blocks(camera, SETTLING_FRAMES), RED, SETTLED);
}
END_TEST

/* No one frame moves it far enough to be relit. */
START_TEST(the_glow_keeps_up_with_a_lamp_that_creeps) {
    enum { FRAMES = 128 };
    add_thick_ball();
    view *camera = view_of_ball();
    cumulus_light_desc lamp = point_lamp((vector){-32, 0, 40}, INTENSITY);
    cumulus_light *light = add_lamp(lamp);
    const picture first = next_blocks(camera, SETTLING_FRAMES);
    picture moving = first;
    for (int frame = 1; frame <= FRAMES; ++frame) {
        lamp = lamp_at(lamp, (vector){0.5 * frame - 32, 0, 40});
        set_lamp(light, lamp);
        moving = next_blocks(camera, 1);
    }
    const picture settled = next_blocks(camera, 2 * SETTLING_FRAMES);
    ck_assert_double_lt(picture_error(moving, settled, RED),
                        0.25 * picture_error(first, settled, RED));
}
END_TEST

/* The host moves its origin east, and all that it has placed west. */
START_TEST(a_lamp_stays_where_it_is_in_the_world_when_the_origin_moves) {
    const vector position = {-50, 0, 30};
    const vector west = {-3e6, 0, 0};
    cumulus_volume *cloud = add_thick_ball();
    cumulus_light *light = add_lamp(point_lamp(position, INTENSITY));
    view *camera = view_of_ball();
    const picture wanted = next_blocks(camera, SETTLING_FRAMES);
    assert_ok(cumulus_context_set_origin(world(), (const double[]){-west.x, 0, 0}));
    place_volume(cloud, matrix_translation(west));
    set_lamp(light, point_lamp(vector_add(position, west), INTENSITY));
    view_look(camera, vector_add(west, (vector){0, 0, 600}), west);
    assert_alike(next_blocks(camera, 1), wanted, SETTLED);
}
END_TEST

static vector sun_at(double degrees) {
    return (vector){cos(degrees * DEGREE), sin(degrees * DEGREE), 0.2};
}

static const double JUMPS[] = {8, 30, 180};

/* How far a picture is along the way from the new light back to the old. */
static double share_of_old(picture image, picture old, picture fresh) {
    double along = 0.0;
    double whole = 0.0;
    for (int pixel = 0; pixel < image.width * image.height; ++pixel) {
        const double now = picture_at(fresh, pixel, 0)[SUNLIGHT];
        const double change = picture_at(old, pixel, 0)[SUNLIGHT] - now;
        along += change * (picture_at(image, pixel, 0)[SUNLIGHT] - now);
        whole += change * change;
    }
    return along / whole;
}

START_TEST(after_the_sun_jumps_no_frame_shows_the_old_light) {
    enum { FRAMES = 6 };
    add_thick_ball();
    cumulus_light *sun = add_sun(sun_at(0));
    view *camera = view_of_ball();
    const picture old = next_blocks(camera, SETTLING_FRAMES);
    move_sun(sun, sun_at(JUMPS[_i]));
    picture after[FRAMES];
    for (int frame = 0; frame < FRAMES; ++frame) {
        after[frame] = next_blocks(camera, 1);
    }
    solve_afresh(camera);
    camera->frame.camera_cut = 1;
    for (int frame = 0; frame < FRAMES; ++frame) {
        const picture fresh = next_blocks(camera, 1);
        const double left = share_of_old(after[frame], old, fresh);
        assert_alike(after[frame], fresh, SETTLED);
        ck_assert_msg(left < 0.05, "frame %d has %.0f%% of the old light", frame, 100 * left);
    }
}
END_TEST

START_TEST(a_creeping_sun_ends_on_the_picture_of_a_fresh_solve) {
    add_thick_ball();
    cumulus_light *sun = add_sun(sun_at(0));
    view *camera = view_of_ball();
    for (int frame = 0; frame < 40; ++frame) {
        move_sun(sun, sun_at(0.8 * frame));
        view_render(camera, 1);
    }
    const picture moving = first_blocks(camera);
    view_render(camera, 8);
    const picture stopped = first_blocks(camera);
    solve_afresh(camera);
    const picture fresh = first_blocks(camera);
    assert_alike(moving, fresh, 0.05);
    assert_alike(stopped, fresh, SETTLED);
}
END_TEST

enum { MOVED, HIDDEN, DESTROYED, DEPARTURES };

START_TEST(the_glow_comes_back_at_once_when_a_shade_is_moved_hidden_or_destroyed) {
    add_thick_ball();
    add_lamp(_i / DEPARTURES ? point_lamp((vector){0, 2000, 0}, 4e6) : red_sun((vector){0, 1, 0}));
    /* The shade starts hidden, since an atlas that grew for it would relight everything. */
    cumulus_volume_desc medium = plain_medium(0.1, matrix_translation((vector){0, 900, 0}));
    medium.albedo = 0.0f;
    medium.visible = 0;
    cumulus_volume *shade = add_grid(grid_box((vector){320, 160, 320}, 40, 1), medium);
    view *camera = view_of_ball();
    const picture unshaded = first_blocks(camera);
    medium.visible = 1;
    assert_ok(cumulus_volume_set(shade, &medium));
    ck_assert_double_lt(picture_mean(first_blocks(camera), RED),
                        0.02 * picture_mean(unshaded, RED));

    if (_i % DEPARTURES == MOVED) {
        place_volume(shade, matrix_translation((vector){3000, 900, 0}));
    } else if (_i % DEPARTURES == HIDDEN) {
        medium.visible = 0;
        assert_ok(cumulus_volume_set(shade, &medium));
    } else {
        cleanup_now(shade);
    }
    assert_alike(first_blocks(camera), unshaded, SETTLED);
}
END_TEST

void add_change_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "changes");
    tcase_add_test(group, a_ball_around_a_lamp_is_as_intense_as_the_lamp);
    tcase_add_loop_test(group, a_flash_in_a_volume_shows_at_once_and_leaves_no_trail, 0, 2);
    tcase_add_loop_test(group, a_flash_in_weather_shows_at_once_and_leaves_no_trail, 0,
                        COUNT(FLASH_DISTANCES));
    tcase_add_test(group, a_lamp_that_jumps_leaves_no_trail_however_often_it_is_set);
    tcase_add_test(group, a_moving_lamp_does_not_flicker_and_settles_like_a_still_one);
    tcase_add_test(group, the_glow_keeps_up_with_a_lamp_that_creeps);
    tcase_add_test(group, a_lamp_stays_where_it_is_in_the_world_when_the_origin_moves);
    tcase_add_loop_test(group, after_the_sun_jumps_no_frame_shows_the_old_light, 0, COUNT(JUMPS));
    tcase_add_test(group, a_creeping_sun_ends_on_the_picture_of_a_fresh_solve);
    tcase_add_loop_test(group,
                        the_glow_comes_back_at_once_when_a_shade_is_moved_hidden_or_destroyed, 0,
                        2 * DEPARTURES);
}
