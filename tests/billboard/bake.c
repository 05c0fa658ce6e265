/* Baked pictures, against the volumes that they were taken of. */
#include "suite.h"

#include "measures.h"
#include "support/air.h"
#include "support/cleanup.h"
#include "support/meshes.h"
#include "support/weather.h"

#include <math.h>

static void show(cumulus_volume *volume, cumulus_billboards *set, bool shows_volume) {
    cumulus_volume_desc medium = volume_desc_of(volume);
    medium.visible = shows_volume;
    assert_ok(cumulus_volume_set(volume, &medium));
    cumulus_billboards_desc desc = billboards_desc_of(set);
    desc.visible = !shows_volume;
    assert_ok(cumulus_billboards_set(set, &desc));
}

/* A billboard in the place of a volume whose box is centred on the origin. It is baked hidden. */
static cumulus_billboards *add_twin(cumulus_volume *volume, double width, double height) {
    cumulus_billboards *set = add_set(still_set());
    show(volume, set, false);
    cumulus_billboard_bake bake = small_bake();
    bake.count = 1;
    bake.resolution = 64;
    bake.volumes = (const cumulus_volume *[]){volume};
    assert_ok(cumulus_billboards_bake_atlas(set, &bake));
    cumulus_billboard card = card_at(ORIGIN, width);
    card.position[1] = -height / 2;
    assert_ok(cumulus_billboards_place(set, &card, 1));
    return set;
}

START_TEST(a_baked_picture_has_the_volumes_opacity_from_each_angle) {
    static const double ELEVATIONS[] = {-90, -42, -12, 4, 20, 42, 90};
    const cumulus_grid grid = grid_lumps();
    /* Turned, so that the box's depth becomes its width. */
    cumulus_volume *volume = add_grid(
        grid, plain_medium(0.02, matrix_multiply(matrix_scaling((vector){1, 0.7, 0.9}),
                                                 matrix_rotation((vector){0, 1, 0}, PI / 2))));
    cumulus_billboards *set =
        add_twin(volume, grid.cells[2] * grid.cell_size, 0.7 * grid.cells[1] * grid.cell_size);
    view *camera = dark_view(32, 32, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, 320);
    for (int i = 0; i < COUNT(ELEVATIONS); ++i) {
        const vector eye = vector_scale(toward(ELEVATIONS[i], 0), -600);
        view_look(camera, fabs(ELEVATIONS[i]) == 90 ? (vector){0, eye.y, 0} : eye, ORIGIN);
        show(volume, set, true);
        const picture marched = view_render(camera, 1);
        show(volume, set, false);
        assert_channel_alike(view_render(camera, 1), marched, TRANSMITTANCE, 0.05);
    }
}
END_TEST

/* The default extinction, and thinner and denser cloud, with the limits of their sunlight. */
static const struct {
    float density;
    double error, back_lit_error;
} MEDIA[] = {{1.0f, 0.20, 0.28}, {0.25f, 0.31, 0.21}, {3.0f, 0.27, 0.43}};

START_TEST(a_baked_cumulus_is_about_as_bright_as_the_volume_wherever_the_sun_is) {
    static const double SUNS[][2] = {{20, 180}, {10, 270}, {10, 90}, {80, 0}, {30, 0}};
    cumulus_shape shape = small_shape(3);
    shape.size[0] = shape.size[2] = 1024.0f;
    shape.size[1] = 640.0f;
    shape.cell_size = 16.0f;
    cumulus_volume *volume = add_shape(shape);
    cumulus_volume_desc medium = volume_desc_of(volume);
    medium.extinction *= MEDIA[_i].density;
    assert_ok(cumulus_volume_set(volume, &medium));
    cumulus_billboards *set = add_twin(volume, 1024, 640);
    cumulus_light *sun = add_daylight();
    view *camera = view_create(64, 48, CUMULUS_QUALITY_HIGH);
    view_set_orthographic(camera, 720);
    view_look(camera, vector_scale(toward(4, 0), -2000), ORIGIN);
    for (int i = 0; i < COUNT(SUNS); ++i) {
        move_sun(sun, toward(SUNS[i][0], SUNS[i][1]));
        show(volume, set, true);
        camera->frame.camera_cut = 1;
        const picture marched = picture_blocks(view_render(camera, 12), 2);
        show(volume, set, false);
        const picture baked = picture_blocks(view_render(camera, 1), 2);
        const bool is_back_lit = SUNS[i][1] == 0 && SUNS[i][0] < 45;
        assert_channel_alike(baked, marched, SUNLIGHT,
                             is_back_lit ? MEDIA[_i].back_lit_error : MEDIA[_i].error);
        assert_channel_alike(baked, marched, SKYLIGHT, 0.09);
    }
}
END_TEST

START_TEST(generated_pictures_follow_their_seed_and_leave_the_hosts_volumes_alone) {
    cumulus_volume *volume = add_lit_lumps();
    view *camera = view_create(24, 16, CUMULUS_QUALITY_REFERENCE);
    const picture before = view_render(camera, 1);
    const cumulus_memory memory = world_memory();

    cumulus_billboards *set = add_set(still_set());
    cumulus_billboard card = card_at((vector){0, 200, 0}, 600);
    card.picture = 1;
    assert_ok(cumulus_billboards_place(set, &card, 1));
    show(volume, set, false);
    picture images[3];
    for (int i = 0; i < 3; ++i) {
        cumulus_billboard_bake bake = small_bake();
        bake.seed = 1 + i % 2;
        assert_ok(cumulus_billboards_bake_atlas(set, &bake));
        images[i] = view_render(camera, 1);
    }
    assert_alike(images[2], images[0], 0);
    ck_assert_double_gt(picture_error(images[1], images[0], TRANSMITTANCE), 0.1);

    show(volume, set, true);
    cleanup_now(set);
    assert_alike(view_render(camera, 1), before, ROUNDING);
    ck_assert_uint_eq(world_memory().gpu_bytes, memory.gpu_bytes);
    ck_assert_uint_eq(world_memory().cpu_bytes, memory.cpu_bytes);
}
END_TEST

START_TEST(a_grown_cloud_is_baked_as_it_is_now_though_it_has_always_been_hidden) {
    add_daylight();
    view *camera = view_create(24, 24, CUMULUS_QUALITY_MEDIUM);
    picture baked[2];
    for (int is_visible = 0; is_visible < 2; ++is_visible) {
        cumulus_volume_desc desc = plain_medium(0.05, matrix_identity());
        desc.visible = (uint32_t)is_visible;
        cumulus_volume *volume = world_add_volume(&desc);
        cumulus_automaton automaton = small_automaton(1);
        automaton.start_time = 600 - 0.4 * automaton.lifetime;
        assert_ok(cumulus_volume_set_automaton(volume, &automaton));
        view_at_time(camera, 600);
        cumulus_billboards *set = add_twin(volume, 400, 300);
        camera->frame.camera_cut = 1;
        baked[is_visible] = view_render(camera, 1);
        cleanup_now(set);
        cleanup_now(volume);
    }
    ck_assert_double_gt(picture_opacity(baked[1]), 0.01);
    assert_alike(baked[0], baked[1], ROUNDING);
}
END_TEST

void add_bake_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "bake");
    tcase_add_test(group, a_baked_picture_has_the_volumes_opacity_from_each_angle);
    tcase_add_loop_test(group, a_baked_cumulus_is_about_as_bright_as_the_volume_wherever_the_sun_is,
                        0, COUNT(MEDIA));
    tcase_add_test(group, generated_pictures_follow_their_seed_and_leave_the_hosts_volumes_alone);
    tcase_add_test(group, a_grown_cloud_is_baked_as_it_is_now_though_it_has_always_been_hidden);
}
