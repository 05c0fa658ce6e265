/* The spherical harmonics of an environment pass, as the irradiance that a host's shader gets. */
#include "suite.h"

#include "support/air.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/outputs.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

static cumulus_pass_outputs settled(cumulus_pass *pass, cumulus_frame frame) {
    frame.camera_cut = 1;
    render_outputs(pass, frame);
    glFinish();
    frame.camera_cut = 0;
    return render_outputs(pass, frame);
}

static colour irradiance_on(cumulus_pass_outputs outputs, vector normal) {
    const GLuint program =
        use_host_shader("uniform vec3 ambient[9], normal;"
                        "void main() { colour = vec4(cumulus_ambient_on(ambient, normal), 1.0); }");
    normal = vector_normalize(normal);
    glUniform3fv(glGetUniformLocation(program, "ambient"), 9, outputs.ambient);
    glUniform3f(glGetUniformLocation(program, "normal"), (float)normal.x, (float)normal.y,
                (float)normal.z);
    const target *canvas = host_add_target(1, 1, GL_RGBA32F);
    target_clear(canvas, (float[]){0, 0, 0}, 1.0f);
    draw_all_over(program);
    const float *got = picture_read(canvas).rgba;
    return (colour){{got[RED], got[GREEN], got[BLUE]}};
}

static const vector NORMALS[] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0},  {0, 0, 1},
                                 {1, 2, 3}, {-3, 1, 2}, {2, -3, -1}};

START_TEST(a_sky_over_a_ground_gives_their_exact_irradiance_in_either_axes_at_any_exposure) {
    cumulus_context_desc desc = world_desc();
    if (_i) {
        desc.up_axis = CUMULUS_UP_Z;
        world_open(&desc);
    }
    set_green_ambient(2, 0.5);
    cumulus_frame frame = frame_at(ORIGIN, 0);
    frame.exposure = 0.01f;
    const cumulus_pass_outputs outputs = settled(add_environment_pass(32, 1), frame);
    for (int i = 0; i < COUNT(NORMALS); ++i) {
        const vector normal = vector_normalize(NORMALS[i]);
        const double sky_share = 0.5 + 0.5 * (_i ? normal.z : normal.y);
        assert_near(irradiance_on(outputs, normal).at[GREEN],
                    PI * (2 * sky_share + 0.5 * (1 - sky_share)), 0.005);
    }
}
END_TEST

/* A ball that is wholly above a surface's horizon hides (radius / distance)^2 times the cosine of
 * its light. Two bands of harmonics are within a tenth of that's peak. */
START_TEST(a_black_cloud_takes_its_form_factor_from_an_even_sky) {
    const vector way = vector_normalize(NORMALS[_i]);
    set_green_ambient(1, 1);
    cumulus_volume_desc black = plain_medium(1.0, matrix_translation(vector_scale(way, 400)));
    black.albedo = 0.0f;
    add_grid(grid_ball(195, 10), black);
    const cumulus_pass_outputs outputs = settled(add_environment_pass(32, 1), frame_at(ORIGIN, 0));
    for (int i = 0; i < COUNT(NORMALS); ++i) {
        const double cosine = vector_dot(vector_normalize(NORMALS[i]), way);
        if (fabs(cosine) > 0.5) {
            ck_assert_double_eq_tol(irradiance_on(outputs, NORMALS[i]).at[GREEN] / PI,
                                    1 - 0.25 * fmax(cosine, 0), 0.025);
        }
    }
}
END_TEST

START_TEST(a_clear_sky_is_blue_and_an_overcast_is_grey) {
    add_air(quick_air());
    cumulus_pass *pass = add_environment_pass(8, 1);
    const cumulus_frame frame = frame_at((vector){0, 2, 0}, 0);
    const colour clear = irradiance_on(settled(pass, frame), NORMALS[0]);
    add_preset(CUMULUS_PRESET_OVERCAST);
    const colour grey = irradiance_on(settled(pass, frame), NORMALS[0]);
    ck_assert_double_gt(clear.at[BLUE], 3 * clear.at[RED]);
    assert_near(grey.at[BLUE], grey.at[RED], 0.25);
    ck_assert_double_gt(grey.at[RED], clear.at[RED]);
}
END_TEST

START_TEST(the_harmonics_say_which_frame_they_are_of) {
    cumulus_pass *pass = add_environment_pass(4, 6);
    const cumulus_frame frame = frame_at(ORIGIN, 0);
    ck_assert_uint_eq(render_outputs(pass, frame).ambient_frame, 0);
    for (int number = 2; number < 20; ++number) {
        set_green_ambient(number, number);
        glFinish();
        const cumulus_pass_outputs outputs = render_outputs(pass, frame);
        ck_assert_uint_eq(outputs.ambient_frame, number - 1);
        if (number > 2) {
            assert_near(outputs.ambient[GREEN], (number - 1) * sqrt(4 * PI), ROUNDING);
        }
    }
}
END_TEST

/* The estimate knows how much cloud there is and not where, so scattered cloud has wide limits. */
enum { CLEAR = -1 };
static const struct {
    bool has_air;
    int preset;
    double sun_elevation, altitude, visibility;
    double tolerance;
} ESTIMATED[] = {
    {false, CLEAR, 40, 2, 0, 0.01},
    {true, CLEAR, 60, 2, 1e7, 0.05},
    {true, CLEAR, 8, 2, 1e7, 0.25},
    {true, CLEAR, 30, 9000, 1e7, 0.1},
    {true, CLEAR, 30, 400e3, 1e7, 0.1},
    {true, CLEAR, 30, 2, 3000, 0.25},
    {true, CLEAR, 0, 2, 1e7, 0.2},
    {true, CLEAR, -4, 2, 1e7, 0.1},
    {true, CLEAR, -9, 2, 1e7, 0.15},
    {true, CLEAR, -30, 2, 1e7, 0.1},
    {true, CUMULUS_PRESET_OVERCAST, 40, 2, 1e7, 0.1},
    {true, CUMULUS_PRESET_OVERCAST, 8, 2, 1e7, 0.25},
    {true, CUMULUS_PRESET_OVERCAST, -3, 2, 1e7, 0.15},
    {true, CUMULUS_PRESET_OVERCAST, 40, 6000, 1e7, 0.15},
    {true, CUMULUS_PRESET_FAIR, 40, 2, 1e7, 0.25},
    {true, CUMULUS_PRESET_FAIR, 8, 2, 1e7, 0.25},
    {true, CUMULUS_PRESET_FAIR, 40, 6000, 1e7, 0.3},
    {true, CUMULUS_PRESET_CLOUDY, 40, 2, 1e7, 0.2},
    {true, CUMULUS_PRESET_STORM, 40, 2, 1e7, 0.35},
    {false, CUMULUS_PRESET_OVERCAST, 40, 2, 0, 0.1},
    {false, CUMULUS_PRESET_FAIR, 40, 2, 0, 0.2},
};

static void add_estimated_scene(int index) {
    if (!ESTIMATED[index].has_air) {
        const cumulus_ambient ambient = {
            sizeof ambient, {0.05f, 0.1f, 0.2f}, {0.04f, 0.03f, 0.02f}};
        assert_ok(cumulus_context_set_ambient(world(), &ambient));
        add_sun(toward(ESTIMATED[index].sun_elevation, 110));
        return;
    }
    cumulus_atmosphere_desc air = earth_air();
    air.visibility = (float)ESTIMATED[index].visibility;
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    store_direction(toward(ESTIMATED[index].sun_elevation, 110), heavens.to_sun);
    store_direction(toward(35, 280), heavens.to_moon);
    set_heavens(add_air(air), heavens);
}

/* The greatest error of the irradiance on any of the normals, over the greatest such irradiance. */
static double ambient_error(cumulus_pass_outputs got, cumulus_pass_outputs wanted) {
    double error[3] = {0};
    double greatest[3] = {0};
    for (int i = 0; i < COUNT(NORMALS); ++i) {
        const colour found = irradiance_on(got, NORMALS[i]);
        const colour right = irradiance_on(wanted, NORMALS[i]);
        for (int channel = RED; channel <= BLUE; ++channel) {
            error[channel] = fmax(error[channel], fabs(found.at[channel] - right.at[channel]));
            greatest[channel] = fmax(greatest[channel], right.at[channel]);
        }
    }
    return fmax(error[RED] / greatest[RED],
                fmax(error[GREEN] / greatest[GREEN], error[BLUE] / greatest[BLUE]));
}

/* The estimate does not know where the gaps in a broken sky are, so it is held to the mean of
 * several. */
START_TEST(the_first_frame_has_an_estimate_of_what_the_gpu_then_finds) {
    add_estimated_scene(_i);
    cumulus_weather_desc desc = small_weather();
    desc.preset = ESTIMATED[_i].preset;
    const int skies =
        ESTIMATED[_i].preset == CLEAR || desc.preset == CUMULUS_PRESET_OVERCAST ? 1 : 5;
    cumulus_frame frame = frame_at((vector){0, ESTIMATED[_i].altitude, 0}, 0);
    frame.exposure = ESTIMATED[_i].sun_elevation < 0 ? 1000.0f : 1.0f;
    cumulus_pass_outputs estimated = {0};
    cumulus_pass_outputs mean = {0};
    for (int sky = 0; sky < skies; ++sky, ++desc.seed) {
        cumulus_weather *weather = NULL;
        if (ESTIMATED[_i].preset != CLEAR) {
            assert_ok(cumulus_weather_create(world(), &desc, &weather));
        }
        cumulus_pass *pass = add_environment_pass(8, 1);
        estimated = render_outputs(pass, frame);
        glFinish();
        const cumulus_pass_outputs measured = render_outputs(pass, frame);
        cleanup_now(pass);
        cumulus_weather_destroy(weather);
        ck_assert_uint_eq(estimated.ambient_frame, 0);
        ck_assert_uint_eq(measured.ambient_frame, 1);
        for (int i = 0; i < COUNT(mean.ambient); ++i) {
            mean.ambient[i] += measured.ambient[i] / (float)skies;
        }
    }
    ck_assert_double_le(ambient_error(estimated, mean), ESTIMATED[_i].tolerance);
}
END_TEST

/* An even radiance has that times the root of 4 pi as its first harmonic. */
START_TEST(a_cut_never_shows_the_ambient_light_of_the_scene_before) {
    cumulus_pass *pass = add_environment_pass(4, 1);
    cumulus_frame frame = frame_at(ORIGIN, 0);
    set_green_ambient(1, 1);
    settled(pass, frame);
    set_green_ambient(5, 5);
    frame.camera_cut = 1;
    const cumulus_pass_outputs at_cut = render_outputs(pass, frame);
    ck_assert_uint_eq(at_cut.ambient_frame, 0);
    assert_near(at_cut.ambient[GREEN], 5 * sqrt(4 * PI), ROUNDING);

    /* Even a host that goes on cutting gets the GPU's answer. */
    glFinish();
    const cumulus_pass_outputs later = render_outputs(pass, frame);
    ck_assert_uint_eq(later.ambient_frame, 3);
    assert_near(later.ambient[GREEN], 5 * sqrt(4 * PI), ROUNDING);
}
END_TEST

START_TEST(the_estimate_is_in_the_hosts_axes) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    world_open(&desc);
    set_green_ambient(2, 0.5);
    const cumulus_pass_outputs outputs =
        render_outputs(add_environment_pass(4, 1), frame_at(ORIGIN, 0));
    assert_near(irradiance_on(outputs, (vector){0, 0, 1}).at[GREEN], 2 * PI, 0.01);
}
END_TEST

void add_ambient_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "ambient");
    tcase_add_loop_test(
        group, a_sky_over_a_ground_gives_their_exact_irradiance_in_either_axes_at_any_exposure, 0,
        2);
    tcase_add_loop_test(group, a_black_cloud_takes_its_form_factor_from_an_even_sky, 2,
                        COUNT(NORMALS));
    tcase_add_test(group, a_clear_sky_is_blue_and_an_overcast_is_grey);
    tcase_add_test(group, the_harmonics_say_which_frame_they_are_of);
    group = runner_add_group(suite, "estimate");
    tcase_add_loop_test(group, the_first_frame_has_an_estimate_of_what_the_gpu_then_finds, 0,
                        COUNT(ESTIMATED));
    tcase_add_test(group, a_cut_never_shows_the_ambient_light_of_the_scene_before);
    tcase_add_test(group, the_estimate_is_in_the_hosts_axes);
}
