#include "output/environment.h"

#include "core/scalar.h"

#include <math.h>
#include <string.h>

typedef float strip_sums[CUBE_FACES * FACE_STRIPS][HARMONICS][4];

// Two estimates are of the same scene if no harmonic differs by this share of the constant term.
static const float SAME_SCENE = 0.1F;

static void take_harmonics(cml_outputs *outputs, cml_gl *gl) {
    strip_sums sums;
    uint64_t frame = 0;
    if (cml_readback_take(gl, &outputs->readback, sums, &frame) == 0 ||
        frame < outputs->first_wanted_frame) {
        return;
    }
    outputs->ambient_frame = frame;
    memset(outputs->ambient, 0, sizeof outputs->ambient);
    for (int strip = 0; strip < CUBE_FACES * FACE_STRIPS; strip++) {
        for (int i = 0; i < 3 * HARMONICS; i++) {
            outputs->ambient[i / 3][i % 3] += sums[strip][i / 3][i % 3];
        }
    }
}

cumulus_result cml_environment_prepare(cml_outputs *outputs, cml_gl *gl,
                                       const cumulus_pass_desc *desc) {
    const int side = (int)desc->environment_resolution;
    const cml_texture_desc descs[] = {
        CML_PASS_TEXTURE("cube faces", FORMAT_RGBA32F, CML_ONE_LEVEL, side, side, CUBE_FACES),
        CML_PASS_TEXTURE("environment", FORMAT_RGBA16F, CML_CUBE_LEVELS, side, side, CUBE_FACES),
    };
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_face));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_cube_levels));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_harmonics));
    CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER, sizeof(strip_sums), "harmonics",
                               &outputs->sums));
    take_harmonics(outputs, gl);
    CML_TRY(cml_readback_prepare(gl, &outputs->readback, sizeof(strip_sums)));
    return cml_outputs_fit(outputs, gl, descs, CML_COUNT(descs));
}

void cml_environment_cut(cml_outputs *outputs, uint64_t frame, const float *estimate) {
    // A host may report a cut in every frame, and must still get the GPU's result if nothing
    // changes.
    bool is_same = outputs->estimate_frame > 0 && outputs->estimate_frame + 1 == frame;
    for (int i = 0; i < 3 * HARMONICS; i++) {
        is_same = is_same && fabsf(estimate[i] - outputs->estimate[i / 3][i % 3]) <=
                                 SAME_SCENE * estimate[i % 3];
    }
    memcpy(outputs->estimate, estimate, sizeof outputs->estimate);
    outputs->estimate_frame = frame;
    if (!is_same) {
        outputs->first_wanted_frame = frame;
        outputs->ambient_frame = 0;
    }
    if (outputs->ambient_frame == 0) {
        memcpy(outputs->ambient, estimate, sizeof outputs->ambient);
    }
}

cumulus_frame cml_environment_frame(const cumulus_frame *frame, const cumulus_pass_desc *desc,
                                    cml_vector eye, double near_plane, int face) {
    // Along each face's columns, along its rows, and away from it (OpenGL 4.3, table 8.18).
    static const cml_vector AXES[CUBE_FACES][3] = {
        {{{0, 0, -1}}, {{0, -1, 0}}, {{-1, 0, 0}}}, {{{0, 0, 1}}, {{0, -1, 0}}, {{1, 0, 0}}},
        {{{1, 0, 0}}, {{0, 0, 1}}, {{0, -1, 0}}},   {{{1, 0, 0}}, {{0, 0, -1}}, {{0, 1, 0}}},
        {{{1, 0, 0}}, {{0, -1, 0}}, {{0, 0, -1}}},  {{{-1, 0, 0}}, {{0, -1, 0}}, {{0, 0, 1}}},
    };
    const int32_t side = FACE_RAYS * (int32_t)desc->environment_resolution;
    cumulus_frame made = {
        .viewport = {0, 0, side, side},
        .view = {[15] = 1},
        .projection = {[0] = 1, [5] = 1, [10] = -1, [11] = -1, [14] = -2 * near_plane},
        .time = frame->time,
        .exposure = frame->exposure,
    };
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            made.view[4 * column + row] = AXES[face][row].at[column];
        }
        made.view[12 + row] = -cml_vector_dot(AXES[face][row], eye);
    }
    return made;
}

void cml_environment_store_face(const cml_outputs *outputs, cml_gl *gl,
                                const cml_shared_sets *shared, int face,
                                const cml_texture *clouds) {
    const cml_texture *faces = &outputs->textures[CML_OUTPUT_FACES];
    const int side = FACE_RAYS * faces->size[0];
    CML_DISPATCH(gl, output_face, .size = {side, side, 1}, .frame = shared->frame,
                 .sky = shared->sky, .clouds = {clouds, CML_NEAREST}, .faces = {faces, CML_WRITE},
                 .parameters = {.has_clouds = clouds->name != 0, .face = face});
}

static void halve_cube(const cml_outputs *outputs, cml_gl *gl, const cml_shared_sets *shared,
                       int first_level) {
    const cml_texture *cube = &outputs->textures[CML_OUTPUT_CUBE];
    // Images beyond the last level are not written, and are given that one.
    cml_texture levels[1 + CUBE_TILE_HALVINGS];
    for (int i = 0; i <= CUBE_TILE_HALVINGS; i++) {
        levels[i] = cml_texture_level(cube, cml_min(first_level + i, cube->levels - 1));
    }
    const int side = cube->size[0] >> (first_level + 1);
    CML_DISPATCH(gl, output_cube_levels, .size = {side, side, CUBE_FACES}, .frame = shared->frame,
                 .faces = {&outputs->textures[CML_OUTPUT_FACES], CML_NEAREST},
                 .first_image = {&levels[0], CML_WRITE}, .second_image = {&levels[1], CML_WRITE},
                 .third_image = {&levels[2], CML_WRITE}, .fourth_image = {&levels[3], CML_WRITE},
                 .fifth_image = {&levels[4], CML_WRITE}, .sixth_image = {&levels[5], CML_WRITE},
                 .parameters = {.first_level = first_level});
}

void cml_environment_finish(cml_outputs *outputs, cml_gl *gl, const cml_shared_sets *shared,
                            uint32_t frame) {
    // In this order, the first two dispatches need no barrier between them.
    halve_cube(outputs, gl, shared, 0);
    CML_DISPATCH(gl, output_harmonics, .groups = {1, FACE_STRIPS, CUBE_FACES},
                 .faces = {&outputs->textures[CML_OUTPUT_FACES], CML_LINEAR},
                 .sum_table = {&outputs->sums, CML_WRITE});
    const int last_level = outputs->textures[CML_OUTPUT_CUBE].levels - 1;
    for (int level = CUBE_TILE_HALVINGS; level < last_level; level += CUBE_TILE_HALVINGS) {
        halve_cube(outputs, gl, shared, level);
    }
    cml_readback_send(gl, &outputs->readback, &outputs->sums, sizeof(strip_sums), frame);
    outputs->has_every_face = true;
}
