#include "weather/layer.h"

#include "field/layout.h"

#include <math.h>

// A cascade's corner moves in steps of this many cells, so its coarser atlases keep their lattices.
enum { CORNER_STEP = 2 * SLOT_ALIGNMENT, LEAST_ROWS = 16 };

// A cascade is used out to this share of its half width. The rest lets it lag behind the camera.
static const double USED_SHARE = 0.86;
// The optical depth of a cell is held to this, or each step of a distant ray would be all or
// nothing.
static const double MAX_CELL_DEPTH = 2.6;
// The detail noise repeats after this many ramps, as it does in a generated cumulus.
static const double DETAIL_RAMPS = 3.6;
static const double LIFE_CYCLE_S = 16384.0;
static const double RISE_M_PER_S = 1.2;
// Beyond these, a cloud is too few of the solver's cells wide.
static const int SOLVED_LEVELS = 3;

static int aligned(double cells) {
    return (int)lround(cells / SLOT_ALIGNMENT) * SLOT_ALIGNMENT;
}

static double cell_m(const cml_layer *layer, int level) {
    return ldexp(layer->kind->cell_m, level);
}

static double fraction(double value) {
    return value - floor(value);
}

static cumulus_result add_cascade(cml_layer *layer, cml_field *field, cml_gl *gl, int side) {
    const int level = layer->level_count;
    const int rows = layer->kind->rows;
    cumulus_volume *volume = &layer->cascades[level].volume;
    volume->content.cells[0] = volume->content.cells[2] = (uint32_t)side;
    volume->content.cells[1] =
        (uint32_t)aligned(fmax(rows * pow(0.67, level), fmin(rows, LEAST_ROWS)));
    CML_TRY(cml_field_add_cascade(field, gl, volume));
    volume->ring.family = layer->cascades[0].volume.seat + 1;
    layer->level_count++;
    return CUMULUS_OK;
}

cumulus_result cml_layer_create(cml_field *field, cml_gl *gl, const cumulus_weather_desc *desc,
                                const cumulus_layer *settings, int ordinal, cml_layer **layer) {
    cml_layer *made = cml_allocate(gl->hooks, sizeof *made, "a layer of weather");
    if (!made) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    made->kind = cml_cloud_kind_of(settings->type);
    made->ordinal = ordinal;
    made->seed = desc->seed * 2654435761U + settings->type * 8U + (uint32_t)ordinal;
    made->to = *settings;
    made->to.coverage = 0.0F;
    made->from = made->now = made->to;

    const int side = aligned((double)desc->resolution * made->kind->resolution_share);
    cumulus_result result = CUMULUS_OK;
    do {
        result = add_cascade(made, field, gl, side);
    } while (result == CUMULUS_OK && made->level_count < CML_MAX_LEVELS &&
             0.5 * side * cell_m(made, made->level_count - 1) < made->kind->reach_m);
    if (result != CUMULUS_OK) {
        cml_layer_destroy(made, field, gl->hooks);
        return result;
    }
    *layer = made;
    return CUMULUS_OK;
}

void cml_layer_destroy(cml_layer *layer, cml_field *field, cml_hooks *hooks) {
    for (int level = 0; level < layer->level_count; level++) {
        cml_field_remove(field, &layer->cascades[level].volume);
    }
    cml_release(hooks, layer, sizeof *layer);
}

static cml_vector offset_at(const cml_layer *layer, double time) {
    const double elapsed = time - layer->offset_time;
    return (cml_vector){{layer->offset.at[0] + layer->to.wind[0] * elapsed, 0.0,
                         layer->offset.at[2] + layer->to.wind[2] * elapsed}};
}

void cml_layer_change(cml_layer *layer, const cumulus_layer *to, double time, double duration) {
    layer->offset = offset_at(layer, time);
    layer->offset_time = time;
    layer->from = layer->now;
    layer->to = *to;
    layer->start = time;
    layer->duration = duration;
}

static float blend(float from, float to, double share) {
    return (float)(from + (to - from) * share);
}

bool cml_layer_advance(cml_layer *layer, double time) {
    if (layer->duration <= 0.0 || time >= layer->start + layer->duration) {
        layer->duration = 0.0;
        layer->now = layer->to;
        return true;
    }
    const double x = fmax((time - layer->start) / layer->duration, 0.0);
    const double share = x * x * (3.0 - 2.0 * x);
    layer->now.coverage = blend(layer->from.coverage, layer->to.coverage, share);
    layer->now.base = blend(layer->from.base, layer->to.base, share);
    layer->now.thickness = blend(layer->from.thickness, layer->to.thickness, share);
    layer->now.density = blend(layer->from.density, layer->to.density, share);
    return false;
}

// The eye in a cascade's cells, east or south.
static double eye_in_cells(const cml_layer *layer, int level, const cml_weather_moment *moment,
                           int axis) {
    return (moment->eye.at[2 * axis] - offset_at(layer, moment->time).at[2 * axis]) /
           cell_m(layer, level);
}

static int wrapped(double cells) {
    const double period = 4294967296.0;
    return (int)(fraction(cells / period + 0.5) * period - 0.5 * period);
}

cml_cascade_plan cml_layer_plan(const cml_layer *layer, int level,
                                const cml_weather_moment *moment) {
    const cml_cloud_kind *kind = layer->kind;
    const uint32_t *cells = layer->cascades[level].volume.content.cells;
    const double cell = cell_m(layer, level);
    const float unit_m = 0.5F * kind->cell_m;
    cml_cascade_plan plan = {
        .record = {
            .level = level,
            .seed = (int)(layer->seed >> 1 ^ layer->seed << 8) & 0x7ffffff,
            .cells = {(int)cells[0], (int)cells[1], (int)cells[2]},
            .is_outermost = level == layer->level_count - 1,
            .unit_m = unit_m,
            .thickness_m = layer->now.thickness,
            .coverage = layer->now.coverage,
            .ramp_m = (float)fmax(kind->ramp_m, 1.5 * cell * (1.0 - 0.9 * kind->sheet)),
            .life_phase = (float)fraction(moment->evolved_time / LIFE_CYCLE_S),
            .rise = (float)fraction(moment->evolved_time * RISE_M_PER_S / kind->billow_period_m),
            .cloud_shift = ilogbf(kind->cloud_m / unit_m),
            .billow_shift = ilogbf(kind->billow_period_m / unit_m),
            .sheet = kind->sheet,
            .billow_m = fminf(kind->billow_m, 0.3F * layer->now.thickness),
            .anvil = kind->anvil,
            .decay = kind->decay,
            .streak = kind->streak,
        }};
    const cml_vector carried =
        moment->map_drifts ? (cml_vector){{0}} : offset_at(layer, moment->time);
    for (int axis = 0; axis < 2; axis++) {
        const double corner = eye_in_cells(layer, level, moment, axis) - 0.5 * cells[0];
        plan.corner[axis] = round(corner / CORNER_STEP) * CORNER_STEP;
        plan.record.corner[axis] = wrapped(plan.corner[axis]);
        const double map_m = moment->map_size_m[axis];
        if (map_m > 0.0 && layer->now.type != CUMULUS_CLOUD_CIRRUS) {
            plan.record.map_corner[axis] =
                (float)fraction((plan.corner[axis] * cell + carried.at[2 * axis]) / map_m);
            plan.record.map_per_cell[axis] = (float)(cell / map_m);
        }
    }
    return plan;
}

double cml_layer_eye_offset(const cml_layer *layer, int level, const cml_weather_moment *moment) {
    const cml_cascade_plan *plan = &layer->cascades[level].plan;
    const double half = 0.5 * plan->record.cells[0];
    return fmax(fabs(eye_in_cells(layer, level, moment, 0) - plan->corner[0] - half),
                fabs(eye_in_cells(layer, level, moment, 1) - plan->corner[1] - half)) /
           half;
}

static void place_cascade(cml_layer *layer, int level, const cml_weather_moment *moment) {
    const cml_cloud_kind *kind = layer->kind;
    const cml_cascade_plan *plan = &layer->cascades[level].plan;
    cumulus_volume *volume = &layer->cascades[level].volume;
    const double cell = cell_m(layer, level);
    const double row_m = (double)plan->record.thickness_m / plan->record.cells[1];
    const double extinction = (double)kind->extinction_per_m * layer->now.density;
    volume->ring.thinning =
        (float)fmax(extinction * cbrt(cell * cell * row_m) / MAX_CELL_DEPTH, 1.0);
    volume->desc = (cumulus_volume_desc){
        .visible = layer->cascades[level].is_built,
        .extinction = (float)extinction / volume->ring.thinning,
        .albedo = 1.0F,
        .anisotropy = CML_DROPLET_ANISOTROPY,
        .detail = 1.0F,
        .detail_size = (float)(DETAIL_RAMPS * plan->record.ramp_m),
        .sharpness = kind->sharpness,
    };
    const cml_vector corner = {{plan->corner[0], 0.0, plan->corner[1]}};
    volume->content.local_from_cells =
        cml_matrix_product(cml_scaling(cell, row_m, cell), cml_translation(corner));
    volume->content.peak_density = 1.0F;
    volume->content.is_nubis = true;
    volume->content.noise_stretch = 8.0F * kind->streak;

    cml_vector place = offset_at(layer, moment->time);
    place.at[1] = layer->now.base;
    const cml_matrix swelling =
        cml_scaling(1.0, (double)layer->now.thickness / plan->record.thickness_m, 1.0);
    cml_volume_derive(volume, cml_matrix_product(cml_translation(place), swelling),
                      (cml_vector){{0}});

    // The detail belongs to the layer, not to the cascade, and rises through it.
    const cml_vector periods = cml_volume_noise_per_cell(volume);
    volume->drift.offset =
        (cml_vector){{fraction(corner.at[0] * periods.at[0]),
                      fraction(-moment->evolved_time * RISE_M_PER_S / volume->desc.detail_size),
                      fraction(corner.at[2] * periods.at[2])}};
}

float cml_layer_cover(const cml_layer *layer) {
    return layer->now.type == CUMULUS_CLOUD_CIRRUS ? 0.0F : layer->now.coverage;
}

float cml_layer_diffuse_transmittance(const cml_layer *layer) {
    // About this share of a cloudy column holds cloud at the type's full extinction.
    const float filled_share = 0.45F;
    const float depth =
        layer->kind->extinction_per_m * layer->now.density * layer->now.thickness * filled_share;
    return 1.0F / (1.0F + 0.75F * (1.0F - CML_DROPLET_ANISOTROPY) * depth);
}

void cml_layer_place(cml_layer *layer, const cml_weather_moment *moment) {
    const double finest_half_m =
        0.5 * layer->cascades[0].volume.content.cells[0] * cell_m(layer, 0);
    double inner_m = 0.0;
    for (int level = 0; level < layer->level_count; level++) {
        cml_ring *ring = &layer->cascades[level].volume.ring;
        place_cascade(layer, level, moment);
        const double share = fmin(USED_SHARE, 0.99 - cml_layer_eye_offset(layer, level, moment));
        ring->inner_m = inner_m;
        ring->outer_m = inner_m = fmax(inner_m, share * ldexp(finest_half_m, level));
        if (level == layer->level_count - 1) {
            ring->outer_m = INFINITY;
        }
        const bool is_solved = level < SOLVED_LEVELS && layer->now.type != CUMULUS_CLOUD_CIRRUS;
        ring->solved_until_m = is_solved ? USED_SHARE * ldexp(finest_half_m, SOLVED_LEVELS - 1) : 0.0;
        ring->cover = cml_layer_cover(layer);
        ring->corner[0] = layer->cascades[level].plan.corner[0];
        ring->corner[1] = layer->cascades[level].plan.corner[1];
    }
}
