#include "field/billows.h"

#include "core/bindings.h"
#include "field/billow_layout.h"
#include "field/puffs.h"

#include <math.h>

enum { GENERATIONS = 3 };

_Static_assert((int)CML_BILLOW_SCRATCH == (int)CML_DISTANCE_SCRATCH, "one serves as the other");

// Of each generation's spacing to the one before.
static const double BUD_RATIO = 0.46;
// The cells cannot draw closer buds, so those only swell less. It also bounds a work group's list.
static const double LEAST_SPACING = 3.5;
// In ramps, as in a generated cloud.
static const double NOISE_PERIOD = 31.0;

float cml_billows_height(const cml_billows *billows) {
    return (float)fmax(BILLOW_SKIN * billows->ramp + 0.75 * billows->size,
                       BILLOW_FRINGE * billows->ramp + 0.45 * billows->size);
}

cumulus_result cml_billows_scratch_create(cml_gl *gl, const cml_slot *slot,
                                          cml_texture scratch[CML_BILLOW_SCRATCH]) {
    const int *size = slot->size;
    const cml_texture_desc desc = {
        "billow scratch", GL_R16F, {size[0], size[1], size[2]}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER};
    return cml_textures_create(gl, (const cml_texture_desc[]){desc, desc}, CML_BILLOW_SCRATCH,
                               scratch);
}

static void run(cml_gl *gl, const cml_program *kernel, const cml_texture *target,
                const int size[3]) {
    cml_texture_bind_image(gl, IMAGE_OUTPUT, target);
    cml_program_set_ints(gl, kernel, LOCATION_SLOT_SIZE, size);
    cml_kernel_run(gl, kernel, size[0], size[1], size[2]);
    cml_kernels_finish(gl);
}

static void describe_buds(const cml_billows *billows, const cml_gl *gl, int generation) {
    const cml_program *kernel = billows->bud_kernel;
    const double wanted = billows->size * pow(BUD_RATIO, generation);
    const double spacing = fmax(wanted, LEAST_SPACING);
    float lattice[4] = {[3] = (float)spacing};
    for (int axis = 0; axis < 3; axis++) {
        lattice[axis] = (float)fmod(billows->corner.at[axis] / spacing, BUD_PERIOD);
    }
    uint64_t stream = (uint64_t)billows->seed * GENERATIONS + (uint64_t)generation;
    cml_program_set_int(gl, kernel, LOCATION_BUD_KEY, (int)(cml_random(&stream) * 0x1p22F));
    cml_program_set_floats(gl, kernel, LOCATION_BUD_LATTICE, lattice);
    cml_program_set_floats(
        gl, kernel, LOCATION_BUD_STYLE,
        (const float[]){(float)(wanted / spacing), (float)billows->reach, 0.0F, 0.0F});
}

void cml_billows_grow(const cml_billows *billows, cml_gl *gl, const cml_program *body,
                      const cml_slot *slot) {
    run(gl, body, &billows->scratch[0], slot->size);
    for (int generation = 0; generation < GENERATIONS; generation++) {
        const int from = generation % 2;
        describe_buds(billows, gl, generation);
        cml_texture_bind(gl, UNIT_SOURCE, &billows->scratch[from], CML_SAMPLER_LINEAR);
        run(gl, billows->bud_kernel, &billows->scratch[1 - from], slot->size);
    }
}

void cml_billows_finish(const cml_billows *billows, const cml_field *field, cml_gl *gl,
                        const cml_program *kernel, const cml_slot *slot) {
    const double period = NOISE_PERIOD * billows->ramp;
    uint64_t stream = ~(uint64_t)billows->seed;
    float noise[4] = {[3] = (float)(1.0 / period)};
    int cells[3];
    for (int axis = 0; axis < 3; axis++) {
        noise[axis] = (float)fmod(billows->corner.at[axis] / period, 1.0) + cml_random(&stream);
        cells[axis] = (int)billows->cells[axis];
    }
    cml_program_set_ints(gl, kernel, LOCATION_BILLOW_CELLS, cells);
    cml_program_set_floats(gl, kernel, LOCATION_BILLOW_NOISE, noise);
    cml_program_set_floats(
        gl, kernel, LOCATION_BILLOW_STYLE,
        (const float[]){billows->ramp, billows->wispiness, (float)billows->reach, 0.0F});
    cml_texture_bind(gl, UNIT_SOURCE, &billows->scratch[GENERATIONS % 2], CML_SAMPLER_NEAREST);
    cml_texture_bind(gl, UNIT_NOISE, &field->noise.textures[CML_NOISE_SHAPE], CML_SAMPLER_TILING);
    cml_texture_bind_image(gl, IMAGE_SECOND_OUTPUT, &field->atlas.textures[CML_ATLAS_TRAITS]);
    cml_program_set_ints(gl, kernel, LOCATION_SLOT_ORIGIN, slot->origin);
    run(gl, kernel, &field->atlas.textures[CML_ATLAS_PROFILE], slot->size);
}
