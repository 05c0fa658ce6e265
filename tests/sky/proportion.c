/* Light adds up: whatever a pass draws is proportional to the exposure and to each light. */
#include "suite.h"

#include "measures.h"
#include "support/billboards.h"
#include "support/cleanup.h"
#include "support/lamps.h"
#include "support/outputs.h"
#include "support/random.h"
#include "support/scenes.h"

#include <math.h>

enum { SUN, MOON, NIGHT_GLOW, LAMP, AMBIENT, LIGHT_COUNT };

/* Each has an exposure that suits it, and the light that is varied alone. They include each stage
 * of the moon's taking over from the sun. */
static const struct {
    double sun_elevation, exposure;
    int varied;
    bool has_air;
} TIMES[] = {
    {50, 1, LAMP, true},           {1.5, 3, SUN, true},      {-3, 40, LAMP, true},
    {-6, 1000, MOON, true},        {-7.5, 1500, MOON, true}, {-25, 2000, MOON, true},
    {-25, 2000, NIGHT_GLOW, true}, {30, 1, SUN, false},      {10, 1, AMBIENT, false},
    {60, 1, LAMP, false},
};

enum { VIEW, KEPT_COLOUR, CUBE_FACE, HARMONICS, SHADOW, PICTURE_COUNT };

typedef struct pictures {
    picture of[PICTURE_COUNT];
} pictures;

static const vector CLOUD = {0, 1500, 0};

static void set_grey(float colour_values[3], double value) {
    colour_values[RED] = colour_values[GREEN] = colour_values[BLUE] = (float)value;
}

/* The moon and the night's glow are shares of the sun. Returns the host's sun, if there is no air.
 */
static cumulus_light *light_sky(cumulus_atmosphere *air, vector to_sun, vector to_moon,
                                const double strengths[LIGHT_COUNT]) {
    cumulus_ambient ambient = {.struct_size = sizeof ambient};
    set_grey(ambient.sky, 0.3 * strengths[AMBIENT]);
    set_grey(ambient.ground, 0.1 * strengths[AMBIENT]);
    assert_ok(cumulus_context_set_ambient(world(), &ambient));
    if (!air) {
        cumulus_light_desc sun = red_sun(to_sun);
        set_grey(sun.irradiance, 5 * strengths[SUN]);
        return world_add_light(&sun);
    }
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    store_direction(to_sun, heavens.to_sun);
    store_direction(to_moon, heavens.to_moon);
    set_grey(heavens.sun_irradiance, 5 * strengths[SUN]);
    set_grey(heavens.moonlight_tint, strengths[MOON] / strengths[SUN]);
    heavens.glow_gain *= (float)(strengths[NIGHT_GLOW] / strengths[SUN]);
    set_heavens(air, heavens);
    return NULL;
}

static void draw_maps(pictures *drawn, vector eye, double exposure) {
    cumulus_frame frame = frame_at(eye, 0);
    frame.exposure = (float)exposure;
    cumulus_pass *environment = add_environment_pass(4, 1);
    cumulus_pass *shadow = add_shadow_pass(16, 2000);
    const cumulus_pass_outputs outputs = render_outputs(environment, frame);
    drawn->of[CUBE_FACE] =
        read_texture(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, outputs.environment_texture, 0);
    drawn->of[HARMONICS] = picture_create(1, 1);
    for (int channel = RED; channel <= BLUE; ++channel) {
        drawn->of[HARMONICS].rgba[channel] = (float)(outputs.ambient[channel] * exposure);
    }
    drawn->of[SHADOW] =
        read_texture(GL_TEXTURE_2D, render_outputs(shadow, frame).shadow_texture, 0);
    cleanup_now(shadow);
    cleanup_now(environment);
}

/* The seed decides all but the strengths. Everything is made afresh, so no light is left over. */
static pictures draw_scene(int index, cumulus_atmosphere *air, double exposure_factor,
                           const double strengths[LIGHT_COUNT]) {
    uint64_t seed = (uint64_t)index;
    const double azimuth = random_between(&seed, 70, 110);
    const vector to_moon = toward(random_between(&seed, 10, 50), azimuth + 180);
    cumulus_light *sun =
        light_sky(air, toward(TIMES[index].sun_elevation, azimuth), to_moon, strengths);

    const vector outward = toward(random_between(&seed, -60, 60), random_between(&seed, 90, 270));
    const vector place = vector_add(CLOUD, vector_scale(outward, 150));
    const vector inward = vector_scale(outward, -1);
    cumulus_light_desc lamps[] = {point_lamp(place, 1), spot_lamp(place, 1, inward, 0.6),
                                  area_lamp(place, 1, inward, 30, 20)};
    cumulus_light_desc *lamp = &lamps[index % COUNT(lamps)];
    set_grey(lamp->intensity, 3e4 * strengths[LAMP] / TIMES[index].exposure);
    lamp->range = 1000.0f;
    cumulus_light *light = add_lamp(*lamp);
    cumulus_volume *cloud =
        add_grid(grid_ball(60, 15), plain_medium(0.03, matrix_translation(CLOUD)));

    const vector eye = vector_add(CLOUD, (vector){0, 0, 200});
    view *camera = view_create(12, 8, index % CUMULUS_QUALITY_REFERENCE);
    camera->background[BLUE] = 0.0f;
    camera->frame.exposure = (float)(TIMES[index].exposure * exposure_factor);
    view_look(camera, eye, CLOUD);
    view_keep_textures(camera);
    pictures drawn;
    drawn.of[VIEW] = view_render(camera, 2);
    drawn.of[KEPT_COLOUR] = read_texture(GL_TEXTURE_2D, outputs_of(camera->pass).colour_texture, 0);
    draw_maps(&drawn, eye, camera->frame.exposure);
    cleanup_now(camera->pass);
    cleanup_now(cloud);
    cleanup_now(light);
    if (sun) {
        cleanup_now(sun);
    }
    return drawn;
}

static picture weighted_sum(picture first, double first_weight, picture second,
                            double second_weight) {
    const picture sum = picture_create(first.width, first.height);
    for (int i = 0; i < 4 * sum.width * sum.height; ++i) {
        sum.rgba[i] = (float)(first_weight * first.rgba[i] + second_weight * second.rgba[i]);
    }
    return sum;
}

/* Shadows are the same in any light. */
static void assert_scaled(pictures got, pictures plain, double factor) {
    for (int kind = 0; kind < PICTURE_COUNT; ++kind) {
        const picture wanted =
            weighted_sum(plain.of[kind], kind == SHADOW ? 1 : factor, plain.of[kind], 0);
        assert_same_light(got.of[kind], wanted, 2 * ROUNDING);
    }
}

START_TEST(every_pass_is_proportional_to_the_exposure_and_to_each_light) {
    cumulus_atmosphere *air = TIMES[_i].has_air ? add_air(quick_air()) : NULL;
    add_card(card_at(vector_add(CLOUD, (vector){70, 20, 0}), 60), 60, 100, 200);
    uint64_t seed = 1000 + (uint64_t)_i;
    const double factor = exp2(random_between(&seed, 1, 5) * (_i % 2 ? 1 : -1));
    double strengths[LIGHT_COUNT] = {1, 1, 1, 1, 1};
    const pictures plain = draw_scene(_i, air, 1, strengths);
    assert_scaled(draw_scene(_i, air, factor, strengths), plain, factor);
    assert_scaled(draw_scene(_i, air, 1, (double[]){factor, factor, factor, factor, factor}), plain,
                  factor);

    /* With one light alone changing, the picture moves along a straight line. */
    strengths[TIMES[_i].varied] = 0.25;
    const pictures dimmer = draw_scene(_i, air, 1, strengths);
    strengths[TIMES[_i].varied] = 4;
    const pictures brighter = draw_scene(_i, air, 1, strengths);
    ck_assert_double_gt(picture_mean(brighter.of[VIEW], GREEN),
                        1.02 * picture_mean(dimmer.of[VIEW], GREEN));
    for (int kind = 0; kind < PICTURE_COUNT; ++kind) {
        assert_same_light(weighted_sum(dimmer.of[kind], 0.8, brighter.of[kind], 0.2),
                          plain.of[kind], 2 * ROUNDING);
    }
}
END_TEST

void add_proportion_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "proportion");
    tcase_add_loop_test(group, every_pass_is_proportional_to_the_exposure_and_to_each_light, 0,
                        COUNT(TIMES));
}
