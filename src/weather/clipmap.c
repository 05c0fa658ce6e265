#include "weather/clipmap.h"

#include "core/scalar.h"
#include "field/layout.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

// A cascade's corner moves in steps of this many cells, so its coarser atlases keep their lattices.
enum { CORNER_STEP = 2 * SLOT_ALIGNMENT, LEAST_ROWS = 16 };

// A cascade is used out to this share of its half width. The rest lets it lag behind the camera.
static const double USED_SHARE = 0.86;
// When it lags further, its ring shrinks to stay within this share.
static const double INNER_SHARE = 0.99;
// Each cascade has this share of the rows of the finer one before it.
static const double ROW_SHARE = 0.67;
// The horizon is the Earth's, and is followed out to here.
static const double EARTH_RADIUS_M = 6371e3;
static const double MAX_REACH_M = 1000e3;
// The detail noise's period, in widths of the cloud's soft edge. A generated cumulus has the same.
static const double DETAIL_RAMPS = 3.6;
// It is warped over at most this many periods, and at least half as many, so that no tile shows.
static const double WARP_PERIODS = 10.0;
// Cirrus has its fibres in its cells, so its detail noise is weak, and stretched eastward.
static const float CIRRUS_STRETCH = 20.0F;
static const float CIRRUS_DETAIL = 0.3F;
static const double LIFE_CYCLE_S = 16384.0; // the period of cascade_record.life_phase
static const double RISE_M_PER_S = 1.2;     // of the billows and the detail, through the cloud
// Only this many cascades get solved light. In coarser ones a cloud is too few cells wide.
static const int SOLVED_LEVELS = 3;

static int aligned(double cells) {
    return (int)lround(cells / SLOT_ALIGNMENT) * SLOT_ALIGNMENT;
}

static double cell_m(const cml_layer *layer, int level) {
    return ldexp(layer->kind->cell_m, level);
}

// Detail grows with the cells, to hide them. A flat layer has less to hide.
static double detail_size_m(const cml_cloud_kind *kind, double cell) {
    const bool is_flat = kind->form == FORM_SHEET || kind->form == FORM_CIRRUS;
    return DETAIL_RAMPS * fmax(kind->ramp_m, (is_flat ? 0.25 : 1.5) * cell);
}

static double fraction(double value) {
    return value - floor(value);
}

cumulus_result cml_layer_add_cascades(cml_layer *layer, cml_field *field, cml_gl *gl,
                                      uint32_t resolution) {
    const int side = aligned((double)resolution * layer->kind->resolution_share);
    const int rows = layer->kind->rows;
    cumulus_volume *volumes[CML_MAX_LEVELS];
    int count = 0;
    do {
        volumes[count] = &layer->clipmaps->cascades[count].volume;
        const int height = aligned(fmax(rows * pow(ROW_SHARE, count), fmin(rows, LEAST_ROWS)));
        volumes[count++]->content =
            (cml_content){.cells = {(uint32_t)side, (uint32_t)height, (uint32_t)side},
                          .peak_density = 1.0F,
                          .is_nubis = true};
    } while (count < CML_MAX_LEVELS &&
             0.5 * side * cell_m(layer, count - 1) < layer->kind->reach_m);
    CML_TRY(cml_field_add_cascades(field, gl, volumes, count));
    layer->clipmaps->level_count = count;
    return CUMULUS_OK;
}

// The eye in cells of that width, east or south.
static double eye_in_cells(const cml_layer *layer, double cell, const cml_weather_moment *moment,
                           ptrdiff_t axis) {
    return (moment->eye.at[2 * axis] - cml_layer_offset_at(layer, moment->time).at[2 * axis]) /
           cell;
}

// How many times a cascade's cells are doubled. The outermost widens until it holds the horizon:
// where the layer sinks behind the ground or, from above, behind itself.
static int doublings_of(const cml_layer *layer, int level, const cml_weather_moment *moment) {
    if (level < layer->clipmaps->level_count - 1) {
        return level;
    }
    const double height_m = fmax(fmax(layer->now.base, moment->eye.at[1] - layer->now.base), 0.0);
    const double reach_m = fmin(sqrt(2.0 * EARTH_RADIUS_M * height_m), MAX_REACH_M);
    const double full_cells =
        FULL_COVER_SHARE * 0.5 * layer->clipmaps->cascades[level].volume.content.cells[0];
    while (full_cells * cell_m(layer, level) < reach_m) {
        level++;
    }
    return level;
}

static int wrapped(double cells) {
    const double period = 4294967296.0;
    return (int)(fraction(cells / period + 0.5) * period - 0.5 * period);
}

cml_cascade_plan cml_layer_plan(const cml_layer *layer, int level,
                                const cml_weather_moment *moment) {
    const cml_cloud_kind *kind = layer->kind;
    const uint32_t *cells = layer->clipmaps->cascades[level].volume.content.cells;
    const int doublings = doublings_of(layer, level, moment);
    const double cell = cell_m(layer, doublings);
    const float unit_m = 0.5F * kind->cell_m;
    cml_cascade_plan plan = {
        .record = {
            .level = doublings,
            .seed = (int)(layer->seed >> 1 ^ layer->seed << 8) & 0x7ffffff,
            .cells = {(int)cells[0], (int)cells[1], (int)cells[2]},
            .is_outermost = level == layer->clipmaps->level_count - 1,
            .unit_m = unit_m,
            .thickness_m = layer->now.thickness,
            .coverage = layer->now.coverage,
            .ramp_m = kind->ramp_m,
            .life_phase = (float)fraction(moment->evolved_time / LIFE_CYCLE_S),
            .rise = (float)fraction(moment->evolved_time * RISE_M_PER_S / kind->billow_period_m),
            .cloud_shift = ilogbf(kind->cloud_m / unit_m),
            .billow_shift = ilogbf(kind->billow_period_m / unit_m),
            .form = kind->form,
            .billow_m = fminf(kind->billow_m, 0.3F * layer->now.thickness),
            .growth = kind->growth,
            .decay = kind->decay,
            .warp_shift = ilogb(WARP_PERIODS * detail_size_m(kind, cell) / unit_m),
        }};
    const bool has_own_map = cml_map_exists(&layer->map);
    const cml_map *map = has_own_map ? &layer->map : moment->shared_map;
    plan.map = map;
    plan.map_revision = map->revision;
    const cml_vector carried =
        map->drifts ? (cml_vector){{0}} : cml_layer_offset_at(layer, moment->time);
    for (ptrdiff_t axis = 0; axis < 2; axis++) {
        const double corner = eye_in_cells(layer, cell, moment, axis) - 0.5 * cells[0];
        plan.corner[axis] = round(corner / CORNER_STEP) * CORNER_STEP;
        plan.record.corner[axis] = wrapped(plan.corner[axis]);
        const double map_m = map->size[axis] * map->texel_m;
        if (map_m > 0.0 && (has_own_map || layer->now.type != CUMULUS_CLOUD_CIRRUS)) {
            plan.record.map_corner[axis] = (float)fraction(
                (plan.corner[axis] * cell + carried.at[2 * axis] - map->corner_m[axis]) / map_m);
            plan.record.map_per_cell[axis] = (float)(cell / map_m);
        }
    }
    return plan;
}

bool cml_layer_is_in_reach(const cml_layer *layer, int level, cml_vector eye) {
    const double half_m =
        0.5 * layer->clipmaps->cascades[level].volume.content.cells[0] * cell_m(layer, level);
    const double above_base_m = eye.at[1] - layer->now.base;
    return level == layer->clipmaps->level_count - 1 ||
           fmax(-above_base_m, above_base_m - layer->now.thickness) < half_m;
}

double cml_layer_eye_offset(const cml_layer *layer, int level, const cml_weather_moment *moment) {
    const cml_cascade_plan *plan = &layer->clipmaps->cascades[level].plan;
    if (!layer->clipmaps->cascades[level].is_built) {
        return 0.0;
    }
    const double cell = cell_m(layer, plan->record.level);
    const double half = 0.5 * plan->record.cells[0];
    return fmax(fabs(eye_in_cells(layer, cell, moment, 0) - plan->corner[0] - half),
                fabs(eye_in_cells(layer, cell, moment, 1) - plan->corner[1] - half)) /
           half;
}

static void place_cascade(cml_layer *layer, int level, const cml_weather_moment *moment) {
    const cml_cloud_kind *kind = layer->kind;
    const cml_cascade_plan *plan = &layer->clipmaps->cascades[level].plan;
    cumulus_volume *volume = &layer->clipmaps->cascades[level].volume;
    if (!layer->clipmaps->cascades[level].is_built) {
        volume->desc.visible = false;
        return;
    }
    const double cell = cell_m(layer, plan->record.level);
    const double row_m = (double)plan->record.thickness_m / plan->record.cells[1];
    volume->desc = (cumulus_volume_desc){
        .visible = plan->record.coverage > 0.0F,
        .extinction = kind->extinction_per_m * layer->now.density,
        .albedo = 1.0F,
        .anisotropy = CML_DROPLET_ANISOTROPY,
        .detail = kind->form == FORM_CIRRUS ? CIRRUS_DETAIL : 1.0F,
        .detail_size = (float)detail_size_m(kind, cell),
        .sharpness = kind->sharpness,
    };
    const cml_vector corner = {{plan->corner[0], 0.0, plan->corner[1]}};
    volume->content.local_from_cells =
        cml_matrix_product(cml_scaling(cell, row_m, cell), cml_translation(corner));
    volume->content.noise_stretch = kind->form == FORM_CIRRUS ? CIRRUS_STRETCH : 0.0F;

    cml_vector place = cml_layer_offset_at(layer, moment->time);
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
        0.5 * layer->clipmaps->cascades[0].volume.content.cells[0] * cell_m(layer, 0);
    double inner_m = 0.0;
    for (int level = 0; level < layer->clipmaps->level_count; level++) {
        cml_ring *ring = &layer->clipmaps->cascades[level].volume.ring;
        place_cascade(layer, level, moment);
        const double share =
            fmin(USED_SHARE, INNER_SHARE - cml_layer_eye_offset(layer, level, moment));
        ring->inner_m = inner_m;
        ring->outer_m = inner_m = fmax(inner_m, share * ldexp(finest_half_m, level));
        if (level == layer->clipmaps->level_count - 1) {
            ring->outer_m = INFINITY;
        }
        const bool is_solved = level < SOLVED_LEVELS && layer->now.type != CUMULUS_CLOUD_CIRRUS;
        ring->solved_until_m =
            is_solved ? USED_SHARE * ldexp(finest_half_m, SOLVED_LEVELS - 1) : 0.0;
        ring->wind = (cml_vector){{layer->to.wind[0], 0.0, layer->to.wind[2]}};
        ring->cover = cml_layer_cover(layer);
        ring->corner[0] = layer->clipmaps->cascades[level].plan.corner[0];
        ring->corner[1] = layer->clipmaps->cascades[level].plan.corner[1];
    }
}
