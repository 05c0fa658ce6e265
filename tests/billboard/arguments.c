/* Bad calls, limits and memory. tests/core/structs.c has the range of each field. */
#include "suite.h"

#include "measures.h"
#include "support/allocator.h"
#include "support/cleanup.h"
#include "support/refusal.h"

#include <math.h>

static const cumulus_result INVALID = CUMULUS_ERROR_INVALID_ARGUMENT;
static const cumulus_result LIMIT = CUMULUS_ERROR_LIMIT;

/* One billboard, and the picture that it must go on making. */
typedef struct witness {
    cumulus_billboards *set;
    view *camera;
    picture image;
    uint64_t gpu_bytes;
} witness;

static witness add_witness(void) {
    witness made = {.set = add_card(card_at(ORIGIN, 200), 50, 0, 200),
                    .camera = dark_view(8, 8, CUMULUS_QUALITY_MEDIUM)};
    made.image = view_render(made.camera, 1);
    made.gpu_bytes = world_memory().gpu_bytes;
    return made;
}

static void assert_unchanged(const witness *seen) {
    assert_alike(view_render(seen->camera, 1), seen->image, 0);
    ck_assert_uint_eq(world_memory().gpu_bytes, seen->gpu_bytes);
}

START_TEST(null_handles_and_pointers_are_refused) {
    const cumulus_result null = CUMULUS_ERROR_NULL_HANDLE;
    ck_assert_int_eq(cumulus_billboards_create(NULL, NULL, &(cumulus_billboards *){NULL}), null);
    ck_assert_int_eq(cumulus_billboards_set(NULL, NULL), null);
    ck_assert_int_eq(cumulus_billboards_get(NULL, NULL), null);
    ck_assert_int_eq(cumulus_billboards_set_atlas(NULL, NULL), null);
    ck_assert_int_eq(cumulus_billboards_bake_atlas(NULL, NULL), null);
    ck_assert_int_eq(cumulus_billboards_place(NULL, NULL, 0), null);
    ck_assert_int_eq(cumulus_billboards_scatter(NULL, NULL), null);
    ck_assert_uint_eq(cumulus_billboards_count(NULL), 0);
    cumulus_billboards_destroy(NULL);

    const witness seen = add_witness();
    assert_refused(cumulus_billboards_create(world(), NULL, NULL), INVALID, "billboards");
    assert_refused(cumulus_billboards_set(seen.set, NULL), INVALID, "NULL");
    assert_refused(cumulus_billboards_set_atlas(seen.set, NULL), INVALID, "NULL");
    assert_refused(cumulus_billboards_place(seen.set, NULL, 1), INVALID, "NULL");
    assert_unchanged(&seen);
    assert_ok(cumulus_billboards_place(seen.set, NULL, 0));
    ck_assert_double_eq(covered_pixels(view_render(seen.camera, 1)), 0);
}
END_TEST

START_TEST(a_bad_billboard_scatter_or_atlas_is_named_and_changes_nothing) {
    const witness seen = add_witness();
    cumulus_billboard cards[3] = {card_at(ORIGIN, 9), card_at(ORIGIN, 9), card_at(ORIGIN, 9)};
    cards[2].position[1] = NAN;
    assert_refused(cumulus_billboards_place(seen.set, cards, 3), INVALID,
                   "billboard 2: cumulus_billboard.position[1] is NaN");

    cumulus_billboard_scatter scatter;
    cumulus_billboard_scatter_init(&scatter, sizeof scatter);
    scatter.least_width = 2 * scatter.greatest_width;
    assert_refused(cumulus_billboards_scatter(seen.set, &scatter), INVALID, "least_width");

    cumulus_billboard_atlas atlas = atlas_of(NULL, 10, 10);
    assert_refused(cumulus_billboards_set_atlas(seen.set, &atlas), INVALID, "texels is NULL");
    atlas = atlas_of("", 10, 10);
    atlas.rows = 3;
    assert_refused(cumulus_billboards_set_atlas(seen.set, &atlas), INVALID, "does not divide");
    assert_unchanged(&seen);
}
END_TEST

START_TEST(a_volume_that_cannot_be_baked_is_named_and_changes_nothing) {
    const cumulus_volume *foreign = world_add_volume(NULL);
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    const cumulus_volume *volumes[2] = {add_ball((vector){0, 0, 9000}, 16, 0.1), NULL};
    const cumulus_volume *empty = world_add_volume(NULL);
    const cumulus_volume *clear = add_ball(ORIGIN, 16, 0);
    const witness seen = add_witness();
    cumulus_billboard_bake bake = small_bake();
    bake.volumes = volumes;
    assert_refused(cumulus_billboards_bake_atlas(seen.set, &bake), INVALID, "volumes[1] is NULL");
    volumes[1] = foreign;
    assert_refused(cumulus_billboards_bake_atlas(seen.set, &bake), INVALID, "another context");
    volumes[1] = empty;
    assert_refused(cumulus_billboards_bake_atlas(seen.set, &bake), INVALID, "is empty");
    volumes[1] = clear;
    assert_refused(cumulus_billboards_bake_atlas(seen.set, &bake), INVALID, "no extinction");
    assert_unchanged(&seen);
}
END_TEST

START_TEST(each_limit_is_refused_before_anything_is_read) {
    witness seen = add_witness();
    cumulus_billboards *other = add_set(still_set());
    const cumulus_billboard card = card_at(ORIGIN, 9);
    assert_refused(cumulus_billboards_place(other, &card, CUMULUS_MAX_BILLBOARDS), LIMIT, "16384");
    assert_refused(cumulus_billboards_place(other, &card, SIZE_MAX), LIMIT, "16384");
    cumulus_billboard_scatter scatter;
    cumulus_billboard_scatter_init(&scatter, sizeof scatter);
    scatter.count = UINT32_MAX;
    assert_refused(cumulus_billboards_scatter(other, &scatter), LIMIT, "count");
    cumulus_billboard_atlas atlas = atlas_of("", CUMULUS_MAX_ATLAS_SIDE + 1, 1);
    assert_refused(cumulus_billboards_set_atlas(other, &atlas), LIMIT, "width");
    atlas = atlas_of("", 65, 65);
    atlas.rows = 65;
    assert_refused(cumulus_billboards_set_atlas(other, &atlas), LIMIT, "rows is 65");
    atlas.columns = 65;
    assert_refused(cumulus_billboards_set_atlas(other, &atlas), LIMIT, "columns is 65");
    cumulus_billboard_bake bake = small_bake();
    bake.count = CUMULUS_MAX_BAKED_PICTURES + 1;
    assert_refused(cumulus_billboards_bake_atlas(other, &bake), LIMIT, "count");

    atlas = atlas_of(scratch(CUMULUS_MAX_ATLAS_SIDE, sizeof(texel)), 1, CUMULUS_MAX_ATLAS_SIDE);
    assert_ok(cumulus_billboards_set_atlas(add_set(still_set()), &atlas));
    seen.gpu_bytes = world_memory().gpu_bytes;
    bake.count = CUMULUS_MAX_BAKED_PICTURES;
    bake.resolution = 512;
    assert_refused(cumulus_billboards_bake_atlas(other, &bake), LIMIT, "16385 texels high");
    add_set(still_set());
    assert_refused(cumulus_billboards_create(world(), NULL, &other), LIMIT, "4 sets");
    assert_unchanged(&seen);
}
END_TEST

static cumulus_result change(int call, cumulus_billboards *set) {
    const cumulus_billboard_atlas atlas = atlas_of((texel){0}, 1, 1);
    cumulus_billboard_bake bake = small_bake();
    bake.count = 1;
    switch (call) {
    case 0:
        return cumulus_billboards_set_atlas(set, &atlas);
    case 1:
        return cumulus_billboards_bake_atlas(set, &bake);
    case 2:
        return cumulus_billboards_scatter(set, NULL);
    default:
        return cumulus_billboards_create(world(), NULL, &set);
    }
}

/* The last call leaves a set for the context to destroy. */
START_TEST(a_failed_allocation_changes_nothing_and_steady_frames_make_none) {
    allocator *memory = NULL;
    const cumulus_context_desc desc = desc_with_hooks(&memory);
    cleanup_add(assert_nothing_is_live, memory);
    world_open(&desc);
    for (int call = 0; call < 4; ++call) {
        const witness seen = add_witness();
        const int calls = memory->calls;
        const cumulus_billboard card = card_at(ORIGIN, 200);
        assert_ok(cumulus_billboards_place(seen.set, &card, 1));
        assert_unchanged(&seen);
        ck_assert_int_eq(memory->calls, calls);

        int failures = 0;
        for (memory->successes_left = 0; change(call, seen.set) != CUMULUS_OK;
             memory->successes_left = ++failures) {
            ck_assert_int_lt(failures, 20);
            assert_unchanged(&seen);
        }
        memory->successes_left = NEVER;
        ck_assert_int_gt(failures, 0);
        cleanup_now(seen.set);
    }
}
END_TEST

START_TEST(extreme_billboards_put_nothing_bad_in_the_picture) {
    static const double WIDTHS[] = {1e-3, 1, 1e6};
    static const double PLACES[] = {0, 600, -1e6, -1e12, 1e12};
    cumulus_billboard cards[2 * COUNT(WIDTHS) * COUNT(PLACES)];
    for (int i = 0; i < COUNT(cards); ++i) {
        cards[i] = card_at((vector){0, 0, PLACES[i / 2 / COUNT(WIDTHS)]}, WIDTHS[i / 2 % 3]);
        cards[i].stretch = i % 2 ? 100.0f : 0.01f;
        cards[i].position[1] *= cards[i].stretch;
    }
    cumulus_billboards *set = add_card(cards[0], 0, 255, 128);
    assert_ok(cumulus_billboards_place(set, cards, COUNT(cards)));
    add_sun((vector){0, 0, -1});
    if (_i) {
        add_trace_of_cloud();
    }
    view *camera = view_create(9, 9, CUMULUS_QUALITY_MEDIUM);
    camera->frame.exposure = 1e12f;
    const picture image = view_render(camera, 2);
    ck_assert(picture_is_finite_and_not_negative(image));
    ck_assert_double_gt(middle_of(image)[SUNLIGHT], 1000);
    ck_assert_double_lt(middle_of(image)[SUNLIGHT], 60000);
}
END_TEST

void add_argument_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "arguments");
    tcase_add_test(group, null_handles_and_pointers_are_refused);
    tcase_add_test(group, a_bad_billboard_scatter_or_atlas_is_named_and_changes_nothing);
    tcase_add_test(group, a_volume_that_cannot_be_baked_is_named_and_changes_nothing);
    tcase_add_test(group, each_limit_is_refused_before_anything_is_read);
    tcase_add_test(group, a_failed_allocation_changes_nothing_and_steady_frames_make_none);
    tcase_add_loop_test(group, extreme_billboards_put_nothing_bad_in_the_picture, 0, 2);
}
