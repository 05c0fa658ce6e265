#include "weather/builder.h"

#include "core/scalar.h"
#include "gl/kernel.h"
#include "schedule/scheduler.h"

#include <math.h>
#include <string.h>

enum { STEP_PLAN, STEP_SLABS, STEP_DISTANCES };

// In the scheduler's units: for each column of the plan; for each cell that is generated, by form;
// and for each cell in a later step.
static const double PLAN_COST = 200.0;
static const double CELL_COSTS[] = {
    [FORM_HEAP] = 45.0, [FORM_SHEET] = 15.0, [FORM_STORM] = 60.0, [FORM_CIRRUS] = 8.0};
static const double LATER_STEP_COST = 4.0;
// A step generates about this much.
static const double SLAB_COST = 45e6;

// In the finest cells: as far as the lean, the eddies and a bubble can look beside a column.
enum { PLAN_MARGIN = (int)MOST_LEAN_CELLS + 24 };

cumulus_result cml_builder_start(cml_builder *builder, cml_gl *gl, const cml_noise *noise) {
    builder->noise = noise;
    CML_TRY(cml_kernels_prepare(gl, cml_kernels_weather_plan));
    CML_TRY(cml_kernels_prepare(gl, cml_kernels_weather_cascade));
    return cml_buffer_create(gl, CML_UNIFORM_BUFFER, sizeof(struct layer_record),
                             "layer of weather", &builder->record_buffer);
}

void cml_builder_stop(cml_builder *builder, cml_gl *gl) {
    cml_textures_destroy(gl, builder->scratch, CML_DISTANCE_SCRATCH);
    cml_atlas_destroy(&builder->staging, gl);
    cml_textures_destroy(gl, &builder->plans, 1);
    cml_buffer_destroy(gl, &builder->record_buffer);
}

cumulus_result cml_builder_fit(cml_builder *builder, cml_gl *gl, const int size[3]) {
    if (memcmp(size, builder->staging.size, sizeof builder->staging.size) == 0) {
        return CUMULUS_OK;
    }
    const cml_slot slot = {{0}, {size[0], size[1], size[2]}};
    cml_texture scratch[CML_DISTANCE_SCRATCH] = {{0}};
    cml_texture plans = {0};
    cumulus_result result = CUMULUS_OK;
    if (size[0] > 0) {
        const int side = size[0] + 2 * (PLAN_MARGIN + SLOT_MARGIN);
        const cml_texture_desc desc = {
            "plan of weather", FORMAT_RGBA16F, {side, side, 2}, CML_LAYERS, CML_ACCOUNT_FIELD};
        CML_TRY(cml_textures_create(gl, &desc, 1, &plans));
        result = cml_distance_scratch_create(gl, &slot, scratch);
    }
    cml_atlas staging = {0};
    if (result == CUMULUS_OK) {
        result = cml_atlas_create(gl, size, CML_BYTES, &staging);
    }
    if (result != CUMULUS_OK) {
        cml_textures_destroy(gl, &plans, 1);
        cml_textures_destroy(gl, scratch, CML_DISTANCE_SCRATCH);
        return result;
    }
    cml_textures_destroy(gl, builder->scratch, CML_DISTANCE_SCRATCH);
    cml_atlas_destroy(&builder->staging, gl);
    cml_textures_destroy(gl, &builder->plans, 1);
    builder->plans = plans;
    builder->staging = staging;
    memcpy(builder->scratch, scratch, sizeof scratch);
    builder->cascade = NULL;
    return CUMULUS_OK;
}

cml_weather_resources cml_builder_upload(cml_builder *builder, cml_gl *gl,
                                         const struct layer_record *record, const cml_map *map) {
    cml_buffer_fill(gl, &builder->record_buffer, record, sizeof *record);
    const cml_texture *noise = builder->noise->textures;
    return (cml_weather_resources){.layer_block = {&builder->record_buffer, CML_READ},
                                   .white_noise = {&noise[CML_NOISE_WHITE], CML_TILING},
                                   .billow_noise = {&noise[CML_NOISE_DETAIL], CML_TRILINEAR_TILING},
                                   .weather_map = map ? cml_map_sampled(map)
                                                      : (cml_sampled){&cml_no_texture, CML_LINEAR}};
}

void cml_builder_begin(cml_builder *builder, cml_cascade *cascade, const cml_cloud_kind *kind,
                       const cml_cascade_plan *plan) {
    builder->cascade = cascade;
    builder->kind = kind;
    builder->plan = *plan;
    builder->step = STEP_PLAN;
    builder->next_slice = 0;
}

// In the level frame.
static float corner_m(const cml_builder *builder, int axis, int margin) {
    const cml_cascade_plan *plan = &builder->plan;
    return (float)((plan->corner[axis] - margin) * cml_cell_m(builder->kind, plan->level) -
                   plan->chart.foot[axis]);
}

static int plan_margin(const cml_builder *builder) {
    return (PLAN_MARGIN >> builder->plan.level) + 2 * SLOT_MARGIN;
}

static void store_plans(cml_builder *builder, cml_gl *gl) {
    const cml_cascade_plan *plan = &builder->plan;
    const int margin = plan_margin(builder);
    const int side = (int)builder->cascade->volume.content.cells[0] + 2 * margin;
    CML_DISPATCH_VARIANT(
        gl, weather_plan, cml_kernels_weather_plan[builder->kind->form.form],
        .size = {side, side, 1},
        .weather = cml_builder_upload(builder, gl, &plan->record, plan->map),
        .plan_image = {&builder->plans, CML_WRITE},
        .parameters = {.corner_m = {corner_m(builder, 0, margin), corner_m(builder, 1, margin)},
                       .cell_m = (float)cml_cell_m(builder->kind, plan->level),
                       .side = side});
}

// The cost of one slice of texels along Z.
static double slice_cost(const cml_builder *builder, const cml_slot *slot) {
    return CELL_COSTS[builder->kind->form.form] * slot->size[0] * slot->size[1];
}

// A step generates so many slices, in whole work groups.
static int slab_slices(const cml_builder *builder, const cml_slot *slot) {
    const int group = cml_kernels_weather_cascade[0]->group_size[1];
    const int slices = group * (int)ceil(SLAB_COST / (group * slice_cost(builder, slot)));
    return cml_min(slices, slot->size[2] - builder->next_slice);
}

static void generate_slab(cml_builder *builder, cml_gl *gl, const cml_slot *slot) {
    const cml_texture *staging = builder->staging.textures;
    const cml_cascade_plan *plan = &builder->plan;
    const uint32_t *cells = builder->cascade->volume.content.cells;
    const double cell_m = cml_cell_m(builder->kind, plan->level);
    const int slices = slab_slices(builder, slot);
    CML_DISPATCH_VARIANT(
        gl, weather_cascade, cml_kernels_weather_cascade[builder->kind->form.form],
        .size = {slot->size[0], slices, slot->size[1] / SLOT_ALIGNMENT},
        .weather = cml_builder_upload(builder, gl, &plan->record, plan->map),
        .plans = {&builder->plans, CML_LINEAR},
        .profile_image = {&staging[CML_ATLAS_PROFILE], CML_WRITE_UNORDERED},
        .traits_image = {&staging[CML_ATLAS_TRAITS], CML_WRITE_UNORDERED},
        .parameters = {.cells = {(int)cells[0], (int)cells[1], (int)cells[2]},
                       .warp_shift = cml_warp_shift(builder->kind, cell_m),
                       .corner_m = {corner_m(builder, 0, 0),
                                    (float)(plan->record.base_m + plan->slab.bottom_m),
                                    corner_m(builder, 1, 0)},
                       .cell_m = (float)cell_m,
                       .row_m = (float)((plan->slab.top_m - plan->slab.bottom_m) / cells[1]),
                       .plan_margin = plan_margin(builder),
                       .first_z = builder->next_slice});
    builder->next_slice += slices;
}

double cml_builder_next_cost(const cml_builder *builder) {
    const cml_slot slot = cml_slot_for(builder->cascade->volume.content.cells);
    const double columns = (double)slot.size[0] * slot.size[2];
    return CML_DISPATCH_COST + (builder->step == STEP_PLAN ? PLAN_COST * columns
                                : builder->step == STEP_SLABS
                                    ? slice_cost(builder, &slot) * slab_slices(builder, &slot)
                                    : LATER_STEP_COST * columns * slot.size[1]);
}

void cml_builder_step(cml_builder *builder, cml_gl *gl, cml_field *field) {
    cml_cascade *cascade = builder->cascade;
    const cml_slot slot = cml_slot_for(cascade->volume.content.cells);
    const int step = builder->step++;
    if (step == STEP_PLAN) {
        store_plans(builder, gl);
    } else if (step == STEP_SLABS) {
        generate_slab(builder, gl, &slot);
        builder->step -= builder->next_slice < slot.size[2];
    } else if (step < STEP_DISTANCES + CML_DISTANCE_STEPS) {
        cml_distance_step(gl, &builder->staging, &slot, builder->scratch, step - STEP_DISTANCES);
    } else {
        cml_field_refill(field, gl, &cascade->volume, &builder->staging);
        cascade->volume.ring.is_forming =
            cascade->is_built && cascade->plan.record.coverage == 0.0F;
        cascade->plan = builder->plan;
        cascade->is_built = true;
        builder->cascade = NULL;
    }
}
