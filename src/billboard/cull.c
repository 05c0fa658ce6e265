#include "billboard/cull.h"

#include <cglm/vec3.h>

#include <math.h>

// The share of its range over which a billboard dissolves.
static const float DISSOLVING = 0.25F;
// In widths from its centre. A picture cannot be flown through, so it clears as the eye comes near.
static const float CLEAR_WITHIN = 0.1F;
static const float WHOLE_BEYOND = 0.4F;
// Floats cannot square a distance much greater.
static const double FARTHEST_M = 1e15;

// The four sides of the view, as planes whose positive side is inside.
typedef struct frustum {
    double planes[4][4];
} frustum;

static frustum frustum_of(const cml_camera *camera) {
    frustum made;
    for (int side = 0; side < 4; side++) {
        double *plane = made.planes[side];
        for (int i = 0; i < 4; i++) {
            plane[i] = camera->clip_from_eye.at[3][i] +
                       (side % 2 ? 1.0 : -1.0) * camera->clip_from_eye.at[side / 2][i];
        }
        const double length = cml_vector_length((cml_vector){{plane[0], plane[1], plane[2]}});
        for (int i = 0; i < 4; i++) {
            plane[i] /= length;
        }
    }
    return made;
}

static bool meets_ball(const frustum *view, const double centre[3], double radius) {
    for (int side = 0; side < 4; side++) {
        const double *plane = view->planes[side];
        if (plane[0] * centre[0] + plane[1] * centre[1] + plane[2] * centre[2] + plane[3] <
            -radius) {
            return false;
        }
    }
    return true;
}

static float ramp(float from, float to, float value) {
    const float share = glm_clamp((value - from) / (to - from), 0.0F, 1.0F);
    return share * share * (3.0F - 2.0F * share);
}

// The copy of a repeating coordinate that is nearest to 0.
static double wrapped(double at, double range) {
    return fabs(at) <= range ? at : at - 2.0 * range * floor(0.5 * at / range + 0.5);
}

static void choose_picture(cml_visible_billboard *seen, const cml_band *band) {
    const cml_billboard *billboard = seen->billboard;
    const uint32_t count = (uint32_t)(band->grid[1] * (band->is_baked ? 1 : band->grid[0]));
    seen->picture =
        (int)(((uint32_t)(billboard->rank * (float)count) + billboard->picture % count) % count);
    const int *cell = band->levels[0].cell;
    const float flat[2] = {(float)cell[1] / (float)cell[0], 0.0F};
    const float *proportions = band->is_baked ? band->proportions[seen->picture] : flat;
    glm_vec3_scale((vec3){1.0F, billboard->stretch * proportions[0], proportions[1]},
                   billboard->width, seen->box);
}

// It faces the eye, or the rays if they are parallel. False if it is behind, or too near to see.
static bool face(cml_visible_billboard *seen, const cml_frame_block *frame) {
    if (frame->camera.is_orthographic) {
        const vec4 *rays = frame->camera.ray_direction;
        glm_vec3_normalize_to((vec3){rays[0][2], rays[1][2], rays[2][2]}, seen->normal);
        seen->distance_m = glm_vec3_dot(seen->centre, seen->normal);
        return true;
    }
    seen->distance_m = glm_vec3_norm(seen->centre);
    glm_vec3_scale(seen->centre, 1.0F / fmaxf(seen->distance_m, 1e-20F), seen->normal);
    seen->opacity *= ramp(CLEAR_WITHIN, WHOLE_BEYOND, seen->distance_m / seen->box[0]);
    return seen->opacity > 0.0F;
}

int cml_billboards_cull(const cumulus_billboards *set, const cml_band *band,
                        const cml_billboard_frame *frame, cml_visible_billboard *visible) {
    const frustum view = frustum_of(frame->camera);
    const cml_vector shift =
        cml_vector_difference(cml_billboards_drift_at(set, frame->time), frame->camera->eye);
    // The same parabola as the weather's.
    const double curve = set->desc.curved ? 0.5 / frame->block->planet.radius_m : 0.0;
    int count = 0;
    for (int i = 0; i < set->count; i++) {
        const cml_billboard *billboard = &set->billboards[i];
        const double *position = billboard->position.at;
        const double x = wrapped(position[0] + shift.at[0], billboard->range);
        const double z = wrapped(position[2] + shift.at[2], billboard->range);
        const double squared = x * x + z * z;
        const float left = (float)(1.0 - sqrt(squared) / billboard->range) / DISSOLVING;
        const double base = position[1] + shift.at[1] - curve * squared;
        if (left <= 0.0F || fabs(base) > FARTHEST_M) {
            continue;
        }
        // It shrinks as it goes, as a real cloud does, and so is a ghost for less of the way.
        cml_visible_billboard *seen = &visible[count];
        *seen = (cml_visible_billboard){.set = set, .billboard = billboard};
        seen->opacity = set->desc.opacity * billboard->opacity * ramp(0.0F, 0.5F, left);
        choose_picture(seen, band);
        glm_vec3_scale(seen->box, 1.0F - 0.6F * ramp(1.0F, 0.0F, left), seen->box);
        const double centre[3] = {x, base + 0.5 * seen->box[1], z};
        // With a pixel's edge to spare for all but the very smallest.
        if (seen->opacity > 0.0F && meets_ball(&view, centre, 0.6 * glm_vec3_norm(seen->box))) {
            glm_vec3_copy((vec3){(float)centre[0], (float)centre[1], (float)centre[2]},
                          seen->centre);
            count += face(seen, frame->block);
        }
    }
    return count;
}
