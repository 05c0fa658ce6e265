/* Weather far from the origin, and in a host's own axes, unit and origin. */
#include "suite.h"

#include "measures.h"
#include "support/scenes.h"
#include "support/weather.h"

/* Floats are half a metre apart there. */
START_TEST(motion_is_smooth_6000_km_from_the_origin) {
    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_CUMULUS, 0.45);
    add_layer(layer);
    const vector start = vector_add(above(layer), (vector){4.3e6, 0, -4.3e6});
    view *camera = view_from_above(32, start, STEADY_VIEW_WIDTH);
    picture frames[9];
    for (int frame = 0; frame < COUNT(frames); ++frame) {
        view_look_down(camera, vector_add(start, vector_scale((vector){0.1, 0, 0.1}, frame)));
        frames[frame] = view_render(camera, 1);
    }
    assert_steady(frames, COUNT(frames));
}
END_TEST

static void move_origin(vector origin) {
    assert_ok(cumulus_context_set_origin(world(), (double[]){origin.x, origin.y, origin.z}));
}

static const uint8_t PATCHES[] = {255, 60, 255, 255, 255, 0};
static const vector EYE = {700, 300, 900};
static const vector LOOKED_AT = {1500, 1800, -2000};

static void add_patchy_weather(vector wind) {
    const cumulus_layer layer = blown(still_layer(CUMULUS_CLOUD_CUMULUS, 0.6), wind);
    const cumulus_weather_map map = map_of(PATCHES, 3, 2, 1700);
    assert_ok(cumulus_weather_set_map(add_layer(layer), &map));
}

/* Eight frames with history, the last of them from another origin. */
static picture play_and_move_origin(vector origin) {
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    add_daylight();
    solve_light_in_a_full_run();
    add_patchy_weather((vector){9, 0, 4});
    view *camera = view_create(24, 16, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, EYE, LOOKED_AT);
    for (int frame = 0; frame < 7; ++frame) {
        view_at_time(camera, 100 + frame / 60.0);
    }
    move_origin(origin);
    view_look(camera, vector_subtract(EYE, origin), vector_subtract(LOOKED_AT, origin));
    return view_at_time(camera, 100 + 7 / 60.0);
}

START_TEST(moving_the_origin_by_10_km_changes_nothing) {
    const picture stayed = play_and_move_origin(ORIGIN);
    const picture moved = play_and_move_origin((vector){8000, 3600, -4800});
    assert_alike(moved, stayed, ROUNDING);
}
END_TEST

typedef struct space {
    cumulus_up_axis up_axis;
    double metres_per_unit;
    vector origin; /* in metres along the default axes */
} space;

static picture picture_in(space host) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = host.up_axis;
    desc.metres_per_unit = host.metres_per_unit;
    world_open(&desc);
    const double angle = host.up_axis == CUMULUS_UP_Z ? 90 * DEGREE : 0;
    const matrix to_host = matrix_rotation((vector){1, 0, 0}, angle);
    const double units_per_metre = 1 / host.metres_per_unit;
    move_origin(vector_scale(matrix_apply(to_host, host.origin), units_per_metre));
    set_green_ambient(0.9, 0.3);
    add_sun(matrix_apply(to_host, (vector){0.6, 0.7, -0.3}));
    add_patchy_weather(matrix_apply(to_host, (vector){9, 2, 4}));

    view *camera = view_create(24, 16, CUMULUS_QUALITY_REFERENCE);
    view_look(camera, vector_scale(vector_subtract(EYE, host.origin), units_per_metre),
              vector_scale(vector_subtract(LOOKED_AT, host.origin), units_per_metre));
    matrix_store(matrix_multiply(matrix_load(camera->frame.view),
                                 matrix_rotation((vector){1, 0, 0}, -angle)),
                 camera->frame.view);
    camera->frame.projection[14] *= units_per_metre;
    return view_at_time(camera, 100);
}

START_TEST(z_up_and_centimetre_hosts_get_the_same_weather) {
    const picture usual = picture_in((space){CUMULUS_UP_Y, 1.0, ORIGIN});
    assert_alike(picture_in((space){CUMULUS_UP_Z, 1.0, ORIGIN}), usual, UNSEEN);
    assert_alike(picture_in((space){CUMULUS_UP_Z, 0.01, {5000, 700, -2000}}), usual, UNSEEN);
}
END_TEST

void add_space_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "space");
    tcase_add_test(group, motion_is_smooth_6000_km_from_the_origin);
    tcase_add_test(group, moving_the_origin_by_10_km_changes_nothing);
    tcase_add_test(group, z_up_and_centimetre_hosts_get_the_same_weather);
}
