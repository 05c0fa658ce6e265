#include "lamps.h"

#include <math.h>

/* They stand before the camera on a spiral, at the altitude of low cloud. */
static const double AHEAD_M = 3500.0;
static const double SPIRAL_RADIUS_M = 2200.0;
static const double ALTITUDE_M = 1400.0;
static const double UNDER_CLOUD_M = 400.0;
static const float RANGE_M = 1500.0f;
/* Each flies a circle of its own. */
static const double ORBIT_M = 60.0;
static const double ORBIT_RAD_PER_S = 0.5;

bool lamps_add(lamps *added, const stage *set, int count) {
    for (added->count = 0; added->count < count; ++added->count) {
        if (!stage_check(set,
                         cumulus_light_create(set->context, NULL, &added->lights[added->count]))) {
            return false;
        }
    }
    return lamps_place(added, set, 0.0);
}

/* Half are point lights in the cloud; the rest are spot and area lights under it. */
static cumulus_light_desc lamp_at(const cumulus_scene_view *view, int index, int count,
                                  double seconds) {
    static const uint32_t types[] = {CUMULUS_LIGHT_POINT, CUMULUS_LIGHT_SPOT, CUMULUS_LIGHT_POINT,
                                     CUMULUS_LIGHT_AREA};
    const double golden_angle = 2.39996323;
    const double heading =
        atan2(view->target[2] - view->position[2], view->target[0] - view->position[0]);
    const double radius = SPIRAL_RADIUS_M * sqrt((index + 0.5) / count);
    const double orbit = index + ORBIT_RAD_PER_S * seconds;

    cumulus_light_desc desc;
    cumulus_light_desc_init(&desc, sizeof desc);
    desc.type = types[index % 4];
    desc.position[0] = view->position[0] + AHEAD_M * cos(heading) +
                       radius * cos(golden_angle * index) + ORBIT_M * cos(orbit);
    desc.position[1] = desc.type == CUMULUS_LIGHT_POINT ? ALTITUDE_M : UNDER_CLOUD_M;
    desc.position[2] = view->position[2] + AHEAD_M * sin(heading) +
                       radius * sin(golden_angle * index) + ORBIT_M * sin(orbit);
    desc.range = RANGE_M;
    desc.size[0] = desc.size[1] = 100.0f;
    for (int channel = 0; channel < 3; ++channel) {
        const double exposed =
            (channel == index % 3 ? 1e6 : 2e5) * (desc.type == CUMULUS_LIGHT_POINT ? 0.3 : 3.0);
        desc.intensity[channel] = (float)(exposed / fmax(view->exposure, 1e-6));
    }
    return desc;
}

bool lamps_place(const lamps *added, const stage *set, double seconds) {
    for (int index = 0; index < added->count; ++index) {
        const cumulus_light_desc desc = lamp_at(&set->view, index, added->count, seconds);
        if (!stage_check(set, cumulus_light_set(added->lights[index], &desc))) {
            return false;
        }
    }
    return true;
}
