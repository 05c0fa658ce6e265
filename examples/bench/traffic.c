#include "traffic.h"

#include <math.h>

/* Each flies a circle of its own, around a point of a spiral before the camera, in low cloud. */
static const double AHEAD_M = 2500.0;
static const double SPIRAL_RADIUS_M = 2000.0;
static const double LOWEST_M = 1150.0;
static const double BAND_M = 400.0;
static const double SPEED_M_PER_S = 150.0;
static const double CIRCLE_M = 800.0;
static const float HEAL_S = 5.0f;
/* An ellipsoid with the span, height and length of an airliner. */
static const double HALF_SIZE_M[3] = {18.0, 5.0, 20.0};

enum { RINGS = 15, SIDES = 30, CORNERS = 6 * RINGS * SIDES };

static void shape_body(float corners[CORNERS][3]) {
    static const int QUAD[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < CORNERS; ++i) {
        const int ring = i / 6 / SIDES + QUAD[i % 6][0];
        const int side = i / 6 % SIDES + QUAD[i % 6][1];
        const double level = sin(M_PI * ring / RINGS);
        corners[i][0] = (float)(HALF_SIZE_M[0] * level * cos(2.0 * M_PI * side / SIDES));
        corners[i][1] = (float)(HALF_SIZE_M[1] * level * sin(2.0 * M_PI * side / SIDES));
        corners[i][2] = (float)(HALF_SIZE_M[2] * cos(M_PI * ring / RINGS));
    }
}

bool traffic_add(traffic *added, const stage *set, int count) {
    float corners[CORNERS][3];
    shape_body(corners);
    cumulus_mesh mesh;
    cumulus_mesh_init(&mesh, sizeof mesh);
    mesh.positions = corners;
    mesh.vertex_count = CORNERS;
    for (added->count = 0; added->count < count; ++added->count) {
        cumulus_disturber **object = &added->objects[added->count];
        if (!stage_check(set, cumulus_disturber_create(set->context, NULL, object)) ||
            !stage_check(set, cumulus_disturber_set_mesh(*object, &mesh))) {
            return false;
        }
    }
    return traffic_place(added, set, 0.0);
}

static cumulus_disturber_desc object_at(const cumulus_scene_view *view, int index, int count,
                                        double seconds) {
    const double golden_angle = 2.39996323;
    const double heading =
        atan2(view->target[2] - view->position[2], view->target[0] - view->position[0]);
    const double radius = SPIRAL_RADIUS_M * sqrt((index + 0.5) / count);
    const double turn = index + SPEED_M_PER_S / CIRCLE_M * seconds;

    cumulus_disturber_desc desc;
    cumulus_disturber_desc_init(&desc, sizeof desc);
    desc.heal_time = HEAL_S;
    desc.transform[0] = desc.transform[10] = cos(turn);
    desc.transform[2] = sin(turn);
    desc.transform[8] = -sin(turn);
    desc.transform[12] = view->position[0] + AHEAD_M * cos(heading) +
                         radius * cos(golden_angle * index) + CIRCLE_M * cos(turn);
    desc.transform[13] = LOWEST_M + BAND_M * fmod(0.618034 * index, 1.0);
    desc.transform[14] = view->position[2] + AHEAD_M * sin(heading) +
                         radius * sin(golden_angle * index) + CIRCLE_M * sin(turn);
    return desc;
}

bool traffic_place(const traffic *added, const stage *set, double seconds) {
    for (int index = 0; index < added->count; ++index) {
        const cumulus_disturber_desc desc = object_at(&set->view, index, added->count, seconds);
        if (!stage_check(set, cumulus_disturber_set(added->objects[index], &desc))) {
            return false;
        }
    }
    return true;
}
