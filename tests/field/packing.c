/* Random mixes and histories of volumes, through the planner alone. This needs no GL context. */
#include "support/random.h"
#include "support/runner.h"

#include "field/planner.h"

#include <math.h>
#include <string.h>

static cml_planner planner;
static cml_arrangement now;
static int repack_count;

static void start(void) {
    memset(&now, 0, sizeof now);
    planner.claims.count = repack_count = 0;
}

static cml_claim claim_for(int x, int y, int z, bool is_wide) {
    const cml_slot slot = cml_slot_for((const uint32_t[]){(uint32_t)x, (uint32_t)y, (uint32_t)z});
    return (cml_claim){.size = {slot.size[0], slot.size[1], slot.size[2]}, .is_wide = is_wide};
}

static bool add(cml_claim claim) {
    cml_claims *claims = &planner.claims;
    while (now.holdings[claim.id].piece_count > 0) {
        claim.id++;
    }
    claims->items[claims->count++] = claim;
    const cml_admission admission = cml_planner_admit(&planner, &now, 1);
    if (admission == CML_NO_ROOM) {
        claims->count--;
        return false;
    }
    repack_count += admission == CML_REPACKED;
    cml_arrangement_copy(&now, &planner.plan);
    return true;
}

static void destroy(int index) {
    cml_claims *claims = &planner.claims;
    cml_arrangement_remove(&now, claims->items[index].id);
    claims->items[index] = claims->items[--claims->count];
    if (cml_planner_trim(&planner, &now)) {
        repack_count++;
        cml_arrangement_copy(&now, &planner.plan);
    }
}

/* As docs/limits.md has them: the traits and depths alone, with the solver, and with lamps too. */
static const double OTHER_BYTES[] = {1.0, 1.5, 3.375};

static double bytes_of(const cml_atlas_shape *shape, double other_bytes) {
    return (double)shape->size[0] * shape->size[1] *
           (other_bytes * shape->size[2] + shape->byte_depth + 2.0 * shape->wide_depth);
}

/* A lone volume's atlases are its slot, with no side a power of two. */
static double bytes_alone(double other_bytes) {
    double sum = 0.0;
    for (int i = 0; i < planner.claims.count; ++i) {
        cml_claim claim = planner.claims.items[i];
        cml_pad_sides(claim.size);
        sum += (double)cml_cell_count(claim.size) * (other_bytes + (claim.is_wide ? 2 : 1));
    }
    return sum;
}

/* Atlases of under half a megabyte are exempt. */
static void assert_within_bound(void) {
    for (int i = 0; i < COUNT(OTHER_BYTES) && bytes_of(&now.shape, 1.0) > 500000; ++i) {
        const double excess = bytes_of(&now.shape, OTHER_BYTES[i]) / bytes_alone(OTHER_BYTES[i]);
        if (excess > 1.5) {
            ck_abort_msg("%d volumes take %g times their sum", planner.claims.count, excess);
        }
    }
}

static bool intersect(const int a[3], const int a_size[3], const int b[3], const int b_size[3]) {
    bool do_meet = true;
    for (int axis = 0; axis < 3; ++axis) {
        do_meet = do_meet && a[axis] < b[axis] + b_size[axis] && b[axis] < a[axis] + a_size[axis];
    }
    return do_meet;
}

static bool is_in_its_zone(const cml_piece *piece, bool is_wide) {
    const cml_atlas_shape *shape = &now.shape;
    const bool has_halves = piece->origin[2] >= shape->byte_depth;
    const int ends[3] = {shape->size[0], shape->size[1],
                         shape->byte_depth + (has_halves ? shape->wide_depth : 0)};
    bool is_inside = has_halves || !is_wide;
    for (int axis = 0; axis < 3; ++axis) {
        is_inside = is_inside && piece->origin[axis] >= 0 && shape->size[axis] <= 2048 &&
                    piece->origin[axis] + piece->box.size[axis] <= ends[axis];
    }
    return is_inside;
}

/* Its pieces are whole pages, do not share any, and add up to all. */
static bool is_all_stored(const cml_claim *claim) {
    const cml_piece *pieces = cml_pieces_of(&now, claim->id);
    int missing = 1;
    for (int axis = 0; axis < 3; ++axis) {
        missing *= cml_pages_along(claim->size[axis]);
    }
    bool is_sound = true;
    for (int i = 0; i < now.holdings[claim->id].piece_count; ++i) {
        const cml_slot *box = &pieces[i].box;
        int pages = 1;
        int own[3];
        for (int axis = 0; axis < 3; ++axis) {
            const int end = box->origin[axis] + box->size[axis];
            is_sound = is_sound && box->origin[axis] % PAGE_SIDE == 0 && end <= claim->size[axis] &&
                       (end == claim->size[axis] || end % PAGE_SIDE == PAGE_OVERLAP);
            pages *= cml_pages_along(box->size[axis]);
            own[axis] = box->size[axis] - PAGE_OVERLAP;
        }
        for (int other = 0; other < now.holdings[claim->id].piece_count; ++other) {
            is_sound =
                is_sound && (other == i || !intersect(box->origin, own, pieces[other].box.origin,
                                                      (const int[]){1, 1, 1}));
        }
        is_sound =
            is_sound && pieces[i].id == claim->id && is_in_its_zone(&pieces[i], claim->is_wide);
        missing -= pages;
    }
    return is_sound && missing == 0;
}

static void assert_sound(void) {
    bool is_sound = true;
    for (int i = 0; i < planner.claims.count; ++i) {
        is_sound = is_sound && is_all_stored(&planner.claims.items[i]);
    }
    for (const cml_piece *a = now.pieces; a < now.pieces + now.piece_count; ++a) {
        for (const cml_piece *b = now.pieces; b < a; ++b) {
            is_sound = is_sound && !intersect(a->origin, a->box.size, b->origin, b->box.size);
        }
    }
    ck_assert(is_sound);
    assert_within_bound();
}

/* Each side is anything up to `longest`, so there are sheets, rods, cubes and specks. */
static cml_claim random_claim(uint64_t *seed, double longest, double wide_share) {
    int sides[3];
    do {
        for (int axis = 0; axis < 3; ++axis) {
            sides[axis] = (int)pow(longest, random_between(seed, 0, 1));
        }
    } while ((double)sides[0] * sides[1] * sides[2] > 3e7);
    return claim_for(sides[0], sides[1], sides[2], random_between(seed, 0, 1) < wide_share);
}

START_TEST(any_mix_after_any_history_takes_at_most_one_and_a_half_times_the_sum) {
    for (uint64_t history = 0; history < (uint64_t)runner_repetitions(150, 5000); ++history) {
        uint64_t seed = history;
        start();
        const double longest = random_between(&seed, 60, 2044);
        const double wide_share = 0.5 * (double)(history % 3);
        const int most = 2 + random_below(&seed, history % 5 == 0 ? 40 : 6);
        for (int step = 0; step < 3 * most; ++step) {
            if (planner.claims.count > random_below(&seed, 2 * most)) {
                destroy(random_below(&seed, planner.claims.count));
            } else {
                ck_assert(add(random_claim(&seed, longest, wide_share)));
            }
            assert_sound();
        }
    }
}
END_TEST

START_TEST(the_longest_sheets_along_each_axis_fit_together) {
    start();
    ck_assert(add(claim_for(2044, 60, 2044, false)));
    ck_assert(add(claim_for(60, 2044, 2044, true)));
    ck_assert(add(claim_for(2044, 2044, 60, false)));
    assert_sound();
}
END_TEST

START_TEST(volumes_are_refused_only_when_the_largest_atlases_are_nearly_full) {
    uint64_t seed = 1;
    start();
    while (add(
        claim_for(300 + random_below(&seed, 700), 250, 300 + random_below(&seed, 700), false))) {
    }
    assert_sound();
    ck_assert_double_gt(bytes_alone(0.0), 0.75 * 2048 * 2048 * 2048);
}
END_TEST

START_TEST(a_thousand_volumes_come_and_go_with_few_copies) {
    uint64_t seed = 1;
    start();
    for (int i = 0; i < CUMULUS_MAX_VOLUMES; ++i) {
        ck_assert(add(_i ? random_claim(&seed, 200, 0.5) : claim_for(40, 24, 40, false)));
        assert_within_bound();
    }
    assert_sound();
    while (planner.claims.count > 0) {
        destroy(random_below(&seed, planner.claims.count));
        assert_within_bound();
    }
    ck_assert_int_lt(repack_count, CUMULUS_MAX_VOLUMES / 4);
}
END_TEST

START_TEST(clouds_of_usual_proportions_are_seldom_cut) {
    enum { SCENES = 40 };
    uint64_t seed = 1;
    int cut_count = 0;
    for (int scene = 0; scene < SCENES; ++scene) {
        start();
        for (int count = 2 + random_below(&seed, 12); count > 0; --count) {
            const double width = random_between(&seed, 64, 256);
            ck_assert(add(claim_for((int)width, (int)(width * random_between(&seed, 0.4, 0.9)),
                                    (int)(width * random_between(&seed, 0.7, 1.3)), false)));
        }
        cut_count += now.has_cuts;
    }
    ck_assert_int_le(cut_count, SCENES / 10);
}
END_TEST

START_TEST(beside_weather_a_tower_is_cut_and_a_cube_is_not) {
    static const int HEIGHTS[] = {64, 44, 32, 24};
    start();
    for (int i = 0; i < COUNT(HEIGHTS); ++i) {
        cml_claim cascade = claim_for(384, HEIGHTS[i], 384, false);
        cascade.is_cascade = true;
        ck_assert(add(cascade));
    }
    ck_assert(!now.has_cuts);
    ck_assert(add(claim_for(64, 1000, 64, _i)));
    assert_sound();
    for (int id = 0; id <= COUNT(HEIGHTS); ++id) {
        ck_assert(now.holdings[id].is_cut == (id == COUNT(HEIGHTS)));
    }
    destroy(COUNT(HEIGHTS));
    ck_assert(!now.has_cuts);
    ck_assert(add(claim_for(64, 64, 64, _i)));
    assert_sound();
    ck_assert(!now.has_cuts);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("packing");
    TCase *group = tcase_create("packing");
    suite_add_tcase(suite, group);
    tcase_add_test(group, any_mix_after_any_history_takes_at_most_one_and_a_half_times_the_sum);
    tcase_add_test(group, the_longest_sheets_along_each_axis_fit_together);
    tcase_add_test(group, volumes_are_refused_only_when_the_largest_atlases_are_nearly_full);
    tcase_add_loop_test(group, a_thousand_volumes_come_and_go_with_few_copies, 0, 2);
    tcase_add_test(group, clouds_of_usual_proportions_are_seldom_cut);
    tcase_add_loop_test(group, beside_weather_a_tower_is_cut_and_a_cube_is_not, 0, 2);
    return suite;
}
