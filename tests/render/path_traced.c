/* Light and transmittance against a path tracer's pictures. It is a program of its own, so that it
 * can be skipped where they are missing. */
#include "support/cleanup.h"
#include "support/runner.h"
#include "support/view.h"

#include <cumulus/io.h>

#include <stdio.h>
#include <string.h>

enum { WIDTH = 256, HEIGHT = 160, BLOCK = 4, LONGEST_PATH = 4096 };

/* With the margins below, these bound the errors that docs/accuracy.md publishes. */
static const struct {
    const char *name;
    double sunlight;
    double sky_and_transmittance;
} CASES[] = {
    {"disney_back", 0.115, 0.001}, {"disney_below", 0.064, 0.001}, {"disney_front", 0.044, 0.001},
    {"disney_side", 0.050, 0.001}, {"disney_thin", 0.060, 0.002},  {"torus_side", 0.065, 0.001},
};
static const double MEAN_SUNLIGHT_ERROR = 0.072;
/* By which an error may exceed its figure above, for rounding and for other drivers. */
static const double SUNLIGHT_MARGIN = 0.005;
static const double MARGIN = 0.002;

static const char *case_path(const char *name, const char *extension) {
    char *path = scratch(LONGEST_PATH, 1);
    snprintf(path, LONGEST_PATH, "%s/reference/lighting/%s.%s", runner_require_reference_folder(),
             name, extension);
    return path;
}

static void close_file(void *file) {
    fclose(file);
}

static picture read_pfm(const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file != NULL, "cannot open %s", path);
    cleanup_add(close_file, file);
    static const char *const HEADER[] = {"PF\n", "256 160\n", "-1"};
    for (int line = 0; line < COUNT(HEADER); ++line) {
        char text[64];
        ck_assert(fgets(text, sizeof text, file) != NULL);
        ck_assert(strncmp(text, HEADER[line], strlen(HEADER[line])) == 0);
    }
    const picture image = picture_create(WIDTH, HEIGHT);
    size_t pixels_read = 0;
    for (int pixel = 0; pixel < WIDTH * HEIGHT; ++pixel) {
        pixels_read += fread(picture_at(image, pixel, 0), sizeof(float[3]), 1, file);
    }
    ck_assert_uint_eq(pixels_read, (size_t)WIDTH * HEIGHT);
    return image;
}

static void destroy_scene(void *scene) {
    cumulus_scene_destroy(scene);
}

static view *view_of_scene(const char *path) {
    cumulus_scene *scene = NULL;
    cumulus_io_error error;
    ck_assert_msg(cumulus_scene_load(world(), path, &scene, &error) == CUMULUS_OK, "%s",
                  error.message);
    cleanup_add(destroy_scene, scene);
    cumulus_scene_view lens;
    cumulus_scene_view_init(&lens, sizeof lens);
    assert_ok(cumulus_scene_get_view(scene, &lens, NULL));

    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){lens.position[0], lens.position[1], lens.position[2]},
              (vector){lens.target[0], lens.target[1], lens.target[2]});
    view_set_lens(camera, lens.fov_y);
    return camera;
}

/* The mean of the sun's errors is over all the cases, so they share a test. */
START_TEST(the_default_quality_is_close_to_the_path_tracer) {
    double sun_error = 0.0;
    for (int index = 0; index < COUNT(CASES); ++index) {
        const char *name = CASES[index].name;
        const picture truth = picture_blocks(read_pfm(case_path(name, "pfm")), BLOCK);
        const picture image =
            picture_blocks(view_settle(view_of_scene(case_path(name, "ini"))), BLOCK);
        const double sun = picture_error(image, truth, SUNLIGHT);
        const double sky = picture_error(image, truth, SKYLIGHT);
        const double transmittance = picture_error(image, truth, TRANSMITTANCE);
        printf("%s is off by %.2f%% in sunlight, %.2f%% in skylight and %.2f%% in transmittance\n",
               name, 100 * sun, 100 * sky, 100 * transmittance);
        ck_assert_double_le(sun, CASES[index].sunlight + SUNLIGHT_MARGIN);
        ck_assert_double_le(sky, CASES[index].sky_and_transmittance + MARGIN);
        ck_assert_double_le(transmittance, CASES[index].sky_and_transmittance + MARGIN);
        sun_error += sun / COUNT(CASES);
        cleanup_all();
    }
    ck_assert_double_le(sun_error, MEAN_SUNLIGHT_ERROR + MARGIN);
}
END_TEST

Suite *test_suite(void) {
    runner_require_reference_folder();
    Suite *suite = suite_create("path-traced");
    tcase_add_test(runner_add_group(suite, "light"),
                   the_default_quality_is_close_to_the_path_tracer);
    return suite;
}
