/* What a host of 1.0 or later does, and the files that 1.0 wrote or read. The tables are those of
 * the host's own release. */
#include "old_host.h"

#include <math.h>

#define SCENES FOLDER "/1.0/scenes/"

START_TEST(a_grid_dims_what_is_behind_it_by_beers_law) {
    enum { CELLS = 16 };
    uint8_t values[CELLS * CELLS * CELLS];
    for (int i = 0; i < COUNT(values); i++) {
        values[i] = UINT8_MAX;
    }
    cumulus_grid grid;
    cumulus_grid_init(&grid, sizeof grid);
    grid.format = CUMULUS_FORMAT_UNORM8;
    grid.cells[0] = grid.cells[1] = grid.cells[2] = CELLS;
    grid.cell_size = 10.0;
    grid.values = values;
    assert_ok(cumulus_volume_set_grid(add_black_volume(), &grid));
    const float *pixels = draw((const double[3]){80, 80, 900}, (const double[3]){80, 80, 0}, 0.01);
    ck_assert_double_eq_tol(pixels[0], exp(-0.01 * CELLS * 10.0), 0.005);
}
END_TEST

static cumulus_heavens heavens_of(const cumulus_scene *scene) {
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    assert_ok(cumulus_atmosphere_get_heavens(cumulus_scene_atmosphere(scene), &heavens));
    return heavens;
}

START_TEST(a_scenes_view_and_sky_mean_what_they_did) {
    const cumulus_scene *scene = load(SCENES "everything.ini");
    cumulus_scene_view view;
    cumulus_scene_view_init(&view, sizeof view);
    assert_ok(cumulus_scene_get_view(scene, &view, NULL));
    ck_assert_double_eq_tol(view.fov_y, 45.0 * DEGREE, 1e-12);
    ck_assert(view.position[2] == 2500.0 && view.time == 12.5 && view.exposure == 2.0);

    cumulus_pass_desc pass;
    cumulus_pass_desc_init(&pass, sizeof pass);
    assert_ok(cumulus_scene_get_pass(scene, &pass, NULL));
    ck_assert(pass.quality == CUMULUS_QUALITY_HIGH && pass.time_budget == 0.004F);

    const cumulus_heavens heavens = heavens_of(scene);
    ck_assert_double_eq_tol(heavens.to_sun[0], cos(30.0 * DEGREE), 1e-6); /* in the east */
    ck_assert_double_eq_tol(heavens.to_sun[1], sin(30.0 * DEGREE), 1e-6);
    ck_assert_double_eq_tol(heavens.sun_angular_radius, 0.3 * DEGREE, 1e-8);

    cumulus_layer layer;
    cumulus_layer_init(&layer, sizeof layer);
    assert_ok(cumulus_weather_get_layer(cumulus_scene_weather(scene), 0, &layer));
    ck_assert(layer.type == CUMULUS_CLOUD_STRATOCUMULUS && layer.base == 800.0F);
    ck_assert(layer.coverage == 0.75F && layer.wind[2] == -4.0);
}
END_TEST

START_TEST(a_scenes_things_mean_what_they_did) {
    const cumulus_scene *scene = load(SCENES "everything.ini");
    cumulus_volume_desc cloud;
    cumulus_volume_desc_init(&cloud, sizeof cloud);
    assert_ok(cumulus_volume_get(cumulus_scene_find(scene, "cloud", "raw"), &cloud));
    ck_assert(cloud.extinction == 0.02F && cloud.transform[13] == 1000.0);
    ck_assert_double_eq_tol(cloud.transform[2], -2.0, 1e-12); /* X is doubled and turned to -Z */

    cumulus_light_desc light;
    cumulus_light_desc_init(&light, sizeof light);
    assert_ok(cumulus_light_get(cumulus_scene_find(scene, "light", "searchlight"), &light));
    ck_assert(light.type == CUMULUS_LIGHT_SPOT && light.intensity[2] == 5e7F);
    ck_assert_double_eq_tol(light.outer_angle, 6.0 * DEGREE, 1e-7);

    cumulus_disturber_desc disturber;
    cumulus_disturber_desc_init(&disturber, sizeof disturber);
    assert_ok(cumulus_disturber_get(cumulus_scene_disturber(scene, 0), &disturber));
    ck_assert(disturber.heal_time == 30.0F && disturber.velocity[0] == 40.0);

    cumulus_ripple_desc ripple;
    cumulus_ripple_desc_init(&ripple, sizeof ripple);
    assert_ok(cumulus_ripple_get(cumulus_scene_ripple(scene, 0), &ripple));
    ck_assert(ripple.speed == 340.0F && ripple.lift == 5.0F);
    ck_assert_uint_eq(cumulus_billboards_count(cumulus_scene_billboards(scene, 0)), 1);
}
END_TEST

START_TEST(a_scenes_observer_and_scattering_mean_what_they_did) {
    const cumulus_scene *scene = load(SCENES "alternatives.ini");
    /* It is noon at the solstice, on the tropic. */
    ck_assert_double_gt(heavens_of(scene).to_sun[1], cos(1.0 * DEGREE));
    ck_assert_uint_eq(cumulus_billboards_count(cumulus_scene_billboards(scene, 0)), 10);
}
END_TEST

#if HAS_ASSIMP
START_TEST(a_scene_of_models_opens) {
    const cumulus_scene *scene = load(SCENES "models.ini");
    ck_assert(cumulus_scene_volume(scene, 0) && cumulus_scene_disturber(scene, 0));
    ck_assert_double_lt(heavens_of(scene).to_sun[2], 0.0);
}
END_TEST
#endif

static const float *draw_sky(void) {
    return draw((const double[3]){0, 100, 0}, (const double[3]){0, 101, -1}, 1.2);
}

/* The tolerance is for another driver than the one that exported them. */
START_TEST(exported_tables_give_the_sky_that_todays_would) {
    size_t size = 0;
    const void *tables = read_file(TABLES, &size);

    cumulus_scene *scene = load(SCENES "sky.ini");
    assert_ok(cumulus_atmosphere_import(cumulus_scene_atmosphere(scene), tables, size));
    cumulus_atmosphere_status status;
    cumulus_atmosphere_status_init(&status, sizeof status);
    assert_ok(cumulus_atmosphere_get_status(cumulus_scene_atmosphere(scene), &status));
    ck_assert(status.is_current);
    const float *imported = draw_sky();
    cleanup_now(scene);

    load(SCENES "sky.ini");
    const float *built = draw_sky();
    ck_assert_double_gt(built[2], 1.2 * built[0]); /* it is blue */
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        ck_assert_double_eq_tol(imported[i], built[i], 0.02 * built[i]);
    }
}
END_TEST

void add_tests_of_1_0(TCase *group) {
    tcase_add_test(group, a_grid_dims_what_is_behind_it_by_beers_law);
    tcase_add_test(group, a_scenes_view_and_sky_mean_what_they_did);
    tcase_add_test(group, a_scenes_things_mean_what_they_did);
    tcase_add_test(group, a_scenes_observer_and_scattering_mean_what_they_did);
#if HAS_ASSIMP
    tcase_add_test(group, a_scene_of_models_opens);
#endif
    tcase_add_test(group, exported_tables_give_the_sky_that_todays_would);
}
