/* The phase function of droplets, as a thin cloud shows it. */
#include "suite.h"

#include "support/optics.h"
#include "support/scenes.h"

#include <math.h>

typedef struct goniometer {
    cumulus_volume *cloud;
    cumulus_light *sun;
    view *camera;
    double even_radiance; /* of the same cloud when it scatters evenly */
} goniometer;

static double radiance_at(const goniometer *meter, double angle) {
    move_sun(meter->sun, (vector){sin(angle), 0, -cos(angle)});
    meter->camera->frame.camera_cut = 1;
    return picture_mean(view_render(meter->camera, 1), SUNLIGHT);
}

/* Per steradian. The angle is 0 for light that goes straight on. */
static double phase_at(const goniometer *meter, double angle) {
    return radiance_at(meter, angle) / meter->even_radiance / (4 * PI);
}

static goniometer goniometer_of(cumulus_phase phase, double anisotropy) {
    cumulus_volume_desc medium = plain_medium(5e-5, matrix_identity());
    medium.anisotropy = 0.0f;
    goniometer meter = {add_grid(grid_ball(100, 25), medium), add_sun((vector){0, 1, 0}),
                        view_create(3, 3, CUMULUS_QUALITY_LOW), 0};
    view_set_orthographic(meter.camera, 10);
    view_set_debug(meter.camera, CUMULUS_DEBUG_DIRECT);
    meter.camera->frame.exposure = 50.0f;
    meter.even_radiance = radiance_at(&meter, PI / 2);
    medium.phase = phase;
    medium.anisotropy = (float)anisotropy;
    assert_ok(cumulus_volume_set(meter.cloud, &medium));
    return meter;
}

static const double DROPLET_ANISOTROPIES[] = {0.86, 0.81};

/* The angles crowd toward the forward peak. */
START_TEST(droplets_scatter_all_light_with_the_stated_mean_cosine) {
    enum { ANGLES = 100 };
    const goniometer meter = goniometer_of(CUMULUS_PHASE_DROPLETS, DROPLET_ANISOTROPIES[_i]);
    double total = 0.0;
    double moment = 0.0;
    for (int index = 0; index < ANGLES; ++index) {
        const double share = (index + 0.5) / ANGLES;
        const double angle = PI * share * share;
        const double light =
            phase_at(&meter, angle) * 2 * PI * sin(angle) * 2 * PI * share / ANGLES;
        total += light;
        moment += light * cos(angle);
    }
    assert_near(total, 1, 0.01);
    assert_near(moment / total, DROPLET_ANISOTROPIES[_i], _i ? 0.04 : 0.005);
}
END_TEST

/* In Mie's theory water scatters least near 100 degrees, and has its bow near 142. */
START_TEST(droplets_have_a_silver_lining_a_fogbow_and_a_back_scatter_lobe) {
    const goniometer meter = goniometer_of(CUMULUS_PHASE_DROPLETS, 0.86);
    const double sideways = phase_at(&meter, 100 * DEGREE);
    const double bow = phase_at(&meter, 142 * DEGREE);
    ck_assert_double_gt(phase_at(&meter, DEGREE), 5 * henyey_greenstein(0.86, cos(DEGREE)));
    ck_assert_double_gt(phase_at(&meter, PI), 4 * sideways);
    ck_assert_double_gt(bow, 1.3 * phase_at(&meter, 130 * DEGREE));
    ck_assert_double_gt(bow, 1.3 * phase_at(&meter, 155 * DEGREE));
}
END_TEST

START_TEST(droplets_become_one_lobe_away_from_their_anisotropy) {
    const goniometer meter = goniometer_of(CUMULUS_PHASE_DROPLETS, 0.75);
    for (int degrees = 0; degrees <= 180; degrees += 45) {
        assert_near(phase_at(&meter, degrees * DEGREE),
                    henyey_greenstein(0.75, cos(degrees * DEGREE)), 0.02);
    }
}
END_TEST

void add_phase_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "phase");
    tcase_add_loop_test(group, droplets_scatter_all_light_with_the_stated_mean_cosine, 0,
                        COUNT(DROPLET_ANISOTROPIES));
    tcase_add_test(group, droplets_have_a_silver_lining_a_fogbow_and_a_back_scatter_lobe);
    tcase_add_test(group, droplets_become_one_lobe_away_from_their_anisotropy);
}
