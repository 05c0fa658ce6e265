#include "surroundings.h"

#include "camera.h"

#include <math.h>

/* An automatic exposure drifts by less than this share from frame to frame. */
static const float EXPOSURE_JUMP = 0.05f;

/* Exposure jumps with the time of day, by up to a thousand times. So a jump redraws every face,
 * and ambient light, which comes late, keeps the exposure of its own frame. */
bool surroundings_light(surroundings *around, cumulus_frame frame, const double place[3],
                        lighting *light) {
    const stage *set = light->set;
    camera_look_at(place, (const double[3]){place[0], place[1], place[2] - 1000.0}, frame.view);
    const float before = around->exposures[around->frames % EXPOSURES_KEPT];
    frame.camera_cut |= fabsf(frame.exposure - before) > EXPOSURE_JUMP * before;
    cumulus_sunlight_init(&light->sunlight, sizeof light->sunlight);
    cumulus_pass_outputs_init(&light->environment, sizeof light->environment);
    if (!stage_check(set, cumulus_context_get_sunlight(set->context, place, &light->sunlight)) ||
        !stage_check(set, cumulus_render(around->pass, &frame)) ||
        !stage_check(set, cumulus_pass_get_outputs(around->pass, &light->environment))) {
        return false;
    }
    around->exposures[++around->frames % EXPOSURES_KEPT] = frame.exposure;
    const uint32_t measured = light->environment.ambient_frame;
    light->ambient_exposure =
        measured > 0 ? around->exposures[measured % EXPOSURES_KEPT] : frame.exposure;
    return true;
}
