#include "billboard/cull.h"

#include <cglm/vec3.h>

#include <math.h>

// A billboard dissolves over this last fraction of its range. It also shrinks by up to
// RANGE_SHRINK, as a real cloud would, and so is translucent for less of the way.
static const float RANGE_FADE = 0.25F;
static const float RANGE_SHRINK = 0.6F;
// A flat picture cannot be flown through, so it fades out between these distances, in widths.
static const float NEAR_FADE_END = 0.1F;
static const float NEAR_FADE_START = 0.4F;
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

static bool intersects_sphere(const frustum *view, const double centre[3], double radius) {
    for (int side = 0; side < 4; side++) {
        const double *plane = view->planes[side];
        if (plane[0] * centre[0] + plane[1] * centre[1] + plane[2] * centre[2] + plane[3] <
            -radius) {
            return false;
        }
    }
    return true;
}

// The copy of a repeating coordinate that is nearest to 0.
static double wrapped(double at, double range) {
    return fabs(at) <= range ? at : at - 2.0 * range * floor(0.5 * at / range + 0.5);
}

static void choose_picture(cml_visible_billboard *visible, const cml_sheet_region *region) {
    const cml_billboard *billboard = visible->billboard;
    const uint32_t count = (uint32_t)(region->grid[1] * (region->is_baked ? 1 : region->grid[0]));
    const uint32_t first = (uint32_t)(billboard->picture_fraction * (float)count);
    visible->picture = (int)((first + billboard->picture % count) % count);
    const int *cell = region->levels[0].cell;
    const float flat[2] = {(float)cell[1] / (float)cell[0], 0.0F};
    const float *proportions = region->is_baked ? region->proportions[visible->picture] : flat;
    glm_vec3_scale((vec3){1.0F, billboard->stretch * proportions[0], proportions[1]},
                   billboard->width, visible->box);
}

// Turns a billboard to the eye, or along an orthographic view. False if it is too near to see.
static bool face_camera(cml_visible_billboard *visible, const cml_frame_block *frame) {
    if (frame->camera.is_orthographic) {
        const vec4 *rays = frame->camera.ray_direction;
        glm_vec3_normalize_to((vec3){rays[0][2], rays[1][2], rays[2][2]}, visible->normal);
        visible->distance_m = glm_vec3_dot(visible->centre, visible->normal);
        return true;
    }
    visible->distance_m = glm_vec3_norm(visible->centre);
    glm_vec3_scale(visible->centre, 1.0F / fmaxf(visible->distance_m, 1e-20F), visible->normal);
    visible->opacity *=
        glm_smoothstep(NEAR_FADE_END, NEAR_FADE_START, visible->distance_m / visible->box[0]);
    return visible->opacity > 0.0F;
}

// How the plane of the billboards lies around the eye.
typedef struct layout {
    const cml_site *site;
    cml_vector eye;
    double curve;    // the planet's, as the same parabola that the weather uses
    cml_vector wind; // in the eye's frame
    // For a centred world.
    cml_projection map;
    cml_matrix level_from_planet;
} layout;

static layout layout_of(const cumulus_billboards *set, const cml_billboard_frame *frame) {
    const cml_site *site = frame->site;
    layout made = {.site = site,
                   .eye = site->point,
                   .curve = set->desc.curved ? 0.5 / site->radius_m : 0.0,
                   .wind = set->wind};
    if (site->is_centred) {
        made.map = cml_anchor_projection(frame->space, site->radius_m);
        made.eye = cml_site_projected(site, &made.map);
        made.level_from_planet = cml_affine_inverse(site->planet_from_level);
        made.wind = cml_affine_direction(
            cml_matrix_product(made.level_from_planet, cml_projection_frame(&made.map, made.eye)),
            set->wind);
    }
    return made;
}

// From an offset in the plane to the eye's frame.
static cml_vector seen_from_eye(const layout *around, cml_vector offset) {
    if (!around->site->is_centred) {
        offset.at[1] -= around->curve * (offset.at[0] * offset.at[0] + offset.at[2] * offset.at[2]);
        return offset;
    }
    const cml_vector point = cml_vector_moved(around->eye, offset, 1.0);
    const cml_vector in_planet = cml_affine_point(cml_projection_frame(&around->map, point),
                                                  (cml_vector){{0.0, point.at[1], 0.0}});
    cml_vector seen = cml_affine_point(around->level_from_planet, in_planet);
    seen.at[1] -= around->site->altitude_m;
    return seen;
}

int cml_billboards_cull(const cumulus_billboards *set, const cml_sheet_region *region,
                        const cml_billboard_frame *frame, cml_visible_billboard *list) {
    const frustum view = frustum_of(frame->camera);
    const layout around = layout_of(set, frame);
    const cml_vector shift =
        cml_vector_difference(cml_billboards_drift_at(set, frame->time), around.eye);
    int count = 0;
    for (int i = 0; i < set->count; i++) {
        const cml_billboard *billboard = &set->billboards[i];
        const double *position = billboard->position.at;
        const double x = wrapped(position[0] + shift.at[0], billboard->range);
        const double z = wrapped(position[2] + shift.at[2], billboard->range);
        const float left = (float)(1.0 - sqrt(x * x + z * z) / billboard->range) / RANGE_FADE;
        if (left <= 0.0F) {
            continue;
        }
        const cml_vector base =
            seen_from_eye(&around, (cml_vector){{x, position[1] + shift.at[1], z}});
        if (fabs(base.at[1]) > FARTHEST_M) {
            continue;
        }
        cml_visible_billboard *visible = &list[count];
        *visible = (cml_visible_billboard){.set = set, .billboard = billboard};
        visible->opacity =
            set->desc.opacity * billboard->opacity * glm_smoothstep(0.0F, 0.5F, left);
        choose_picture(visible, region);
        glm_vec3_scale(visible->box, 1.0F - RANGE_SHRINK * glm_smoothstep(1.0F, 0.0F, left),
                       visible->box);
        const double centre[3] = {base.at[0], base.at[1] + 0.5 * visible->box[1], base.at[2]};
        // The sphere is a fifth larger than the box needs, to allow for its antialiased edge.
        if (visible->opacity > 0.0F &&
            intersects_sphere(&view, centre, 0.6 * glm_vec3_norm(visible->box))) {
            glm_vec3_copy((vec3){(float)centre[0], (float)centre[1], (float)centre[2]},
                          visible->centre);
            cml_vector_store(around.wind, visible->wind);
            count += face_camera(visible, frame->block);
        }
    }
    return count;
}
