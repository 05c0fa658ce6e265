/* Reusing earlier frames must leave no ghosts. Each loop runs over the qualities with a history. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/view.h"

#include <math.h>

enum { WIDTH = 96, HEIGHT = 64, WARM_UP_FRAMES = 12 };
static const double FRAME_TIME = 1.0 / 60;
static const double SPEED = 300.0;
static const double TURN_RATE = 180 * DEGREE;

/* Over 4x4 blocks, which forgives the softness of fewer rays but not a misplaced cloud. */
static const double TOLERANCE = 0.05;

static view *warmed_up_view(cumulus_quality quality) {
    view *camera = view_create(WIDTH, HEIGHT, quality);
    view_render(camera, WARM_UP_FRAMES);
    return camera;
}

static picture next_frame(view *camera) {
    camera->frame.time += FRAME_TIME;
    return view_render(camera, 1);
}

/* The greatest opacity that is drawn more than four pixels from any true cloud. */
static double strongest_ghost(picture image, picture wanted) {
    enum { REACH = 4 };
    double strongest = 0.0;
    for (int y = REACH; y < image.height - REACH; ++y) {
        for (int x = REACH; x < image.width - REACH; ++x) {
            bool clear = true;
            for (int near = 0; near < (2 * REACH + 1) * (2 * REACH + 1); ++near) {
                const int near_x = x - REACH + near % (2 * REACH + 1);
                const int near_y = y - REACH + near / (2 * REACH + 1);
                clear = clear && picture_at(wanted, near_x, near_y)[TRANSMITTANCE] > 0.999f;
            }
            strongest = fmax(strongest, clear ? 1.0 - picture_at(image, x, y)[TRANSMITTANCE] : 0.0);
        }
    }
    return strongest;
}

static void assert_up_to_date(const view *camera, picture image) {
    const picture wanted = view_reference(camera);
    ck_assert_double_le(strongest_ghost(image, wanted), 0.01);
    assert_channel_alike(picture_blocks(image, 4), picture_blocks(wanted, 4), TRANSMITTANCE,
                         TOLERANCE);
    assert_alike(picture_blocks(image, 4), picture_blocks(wanted, 4), TOLERANCE);
}

START_TEST(a_still_picture_settles_on_reference_quality) {
    add_lit_lumps();
    view *camera = view_create(WIDTH, HEIGHT, _i);
    assert_alike(picture_blocks(view_settle(camera), 4), picture_blocks(view_reference(camera), 4),
                 0.03);
}
END_TEST

START_TEST(a_still_picture_does_not_flicker) {
    add_lit_lumps();
    view *camera = view_create(WIDTH, HEIGHT, _i);
    const picture settled = view_settle(camera);
    assert_alike(next_frame(camera), settled, 0.02);
}
END_TEST

static void fly(cumulus_quality quality, vector start, vector heading) {
    add_lit_lumps();
    view *camera = view_create(WIDTH, HEIGHT, quality);
    for (int frame = 0; frame <= 24; ++frame) {
        const vector position =
            vector_add(start, vector_scale(heading, SPEED * FRAME_TIME * frame));
        view_look(camera, position, vector_add(position, (vector){0, 0, -1}));
        const picture image = next_frame(camera);
        if (frame > 0 && frame % 12 == 0) {
            assert_up_to_date(camera, image);
        }
    }
}

START_TEST(flying_past_at_300_metres_a_second_leaves_no_ghost) {
    fly(_i, (vector){-60, 0, 450}, (vector){1, 0, 0});
}
END_TEST

START_TEST(flying_into_cloud_at_300_metres_a_second_leaves_no_ghost) {
    fly(_i, (vector){0, 0, 180}, (vector){0, 0, -1});
}
END_TEST

START_TEST(turning_at_180_degrees_a_second_leaves_no_ghost) {
    add_lit_lumps();
    view *camera = view_create(WIDTH, HEIGHT, _i);
    const vector position = {0, 0, 600};
    for (int frame = -16; frame <= 6; ++frame) {
        const double heading = TURN_RATE * FRAME_TIME * frame;
        view_look(camera, position, vector_add(position, (vector){sin(heading), 0, -cos(heading)}));
        const picture image = next_frame(camera);
        if (frame == -8 || frame == 0 || frame == 6) {
            assert_up_to_date(camera, image);
        }
    }
}
END_TEST

START_TEST(a_volume_that_moves_at_300_metres_a_second_leaves_no_ghost) {
    cumulus_volume *lumps = add_lit_lumps();
    view *camera = warmed_up_view(_i);
    picture image = {0};
    for (int frame = 1; frame <= 12; ++frame) {
        place_volume(lumps, matrix_translation((vector){SPEED * FRAME_TIME * frame, 0, 0}));
        image = next_frame(camera);
    }
    assert_up_to_date(camera, image);
}
END_TEST

enum { PILLAR_WIDTH = 12 };

static void place_pillar(view *camera, int left) {
    float *depths = scratch((size_t)WIDTH * HEIGHT, sizeof *depths);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; ++pixel) {
        const int x = pixel % WIDTH - left;
        depths[pixel] = x >= 0 && x < PILLAR_WIDTH ? view_depth_at(camera, 50) : 1.0f;
    }
    view_set_depth(camera, depths);
}

static picture strip(picture image, int left) {
    return picture_crop(image, left, 0, PILLAR_WIDTH, HEIGHT);
}

START_TEST(pixels_that_an_object_uncovers_are_right_by_the_second_frame) {
    enum { BEFORE = 35, AFTER = 50 };
    add_lit_lumps();
    view *camera = view_create(WIDTH, HEIGHT, _i);
    place_pillar(camera, BEFORE);
    view_render(camera, WARM_UP_FRAMES);

    place_pillar(camera, AFTER);
    ck_assert_double_le(picture_opacity(strip(next_frame(camera), AFTER)), 0.001);
    assert_alike(picture_blocks(strip(next_frame(camera), BEFORE), 4),
                 picture_blocks(strip(view_reference(camera), BEFORE), 4), TOLERANCE);
}
END_TEST

START_TEST(a_destroyed_volume_is_gone_by_the_second_frame) {
    cumulus_volume *lumps = add_lit_lumps();
    add_ball((vector){260, 0, 0}, 50, 0.02);
    view *camera = warmed_up_view(_i);
    cleanup_now(lumps);
    const picture image = view_render(camera, 2);
    ck_assert_double_le(strongest_ghost(image, view_reference(camera)), 0.01);
}
END_TEST

START_TEST(a_camera_cut_leaves_nothing_of_earlier_frames) {
    add_lit_lumps();
    view *cameras[] = {view_create(48, 32, _i), view_create(48, 32, _i)};
    picture images[COUNT(cameras)];
    for (int index = 0; index < COUNT(cameras); ++index) {
        view_look(cameras[index], (vector){400.0 * index, 10, 590}, ORIGIN);
        view_render(cameras[index], WARM_UP_FRAMES);
        view_look(cameras[index], (vector){0, 0, 600}, ORIGIN);
        cameras[index]->frame.camera_cut = 1;
        images[index] = next_frame(cameras[index]);
    }
    ck_assert_double_gt(picture_opacity(images[0]), 0.05);
    ck_assert(picture_equals(images[0], images[1]));
}
END_TEST

/* The R2 sequence, within half a pixel: what a host's temporal anti-aliasing would add. */
START_TEST(the_hosts_own_jitter_does_no_harm) {
    add_lit_lumps();
    view *camera = view_create(WIDTH, HEIGHT, _i);
    picture image = {0};
    for (int frame = 0; frame < SETTLING_FRAMES; ++frame) {
        camera->frame.projection[8] = (2 * fmod(frame * 0.7548777, 1.0) - 1) / WIDTH;
        camera->frame.projection[9] = (2 * fmod(frame * 0.5698403, 1.0) - 1) / HEIGHT;
        image = next_frame(camera);
    }
    assert_alike(picture_blocks(image, 4), picture_blocks(view_reference(camera), 4), 0.03);
}
END_TEST

START_TEST(interleaved_passes_each_equal_their_solo_run) {
    add_lit_lumps();
    const picture solo = view_render(view_create(48, 32, _i), 6);
    view *camera = view_create(48, 32, _i);
    view *other = view_create(31, 40, CUMULUS_QUALITY_HIGH);
    view_look(other, (vector){300, 200, -100}, ORIGIN);
    picture image = {0};
    for (int frame = 0; frame < 6; ++frame) {
        view_render(other, 1);
        image = view_render(camera, 1);
    }
    assert_alike(image, solo, ROUNDING);
}
END_TEST

/* Every sixth row of pixels has a bar, and the rays of every other frame miss them all. Thin cloud
 * lies between, since a ray that meets none cannot tell how the picture has moved. */
START_TEST(distant_lines_one_pixel_thin_stay_whole_as_the_camera_slides) {
    enum { ROWS = 24, PERIOD = 6 };
    const double cell = 8.0;
    const cumulus_grid bars = grid_empty(64, ROWS, 4, cell);
    for (int i = 0; i < 64 * ROWS * 4; ++i) {
        *grid_at(&bars, i % 64, i / 64 % ROWS, i / 64 / ROWS) =
            i / 64 % ROWS % PERIOD == 2 ? 1.0f : 0.03f;
    }
    add_grid(bars, plain_medium(0.08, matrix_identity()));
    view *camera = view_create(32, ROWS, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, ROWS * cell / 20000);
    double worst = 0.0;
    for (int frame = 0; frame < SETTLING_FRAMES + 4; ++frame) {
        view_look(camera, (vector){0.5 * frame, 0, 20000}, (vector){0.5 * frame, 0, 0});
        const picture image = next_frame(camera);
        if (frame >= SETTLING_FRAMES) {
            const double wanted = picture_at(view_reference(camera), 16, 8)[TRANSMITTANCE];
            ck_assert_double_le(wanted, 0.3);
            worst = fmax(worst, fabs(picture_at(image, 16, 8)[TRANSMITTANCE] - wanted));
        }
    }
    ck_assert_double_le(worst, 0.15);
}
END_TEST

/* The mean size of the transmittance's mixed second difference, which is 0 for any ramp. */
static double checker_strength(picture image) {
    double sum = 0.0;
    for (int y = 1; y < image.height; ++y) {
        for (int x = 1; x < image.width; ++x) {
            sum += fabsf(picture_at(image, x, y)[TRANSMITTANCE] -
                         picture_at(image, x - 1, y)[TRANSMITTANCE] -
                         picture_at(image, x, y - 1)[TRANSMITTANCE] +
                         picture_at(image, x - 1, y - 1)[TRANSMITTANCE]);
        }
    }
    return sum / ((image.width - 1) * (image.height - 1));
}

/* A ray has one motion vector, so the history of the veil or of the lumps is in the wrong place. */
START_TEST(cloud_behind_a_passing_veil_shows_no_checkerboard) {
    add_grid(grid_lumps(), plain_medium(0.02, matrix_identity()));
    add_ball((vector){0, 0, 400}, 150, 0.003);
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    picture image = {0};
    for (int frame = -WARM_UP_FRAMES; frame <= 0; ++frame) {
        const double way = (1 + 2 * _i) * frame;
        view_look(camera, (vector){way, 0, 600}, (vector){way, 0, 0});
        image = next_frame(camera);
    }
    ck_assert_double_lt(checker_strength(image), checker_strength(view_reference(camera)));
}
END_TEST

void add_history_tests(Suite *suite) {
    const TTest *const tests[] = {a_still_picture_settles_on_reference_quality,
                                  a_still_picture_does_not_flicker,
                                  flying_past_at_300_metres_a_second_leaves_no_ghost,
                                  flying_into_cloud_at_300_metres_a_second_leaves_no_ghost,
                                  turning_at_180_degrees_a_second_leaves_no_ghost,
                                  a_volume_that_moves_at_300_metres_a_second_leaves_no_ghost,
                                  pixels_that_an_object_uncovers_are_right_by_the_second_frame,
                                  a_destroyed_volume_is_gone_by_the_second_frame,
                                  a_camera_cut_leaves_nothing_of_earlier_frames,
                                  the_hosts_own_jitter_does_no_harm,
                                  interleaved_passes_each_equal_their_solo_run};
    TCase *group = runner_add_group(suite, "history");
    for (int test = 0; test < COUNT(tests); ++test) {
        tcase_add_loop_test(group, tests[test], 0, CUMULUS_QUALITY_REFERENCE);
    }
    tcase_add_test(group, distant_lines_one_pixel_thin_stay_whole_as_the_camera_slides);
    tcase_add_loop_test(group, cloud_behind_a_passing_veil_shows_no_checkerboard, 0, 2);
}
