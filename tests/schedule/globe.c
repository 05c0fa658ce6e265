/* What the light cache plans in a centred world, where each pass has axes of its own. No kernel
 * runs, so the volumes have sizes and places but no content. */
#include "suite.h"

#include "light/cache.h"

#include <cumulus/context.h>
#include <string.h>

enum { PASSES = 2, CELLS = 64, FRAMES_TO_REST = 64 };
static const double RADIUS_M = 6371e3;
static const cml_vector UP = {{0, 1, 0}};

static struct {
    cml_space space;
    cumulus_volume volumes[PASSES];
    cml_field field;
    cml_volume_table table;
    cml_lamp_table lamps;
    cml_scheduler scheduler;
    cml_light_cache cache;
    cml_site eyes[PASSES];
    cml_vector keys[PASSES];
    int jobs[PASSES][PASSES]; /* by pass and volume, since the last rest */
} scene;

static cml_site site_at(double latitude, double longitude) {
    return cml_site_at(&scene.space, (cml_geodetic){latitude, longitude, 1000.0}, RADIUS_M);
}

static void clear_scene(void) {
    memset(&scene, 0, sizeof scene);
    scene.space = cml_space_of(CUMULUS_UP_Y, 1);
    scene.space.world = CUMULUS_WORLD_CENTRED;
    for (int axis = 0; axis < 3; ++axis) {
        scene.field.store.arrangement.shape.size[axis] = 1024;
        scene.keys[0].at[axis] = scene.keys[1].at[axis] = sqrt(1.0 / 3);
    }
}

/* Around the eye of the pass with the same index. */
static cumulus_volume *add_volume(double cell_m) {
    const int index = scene.field.volume_count;
    cumulus_volume *volume = &scene.volumes[index];
    const cml_vector corner = {{-0.5 * CELLS, 0, -0.5 * CELLS}};
    cumulus_volume_desc_init(&volume->desc, sizeof volume->desc);
    volume->content = (cml_content){.cells = {CELLS, CELLS, CELLS},
                                    .local_from_cells = cml_matrix_product(
                                        cml_scaling(cell_m, 10, cell_m), cml_translation(corner)),
                                    .peak_density = 1.0F};
    volume->slot = cml_slot_for(volume->content.cells);
    cml_field_add(&scene.field, volume);
    cml_volume_derive(volume, scene.eyes[index].world_from_eye, (cml_vector){{0}});
    return volume;
}

/* A cascade belongs at latitude and longitude 0, and is unrolled from there onto the level plane of
 * an eye on the equator. */
static void lay_cascade(cumulus_volume *cascade, const cml_site *eye) {
    const double longitude =
        cml_geodetic_under(cml_matrix_column(eye->planet_from_level, 1)).longitude;
    const cml_vector place = {{-longitude * RADIUS_M, 1000.0, 0}};
    cml_volume_derive(cascade, cml_matrix_product(eye->world_from_level, cml_translation(place)),
                      (cml_vector){{0}});
}

static bool has_work(const cml_light_work *work) {
    const cml_solve_work *solve = &work->solves[CML_SET_SUN];
    return work->has_own_depth || work->sun_depth.to > 0 || solve->has_source ||
           solve->rounds > 0 || solve->gather.to > 0 || solve->iterations.to > 0;
}

/* Every pass has every volume on screen. */
static void draw_frames(int count) {
    for (int i = 0; i < count * PASSES; ++i) {
        const int pass = i % PASSES;
        if (pass == 0) {
            cml_scheduler_begin_frame(&scene.scheduler, scene.scheduler.frame + 1,
                                      cml_frame_budget(true, true));
        }
        if (scene.volumes[0].ring.family) {
            lay_cascade(&scene.volumes[0], &scene.eyes[pass]);
        }
        cml_volume_table *table = &scene.table;
        cml_volume_table_fill(table, &scene.field, &scene.eyes[pass], 0);
        for (int j = 0; j < table->count; ++j) {
            table->records[j].view = (struct volume_view_record){.screen_bounds = {0, 0, 1, 1}};
        }
        cml_light_cache_plan(&scene.cache, &scene.scheduler, table, &scene.field, &scene.lamps,
                             &scene.eyes[pass], scene.keys[pass], CML_LIGHT_SOLVED, true);
        for (int j = 0; j < table->count; ++j) {
            scene.jobs[pass][table->volumes[j]->id] += has_work(&scene.cache.work[j]);
        }
    }
}

static void come_to_rest(void) {
    draw_frames(FRAMES_TO_REST);
    memset(scene.jobs, 0, sizeof scene.jobs);
    draw_frames(FRAMES_TO_REST);
    ck_assert_int_eq(scene.jobs[0][0] + scene.jobs[0][1] + scene.jobs[1][0] + scene.jobs[1][1], 0);
}

/* One is lit by the sun, and the other by the moon. */
START_TEST(passes_far_apart_each_keep_up_their_own_volume) {
    clear_scene();
    scene.eyes[0] = site_at(0.8, 0.1);
    scene.eyes[1] = site_at(-0.5, 2.5);
    scene.keys[1] = cml_vector_scaled(UP, -1.0);
    add_volume(10);
    add_volume(10);
    come_to_rest();
    for (int pass = 0; pass < PASSES; ++pass) {
        scene.keys[pass] =
            cml_vector_unit(cml_vector_moved(scene.keys[pass], (cml_vector){{1, 0, 0}}, 0.01));
    }
    draw_frames(FRAMES_TO_REST);
    for (int pass = 0; pass < PASSES; ++pass) {
        const cml_volume_light *light = &scene.cache.tracker.volumes[pass];
        ck_assert(cml_vector_equals(light->solved_to_sun, scene.keys[pass]));
        ck_assert_int_eq(light->solves[CML_SET_SUN].rounds_owed, 0);
        ck_assert_int_gt(scene.jobs[pass][pass], 0);
        ck_assert_int_eq(scene.jobs[pass][1 - pass], 0);
    }
}
END_TEST

/* The passes are 640 m, 100 km and 1,900 km apart. */
START_TEST(a_cascade_that_each_pass_lays_differently_needs_no_new_light) {
    clear_scene();
    scene.eyes[0] = site_at(0, 0);
    scene.eyes[1] = site_at(0, (const double[]){1e-4, 0.016, 0.3}[_i]);
    add_volume(4000)->ring = (cml_ring){.family = 1, .outer_m = 1e6, .solved_until_m = 1e6};
    come_to_rest();
}
END_TEST

START_TEST(a_moving_eye_needs_new_light_only_where_its_axes_spin) {
    const double latitude = _i == 0 ? 0.8 : 1.5707;
    clear_scene();
    scene.eyes[0] = scene.eyes[1] = site_at(latitude, 0);
    add_volume(10);
    come_to_rest();
    scene.eyes[0] = scene.eyes[1] = site_at(latitude, 500.0 / (RADIUS_M * cos(latitude)));
    draw_frames(1);
    ck_assert_int_eq(scene.jobs[0][0], _i);
}
END_TEST

void add_globe_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "globe");
    tcase_add_test(group, passes_far_apart_each_keep_up_their_own_volume);
    tcase_add_loop_test(group, a_cascade_that_each_pass_lays_differently_needs_no_new_light, 0, 3);
    tcase_add_loop_test(group, a_moving_eye_needs_new_light_only_where_its_axes_spin, 0, 2);
}
