/* What the light cache plans to do as the sun and the volumes move. No kernel runs, so the volumes
 * have sizes and places but no content. */
#include "suite.h"

#include "light/cache.h"
#include "support/random.h"

#include <math.h>
#include <string.h>

static const double RADIANS_IN_DEGREE = 0.017453292519943295;
static const double DEGREES_A_FRAME = 0.15;
static const double CELL_M = 4;
enum { SMALL = 16, MOST_VOLUMES = 256, FRAMES_TO_REST = 48 };

static struct {
    cumulus_volume volumes[MOST_VOLUMES];
    bool is_off_screen[MOST_VOLUMES];
    cml_field field;
    cml_volume_table table;
    cml_lights lights;
    cumulus_light lamp;
    cml_lamp_table lamps;
    cml_vector to_sun;
    cml_scheduler scheduler;
    cml_light_cache cache;
    cml_light_work work[MOST_VOLUMES]; /* of the latest pass, in the order of `volumes` */
} scene;

static void set_sun(double degrees) {
    const double angle = degrees * RADIANS_IN_DEGREE;
    scene.to_sun = (cml_vector){{sin(angle), cos(angle), 0}};
}

static void clear_scene(void) {
    memset(&scene, 0, sizeof scene);
    for (int axis = 0; axis < 3; ++axis) {
        scene.field.store.arrangement.shape.size[axis] = 1024;
    }
    set_sun(0);
}

static void place(int index, cml_vector centre) {
    cml_volume_derive(&scene.volumes[index], cml_translation(centre), (cml_vector){{0}});
}

static void add_volume(uint32_t width, uint32_t height, cml_vector centre) {
    const int index = scene.field.volume_count;
    cumulus_volume *volume = &scene.volumes[index];
    const cml_vector corner = {{-0.5 * width, -0.5 * height, -0.5 * width}};
    cumulus_volume_desc_init(&volume->desc, sizeof volume->desc);
    volume->content =
        (cml_content){.cells = {width, height, width},
                      .local_from_cells = cml_matrix_product(cml_scaling(CELL_M, CELL_M, CELL_M),
                                                             cml_translation(corner)),
                      .peak_density = 1.0F};
    volume->slot = cml_slot_for(volume->content.cells);
    cml_field_add(&scene.field, volume);
    place(index, centre);
}

static void add_lamp(cml_vector position) {
    scene.lamp = (cumulus_light){.changed = 1, .jumped = 1};
    cumulus_light_desc *desc = &scene.lamp.desc;
    cumulus_light_desc_init(desc, sizeof *desc);
    desc->type = CUMULUS_LIGHT_POINT;
    desc->intensity[0] = 1e6F;
    desc->range = 2000.0F;
    memcpy(desc->position, position.at, sizeof position.at);
    scene.lights.all[scene.lights.count++] = &scene.lamp;
}

/* About as many as the kernels dispatch for it. A ray of the shadow pass starts in each texel of
 * the top, and an iteration is two dispatches. */
static double work_groups(const cumulus_volume *volume, const cml_light_work *work) {
    const int *size = volume->slot.size;
    const double cells = (double)size[0] * size[1] * size[2];
    const cml_solve_work *solve = &work->solves[CML_SET_SUN];
    const double rays = work->has_own_depth * cells / size[1] / 4;
    const double depth_texels =
        cells / 8 * (work->sun_depth.to - work->sun_depth.from) / fmax(work->sun_depth.of, 1);
    const double solver_dispatches =
        solve->has_source + solve->rounds * (1 + 2 * CML_ROUND_ITERATIONS) +
        (solve->gather.to - solve->gather.from) / fmax(solve->gather.of, 1) +
        2 * (solve->iterations.to - solve->iterations.from);
    return rays / (SHADOW_PASS_WIDTH * SHADOW_PASS_HEIGHT) +
           depth_texels / (DEPTH_TILE_WIDTH * DEPTH_TILE_HEIGHT * DEPTH_TILE_LENGTH) +
           solver_dispatches * cells / 64 / (TILE_WIDTH * TILE_HEIGHT * TILE_WIDTH);
}

/* Returns its work groups. */
static double draw_pass(void) {
    const cml_space space = cml_space_of(CUMULUS_UP_Y, 1);
    const cml_site site = cml_site_of(&space, (cml_vector){{0}}, 6371e3);
    cml_volume_table *table = &scene.table;
    cml_lamp_table_fill(&scene.lamps, &scene.lights, NULL, &space, &site);
    cml_volume_table_fill(table, &scene.field, &site, 0);
    for (int i = 0; i < table->count; ++i) {
        int *bounds = table->records[i].view.screen_bounds;
        bounds[2] = bounds[3] = !scene.is_off_screen[table->volumes[i]->id];
    }
    cml_light_cache_plan(&scene.cache, &scene.scheduler, table, &scene.field, &scene.lamps, NULL,
                         scene.to_sun, CML_LIGHT_SOLVED, true);
    double groups = 0.0;
    for (int i = 0; i < table->count; ++i) {
        scene.work[table->volumes[i]->id] = scene.cache.work[i];
        groups += work_groups(table->volumes[i], &scene.cache.work[i]);
    }
    return groups;
}

static double draw_frame(void) {
    cml_scheduler_begin_frame(&scene.scheduler, scene.scheduler.frame + 1,
                              cml_frame_budget(false, true));
    return draw_pass();
}

static void come_to_rest(void) {
    for (int frame = 0; frame < FRAMES_TO_REST; ++frame) {
        draw_frame();
    }
    ck_assert_double_eq(draw_frame(), 0);
}

/* A turn of 2 degrees has one of each stage done at once. */
START_TEST(a_slow_sun_spreads_the_work_over_frames_and_then_it_ends) {
    enum { FRAMES = 24 };
    clear_scene();
    add_volume(512, 64, (cml_vector){{0}});
    come_to_rest();
    set_sun(2);
    const double whole = draw_frame();
    double total = 0.0;
    for (int frame = 1; frame <= FRAMES; ++frame) {
        set_sun(2 + DEGREES_A_FRAME * frame);
        const double groups = draw_frame();
        ck_assert_msg(2 * groups < whole, "frame %d has %g of %g groups", frame, groups, whole);
        total += groups;
    }
    ck_assert_double_gt(total, 2 * whole);
    come_to_rest();
}
END_TEST

/* Shadows that are renewed every few frames would on average be half of that time behind. */
START_TEST(on_average_shadows_are_within_a_frame_of_a_turning_sun) {
    enum { RUN_UP = 12, FRAMES = 100 };
    clear_scene();
    add_volume(512, 64, (cml_vector){{0}});
    const cml_light_work *work = &scene.work[0];
    double shown_degrees = 0.0;
    double frames_behind = 0.0;
    for (int frame = -RUN_UP; frame < FRAMES; ++frame) {
        set_sun(DEGREES_A_FRAME * frame);
        draw_frame();
        if (work->sun_depth.to > 0 && work->sun_depth.to == work->sun_depth.of) {
            shown_degrees = asinf(work->to_sun[0]) / RADIANS_IN_DEGREE;
        }
        frames_behind += frame >= 0 ? (frame - shown_degrees / DEGREES_A_FRAME) / FRAMES : 0.0;
    }
    ck_assert_msg(fabs(frames_behind) < 1, "they are %.2f frames behind", frames_behind);
}
END_TEST

/* The budget alone would renew its shadows in every other frame. */
START_TEST(a_small_volume_does_not_chase_a_turning_sun_in_every_frame_but_ends_up_exact) {
    enum { FRAMES = 120 };
    clear_scene();
    add_volume(64, 64, (cml_vector){{0}});
    come_to_rest();
    const cml_light_work *work = &scene.work[0];
    int renewals = 0;
    int rounds = 0;
    for (int frame = 1; frame <= FRAMES; ++frame) {
        set_sun(0.2 * DEGREES_A_FRAME * frame);
        draw_frame();
        renewals += work->has_own_depth;
        rounds += work->solves[CML_SET_SUN].gather.to > 0;
    }
    ck_assert(renewals >= FRAMES / 6 && renewals <= FRAMES / 4);
    ck_assert(rounds >= FRAMES / 16 && rounds <= FRAMES / 10);
    come_to_rest();
    ck_assert_float_eq(work->to_sun[0], (float)scene.to_sun.at[0]);
}
END_TEST

/* Each pass has one volume on screen. */
START_TEST(passes_share_one_budget_and_each_ones_volume_gets_its_rounds) {
    enum { PASSES = 18, FRAMES = 400 };
    double totals[2] = {0};
    for (int is_split = 0; is_split < 2; ++is_split) {
        clear_scene();
        for (int i = 0; i < PASSES; ++i) {
            add_volume(128, 64, (cml_vector){{0, 0, 1e4 * i}});
        }
        come_to_rest();
        int rounds[PASSES] = {0};
        for (int turn = 0; turn < FRAMES * (is_split ? PASSES : 1); ++turn) {
            const int pass = is_split ? turn % PASSES : 0;
            for (int i = 0; i < PASSES; ++i) {
                scene.is_off_screen[i] = is_split && i != pass;
            }
            scene.field.drift_revision += pass == 0;
            totals[is_split] += pass == 0 ? draw_frame() : draw_pass();
            for (int i = 0; i < PASSES; ++i) {
                rounds[i] += scene.work[i].solves[CML_SET_SUN].gather.to > 0;
            }
        }
        for (int i = 0; i < PASSES; ++i) {
            ck_assert_msg(rounds[i] >= 5, "volume %d has had %d rounds", i, rounds[i]);
        }
    }
    ck_assert_double_eq_tol(totals[1], totals[0], 0.05 * totals[0]);
}
END_TEST

/* They are too far apart to shadow or light each other. Each moves and changes its density, by
 * little or by much. */
START_TEST(the_work_is_proportional_to_the_number_of_volumes_that_change) {
    enum { VOLUMES = 128 };
    clear_scene();
    for (int i = 0; i < VOLUMES; ++i) {
        add_volume(SMALL, SMALL, (cml_vector){{0, 0, 1e3 * i}});
    }
    double of_one = 0.0;
    for (int changed = 1; changed <= VOLUMES; ++changed) {
        come_to_rest();
        for (int i = 0; i < changed; ++i) {
            scene.volumes[i].desc.extinction *= powf(_i ? 1.2F : 1.01F, changed % 2 ? 1.0F : -1.0F);
            place(i, (cml_vector){{(_i ? 100 : 1) * changed, 0, 1e3 * i}});
        }
        const double groups = draw_frame();
        of_one = changed == 1 ? groups : of_one;
        ck_assert_double_gt(of_one, 0);
        ck_assert_double_eq_tol(groups, changed * of_one, 1e-6);
    }
}
END_TEST

static double distance_to_segment(cml_vector point, cml_vector from, cml_vector to) {
    const cml_vector line = cml_vector_difference(to, from);
    const double along =
        cml_vector_dot(cml_vector_difference(point, from), line) / cml_vector_dot(line, line);
    return cml_vector_distance(point, cml_vector_moved(from, line, fmin(fmax(along, 0), 1)));
}

static cml_vector anywhere(uint64_t *seed) {
    return (cml_vector){{random_between(seed, -2e3, 2e3), random_between(seed, -300, 300),
                         random_between(seed, -2e3, 2e3)}};
}

/* Over the pairs of `index` and another, of which either has moved: the least distance between the
 * other and the line from `index` to a light. `to_light` is a direction if it has length 1. */
static double least_gap(const cml_vector *places, int moved, int index, cml_vector to_light) {
    const bool is_far = cml_vector_length(to_light) < 2;
    const cml_vector end = is_far ? cml_vector_moved(places[index], to_light, 1e6) : to_light;
    double least = INFINITY;
    for (int other = 0; other < (index < moved ? MOST_VOLUMES : moved); ++other) {
        if (other != index) {
            least = fmin(least, distance_to_segment(places[other], places[index], end));
        }
    }
    return least;
}

/* Cubes of this size block a line that passes within near_m of their centre, and nothing passes
 * between two that are far_m apart. */
START_TEST(a_jump_relights_the_volumes_whose_light_it_crosses_and_no_distant_ones) {
    const double near_m = SMALL * CELL_M;
    const double far_m = (3 * SMALL + GATHER_REACH_CELLS) * CELL_M;
    const cml_vector lamp = {{0, 100, 0}};
    uint64_t seed = (uint64_t)_i;
    const int moved = 10 + random_below(&seed, 50);
    cml_vector places[2][MOST_VOLUMES];
    clear_scene();
    set_sun(random_between(&seed, -90, 90));
    add_lamp(lamp);
    for (int i = 0; i < MOST_VOLUMES; ++i) {
        places[0][i] = anywhere(&seed);
        places[1][i] = i < moved ? anywhere(&seed) : places[0][i];
        add_volume(SMALL, SMALL, places[0][i]);
    }
    come_to_rest();
    for (int i = 0; i < moved; ++i) {
        place(i, places[1][i]);
    }
    draw_frame();
    int crossed = 0;
    int spared = 0;
    for (int i = 0; i < MOST_VOLUMES; ++i) {
        const cml_light_work *work = &scene.work[i];
        const double sun_gap_m = fmin(least_gap(places[0], moved, i, scene.to_sun),
                                      least_gap(places[1], moved, i, scene.to_sun));
        const double lamp_gap_m =
            fmin(least_gap(places[0], moved, i, lamp), least_gap(places[1], moved, i, lamp));
        const bool is_lit = cml_vector_distance(places[1][i], lamp) < scene.lamp.desc.range;
        ck_assert(sun_gap_m > near_m || work->sun_depth.to > 0);
        ck_assert(sun_gap_m < far_m || work->sun_depth.to == 0);
        ck_assert(lamp_gap_m > near_m || !is_lit || work->solves[CML_SET_LAMPS].has_source);
        crossed += sun_gap_m <= near_m;
        spared += sun_gap_m >= far_m;
    }
    ck_assert(crossed > 0 && spared > 0);
}
END_TEST

void add_light_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "light");
    tcase_add_test(group, a_slow_sun_spreads_the_work_over_frames_and_then_it_ends);
    tcase_add_test(group, on_average_shadows_are_within_a_frame_of_a_turning_sun);
    tcase_add_test(group,
                   a_small_volume_does_not_chase_a_turning_sun_in_every_frame_but_ends_up_exact);
    tcase_add_test(group, passes_share_one_budget_and_each_ones_volume_gets_its_rounds);
    tcase_add_loop_test(group, the_work_is_proportional_to_the_number_of_volumes_that_change, 0, 2);
    tcase_add_loop_test(
        group, a_jump_relights_the_volumes_whose_light_it_crosses_and_no_distant_ones, 0, 10);
}
