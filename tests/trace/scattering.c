/* Scattering, against the exact solutions for a level layer. */
#include "suite.h"

#include "support/optics.h"

#include <math.h>

static const double LAYER_THICKNESS = 100.0;
static const vector UP = {0, 1, 0};

/* So wide that no light reaches its sides. */
static cumulus_volume *add_level_layer(double optical_depth, double albedo, double anisotropy,
                                       cumulus_phase phase) {
    cumulus_volume_desc medium =
        plain_medium(optical_depth / LAYER_THICKNESS, matrix_scaling((vector){1000, 1, 1000}));
    medium.albedo = (float)albedo;
    medium.anisotropy = (float)anisotropy;
    medium.phase = phase;
    return add_grid(grid_box((vector){100, LAYER_THICKNESS, 100}, 25.0, 1.0f), medium);
}

/* From above for a positive cosine, and from the south. */
static picture trace_layer(double cosine, int paths) {
    view *camera = tracing_view(8);
    view_look(camera, (vector){0, 600 * cosine, 600 * sqrt(1 - cosine * cosine)}, ORIGIN);
    view_set_orthographic(camera, 1);
    return trace(camera, paths);
}

/* The share of a sun overhead that the layer reflects, by Gauss's rule over the cosine. */
static double reflected_sunlight(int paths) {
    static const double COSINES[] = {0.2123405, 0.5905331, 0.9114120};
    static const double WEIGHTS[] = {0.0698270, 0.2292411, 0.2009319};
    double flux = 0.0;
    for (int i = 0; i < COUNT(COSINES); ++i) {
        flux += 2 * PI * WEIGHTS[i] * picture_mean(trace_layer(COSINES[i], paths), SUNLIGHT);
    }
    return flux;
}

START_TEST(white_cloud_vanishes_in_a_white_furnace) {
    cumulus_volume_desc medium = plain_medium(0.05, matrix_identity());
    medium.albedo = 1.0f;
    medium.anisotropy = 0.86f;
    medium.phase = CUMULUS_PHASE_DROPLETS;
    add_grid(grid_lumps(), medium);
    set_green_ambient(1, 1);
    const picture image = trace(tracing_view(12), 8);
    ck_assert_double_gt(picture_opacity(image), 0.1);
    assert_channel_alike(image, picture_glowing(image, SKYLIGHT, 1.0), SKYLIGHT, ROUNDING);
}
END_TEST

START_TEST(single_scattering_in_a_layer_follows_chandrasekhar) {
    const double depth = 1.5;
    const double albedo = 0.8;
    const double anisotropy = _i == 0 ? 0.6 : -0.4;
    const double view_cosine = 0.6;
    const vector to_sun = {0, 0.8, -0.6};
    add_level_layer(depth, albedo, anisotropy, CUMULUS_PHASE_HENYEY_GREENSTEIN);
    add_sun(to_sun);
    set_gains(1, 0, 0);
    const double phase =
        henyey_greenstein(anisotropy, vector_dot((vector){0, -view_cosine, -0.8}, to_sun));
    const double wanted = albedo * phase * to_sun.y / (to_sun.y + view_cosine) *
                          (1 - exp(-depth / to_sun.y - depth / view_cosine));
    assert_near(picture_mean(trace_layer(view_cosine, 256), SUNLIGHT), wanted, 0.035);
}
END_TEST

/* A layer of optical depth 2, albedo 0.9 and anisotropy 0.75 reflects and transmits these shares of
 * light from overhead (van de Hulst 1980). By reciprocity they are also what is seen of an even sky
 * from straight above and below. */
static const double HULST_REFLECTANCE = 0.09739;
static const double HULST_TRANSMITTANCE = 0.66096;

static void add_hulst_layer(void) {
    add_level_layer(2, 0.9, 0.75, CUMULUS_PHASE_HENYEY_GREENSTEIN);
}

START_TEST(a_layer_reflects_and_transmits_skylight_as_van_de_hulst_found) {
    add_hulst_layer();
    set_green_ambient(1, 0);
    assert_near(picture_mean(trace_layer(1, 512), SKYLIGHT), HULST_REFLECTANCE, 0.055);
    const picture below = trace_layer(-1, 256);
    assert_near(picture_mean(below, SKYLIGHT) + picture_mean(below, TRANSMITTANCE),
                HULST_TRANSMITTANCE, 0.02);
}
END_TEST

START_TEST(a_layer_reflects_sunlight_as_van_de_hulst_found) {
    add_hulst_layer();
    set_green_ambient(0, 0);
    add_sun(UP);
    assert_near(reflected_sunlight(192), HULST_REFLECTANCE, 0.05);
}
END_TEST

/* Skylight needs only the directions that are drawn from the phase function. Sunlight also needs
 * its values, and the weights of connections that turn. */
START_TEST(droplets_reflect_sunlight_as_reciprocity_demands) {
    add_level_layer(6, 1, 0.86, CUMULUS_PHASE_DROPLETS);
    set_green_ambient(1, 0);
    const double from_skylight = picture_mean(trace_layer(1, 256), SKYLIGHT);
    add_sun(UP);
    assert_near(reflected_sunlight(96), from_skylight, 0.06);
}
END_TEST

/* With straight shadow rays it is about 20. */
START_TEST(the_noise_of_one_path_through_droplets_is_under_three_times_its_mean) {
    add_level_layer(12, 1, 0.86, CUMULUS_PHASE_DROPLETS);
    set_green_ambient(0, 0);
    add_sun((vector){0.6, 0.8, 0});
    view *camera = tracing_view(64);
    view_look(camera, (vector){0, 400, 400}, ORIGIN);
    view_set_orthographic(camera, 1);
    const picture image = trace(camera, 1);
    const double mean = picture_mean(image, SUNLIGHT);
    double variance = 0.0;
    for (int pixel = 0; pixel < 64 * 64; ++pixel) {
        variance += pow(picture_at(image, pixel, 0)[SUNLIGHT] - mean, 2) / (64 * 64);
    }
    ck_assert_double_lt(sqrt(variance), 3 * mean);
}
END_TEST

void add_scattering_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "scattering");
    tcase_add_test(group, white_cloud_vanishes_in_a_white_furnace);
    tcase_add_loop_test(group, single_scattering_in_a_layer_follows_chandrasekhar, 0, 2);
    tcase_add_test(group, a_layer_reflects_and_transmits_skylight_as_van_de_hulst_found);
    tcase_add_test(group, a_layer_reflects_sunlight_as_van_de_hulst_found);
    tcase_add_test(group, droplets_reflect_sunlight_as_reciprocity_demands);
    tcase_add_test(group, the_noise_of_one_path_through_droplets_is_under_three_times_its_mean);
}
