#include "panorama.h"

#include "camera.h"
#include "level.h"

#include <math.h>

/* A pixel is the mean of this many samples each way. */
enum { SAMPLES = 3 };

static const double FACE_DIRECTIONS[PANORAMA_FACES][3] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                                          {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};

/* In pixels of a face. */
typedef struct cube {
    int half_side; /* to the cube's edge; it is also the focal length */
    /* Beyond that edge. Faces are cross-faded over half of it each way, and the rest, where the
     * renderer's filters run out of neighbours, is not used. */
    int margin;
} cube;

/* A face's pixels are widest in its middle, and there match the panorama's at the horizon. */
static cube cube_for(int width) {
    const int half_side = (int)ceil(width / (2.0 * M_PI));
    return (cube){half_side, 6 + half_side / 32};
}

int panorama_face_side(int width) {
    const cube box = cube_for(width);
    return 2 * (box.half_side + box.margin);
}

cumulus_scene_view panorama_face_view(const cumulus_context *context, cumulus_scene_view view,
                                      int width, int face) {
    const cube box = cube_for(width);
    const level_frame ground = level_frame_at(context, view.position);
    double gaze[3] = {FACE_DIRECTIONS[face][0], FACE_DIRECTIONS[face][1], FACE_DIRECTIONS[face][2]};
    level_direction_to_world(&ground, gaze);
    /* Far enough that the rounding of the target does not turn the camera. */
    const double distance =
        1.0 + hypot(hypot(view.position[0], view.position[1]), view.position[2]);
    for (int axis = 0; axis < 3; ++axis) {
        view.target[axis] = view.position[axis] + distance * gaze[axis];
    }
    view.fov_y = 2.0 * atan2(box.half_side + box.margin, box.half_side);
    return view;
}

typedef struct stitcher {
    cube box;
    const picture *faces;
    double view_from_level[PANORAMA_FACES][16];
} stitcher;

/* Adds a bilinear sample, whose weight goes in the fourth channel. `x` and `y` are in pixels from
 * the middle of the face. */
static void add_sample(const picture *face, double x, double y, double weight, double sum[4]) {
    const double middle = 0.5 * (double)(face->width - 1);
    const size_t column = (size_t)(middle + x);
    const size_t row = (size_t)(middle + y);
    const double across = middle + x - (double)column;
    const double upward = middle + y - (double)row;
    for (size_t corner = 0; corner < 4; ++corner) {
        const float *pixel = face->pixels[(row + corner / 2) * face->width + column + corner % 2];
        const double share =
            weight * (corner % 2 ? across : 1.0 - across) * (corner / 2 ? upward : 1.0 - upward);
        for (int channel = 0; channel < 3; ++channel) {
            sum[channel] += share * pixel[channel];
        }
    }
    sum[3] += weight;
}

/* A face's weight at that many pixels from its middle. It is a half on the cube's edge. */
static double fade(cube box, double offset) {
    const double weight = 0.5 + (box.half_side - fabs(offset)) / box.margin;
    return weight < 0.0 ? 0.0 : weight > 1.0 ? 1.0 : weight;
}

static double row_times(const double row[], const double direction[3]) {
    return row[0] * direction[0] + row[4] * direction[1] + row[8] * direction[2];
}

static void add_direction(const stitcher *from, const double direction[3], double weight,
                          double sum[4]) {
    double blend[4] = {0};
    for (int face = 0; face < PANORAMA_FACES; ++face) {
        const double *rows = from->view_from_level[face];
        const double ahead = -row_times(&rows[2], direction);
        if (ahead <= 0.0) {
            continue;
        }
        const double x = row_times(&rows[0], direction) * from->box.half_side / ahead;
        const double y = row_times(&rows[1], direction) * from->box.half_side / ahead;
        const double share = fade(from->box, x) * fade(from->box, y);
        if (share > 0.0) {
            add_sample(&from->faces[face], x, y, share, blend);
        }
    }
    for (int channel = 0; channel < 4; ++channel) {
        sum[channel] += weight * blend[channel] / blend[3];
    }
}

/* The cosines and sines of the samples across one pixel, whose angles start at `first`. */
static void spread_samples(double first, double pixel_angle, double samples[SAMPLES][2]) {
    for (int index = 0; index < SAMPLES; ++index) {
        const double angle = first + pixel_angle * (index + 0.5) / SAMPLES;
        samples[index][0] = cos(angle);
        samples[index][1] = sin(angle);
    }
}

static void stitch_row(const stitcher *from, size_t row, picture *whole) {
    const double pixel_angle = M_PI / (double)whole->height;
    double elevations[SAMPLES][2];
    spread_samples((double)row * pixel_angle - M_PI_2, pixel_angle, elevations);
    for (size_t column = 0; column < whole->width; ++column) {
        double longitudes[SAMPLES][2]; /* from east toward south */
        spread_samples((double)column * pixel_angle - M_PI, pixel_angle, longitudes);
        double sum[4] = {0};
        for (int index = 0; index < SAMPLES * SAMPLES; ++index) {
            const double *up = elevations[index / SAMPLES];
            const double *around = longitudes[index % SAMPLES];
            /* A sample's solid angle goes as the cosine of its elevation. */
            add_direction(from, (const double[3]){up[0] * around[0], up[1], up[0] * around[1]},
                          up[0], sum);
        }
        for (int channel = 0; channel < 4; ++channel) {
            whole->pixels[row * whole->width + column][channel] = (float)(sum[channel] / sum[3]);
        }
    }
}

void panorama_stitch(const picture faces[PANORAMA_FACES], picture *whole) {
    stitcher from = {.box = cube_for((int)whole->width), .faces = faces};
    for (int face = 0; face < PANORAMA_FACES; ++face) {
        camera_look_at((const double[3]){0}, FACE_DIRECTIONS[face], from.view_from_level[face]);
    }
    for (size_t row = 0; row < whole->height; ++row) {
        stitch_row(&from, row, whole);
    }
}
