/* Rebuilding, exporting and importing the tables. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/refusal.h"
#include "support/table_bytes.h"

#include <math.h>
#include <string.h>

/* As the header states for four orders, and so for two: one, and seven for each but the first. */
enum { DEFAULT_REBUILD_FRAMES = 22, QUICK_REBUILD_FRAMES = 8 };

static view *view_of_horizon(void) {
    view *camera = view_of_sky(6, 6, 90);
    view_face(camera, 300, toward(10, 100));
    return camera;
}

static cumulus_atmosphere_desc snowy_air(void) {
    cumulus_atmosphere_desc desc = quick_air();
    store_direction((vector){0.9, 0.9, 0.9}, desc.ground_albedo);
    desc.planet_radius = 3.4e6f;
    return desc;
}

static void assert_same_bytes(exported got, exported wanted) {
    ck_assert(got.size == wanted.size && memcmp(got.bytes, wanted.bytes, got.size) == 0);
}

/* With two passes, a frame still takes one step. */
START_TEST(a_rebuild_keeps_the_old_sky_for_22_frames_and_ends_as_a_fresh_build) {
    const cumulus_atmosphere_desc desc = earth_air();
    view *cameras[] = {view_of_horizon(), view_of_horizon()};
    cumulus_atmosphere *air = add_air(desc);
    const picture fresh = view_render(cameras[0], 1);
    const exported fresh_tables = air_export(air);
    cleanup_now(air);

    air = add_air(snowy_air());
    const picture old = view_render(cameras[0], 1);
    view_render(cameras[1], 1);
    ck_assert_double_gt(picture_error(old, fresh, RED), 0.5);
    assert_ok(cumulus_atmosphere_set(air, &desc));
    for (int frame = 1; frame <= DEFAULT_REBUILD_FRAMES; ++frame) {
        ck_assert(!air_status(air).is_current);
        for (int index = 0; index < COUNT(cameras); ++index) {
            ck_assert_msg(picture_equals(view_render(cameras[index], 1),
                                         frame < DEFAULT_REBUILD_FRAMES ? old : fresh),
                          "frame %d of pass %d", frame, index);
        }
    }
    ck_assert(air_status(air).is_current);
    assert_same_bytes(air_export(air), fresh_tables);
}
END_TEST

START_TEST(a_desc_that_changes_every_frame_still_reaches_the_picture) {
    cumulus_atmosphere *air = add_air(quick_air());
    view *camera = view_of_horizon();
    const picture old = view_render(camera, 1);
    cumulus_atmosphere_desc desc = snowy_air();
    for (int frame = 0; frame < QUICK_REBUILD_FRAMES; ++frame) {
        assert_ok(cumulus_atmosphere_set(air, &desc));
        view_render(camera, 1);
        desc.ground_albedo[RED] -= 0.01f;
    }
    ck_assert(!air_status(air).is_current);
    const picture first = picture_read(camera->canvas);
    ck_assert(!picture_equals(first, old));
    cleanup_now(air);
    add_air(snowy_air());
    ck_assert(picture_equals(first, view_render(camera, 1)));
}
END_TEST

START_TEST(the_room_for_a_build_goes_after_the_first_and_stays_after_the_second) {
    const cumulus_atmosphere_desc descs[] = {quick_air(), snowy_air()};
    cumulus_atmosphere *air = add_bare_air(&descs[0]);
    const uint64_t building = world_memory().gpu_bytes;
    assert_ok(cumulus_atmosphere_finish(air));
    ck_assert_uint_lt(world_memory().gpu_bytes + air_status(air).tables_size, building);
    assert_ok(cumulus_atmosphere_set(air, &descs[1]));
    assert_ok(cumulus_atmosphere_finish(air));
    ck_assert_uint_eq(world_memory().gpu_bytes, building);
}
END_TEST

typedef enum interruption { GOING_BACK, FINISHING, IMPORTING, INTERRUPTION_COUNT } interruption;

START_TEST(a_rebuild_that_is_interrupted_leaves_no_trace) {
    const cumulus_atmosphere_desc wanted = quick_air();
    cumulus_atmosphere *air = add_air(wanted);
    view *camera = view_of_horizon();
    const picture image = view_render(camera, 1);
    const exported tables = air_export(air);
    if (_i != GOING_BACK) {
        cleanup_now(air);
        air = add_air(snowy_air());
    }
    cumulus_atmosphere_desc passing = wanted;
    passing.mie_anisotropy = 0.3f;
    assert_ok(cumulus_atmosphere_set(air, &passing));
    view_render(camera, 3);
    assert_ok(cumulus_atmosphere_set(air, &wanted));
    if (_i == FINISHING) {
        assert_ok(cumulus_atmosphere_finish(air));
    } else if (_i == IMPORTING) {
        assert_ok(cumulus_atmosphere_import(air, tables.bytes, tables.size));
    }
    ck_assert(air_status(air).is_current);
    ck_assert(picture_equals(view_render(camera, QUICK_REBUILD_FRAMES), image));
    assert_same_bytes(air_export(air), tables);
}
END_TEST

START_TEST(imported_tables_give_the_picture_that_a_first_frame_builds) {
    const cumulus_atmosphere_desc desc = quick_air();
    cumulus_atmosphere *air = add_bare_air(&desc);
    view *camera = view_of_horizon();
    ck_assert(!air_status(air).is_current);
    const picture built = view_render(camera, 1);
    ck_assert(air_status(air).is_current);
    const exported tables = air_export(air);
    cleanup_now(air);

    /* A file's bytes need not be aligned. */
    unsigned char *unaligned = (unsigned char *)scratch(tables.size + 1, 1) + 1;
    memcpy(unaligned, tables.bytes, tables.size);
    air = add_bare_air(&desc);
    assert_ok(cumulus_atmosphere_import(air, unaligned, tables.size));
    ck_assert(air_status(air).is_current);
    assert_same_light(view_render(camera, 1), built, 0.0);
    assert_same_bytes(air_export(air), tables);
}
END_TEST

START_TEST(stale_short_long_and_damaged_tables_are_refused_and_change_nothing) {
    const cumulus_result invalid = CUMULUS_ERROR_INVALID_ARGUMENT;
    cumulus_atmosphere *air = add_air(snowy_air());
    const exported stale = air_export(air);
    cleanup_now(air);
    air = add_air(quick_air());
    view *camera = view_of_horizon();
    const picture before = view_render(camera, 1);
    const exported good = air_export(air);
    const size_t size = good.size;

    assert_refused(cumulus_atmosphere_import(air, stale.bytes, stale.size), invalid, "stale");
    unsigned char *bytes = memcpy(scratch(size + 1, 1), good.bytes, size);
    const size_t sizes[] = {0, 7, 31, 32, size / 2, size - 1, size + 1};
    for (int index = 0; index < COUNT(sizes); ++index) {
        assert_refused(cumulus_atmosphere_import(air, bytes, sizes[index]), invalid,
                       sizes[index] < size ? "truncated" : "longer");
    }
    const size_t places[] = {0, 7, 8, 15, 16, 23, 24, 31, 32, size / 2, size - 1};
    for (int index = 0; index < COUNT(places); ++index) {
        bytes[places[index]] ^= 0x10;
        assert_refused(cumulus_atmosphere_import(air, bytes, size), invalid, "tables");
        bytes[places[index]] ^= 0x10;
    }
    assert_refused(cumulus_atmosphere_import(air, NULL, size), invalid, "bytes is NULL");

    ck_assert(air_status(air).is_current);
    ck_assert(picture_equals(view_render(camera, 1), before));
    assert_same_bytes(air_export(air), good);
}
END_TEST

START_TEST(a_right_checksum_does_not_let_in_a_wrong_size_or_value) {
    cumulus_atmosphere *air = add_air(quick_air());
    const exported good = air_export(air);
    const exported forged = air_export(air);
    const float values[] = {NAN, INFINITY, -INFINITY, 127.0f};
    for (int index = 0; index < COUNT(values); ++index) {
        memcpy(forged.bytes + forged.size - sizeof(float), &values[index], sizeof(float));
        table_bytes_seal(forged.bytes, forged.size);
        assert_refused(cumulus_atmosphere_import(air, forged.bytes, forged.size),
                       CUMULUS_ERROR_INVALID_ARGUMENT, "a value that no atmosphere gives");
    }
    table_bytes_seal(forged.bytes, 1000);
    assert_refused(cumulus_atmosphere_import(air, forged.bytes, 1000),
                   CUMULUS_ERROR_INVALID_ARGUMENT, "their version's size");
    assert_same_bytes(air_export(air), good);
}
END_TEST

START_TEST(an_earlier_version_opens_by_a_build_and_a_later_one_is_unsupported) {
    const cumulus_atmosphere_desc desc = quick_air();
    cumulus_atmosphere *air = add_air(desc);
    const exported good = air_export(air);
    cleanup_now(air);
    air = add_bare_air(&desc);

    unsigned char other[TABLE_HEADER_SIZE + 100] = {0};
    memcpy(other, good.bytes, TABLE_HEADER_SIZE);
    other[TABLE_VERSION_AT] += 1;
    table_bytes_seal(other, sizeof other);
    assert_refused(cumulus_atmosphere_import(air, other, sizeof other), CUMULUS_ERROR_UNSUPPORTED,
                   "a later release");
    ck_assert(!air_status(air).is_current);

    other[TABLE_VERSION_AT] -= 2;
    table_bytes_seal(other, sizeof other);
    assert_ok(cumulus_atmosphere_import(air, other, sizeof other));
    ck_assert(air_status(air).is_current);
    assert_same_bytes(air_export(air), good);
}
END_TEST

START_TEST(an_export_needs_room_and_writes_no_more_than_its_size) {
    cumulus_atmosphere *air = add_air(quick_air());
    const size_t size = air_status(air).tables_size;
    unsigned char *bytes = memset(scratch(size + 1, 1), 0xcd, size + 1);
    assert_refused(cumulus_atmosphere_export(air, bytes, 1000), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "size is 1000");
    assert_refused(cumulus_atmosphere_export(air, NULL, size), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "bytes is NULL");
    ck_assert_uint_eq(bytes[0], 0xcd);
    assert_ok(cumulus_atmosphere_export(air, bytes, size + 1));
    ck_assert_uint_eq(bytes[size], 0xcd);
}
END_TEST

START_TEST(the_key_follows_every_field_that_the_tables_depend_on) {
    const cumulus_atmosphere_desc usual = earth_air();
    cumulus_atmosphere *air = add_bare_air(&usual);
    const uint64_t key = air_status(air).tables_key;
    for (size_t offset = offsetof(cumulus_atmosphere_desc, visibility); offset < sizeof usual;
         offset += sizeof(float)) {
        cumulus_atmosphere_desc desc = usual;
        if (offset == offsetof(cumulus_atmosphere_desc, colour_space)) {
            desc.colour_space = CUMULUS_COLOUR_SPACE_SRGB;
        } else if (offset == offsetof(cumulus_atmosphere_desc, scattering_orders)) {
            ++desc.scattering_orders;
        } else {
            *(float *)((char *)&desc + offset) *= 0.99f;
        }
        assert_ok(cumulus_atmosphere_set(air, &desc));
        ck_assert_msg(
            (air_status(air).tables_key == key) ==
                (desc.visibility != usual.visibility || desc.weather_haze != usual.weather_haze),
            "at offset %zu", offset);
    }
}
END_TEST

void add_table_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "tables");
    tcase_add_test(group, a_rebuild_keeps_the_old_sky_for_22_frames_and_ends_as_a_fresh_build);
    tcase_add_test(group, the_room_for_a_build_goes_after_the_first_and_stays_after_the_second);
    tcase_add_test(group, a_desc_that_changes_every_frame_still_reaches_the_picture);
    tcase_add_loop_test(group, a_rebuild_that_is_interrupted_leaves_no_trace, 0,
                        INTERRUPTION_COUNT);
    tcase_add_test(group, imported_tables_give_the_picture_that_a_first_frame_builds);
    tcase_add_test(group, stale_short_long_and_damaged_tables_are_refused_and_change_nothing);
    tcase_add_test(group, a_right_checksum_does_not_let_in_a_wrong_size_or_value);
    tcase_add_test(group, an_earlier_version_opens_by_a_build_and_a_later_one_is_unsupported);
    tcase_add_test(group, an_export_needs_room_and_writes_no_more_than_its_size);
    tcase_add_test(group, the_key_follows_every_field_that_the_tables_depend_on);
}
