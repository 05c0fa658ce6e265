#include "core/camera.h"

#include "core/check.h"
#include "core/scalar.h"

#include <math.h>
#include <string.h>

enum { ROW_X, ROW_Y, ROW_Z, ROW_W };

// The affine map to clip x, y and w; or x, y and z where w does not vary.
static cml_matrix ray_space(cml_matrix clip, bool is_orthographic) {
    if (!is_orthographic) {
        memcpy(clip.at[ROW_Z], clip.at[ROW_W], sizeof clip.at[ROW_Z]);
    }
    memcpy(clip.at[ROW_W], (const double[]){0, 0, 0, 1}, sizeof clip.at[ROW_W]);
    return clip;
}

static double row_times(const double row[4], cml_vector point) {
    return row[0] * point.at[0] + row[1] * point.at[1] + row[2] * point.at[2] + row[3];
}

static cumulus_result read_projection(cml_hooks *hooks, const cumulus_frame *frame,
                                      cml_camera *camera) {
    CML_TRY(cml_check_doubles(hooks, "cumulus_frame.projection", frame->projection, 16,
                              -CML_MATRIX_LIMIT, CML_MATRIX_LIMIT));
    const cml_matrix projection = cml_matrix_of(frame->projection);
    const double *w = projection.at[ROW_W];
    camera->is_orthographic = w[0] == 0.0 && w[1] == 0.0 && w[2] == 0.0;
    const cml_matrix rays = ray_space(projection, camera->is_orthographic);
    // `reversal` is positive if depth falls with distance. Just ahead of a perspective eye, depth
    // is infinite and has the sign of clip z at the eye.
    double reversal = 0.0;
    if (cml_affine_is_invertible(rays)) {
        const cml_vector apex = cml_matrix_column(cml_affine_inverse(rays), 3);
        reversal = camera->is_orthographic ? projection.at[ROW_Z][2] * fmax(w[3], 0.0)
                                           : row_times(projection.at[ROW_Z], apex);
    }
    if (reversal == 0.0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_frame.projection is singular, or was not set");
    }
    camera->is_reversed = reversal > 0.0;
    if (frame->depth_convention == CUMULUS_DEPTH_LOGARITHMIC && camera->is_orthographic) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_frame.depth_convention is logarithmic, which an orthographic "
                        "projection cannot be");
    }
    return CUMULUS_OK;
}

static cml_matrix view_from_world(const cml_space *space, const cumulus_frame *frame) {
    return cml_matrix_product(cml_affine_of(frame->view), space->host_from_world);
}

cml_vector cml_camera_eye(const cml_space *space, const cumulus_frame *frame) {
    return cml_matrix_column(cml_affine_inverse(view_from_world(space, frame)), 3);
}

cml_camera cml_camera_of_usual(const cml_space *space, const cumulus_frame *frame) {
    return (cml_camera){
        .eye = cml_camera_eye(space, frame),
        .clip_from_eye = cml_matrix_product(cml_matrix_of(frame->projection),
                                            cml_affine_linear_part(view_from_world(space, frame))),
        .size = {frame->viewport[2], frame->viewport[3]},
    };
}

cumulus_result cml_camera_of(cml_hooks *hooks, const cml_space *space, const cumulus_frame *frame,
                             cml_camera *camera) {
    CML_TRY(cml_check_affine(hooks, "cumulus_frame.view", frame->view));
    *camera = cml_camera_of_usual(space, frame);
    return read_projection(hooks, frame, camera);
}

cml_camera cml_camera_in(const cml_camera *camera, const cml_site *eye) {
    cml_camera level = *camera;
    level.eye = (cml_vector){{0}};
    level.clip_from_eye =
        cml_matrix_product(camera->clip_from_eye, cml_affine_linear_part(eye->world_from_eye));
    return level;
}

// Clip z over w at the near and the far plane.
static void depth_range(const cml_camera *camera, const cumulus_frame *frame, double *near_z,
                        double *far_z) {
    // Logarithmic depth replaces z, so its range is unknown; a reversed one is nearly always 0
    // to 1.
    const bool is_from_zero =
        frame->depth_convention == CUMULUS_DEPTH_ZERO_TO_ONE ||
        (frame->depth_convention == CUMULUS_DEPTH_LOGARITHMIC && camera->is_reversed);
    const double low = is_from_zero ? 0.0 : -1.0;
    *near_z = camera->is_reversed ? 1.0 : low;
    *far_z = camera->is_reversed ? low : 1.0;
}

static void describe_rays(const cml_camera *camera, double near_z, struct camera_record *record) {
    const cml_matrix inverse =
        cml_affine_inverse(ray_space(camera->clip_from_eye, camera->is_orthographic));
    const double w = camera->clip_from_eye.at[ROW_W][3];
    const cml_vector axis = cml_matrix_column(inverse, 2);
    // Directions are normalised in floats, so they are kept near length 1 whatever the units.
    const double scale = 1.0 / cml_vector_length(axis);
    for (int i = 0; i < 3; i++) {
        const double *row = inverse.at[i];
        if (camera->is_orthographic) {
            cml_vector_store((cml_vector){{row[0] * w, row[1] * w, row[2] * w * near_z + row[3]}},
                             record->ray_origin[i]);
            record->ray_direction[i][2] = (float)(row[2] * (camera->is_reversed ? -scale : scale));
        } else {
            record->ray_origin[i][2] = (float)row[3];
            cml_vector_store(cml_vector_scaled((cml_vector){{row[0], row[1], row[2]}}, scale),
                             record->ray_direction[i]);
        }
    }
    const double pixel =
        2.0 * fmax(cml_vector_length(cml_matrix_column(inverse, 0)) / camera->size[0],
                   cml_vector_length(cml_matrix_column(inverse, 1)) / camera->size[1]);
    record->pixel_m = camera->is_orthographic ? (float)(pixel * w) : 0.0F;
    record->pixel_angle = camera->is_orthographic ? 0.0F : (float)(pixel * scale);
    record->is_orthographic = camera->is_orthographic;
}

struct camera_record cml_camera_record(const cml_camera *camera, const cumulus_frame *frame) {
    struct camera_record record = {.ray_start_m = (float)frame->ray_start};
    double near_z = 0.0;
    double far_z = 0.0;
    depth_range(camera, frame, &near_z, &far_z);
    describe_rays(camera, near_z, &record);
    // These must be subtracted in doubles: z and w of a usual projection agree to five digits or
    // more.
    for (int i = 0; i < 4; i++) {
        const double z = camera->clip_from_eye.at[ROW_Z][i];
        const double w = camera->clip_from_eye.at[ROW_W][i];
        record.w_row[i] = (float)w;
        record.nearness_row[i] = (float)((z - far_z * w) / (near_z - far_z));
    }
    if (!frame->depth_texture) {
        record.depth_kind = DEPTH_ABSENT;
    } else if (frame->depth_convention == CUMULUS_DEPTH_LOGARITHMIC) {
        record.depth_kind = DEPTH_LOGARITHMIC;
        record.log2_far = (float)log2(1.0 + frame->logarithmic_far);
    } else {
        record.depth_kind = camera->is_reversed ? DEPTH_REVERSED : DEPTH_FORWARD;
    }
    memcpy(record.viewport, frame->viewport, sizeof record.viewport);
    return record;
}

// To x w, y w and w, with x and y in pixels.
static cml_matrix pixels_from_eye(const cml_camera *camera) {
    const double x = 0.5 * camera->size[0];
    const double y = 0.5 * camera->size[1];
    const cml_matrix from_clip = {{{x, 0, 0, x}, {0, y, 0, y}, {0, 0, 0, 1}, {0, 0, 0, 0}}};
    return cml_matrix_product(from_clip, camera->clip_from_eye);
}

cml_matrix cml_camera_pixels_from(const cml_camera *camera, cml_vector origin) {
    const cml_vector offset = cml_vector_difference(origin, camera->eye);
    return cml_matrix_product(pixels_from_eye(camera), cml_translation(offset));
}

// Grows a rectangle to hold a point in homogeneous pixels. At w = 0 it is infinitely far aside.
static void extend(double extent[4], cml_vector point) {
    for (int axis = 0; axis < 2; axis++) {
        const double at = point.at[axis] / fmax(point.at[2], 1e-100);
        extent[axis] = fmin(extent[axis], at);
        extent[axis + 2] = fmax(extent[axis + 2], at);
    }
}

// Where an edge from a corner ahead of the eye to one behind it has w = 0.
static cml_vector crossing(cml_vector ahead, cml_vector behind) {
    const double share = ahead.at[2] / (ahead.at[2] - behind.at[2]);
    return (cml_vector){{ahead.at[0] + share * (behind.at[0] - ahead.at[0]),
                         ahead.at[1] + share * (behind.at[1] - ahead.at[1]), 0.0}};
}

void cml_camera_bound_box(const cml_camera *camera, cml_matrix world_from_box, cml_vector low,
                          cml_vector high, int bounds[4]) {
    const cml_matrix eye_from_box =
        cml_matrix_product(cml_translation(cml_vector_scaled(camera->eye, -1.0)), world_from_box);
    const cml_matrix pixels_from_box = cml_matrix_product(pixels_from_eye(camera), eye_from_box);
    cml_vector corners[8];
    for (int i = 0; i < 8; i++) {
        const cml_vector corner = {
            {(i & 1 ? high : low).at[0], (i & 2 ? high : low).at[1], (i & 4 ? high : low).at[2]}};
        corners[i] = cml_affine_point(pixels_from_box, corner);
    }
    double extent[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 8; i++) {
        if (corners[i].at[2] <= 0.0) {
            continue;
        }
        extend(extent, corners[i]);
        for (int edge = 1; edge < 8; edge *= 2) {
            if (corners[i ^ edge].at[2] <= 0.0) {
                extend(extent, crossing(corners[i], corners[i ^ edge]));
            }
        }
    }
    for (int i = 0; i < 4; i++) {
        const double rounded = i < 2 ? floor(extent[i]) : ceil(extent[i]);
        bounds[i] = (int)cml_clamp(rounded, 0.0, camera->size[i % 2]);
    }
}
