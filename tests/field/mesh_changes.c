/* Mesh clouds: updates, and meshes that are refused. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/meshes.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/tally.h"

#include <math.h>

static void set_ball(cumulus_volume *volume, vector centre, double radius) {
    const cumulus_mesh mesh = mesh_ball(centre, radius);
    cumulus_mesh_cloud cloud = plain_mesh_cloud(12);
    cloud.billow_size = 6.0f;
    assert_ok(cumulus_volume_set_mesh(volume, &mesh, &cloud));
}

/* The box moves, grows and shrinks under the billows and the detail, which must stay put. */
START_TEST(an_updated_mesh_gives_the_cloud_of_a_new_one) {
    static const struct {
        vector centre;
        double radius;
    } POSES[] = {{{50, -30, 20}, 85}, {{-20, 10, 0}, 125}, {{70, 40, 0}, 45}};
    set_green_ambient(1, 1);
    view *camera = view_create(32, 24, CUMULUS_QUALITY_HIGH);
    cumulus_volume *volume = world_add_volume(NULL);
    set_ball(volume, ORIGIN, 90);
    view_render(camera, 1);
    set_ball(volume, POSES[_i].centre, POSES[_i].radius);
    const picture updated = view_reference(camera);
    /* It skips by the distance field, which a stale one would spoil. */
    camera->frame.camera_cut = 1;
    assert_channel_alike(view_render(camera, 1), updated, TRANSMITTANCE, 0.15);
    cleanup_now(volume);
    set_ball(world_add_volume(NULL), POSES[_i].centre, POSES[_i].radius);
    assert_channel_alike(updated, view_reference(camera), TRANSMITTANCE, 0.01);
}
END_TEST

START_TEST(updates_keep_their_memory_and_light_and_the_scratch_goes_when_they_stop) {
    tally_open_world();
    add_daylight();
    view *camera = view_create(8, 8, CUMULUS_QUALITY_MEDIUM);
    cumulus_volume *volume = world_add_volume(NULL);
    set_ball(volume, ORIGIN, 60);
    tally_take();
    view_render(camera, 1);
    const int cold_dispatches = tally_take().dispatches;
    const cumulus_memory still = world_memory();

    set_ball(volume, ORIGIN, 60);
    ck_assert_uint_gt(world_memory().gpu_bytes, still.gpu_bytes);
    tally_take();
    for (int frame = 1; frame <= 4; ++frame) {
        set_ball(volume, (vector){17.0 * frame, 0, 0}, 60 - frame);
        const tally update = tally_take();
        view_render(camera, 1);
        const tally render = tally_take();
        ck_assert_int_eq(update.allocations + update.waits + render.allocations + render.waits, 0);
        ck_assert_int_lt(render.dispatches, cold_dispatches);
    }

    view_look(camera, (vector){0, 0, 600}, (vector){0, 0, 700});
    view_render(camera, 240);
    ck_assert_uint_eq(world_memory().gpu_bytes, still.gpu_bytes);
    ck_assert_uint_eq(world_memory().cpu_bytes, still.cpu_bytes);
}
END_TEST

/* A cell takes 1.5 bytes, and a volume has a margin of 2 cells. */
START_TEST(by_default_a_mesh_of_any_size_is_128_cells_long) {
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    cumulus_volume *volume = world_add_volume(NULL);
    cumulus_mesh_cloud cloud = plain_mesh_cloud(0);
    for (int power = -2; power <= 5; power += 7) {
        const cumulus_mesh mesh = mesh_box(vector_scale((vector){1, 0.001, 0.001}, pow(10, power)));
        assert_ok(cumulus_volume_set_mesh(volume, &mesh, &cloud));
        ck_assert_uint_eq(world_memory().gpu_field_bytes, 132 * 12 * 12 * 3 / 2);
    }
}
END_TEST

static void assert_mesh_refused(const fixture *set, cumulus_mesh mesh, cumulus_result result,
                                const char *cause) {
    const cumulus_mesh_cloud cloud = plain_mesh_cloud(8);
    assert_refused(cumulus_volume_set_mesh(set->volume, &mesh, &cloud), result, cause);
}

/* The good mesh, but for what is listed. */
#define REFUSE(result, cause, ...)                      \
    do {                                                \
        cumulus_mesh bad = mesh_box((vector){9, 9, 9}); \
        __VA_ARGS__;                                    \
        assert_mesh_refused(&set, bad, result, cause);  \
    } while (0)

START_TEST(a_bad_mesh_is_refused_with_its_cause_and_changes_nothing) {
    const cumulus_result invalid = CUMULUS_ERROR_INVALID_ARGUMENT;
    const fixture set = fixture_create();
    assert_refused(cumulus_volume_set_mesh(set.volume, NULL, NULL), invalid, "mesh is NULL");
    REFUSE(invalid, "vertex_count is 0: the mesh is empty", bad.vertex_count = 0);
    REFUSE(invalid, "index_count is 0: the mesh is empty", bad.index_count = 0);
    REFUSE(invalid, "none of its triangles has any area", bad = mesh_box((vector){9, 0, 0}));
    REFUSE(invalid, "index_count is 35; a list of triangles", bad.index_count = 35);
    REFUSE(invalid, "vertex_count is 8; a list", bad.indices = NULL, bad.index_count = 0);
    REFUSE(invalid, "indices is NULL", bad.indices = NULL);
    REFUSE(invalid, "positions is NULL", bad.positions = NULL);
    REFUSE(invalid, "stride is 8", bad.stride = 8);
    REFUSE(invalid, "indices[34] is 8, which is out of range", mesh_triangle(&bad, 11)[1] = 8);
    REFUSE(invalid, "positions[7][2] is NaN", mesh_position(&bad, 7)[2] = NAN);
    REFUSE(invalid, "positions[0][0] is -inf", mesh_position(&bad, 0)[0] = -INFINITY);
    REFUSE(invalid, "local_from_mesh is singular", bad.local_from_mesh[0] = 0);

    /* The first two would crash if the arrays were read. */
    const cumulus_result limit = CUMULUS_ERROR_LIMIT;
    REFUSE(limit, "limit is 12582912", bad.vertex_count = UINT32_MAX);
    REFUSE(limit, "limit is 4194304", bad.index_count = UINT32_MAX);
    REFUSE(limit, "limit is 512 a side", bad = mesh_box((vector){9, 4100, 9}));
    cumulus_mesh layers = mesh_box((vector){4000, 4000, 4000});
    for (int doubling = 0; doubling < 8; ++doubling) {
        layers = mesh_join(layers, layers);
    }
    assert_mesh_refused(&set, layers, limit, "area of 384000000 square cells");
    ck_assert_int_eq(cumulus_volume_set_mesh(NULL, &layers, NULL), CUMULUS_ERROR_NULL_HANDLE);
    assert_fixture_unchanged(&set);
}
END_TEST

void add_mesh_change_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "mesh changes");
    tcase_add_test(group, a_bad_mesh_is_refused_with_its_cause_and_changes_nothing);
    tcase_add_loop_test(group, an_updated_mesh_gives_the_cloud_of_a_new_one, 0, 3);
    tcase_add_test(group, updates_keep_their_memory_and_light_and_the_scratch_goes_when_they_stop);
    tcase_add_test(group, by_default_a_mesh_of_any_size_is_128_cells_long);
}
