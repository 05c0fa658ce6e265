/* Generated cumulus. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/view.h"

#include <math.h>

static picture picture_of(cumulus_shape shape, const view *camera) {
    cumulus_volume *volume = add_shape(shape);
    const picture image = view_reference(camera);
    cleanup_now(volume);
    return image;
}

START_TEST(a_seed_always_gives_the_same_cloud_and_another_seed_a_different_one) {
    add_daylight();
    const view *camera = view_create(32, 24, CUMULUS_QUALITY_REFERENCE);
    const picture first = picture_of(small_shape(7), camera);
    ck_assert_double_gt(picture_error(picture_of(small_shape(8), camera), first, TRANSMITTANCE),
                        0.05);
    assert_alike(picture_of(small_shape(7), camera), first, ROUNDING);
}
END_TEST

/* Parallel rays over exactly the box's side, one pixel a cell. */
static view *view_of_box(cumulus_shape shape, int along_axis) {
    const vector positions[] = {{2000, 0, 0}, {0, 2000, 0}, {0, 0, 2000}};
    const float width = shape.size[along_axis == 0 ? 2 : 0];
    const float height = shape.size[along_axis == 1 ? 2 : 1];
    view *camera = view_create((int)(width / shape.cell_size), (int)(height / shape.cell_size),
                               CUMULUS_QUALITY_REFERENCE);
    view_look(camera, positions[along_axis], ORIGIN);
    view_set_orthographic(camera, height);
    return camera;
}

static int lowest_opaque_row(picture image, int x) {
    for (int y = 0; y < image.height; ++y) {
        if (picture_at(image, x, y)[TRANSMITTANCE] < 0.5f) {
            return y;
        }
    }
    return image.height;
}

static int count_cloudy_columns(picture image) {
    int columns = 0;
    for (int x = 0; x < image.width; ++x) {
        columns += lowest_opaque_row(image, x) < image.height;
    }
    return columns;
}

enum { SEED_COUNT = 4 };

/* A cloud may be longer than it is wide, so the broader of its two sides counts. */
START_TEST(a_lone_cloud_spans_at_least_half_of_its_box) {
    set_green_ambient(1, 1);
    const cumulus_shape shape = small_shape(1 + _i);
    const picture from_east = picture_of(shape, view_of_box(shape, 0));
    const picture from_south = picture_of(shape, view_of_box(shape, 2));
    ck_assert_double_ge(fmax(count_cloudy_columns(from_east), count_cloudy_columns(from_south)),
                        0.5 * from_south.width);
}
END_TEST

/* A ball's underside is that near its lowest point over only 60% of its width. */
START_TEST(a_cloud_has_a_flat_base_low_in_its_box) {
    set_green_ambient(1, 1);
    const cumulus_shape shape = small_shape(1 + _i);
    const picture side = picture_of(shape, view_of_box(shape, 2));
    int base = side.height;
    for (int x = 0; x < side.width; ++x) {
        base = (int)fmin(base, lowest_opaque_row(side, x));
    }
    int level_columns = 0;
    for (int x = 0; x < side.width; ++x) {
        level_columns += lowest_opaque_row(side, x) <= base + side.height / 10;
    }
    ck_assert_int_le(base, side.height / 4);
    ck_assert_double_ge(level_columns, 0.7 * count_cloudy_columns(side));
}
END_TEST

static const struct {
    float size[3];
    float coverage;
    float wispiness;
} BOXES[] = {{{384, 256, 384}, 0.0f, 0.3f},
             {{384, 256, 384}, 1.0f, 0.0f},
             {{512, 128, 256}, 0.6f, 1.0f},
             {{192, 448, 192}, 0.0f, 0.0f},
             {{64, 64, 64}, 0.0f, 0.3f}};

static double greatest_opacity(picture image, int x, int y, int width, int height) {
    double least = 1.0;
    for (int pixel = 0; pixel < width * height; ++pixel) {
        least = fmin(least, picture_at(image, x + pixel % width, y + pixel / width)[TRANSMITTANCE]);
    }
    return 1.0 - least;
}

START_TEST(a_cloud_is_never_cut_by_its_box) {
    scale_solved_light(0.0f);
    cumulus_shape shape = small_shape(20 + _i);
    for (int axis = 0; axis < 3; ++axis) {
        shape.size[axis] = BOXES[_i].size[axis];
    }
    shape.coverage = BOXES[_i].coverage;
    shape.wispiness = BOXES[_i].wispiness;
    set_green_ambient(1, 1);
    add_shape(shape);
    for (int axis = 0; axis < 3; axis += 2) {
        const picture side = view_settle(view_of_box(shape, axis));
        ck_assert_double_gt(picture_opacity(side), LEAST_OPACITY);
        ck_assert_double_le(greatest_opacity(side, 0, 0, 1, side.height), 0.02);
        ck_assert_double_le(greatest_opacity(side, side.width - 1, 0, 1, side.height), 0.02);
        ck_assert_double_le(greatest_opacity(side, 0, side.height - 1, side.width, 1), 0.02);
    }
}
END_TEST

static const float COVERAGES[] = {0.25f, 0.5f};

START_TEST(clouds_cover_about_the_share_of_the_floor_that_is_asked) {
    scale_solved_light(0.0f);
    cumulus_shape shape = small_shape(4);
    shape.size[0] = shape.size[2] = 1920.0f;
    shape.cell_size = 16.0f;
    shape.coverage = COVERAGES[_i];
    set_green_ambient(1, 1);
    view *camera = view_create(40, 40, CUMULUS_QUALITY_REFERENCE);
    view_look(camera, (vector){0, 2000, 0}, ORIGIN);
    view_set_orthographic(camera, shape.size[2]);
    ck_assert_double_eq_tol(picture_opacity(picture_of(shape, camera)), shape.coverage, 0.15);
}
END_TEST

START_TEST(wispiness_tears_a_cloud_up) {
    scale_solved_light(0.0f);
    set_green_ambient(1, 1);
    cumulus_shape shape = small_shape(2);
    const view *camera = view_of_box(shape, 2);
    shape.wispiness = 0.0f;
    const picture firm = picture_of(shape, camera);
    shape.wispiness = 1.0f;
    ck_assert_double_lt(picture_opacity(picture_of(shape, camera)), 0.97 * picture_opacity(firm));
}
END_TEST

START_TEST(a_very_tall_box_holds_a_tower_on_its_floor) {
    scale_solved_light(0.0f);
    set_green_ambient(1, 1);
    cumulus_shape shape = small_shape(1 + _i);
    shape.size[0] = shape.size[2] = 96.0f;
    shape.size[1] = 9600.0f;
    const picture side = picture_of(shape, view_of_box(shape, 2));
    ck_assert_double_gt(picture_opacity(picture_crop(side, 0, 0, side.width, 2 * side.width)),
                        0.25);
}
END_TEST

void add_shape_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "shapes");
    tcase_add_test(group, a_seed_always_gives_the_same_cloud_and_another_seed_a_different_one);
    tcase_add_loop_test(group, a_lone_cloud_spans_at_least_half_of_its_box, 0, SEED_COUNT);
    tcase_add_loop_test(group, a_cloud_has_a_flat_base_low_in_its_box, 0, SEED_COUNT);
    tcase_add_loop_test(group, a_cloud_is_never_cut_by_its_box, 0, COUNT(BOXES));
    tcase_add_loop_test(group, clouds_cover_about_the_share_of_the_floor_that_is_asked, 0,
                        COUNT(COVERAGES));
    tcase_add_test(group, wispiness_tears_a_cloud_up);
    tcase_add_loop_test(group, a_very_tall_box_holds_a_tower_on_its_floor, 0, SEED_COUNT);
}
