/* A scene that stands anywhere on a globe is the same as in a flat world. */
#include "suite.h"

#include "support/air.h"
#include "support/billboards.h"
#include "support/edits.h"
#include "support/globe.h"
#include "support/lamps.h"
#include "support/outputs.h"
#include "support/scenes.h"

static const double PLACES[][2] = {{47, 8}, {90, 0}, {-35, -150}};
static const vector EYE = {0, 900, 0};
static const vector CLOUD = {60, 1050, -500};
static const vector TO_SUN = {0.6, 0.7, -0.3};

/* From the flat scene's coordinates to the world's. */
static matrix stand;

static vector point_at(vector flat) {
    return matrix_apply(stand, flat);
}

static vector turned(vector flat) {
    return vector_subtract(point_at(flat), point_at(ORIGIN));
}

static void stand_flat(void) {
    stand = matrix_identity();
}

/* The anchor is elsewhere, since nothing here may depend on it. */
static void stand_on_globe(const double place[2]) {
    cumulus_context_desc desc = globe_desc(CUMULUS_WORLD_CENTRED, 10, 20);
    desc.up_axis = CUMULUS_UP_Y;
    world_open(&desc);
    stand = matrix_load(place_at(place[0], place[1], 0).transform);
}

static void look(view *camera, vector eye, vector looked_at) {
    matrix flat_from_world = matrix_identity();
    for (int i = 0; i < 9; ++i) {
        flat_from_world.elements[i / 3 * 4 + i % 3] = stand.elements[i % 3 * 4 + i / 3];
    }
    flat_from_world =
        matrix_multiply(flat_from_world, matrix_translation(vector_scale(point_at(ORIGIN), -1)));
    view_look(camera, eye, looked_at);
    matrix_store(matrix_multiply(matrix_load(camera->frame.view), flat_from_world),
                 camera->frame.view);
}

static matrix standing_at(vector flat) {
    return matrix_multiply(stand, matrix_translation(flat));
}

static void add_lit_cloud(void) {
    add_grid(grid_lumps(), plain_medium(0.03, standing_at(CLOUD)));
    add_sun(turned(TO_SUN));
    set_green_ambient(0.9, 0.1);
}

static view *view_of_cloud(cumulus_quality quality) {
    view *camera = view_create(32, 24, quality);
    look(camera, EYE, CLOUD);
    return camera;
}

enum { NORMALS = 3 };

typedef struct findings {
    picture image;
    picture shadow;
    vector in_shadow; /* the cloud's centre */
    double estimated[NORMALS], measured[NORMALS];
    double extinction, transmittance;
    double sunlight;
} findings;

/* The blue of the harmonics' first two bands. */
static void find_ambient(cumulus_pass_outputs outputs, double irradiances[NORMALS]) {
    static const vector FACING[NORMALS] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}};
    const float *blue = &outputs.ambient[BLUE];
    for (int i = 0; i < NORMALS; ++i) {
        irradiances[i] =
            0.886227 * blue[0] +
            1.023328 * vector_dot((vector){blue[9], blue[3], blue[6]}, turned(FACING[i]));
    }
}

static findings examine_scene(void) {
    cumulus_heavens heavens = plain_heavens(0, 0);
    store_direction(turned(TO_SUN), heavens.to_sun);
    set_heavens(add_air(quick_air()), heavens);
    add_grid(grid_lumps(), plain_medium(0.015, standing_at(CLOUD)));
    add_lamp(spot_lamp(point_at((vector){0, 800, -400}), 1e5, turned((vector){0.2, 1, -0.3}), 0.4));
    add_sphere(plain_disturber(standing_at(vector_add(CLOUD, (vector){40, 30, 60}))), 50);

    findings found = {.image = view_render(view_of_cloud(CUMULUS_QUALITY_REFERENCE), 1)};
    const vector eye = point_at(EYE);
    const vector points[2] = {point_at(vector_add(CLOUD, (vector){-30, -10, 0})), eye};
    const vector ends[2] = {points[0], point_at(vector_add(CLOUD, (vector){0, 40, -300}))};
    const cumulus_answers answers = ask_and_wait(add_query(), points, ends, 2);
    found.extinction = answers.extinctions[0];
    found.transmittance = answers.transmittances[1];

    const cumulus_pass_outputs map = render_outputs(add_shadow_pass(64, 800), frame_at(eye, 0));
    found.shadow = read_texture(GL_TEXTURE_2D, map.shadow_texture, 0);
    found.in_shadow = matrix_apply(matrix_load(map.shadow_from_world), point_at(CLOUD));

    cumulus_pass *environment = add_environment_pass(16, 1);
    find_ambient(render_outputs(environment, frame_at(eye, 0)), found.estimated);
    glFinish();
    const cumulus_pass_outputs cube = render_outputs(environment, frame_at(eye, 0));
    ck_assert_uint_eq(cube.ambient_frame, 1);
    find_ambient(cube, found.measured);

    cumulus_sunlight light;
    cumulus_sunlight_init(&light, sizeof light);
    assert_ok(cumulus_context_get_sunlight(world(), (double[]){eye.x, eye.y, eye.z}, &light));
    found.sunlight = light.sun_irradiance[BLUE];
    return found;
}

START_TEST(every_output_is_as_in_a_flat_world) {
    stand_flat();
    const findings flat = examine_scene();
    ck_assert(flat.extinction > 0 && flat.transmittance < 0.9);
    for (int i = 0; i < COUNT(PLACES); ++i) {
        stand_on_globe(PLACES[i]);
        const findings found = examine_scene();
        assert_alike(found.image, flat.image, ROUNDING);
        assert_alike(found.shadow, flat.shadow, ROUNDING);
        ck_assert_double_lt(vector_length(vector_subtract(found.in_shadow, flat.in_shadow)), 1e-6);
        assert_near(found.extinction, flat.extinction, ROUNDING);
        assert_near(found.transmittance, flat.transmittance, ROUNDING);
        assert_near(found.sunlight, flat.sunlight, 1e-5);
        for (int normal = 0; normal < NORMALS; ++normal) {
            assert_near(found.estimated[normal], flat.estimated[normal], ROUNDING);
            /* The cube's texels lie differently about the horizon. */
            assert_near(found.measured[normal], flat.measured[normal], 0.02);
        }
    }
}
END_TEST

enum { FLIGHT_FRAMES = 24 };

/* Sideways at 300 m/s, missing the origin by a metre. */
static void fly_past(picture frames[FLIGHT_FRAMES]) {
    add_lit_cloud();
    view *camera = view_of_cloud(CUMULUS_QUALITY_MEDIUM);
    for (int i = 0; i < FLIGHT_FRAMES; ++i) {
        look(camera, vector_add(EYE, (vector){5.0 * (i - 0.5 * FLIGHT_FRAMES), 0, 1}), CLOUD);
        frames[i] = view_render(camera, 1);
    }
}

/* The level axes turn by half a circle within three frames. The solver's twelve rays turn with
 * them, which alters the light slightly. */
START_TEST(a_flight_over_the_pole_shows_no_jump) {
    picture flat[FLIGHT_FRAMES];
    picture polar[FLIGHT_FRAMES];
    stand_flat();
    fly_past(flat);
    stand_on_globe((const double[]){90, 0});
    fly_past(polar);
    for (int i = 0; i < FLIGHT_FRAMES; ++i) {
        assert_channel_alike(polar[i], flat[i], TRANSMITTANCE, ROUNDING);
        assert_alike(polar[i], flat[i], 0.02);
    }
}
END_TEST

static picture picture_of_card(void) {
    add_sun(turned(TO_SUN));
    set_green_ambient(0.9, 0.1);
    cumulus_billboard card = card_at(CLOUD, 150);
    const vector base = point_at(vector_of(card.position));
    card.position[0] = base.x;
    card.position[1] = base.y;
    card.position[2] = base.z;
    add_card(card, 100, 0, 200);
    return view_render(view_of_cloud(CUMULUS_QUALITY_REFERENCE), 1);
}

START_TEST(a_billboard_stands_where_it_is_placed) {
    stand_flat();
    const picture flat = picture_of_card();
    for (int i = 0; i < COUNT(PLACES); ++i) {
        stand_on_globe(PLACES[i]);
        assert_alike(picture_of_card(), flat, 0.01);
    }
}
END_TEST

void add_globe_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "globe");
    tcase_add_test(group, every_output_is_as_in_a_flat_world);
    tcase_add_test(group, a_flight_over_the_pole_shows_no_jump);
    tcase_add_test(group, a_billboard_stands_where_it_is_placed);
}
