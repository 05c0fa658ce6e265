#include "output/environment.h"

#include "core/bindings.h"
#include "gl/state.h"

#include <math.h>
#include <string.h>

typedef float face_sums[CUBE_FACES][HARMONICS][4];

// Two estimates whose harmonics differ by less than this share of the first are of the same scene.
static const float SAME_SCENE = 0.1F;

static void take_harmonics(cml_outputs *outputs, cml_gl *gl) {
    face_sums sums;
    uint64_t frame = 0;
    if (cml_readback_take(gl, &outputs->readback, sums, &frame) == 0 ||
        frame < outputs->first_wanted_frame) {
        return;
    }
    outputs->ambient_frame = frame;
    memset(outputs->ambient, 0, sizeof outputs->ambient);
    for (int face = 0; face < CUBE_FACES; face++) {
        for (int i = 0; i < 3 * HARMONICS; i++) {
            outputs->ambient[i / 3][i % 3] += sums[face][i / 3][i % 3];
        }
    }
}

cumulus_result cml_environment_prepare(cml_outputs *outputs, cml_output_kernels *kernels,
                                       cml_gl *gl, const cumulus_pass_desc *desc) {
    const int side = (int)desc->environment_resolution;
    const cml_texture_desc descs[] = {
        {"cube faces", GL_RGBA32F, {side, side, CUBE_FACES}, CML_ONE_LEVEL, CML_ACCOUNT_PASS},
        {"environment", GL_RGBA16F, {side, side, CUBE_FACES}, CML_CUBE_LEVELS, CML_ACCOUNT_PASS},
    };
    CML_TRY(cml_output_kernel_provide(kernels, gl, CML_KERNEL_FACE));
    CML_TRY(cml_output_kernel_provide(kernels, gl, CML_KERNEL_CUBE_LEVEL));
    CML_TRY(cml_output_kernel_provide(kernels, gl, CML_KERNEL_HARMONICS));
    CML_TRY(cml_buffer_provide(gl, GL_SHADER_STORAGE_BUFFER, sizeof(face_sums), "harmonics",
                               &outputs->sums));
    take_harmonics(outputs, gl);
    CML_TRY(cml_readback_prepare(gl, &outputs->readback, sizeof(face_sums)));
    return cml_outputs_fit(outputs, gl, descs, CML_COUNT(descs));
}

void cml_environment_cut(cml_outputs *outputs, uint64_t frame, const float *estimate) {
    // A host that cuts in every frame must still get the GPU's harmonics while its scene lasts.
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

void cml_environment_store_face(const cml_outputs *outputs, const cml_output_kernels *kernels,
                                cml_gl *gl, int face, const cml_texture *clouds, bool has_clouds) {
    const cml_texture *faces = &outputs->textures[CML_OUTPUT_FACES];
    const cml_program *kernel = &kernels->programs[CML_KERNEL_FACE];
    cml_texture_bind(gl, UNIT_SOURCE, clouds, CML_SAMPLER_NEAREST);
    cml_texture_bind_image(gl, IMAGE_OUTPUT, faces);
    cml_program_set_int(gl, kernel, LOCATION_HAS_CLOUDS, has_clouds);
    cml_program_set_int(gl, kernel, LOCATION_FACE, face);
    cml_kernel_run(gl, kernel, faces->size[0], faces->size[1], 1);
    cml_kernels_finish(gl);
}

void cml_environment_finish(cml_outputs *outputs, const cml_output_kernels *kernels, cml_gl *gl,
                            uint32_t frame) {
    const cml_texture *cube = &outputs->textures[CML_OUTPUT_CUBE];
    const cml_program *harmonics = &kernels->programs[CML_KERNEL_HARMONICS];
    const cml_program *filler = &kernels->programs[CML_KERNEL_CUBE_LEVEL];
    cml_texture_bind(gl, UNIT_SOURCE, &outputs->textures[CML_OUTPUT_FACES], CML_SAMPLER_LINEAR);
    cml_gl_bind_buffer_slot(gl, GL_SHADER_STORAGE_BUFFER, STORAGE_SLOT_ANSWERS, outputs->sums.name);
    cml_kernel_run(gl, harmonics, HARMONICS * harmonics->group_size[0],
                   CUBE_FACES * harmonics->group_size[1], 1);
    for (int level = 0; level < cube->levels; level++) {
        cml_gl_bind_image(gl, IMAGE_OUTPUT, cube->name, level, cube->format);
        cml_gl_bind_image(gl, IMAGE_SECOND_OUTPUT, cube->name, level - (level > 0), cube->format);
        cml_program_set_int(gl, filler, LOCATION_LEVEL, level);
        cml_kernel_run(gl, filler, cube->size[0] >> level, cube->size[1] >> level, CUBE_FACES);
        cml_outputs_hand_over(gl);
    }
    cml_readback_send(gl, &outputs->readback, &outputs->sums, sizeof(face_sums), frame);
    outputs->has_every_face = true;
}
