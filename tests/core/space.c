/* A host's own axes, unit and origin. */
#include "suite.h"

#include "support/air.h"
#include "support/lamps.h"
#include "support/scenes.h"
#include "support/view.h"

/* How a host's coordinates come from the default ones. */
typedef struct space {
    cumulus_up_axis up_axis;
    double metres_per_unit;
    vector origin;
} space;

static const space SPACES[] = {{CUMULUS_UP_Z, 1.0, {0, 0, 0}},
                               {CUMULUS_UP_Y, 0.01, {0, 0, 0}},
                               {CUMULUS_UP_Z, 1000.0, {0, 0, 0}},
                               {CUMULUS_UP_Y, 1.0, {6e6, 0, -4e6}}};

static matrix turn_to(space host, double sign) {
    return matrix_rotation((vector){1, 0, 0},
                           host.up_axis == CUMULUS_UP_Z ? sign * 90 * DEGREE : 0);
}

static matrix uniform_scaling(double factor) {
    return matrix_scaling((vector){factor, factor, factor});
}

static vector position_in(space host, vector metres) {
    return vector_scale(matrix_apply(turn_to(host, 1), vector_add(metres, host.origin)),
                        1 / host.metres_per_unit);
}

static matrix placement_in(space host, vector metres, double heading) {
    const vector up = matrix_apply(turn_to(host, 1), (vector){0, 1, 0});
    return matrix_multiply(matrix_translation(position_in(host, metres)),
                           matrix_rotation(up, heading));
}

static void add_clouds_in(space host) {
    cumulus_grid grid = grid_lumps();
    matrix_store(matrix_multiply(turn_to(host, 1), matrix_load(grid.local_from_grid)),
                 grid.local_from_grid);
    add_grid(grid, plain_medium(0.015, placement_in(host, (vector){-150, 30, 0}, 0.5)));

    cumulus_shape shape = small_shape(6);
    shape.size[2] = 256.0f;
    cumulus_volume *generated = add_shape(shape);
    cumulus_volume_desc desc = volume_desc_of(generated);
    const vector wind = matrix_apply(turn_to(host, 1), (vector){7, 1, -4});
    desc.wind[0] = wind.x;
    desc.wind[1] = wind.y;
    desc.wind[2] = wind.z;
    matrix_store(placement_in(host, (vector){120, -120, 40}, -0.3), desc.transform);
    assert_ok(cumulus_volume_set(generated, &desc));
}

/* Only their positions are in the host's unit. */
static void add_lamps_in(space host) {
    const matrix turn = turn_to(host, 1);
    const vector aim = matrix_apply(turn, (vector){-0.3, 1, -0.2});
    cumulus_light_desc bulb = point_lamp(position_in(host, (vector){-150, 40, 60}), 1e4);
    bulb.range = 250.0f;
    add_lamp(bulb);
    add_lamp(spot_lamp(position_in(host, (vector){-90, -250, 80}), 1e5, aim, 0.3));
    cumulus_light_desc strip =
        area_lamp(position_in(host, (vector){100, -170, 90}), 2e4, aim, 300, 20);
    store_direction(matrix_apply(turn, (vector){1, 0, 1}), strip.width_direction);
    add_lamp(strip);
}

/* A wall cuts through both clouds, so the unit of depth matters too. */
static view *view_in(space host) {
    view *camera = view_create(40, 24, CUMULUS_QUALITY_REFERENCE);
    view_look(camera, (vector){40, -90, 600}, ORIGIN);
    const matrix default_from_host =
        matrix_multiply(matrix_translation(vector_scale(host.origin, -1)),
                        matrix_multiply(turn_to(host, -1), uniform_scaling(host.metres_per_unit)));
    matrix_store(
        matrix_multiply(uniform_scaling(1 / host.metres_per_unit),
                        matrix_multiply(matrix_load(camera->frame.view), default_from_host)),
        camera->frame.view);
    camera->frame.projection[14] = -20.0 / host.metres_per_unit;
    view_set_wall(camera, 600 / host.metres_per_unit);
    return camera;
}

static picture picture_in(space host) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = host.up_axis;
    desc.metres_per_unit = host.metres_per_unit;
    world_open(&desc);
    set_green_ambient(0.9, 0.3);
    add_sun(matrix_apply(turn_to(host, 1), (vector){0.6, 0.7, -0.3}));
    add_lamps_in(host);
    add_clouds_in(host);
    view *camera = view_in(host);
    view_render(camera, 1);
    camera->frame.time = 10.0;
    return view_render(camera, 1);
}

START_TEST(hosts_with_other_axes_units_and_origins_get_the_same_picture) {
    const picture usual = picture_in((space){CUMULUS_UP_Y, 1.0, ORIGIN});
    for (int index = 0; index < COUNT(SPACES); ++index) {
        const char *mismatch = picture_mismatch(picture_in(SPACES[index]), usual, 0.01);
        ck_assert_msg(mismatch == NULL, "space %d: %s", index, mismatch);
    }
}
END_TEST

START_TEST(two_worlds_in_one_gl_context_are_independent) {
    add_lit_lumps();
    view *first = view_create(16, 12, CUMULUS_QUALITY_REFERENCE);
    const picture wanted = view_render(first, 1);
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    set_green_ambient(1, 1);
    add_slab(0.1);
    ck_assert_double_gt(picture_opacity(view_settle(view_create(8, 8, CUMULUS_QUALITY_LOW))), 0.99);
    assert_alike(view_render(first, 1), wanted, 0.01);
}
END_TEST

static void open_in_centimetres_with_z_up(const char *label) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    desc.metres_per_unit = 0.01;
    desc.label = label;
    world_open(&desc);
    assert_ok(cumulus_context_set_origin(world(), (const double[]){1e5, -2e5, 300}));
}

START_TEST(what_was_created_reads_back) {
    char label[] = "mine";
    open_in_centimetres_with_z_up(label);
    label[0] = 'w';
    cumulus_context_desc desc = {.struct_size = sizeof desc};
    assert_ok(cumulus_context_get(world(), &desc));
    ck_assert(desc.up_axis == CUMULUS_UP_Z && desc.metres_per_unit == 0.01);
    ck_assert(desc.get_proc_address == world_desc().get_proc_address);
    ck_assert_str_eq(desc.label, "mine");
    double origin[3];
    assert_ok(cumulus_context_get_origin(world(), origin));
    ck_assert(origin[0] == 1e5 && origin[1] == -2e5 && origin[2] == 300);

    const cumulus_weather_desc given = {sizeof given, CUMULUS_PRESET_CLEAR, 7, 64, 2.5, 0.5, 800};
    cumulus_weather_desc got = {.struct_size = sizeof got};
    cumulus_weather *weather = NULL;
    assert_ok(cumulus_weather_create(world(), &given, &weather));
    assert_ok(cumulus_weather_get(weather, &got));
    ck_assert(got.preset == given.preset && got.seed == 7 && got.resolution == 64 &&
              got.evolution == 2.5 && got.variety == 0.5);
}
END_TEST

static void assert_bounds(const cumulus_volume *volume, const double wanted[6]) {
    double got[6];
    assert_ok(cumulus_volume_get_bounds(volume, got, got + 3));
    for (int i = 0; i < 6; i++) {
        ck_assert_double_eq_tol(got[i], wanted[i], 1e-6);
    }
}

START_TEST(bounds_are_in_the_hosts_space) {
    open_in_centimetres_with_z_up(NULL);
    cumulus_volume *volume = world_add_volume(NULL);
    cumulus_volume_desc desc = volume_desc_of(volume);
    matrix_store(matrix_multiply(matrix_translation((vector){10, 20, 30}),
                                 matrix_rotation((vector){0, 0, 1}, 90 * DEGREE)),
                 desc.transform);
    assert_ok(cumulus_volume_set(volume, &desc));
    assert_bounds(volume, (const double[]){10, 20, 30, 10, 20, 30});

    cumulus_grid grid;
    cumulus_grid_init(&grid, sizeof grid);
    grid.cells[0] = 1;
    grid.cells[1] = 2;
    grid.cells[2] = 3;
    grid.values = (const float[6]){1, 1, 1, 1, 1, 1};
    assert_ok(cumulus_volume_set_grid(volume, &grid));
    assert_bounds(volume, (const double[]){10 - 1600, 20, 30, 10, 20 + 800, 30 + 2400});
}
END_TEST

void add_space_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "space");
    tcase_add_test(group, hosts_with_other_axes_units_and_origins_get_the_same_picture);
    tcase_add_test(group, what_was_created_reads_back);
    tcase_add_test(group, bounds_are_in_the_hosts_space);
    tcase_add_test(group, two_worlds_in_one_gl_context_are_independent);
}
