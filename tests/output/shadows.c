/* The shadow pass, read as a host's shader reads it. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/edits.h"
#include "support/host.h"
#include "support/outputs.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

enum { SIDE = 24 };

/* A level square of points, with east on the right and north at the top. */
typedef struct patch {
    vector centre;
    double width;
} patch;

static vector point_of(patch ground, int x, int y) {
    const vector offset = {(x + 0.5) / SIDE - 0.5, 0, 0.5 - (y + 0.5) / SIDE};
    return vector_add(ground.centre, vector_scale(offset, ground.width));
}

/* As its transmittance. `host_from_world` gives the host's coordinates of the points. */
static picture shadows_in(cumulus_pass_outputs outputs, patch ground, matrix host_from_world) {
    const matrix to_shadow =
        matrix_multiply(matrix_load(outputs.shadow_from_world), host_from_world);
    const picture points = picture_create(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; ++i) {
        const vector at = matrix_apply(to_shadow, point_of(ground, i % SIDE, i / SIDE));
        float *values = picture_at(points, i % SIDE, i / SIDE);
        values[0] = (float)at.x;
        values[1] = (float)at.y;
        values[2] = (float)at.z;
    }
    const target *input = host_add_target(SIDE, SIDE, GL_RGBA32F);
    const target *canvas = host_add_target(SIDE, SIDE, GL_RGBA32F);
    glBindTexture(GL_TEXTURE_2D, input->colour_texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, points.rgba);
    const GLuint program =
        use_host_shader("uniform sampler2D points, shadow; uniform sampler2DArray depth;"
                        "void main() {"
                        "    vec3 at = texelFetch(points, ivec2(gl_FragCoord.xy), 0).xyz;"
                        "    colour = vec4(0.0, 0.0, cumulus_shadow_at(shadow, depth, at), 1.0);"
                        "}");
    set_sampler(program, "points", 1, GL_TEXTURE_2D, input->colour_texture);
    set_sampler(program, "shadow", 2, GL_TEXTURE_2D, outputs.shadow_texture);
    set_sampler(program, "depth", 3, GL_TEXTURE_2D_ARRAY, outputs.depth_texture);
    target_clear(canvas, (float[]){0, 0, 0}, 1.0f);
    draw_all_over(program);
    return picture_read(canvas);
}

static picture shadows_on(cumulus_pass_outputs outputs, patch ground) {
    return shadows_in(outputs, ground, matrix_identity());
}

static double shadow_at(cumulus_pass_outputs outputs, vector point) {
    return picture_mean(shadows_on(outputs, (patch){point, 0}), TRANSMITTANCE);
}

static const vector BALL = {40, 900, -70};
static const double RADIUS = 150;
static const double EXTINCTION = 0.006;

static picture expected_under_ball(patch ground, vector to_light) {
    const picture image = picture_create(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; ++i) {
        const ray line = {point_of(ground, i % SIDE, i / SIDE), vector_normalize(to_light)};
        picture_at(image, i % SIDE, i / SIDE)[TRANSMITTANCE] =
            (float)exp(-EXTINCTION * ray_length_in_ball(line, BALL, RADIUS));
    }
    return image;
}

static const vector TO_LIGHTS[] = {{0, 1, 0}, {1, 1, -0.5}, {-1, 0.15, 0.3}, {1, 0, 0}, {0, -1, 1}};

START_TEST(a_ball_casts_beers_shadow_whichever_way_the_light_shines) {
    const vector to_light = vector_normalize(TO_LIGHTS[_i]);
    add_sun(to_light);
    add_ball(BALL, RADIUS, EXTINCTION);
    const cumulus_pass_outputs outputs =
        render_outputs(add_shadow_pass(256, 600), frame_at((vector){0, 700, 100}, 0));
    const patch behind = {vector_subtract(BALL, vector_scale(to_light, 600)), 500};
    assert_channel_alike(shadows_on(outputs, behind), expected_under_ball(behind, to_light),
                         TRANSMITTANCE, 0.04);
    for (int along = -120; along <= 200; along += 80) {
        const vector point = vector_add(BALL, vector_scale(to_light, along));
        ck_assert_double_eq_tol(shadow_at(outputs, point),
                                exp(-EXTINCTION * fmax(RADIUS - along, 0)), 0.05);
    }
}
END_TEST

START_TEST(a_point_between_two_clouds_has_only_the_upper_ones_shadow) {
    add_sun((vector){0, 1, 0});
    add_ball((vector){0, 9000, 0}, 200, 0.001);
    add_ball((vector){0, 1500, 0}, 200, 0.05);
    const cumulus_pass_outputs outputs =
        render_outputs(add_shadow_pass(64, 500), frame_at(ORIGIN, 0));
    ck_assert_double_eq(shadow_at(outputs, (vector){0, 9400, 0}), 1.0);
    assert_near(shadow_at(outputs, (vector){0, 8600, 0}), exp(-0.4), 0.02);
    assert_near(shadow_at(outputs, (vector){0, 1800, 0}), exp(-0.4), 0.02);
    ck_assert_double_lt(shadow_at(outputs, (vector){0, 1200, 0}), 0.001);
}
END_TEST

/* A small ball, opaque or not, lies deep within a large faint one. */
START_TEST(a_cloud_within_another_casts_its_shadow_from_where_it_is) {
    const double faint = 0.001;
    const vector dark = {0, 900, 0};
    add_sun((vector){0, 1, 0});
    add_ball(dark, 40, _i ? 0.01 : 0.5);
    add_ball((vector){0, 1000, 0}, 300, faint);
    const cumulus_pass_outputs outputs =
        render_outputs(add_shadow_pass(128, 300), frame_at(ORIGIN, 0));
    ck_assert_double_eq_tol(shadow_at(outputs, (vector){0, 1100, 0}), exp(-200 * faint), 0.05);
    ck_assert_double_eq_tol(shadow_at(outputs, ORIGIN), _i ? exp(-600 * faint - 0.8) : 0, 0.01);
    ck_assert_double_eq_tol(shadow_at(outputs, (vector){0, 800, 0}),
                            _i ? exp(-500 * faint - 0.8) : 0, 0.05);
}
END_TEST

static cumulus_layer heaps(void) {
    return still_layer(CUMULUS_CLOUD_CUMULUS, 0.4);
}

START_TEST(the_weathers_shadow_is_its_picture_from_the_sun) {
    scale_solved_light(0.0f);
    add_sun((vector){0, 1, 0});
    /* Both must use the finest cascade, and they measure their distance from the eye differently.
     */
    add_at_resolution(heaps(), 448);
    const vector eye = above(heaps());
    const patch ground = {ORIGIN, 6000};
    view *camera = view_from_above(4 * SIDE, eye, ground.width);
    const picture seen = picture_blocks(view_render(camera, 1), 4);
    const picture shadows =
        shadows_on(render_outputs(add_shadow_pass(96, 4000), frame_at(eye, 0)), ground);
    assert_near(picture_opacity(shadows), picture_opacity(seen), 0.1);
    assert_channel_alike(shadows, seen, TRANSMITTANCE, 0.25);
}
END_TEST

static double depth_of_deck_shadow(double density, vector point) {
    cumulus_layer layer = deck(500, 500);
    layer.density = (float)density;
    cumulus_weather *weather = add_layer(layer);
    const double transmittance =
        shadow_at(render_outputs(add_shadow_pass(64, 40e3), frame_at(ORIGIN, 0)), point);
    cleanup_now(weather);
    return -log(transmittance);
}

START_TEST(three_times_the_density_casts_three_times_the_optical_depth_near_and_far) {
    const vector point = {_i ? 30e3 : 0, -500, 0};
    add_sun((vector){0, 1, 0});
    const double thin = depth_of_deck_shadow(0.02, point);
    ck_assert_double_gt(thin, 0.1);
    assert_near(depth_of_deck_shadow(0.06, point), 3 * thin, 0.03);
}
END_TEST

static picture transmittances_by_queries(patch ground, cumulus_layer layer) {
    vector points[SIDE * SIDE];
    vector ends[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; ++i) {
        points[i] = point_of(ground, i % SIDE, i / SIDE);
        ends[i] = vector_add(points[i], above(layer));
    }
    const cumulus_answers answers = ask_and_wait(add_query(), points, ends, COUNT(points));
    const picture asked = picture_create(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; ++i) {
        picture_at(asked, i % SIDE, i / SIDE)[TRANSMITTANCE] = answers.transmittances[i];
    }
    return asked;
}

/* Each of the map's steps has an optical depth of tens. The map blurs edges that a query finds
 * sharp, and filters out the finest wisps. The first patch is in the finest cascade, and the second
 * takes in the next two. */
START_TEST(dense_weather_casts_the_shadow_that_queries_find_near_and_far) {
    static const patch GROUNDS[] = {{{0, 0, 0}, 6000}, {{7500, 0, 0}, 9000}};
    cumulus_layer layer = heaps();
    layer.density = 3.0f;
    add_sun((vector){0, 1, 0});
    add_at_resolution(layer, 256);
    const cumulus_pass_outputs map =
        render_outputs(add_shadow_pass(512, 12500), frame_at(ORIGIN, 0));
    for (int i = 0; i < COUNT(GROUNDS); ++i) {
        const picture shadows = shadows_on(map, GROUNDS[i]);
        const picture asked = transmittances_by_queries(GROUNDS[i], layer);
        assert_near(picture_opacity(shadows), picture_opacity(asked), 0.15);
        assert_channel_alike(shadows, asked, TRANSMITTANCE, 0.33);
    }
}
END_TEST

START_TEST(shadows_stay_where_they_are_as_the_camera_moves) {
    const vector start = {_i ? 6e6 : 0, 2, 0};
    add_sun((vector){0.4, 1, 0.3});
    place_volume(add_shape(small_shape(2)),
                 matrix_translation(vector_add(start, (vector){200, 400, 150})));
    cumulus_pass *pass = add_shadow_pass(64, 700);
    const patch ground = {start, 500};
    const picture first = shadows_on(render_outputs(pass, frame_at(start, 0)), ground);
    ck_assert_double_gt(picture_opacity(first), 0.05);
    for (int step = 1; step < 5; ++step) {
        const vector eye = vector_add(start, vector_scale((vector){17.3, 9.1, -11.7}, step));
        const picture moved = shadows_on(render_outputs(pass, frame_at(eye, 0)), ground);
        ck_assert_double_lt(picture_worst_difference(moved, first, TRANSMITTANCE), 0.01);
    }
}
END_TEST

START_TEST(the_weathers_shadows_change_little_from_one_step_of_a_flight_to_the_next) {
    add_sun((vector){0.4, 1, 0.3});
    add_layer(heaps());
    cumulus_pass *pass = add_shadow_pass(96, 5000);
    const patch ground = {ORIGIN, 6000};
    picture before = shadows_on(render_outputs(pass, frame_at(ORIGIN, 0)), ground);
    for (int step = 1; step < 8; ++step) {
        const vector eye = {5.0 * step, 0, 0};
        const picture now = shadows_on(render_outputs(pass, frame_at(eye, 0)), ground);
        assert_channel_alike(now, before, TRANSMITTANCE, 0.01);
        before = now;
    }
}
END_TEST

/* The deck covers all that is east of 1 km. */
START_TEST(far_beyond_its_range_the_map_has_the_shadow_of_the_weather_there) {
    add_sun((vector){0.3, 1, 0.1});
    cumulus_weather_map map = map_of((const uint8_t[]){0, 255}, 2, 1, 1000);
    map.repeats = 0;
    assert_ok(cumulus_weather_set_map(add_layer(deck(1000, 500)), &map));
    const cumulus_pass_outputs outputs =
        render_outputs(add_shadow_pass(256, 2000), frame_at((vector){0, 300, 0}, 0));
    for (int doubling = 0; doubling < 4; ++doubling) {
        const double east = ldexp(8e3, doubling);
        ck_assert_double_gt(shadow_at(outputs, (vector){-east, 0, 0}), 0.95);
        ck_assert_double_lt(shadow_at(outputs, (vector){east, 0, 0}), 0.05);
        ck_assert_double_eq(shadow_at(outputs, (vector){east, 6000, 0}), 1.0);
    }
}
END_TEST

START_TEST(a_decks_shadow_has_no_band_at_the_end_of_the_range) {
    add_sun((vector){0.3, 1, 0.1});
    add_layer(deck(1000, 500));
    const cumulus_pass_outputs outputs =
        render_outputs(add_shadow_pass(256, 2000), frame_at(ORIGIN, 0));
    const picture shadows = shadows_on(outputs, (patch){{2100, 0, 0}, 1200});
    for (int i = 0; i < SIDE * SIDE; ++i) {
        ck_assert_double_lt(picture_at(shadows, i, 0)[TRANSMITTANCE], 0.06);
    }
}
END_TEST

/* A strip of deck, from 4 to 8 km east. */
START_TEST(beyond_its_range_a_shadow_falls_under_its_cloud) {
    add_sun((vector){0, 1, 0});
    cumulus_weather_map map = map_of((const uint8_t[]){0, 255, 0}, 3, 1, 4000);
    map.repeats = 0;
    assert_ok(cumulus_weather_set_map(add_layer(deck(1000, 500)), &map));
    const cumulus_pass_outputs outputs =
        render_outputs(add_shadow_pass(512, 2000), frame_at(ORIGIN, 0));
    ck_assert_double_gt(shadow_at(outputs, (vector){2600, 0, 0}), 0.9);
    ck_assert_double_lt(shadow_at(outputs, (vector){5700, 0, 0}), 0.25);
    ck_assert_double_gt(shadow_at(outputs, (vector){16e3, 0, 0}), 0.9);
}
END_TEST

START_TEST(a_hole_lets_the_light_through) {
    add_sun((vector){0, 1, 0});
    add_ball(BALL, RADIUS, 0.05);
    cumulus_pass *pass = add_shadow_pass(64, 400);
    const vector under = {BALL.x, 0, BALL.z};
    ck_assert_double_lt(shadow_at(render_outputs(pass, frame_at(under, 0)), under), 0.01);
    cumulus_disturber *shaft = add_disturber(plain_disturber(matrix_translation(BALL)));
    assert_ok(
        cumulus_disturber_set_capsule(shaft, (double[]){0, -200, 0}, (double[]){0, 200, 0}, 70));
    for (int frames = 1; frames <= 4; ++frames) {
        ck_assert_double_eq_tol(shadow_at(render_outputs(pass, frame_at(under, 0)), under),
                                0.25 * frames, 0.01);
    }
}
END_TEST

/* Far enough for the map to wrap round, on a side that is odd and on one that is even. */
START_TEST(a_map_that_is_drawn_in_turns_is_the_one_that_is_drawn_whole) {
    const vector to_light = {0.4, 1, 0.3};
    add_sun(to_light);
    add_ball(BALL, RADIUS, EXTINCTION);
    cumulus_pass *pass = add_shadow_pass(32 + _i, 500);
    const patch ground = {vector_subtract(BALL, vector_scale(to_light, BALL.y)), 400};
    cumulus_frame frame;
    for (int left = 70; left >= 0; --left) {
        frame = frame_at(vector_add(ground.centre, vector_scale((vector){19, 3, -11}, left)), 0);
        render_outputs(pass, frame);
    }
    const picture in_turns = shadows_on(outputs_of(pass), ground);
    frame.camera_cut = 1;
    const picture whole = shadows_on(render_outputs(pass, frame), ground);
    ck_assert_double_gt(picture_opacity(whole), 0.2);
    ck_assert_double_lt(picture_worst_difference(in_turns, whole, TRANSMITTANCE), 0.01);
}
END_TEST

START_TEST(a_leap_of_the_sun_or_the_clock_shows_at_once) {
    cumulus_light *sun = add_sun((vector){0, 1, 0});
    cumulus_pass *pass = add_shadow_pass(32, 400);
    const vector under = {BALL.x, 0, BALL.z};
    render_outputs(pass, frame_at(under, 0));
    add_ball(BALL, RADIUS, 0.05);
    ck_assert_double_lt(shadow_at(render_outputs(pass, frame_at(under, 1)), under), 0.01);
    cleanup_now(sun);
    add_sun((vector){1, 1, 0});
    ck_assert_double_eq(shadow_at(render_outputs(pass, frame_at(under, 1)), under), 1.0);
}
END_TEST

START_TEST(the_matrix_takes_the_hosts_axes_unit_and_origin) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    desc.metres_per_unit = 0.01;
    world_open(&desc);
    assert_ok(cumulus_context_set_origin(world(), (double[]){3e5, -2e5, 1e4}));
    const matrix turn = matrix_rotation((vector){1, 0, 0}, 90 * DEGREE);
    const matrix to_host = matrix_multiply(matrix_scaling((vector){100, 100, 100}), turn);
    add_sun(matrix_apply(turn, TO_LIGHTS[1]));
    place_volume(add_ball(ORIGIN, RADIUS, EXTINCTION),
                 matrix_translation(matrix_apply(to_host, BALL)));
    const patch behind = {vector_subtract(BALL, vector_scale(TO_LIGHTS[1], 500)), 500};
    const cumulus_pass_outputs outputs = render_outputs(
        add_shadow_pass(256, 600), frame_at(matrix_apply(to_host, behind.centre), 0));
    assert_channel_alike(shadows_in(outputs, behind, to_host),
                         expected_under_ball(behind, TO_LIGHTS[1]), TRANSMITTANCE, 0.04);
}
END_TEST

START_TEST(a_view_takes_the_weathers_detail_from_a_map_that_drew_first) {
    scale_solved_light(0.0f);
    view *camera = view_from_above(20, above(heaps()), 6000);
    cumulus_weather *weather = add_layer(heaps());
    const picture alone = view_render(camera, 1);
    cleanup_now(weather);
    add_layer(heaps());
    render_outputs(add_shadow_pass(16, 1000), frame_at((vector){80e3, 2000, 0}, 0));
    assert_channel_alike(view_render(camera, 1), alone, TRANSMITTANCE, ROUNDING);
}
END_TEST

void add_shadow_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "shadows");
    tcase_add_loop_test(group, a_ball_casts_beers_shadow_whichever_way_the_light_shines, 0,
                        COUNT(TO_LIGHTS));
    tcase_add_test(group, a_point_between_two_clouds_has_only_the_upper_ones_shadow);
    tcase_add_loop_test(group, a_cloud_within_another_casts_its_shadow_from_where_it_is, 0, 2);
    tcase_add_loop_test(
        group, three_times_the_density_casts_three_times_the_optical_depth_near_and_far, 0, 2);
    tcase_add_test(group, dense_weather_casts_the_shadow_that_queries_find_near_and_far);
    tcase_add_loop_test(group, shadows_stay_where_they_are_as_the_camera_moves, 0, 2);
    tcase_add_test(group, the_weathers_shadows_change_little_from_one_step_of_a_flight_to_the_next);
    tcase_add_test(group, a_hole_lets_the_light_through);
    tcase_add_loop_test(group, a_map_that_is_drawn_in_turns_is_the_one_that_is_drawn_whole, 0, 2);
    tcase_add_test(group, a_leap_of_the_sun_or_the_clock_shows_at_once);
    tcase_add_test(group, the_matrix_takes_the_hosts_axes_unit_and_origin);
    tcase_add_test(group, a_view_takes_the_weathers_detail_from_a_map_that_drew_first);

    /* A host with the include of 1.0 reads the map's edge there instead. */
    group = runner_add_group(suite, "far shadows");
    tcase_add_test(group, beyond_its_range_a_shadow_falls_under_its_cloud);
    tcase_add_test(group, far_beyond_its_range_the_map_has_the_shadow_of_the_weather_there);
    tcase_add_test(group, a_decks_shadow_has_no_band_at_the_end_of_the_range);
    /* It is slow, and is left out of the run of that group with the GLSL of 1.0. */
    tcase_add_test(runner_add_group(suite, "shadow from the sun"),
                   the_weathers_shadow_is_its_picture_from_the_sun);
}
