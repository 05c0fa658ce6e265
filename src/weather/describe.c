#include "weather/describe.h"

#include "core/scalar.h"

#include <math.h>
#include <string.h>

// A rotation times LATTICE_UNITS_PER_M. Its elements are whole, so that a cell has exactly the same
// place in any cascade; and it tilts a flat world, so that no plane of the lattice lies in it.
static const cml_matrix LATTICE_FROM_METRES = {
    {{2, 2, -1, 0}, {-1, 2, 2, 0}, {2, -1, 2, 0}, {0, 0, 0, 1}}};
// The periods of layer_record's phases.
static const double LIFE_CYCLE_S = 16384.0;
static const double SYNOPTIC_CYCLE_S = 4194304.0;
static const double RISE_M_PER_S = 1.2; // of the billows and the detail, through the cloud
// The detail noise's period, in widths of the cloud's soft edge. A generated cumulus has the same.
static const double DETAIL_RAMPS = 3.6;
// It is warped over at most this many periods, and at least half as many, so that no tile shows.
static const double WARP_PERIODS = 10.0;
// A layer of water cloud would have at least this optical depth if it were full. A thinner one
// would not hide the ground that it is asked to cover.
static const float LEAST_DEPTH = 14.0F;
// Rows that are tall cannot place a base exactly. Through the first range of heights the floor is
// raised to just under the base, and through the second the cloud is lowered onto it.
static const double FLOORED_ROWS_M[2] = {160.0, 190.0};
static const double SUNKEN_ROWS_M[2] = {190.0, 230.0};
static const double FLOOR_M = -8.0;
// Only stray wisps sag further, and rays that graze a base are the slowest of all.
static const double LOWEST_FLOOR_M = -150.0;
static const double SINK_ROWS = 0.45;

// The weights fall slowly, which gives many small clouds for each large one. A cumulus lives some
// twenty minutes, and a fragment a few.
static const struct octave_record THERMALS[THERMAL_OCTAVES] = {
    {3, 0.21F, 0.21F, 2},   {2, 0.23F, 0.23F, 3},  {0, 0.48F, 0.62F, 6},   {-1, 0.49F, 0.63F, 10},
    {-2, 0.45F, 0.28F, 16}, {-3, 0.37F, 0.0F, 24}, {-4, 0.225F, 0.0F, 32},
};

static double fraction(double value) {
    return value - floor(value);
}

static double finest_row_m(const cml_layer *layer) {
    return layer->now.thickness * (1.0 + layer->kind->margin) / layer->kind->rows;
}

static double share_of_rows(const cml_layer *layer, const double range_m[2]) {
    return cml_smoothstep(range_m[0], range_m[1], finest_row_m(layer));
}

cml_slab cml_layer_slab(const cml_layer *layer) {
    const double bottom_m = -layer->kind->margin * layer->now.thickness;
    const double under_m = fmax(bottom_m - 0.5 * finest_row_m(layer), LOWEST_FLOOR_M);
    return (cml_slab){bottom_m, layer->now.thickness,
                      under_m + (FLOOR_M - under_m) * share_of_rows(layer, FLOORED_ROWS_M)};
}

float cml_layer_extinction(const cml_layer *layer) {
    const float least = layer->kind->form == FORM_CIRRUS
                            ? layer->kind->extinction_per_m * layer->kind->usual.thickness
                            : LEAST_DEPTH;
    return fmaxf(layer->kind->extinction_per_m, least / layer->now.thickness) * layer->now.density;
}

cml_matrix cml_layer_from_level(const cml_mapped_layer *mapped, const cml_site *site) {
    return cml_matrix_product(
        cml_affine_inverse(cml_layer_carriage(mapped->layer, mapped->moment->time)),
        site->planet_from_level);
}

// Detail grows with the cells, to hide them. A flat layer has less to hide.
double cml_detail_size_m(const cml_cloud_kind *kind, double cell_m) {
    const bool is_flat = kind->form == FORM_SHEET || kind->form == FORM_CIRRUS;
    return DETAIL_RAMPS * fmax(kind->ramp_m, (is_flat ? 0.25 : 1.5) * cell_m);
}

// That of the widest lattice that is no wider.
static int shift_for(double side_m) {
    return ilogb(side_m * LATTICE_UNITS_PER_M);
}

int cml_warp_shift(const cml_cloud_kind *kind, double cell_m) {
    return shift_for(WARP_PERIODS * cml_detail_size_m(kind, cell_m));
}

// On a globe, that is up only at the anchor.
static cml_vector risen_m(const cml_mapped_layer *mapped, const cml_site *site) {
    return cml_vector_scaled(cml_matrix_column(site->planet_from_anchor, 1),
                             mapped->moment->evolved_time * RISE_M_PER_S);
}

cml_matrix cml_noise_from_level(const cml_mapped_layer *mapped, const cml_site *site,
                                cml_matrix layer_from_level, double cell_m) {
    const double per_m = 1.0 / cml_detail_size_m(mapped->layer->kind, cell_m);
    cml_matrix noise = cml_matrix_product(cml_scaling(per_m, per_m, per_m), layer_from_level);
    const cml_vector risen = risen_m(mapped, site);
    for (int axis = 0; axis < 3; axis++) {
        noise.at[axis][3] = fraction(noise.at[axis][3] - per_m * risen.at[axis]);
    }
    return noise;
}

static struct lattice_record lattice_of(cml_matrix frame_from_level, uint32_t seed) {
    const double period = 4294967296.0;
    const cml_matrix whole = cml_matrix_product(LATTICE_FROM_METRES, frame_from_level);
    struct lattice_record lattice = {.seed = (int)((seed >> 1 ^ seed << 8) & 0x7ffffffU)};
    cml_matrix_store_rows(cml_affine_linear_part(whole), 3, lattice.rows);
    for (int axis = 0; axis < 3; axis++) {
        lattice.origin[axis] =
            (int)(fraction(round(whole.at[axis][3]) / period + 0.5) * period - 0.5 * period);
    }
    return lattice;
}

// `frame_from_level` leads to the planet's frame or, for a map that drifts, to the layer's.
static struct map_record map_of(const cml_map *map, const cml_site *site,
                                cml_matrix frame_from_level) {
    struct map_record record = {.has_shape = map->has_shape, .texel_m = (float)map->texel_m};
    // The edges of one that does not repeat go on for ever, so they must not blur into each other.
    const int side = cml_max(map->size[0], map->size[1]);
    record.last_level = (float)fmax(log2(side) - (map->repeats ? 0.0 : 4.0), 0.0);
    const double size_m[2] = {map->size[0] * map->texel_m, map->size[1] * map->texel_m};
    if (map->is_global) {
        record.kind = MAP_GLOBAL;
        record.texel_m = (float)(acos(-1.0) * site->radius_m / map->size[1]);
        cml_matrix_store_rows(cml_affine_linear_part(frame_from_level), 3, record.rows);
    } else if (site->is_on_globe) {
        record.kind = MAP_AZIMUTHAL;
        const cml_matrix turn =
            cml_matrix_product(cml_affine_inverse(site->planet_from_anchor), frame_from_level);
        cml_matrix_store_rows(cml_affine_linear_part(turn), 3, record.rows);
        for (int axis = 0; axis < 2; axis++) {
            record.from_arc[axis] = (float)(site->radius_m / size_m[axis]);
            record.from_arc[2 + axis] = (float)(-map->corner_m[axis] / size_m[axis]);
        }
    } else {
        record.kind = MAP_FLAT;
        for (size_t axis = 0; axis < 2; axis++) {
            const double at =
                (frame_from_level.at[2 * axis][3] - map->corner_m[axis]) / size_m[axis];
            record.rows[axis][2 * axis] = (float)(1.0 / size_m[axis]);
            record.rows[axis][3] = (float)(map->repeats ? fraction(at) : at);
        }
    }
    return record;
}

static struct form_record form_of(const cml_layer *layer) {
    const cml_cloud_kind *kind = layer->kind;
    return (struct form_record){
        .form = kind->form,
        .cloud_shift = shift_for(kind->cloud_m) + 1,
        .billow_shift = shift_for(kind->billow_period_m),
        .far_samples = kind->far_samples,
        .ramp_m = kind->ramp_m,
        .billow_m = kind->billow_m,
        .growth = kind->growth,
        .decay = kind->decay,
        .cell_m = kind->cell_m,
        .row_m = (float)finest_row_m(layer),
        .sharpness = kind->sharpness,
        .detail = kind->detail,
    };
}

static void store_directions(struct layer_record *record, const cml_layer *layer,
                             const cml_site *site, cml_matrix planet_from_level) {
    const cml_matrix level_from_planet = cml_affine_inverse(planet_from_level);
    const cml_matrix level_from_anchor =
        cml_matrix_product(level_from_planet, site->planet_from_anchor);
    const cml_vector right = {{-sin(layer->heading), 0.0, cos(layer->heading)}};
    cml_vector_store(cml_affine_direction(level_from_anchor, right), record->across);
    cml_vector_store(cml_matrix_column(level_from_anchor, 3), record->anchor);
    if (site->is_on_globe) {
        cml_vector_store(cml_matrix_column(level_from_planet, 2), record->north);
    }
}

struct layer_record cml_describe_layer(const cml_mapped_layer *mapped, const cml_site *site,
                                       cml_matrix layer_from_level) {
    const cml_layer *layer = mapped->layer;
    const cml_weather_moment *moment = mapped->moment;
    const cml_matrix planet_from_level =
        cml_matrix_product(cml_layer_carriage(layer, moment->time), layer_from_level);
    struct layer_record record = {
        .clouds = lattice_of(layer_from_level, layer->seed),
        .synoptic = lattice_of(planet_from_level, moment->seed * 2654435761U),
        .type = form_of(layer),
        .coverage = layer->now.coverage,
        .variety = moment->variety,
        .radius_m = (float)site->radius_m,
        .is_on_globe = site->is_on_globe,
        .base_m = layer->now.base,
        .thickness_m = layer->now.thickness,
        .extinction_per_m = cml_layer_extinction(layer),
        .base_sink = (float)(SINK_ROWS * finest_row_m(layer) / layer->now.thickness *
                             share_of_rows(layer, SUNKEN_ROWS_M)),
        .life_phase = (float)fraction(moment->evolved_time / LIFE_CYCLE_S),
        .synoptic_phase = (float)fraction(moment->evolved_time / SYNOPTIC_CYCLE_S),
    };
    memcpy(record.octaves, THERMALS, sizeof THERMALS);
    if (mapped->map) {
        record.map =
            map_of(mapped->map, site, mapped->map->drifts ? layer_from_level : planet_from_level);
    }
    cml_matrix_store_rows(cml_noise_from_level(mapped, site, layer_from_level, layer->kind->cell_m),
                          3, record.noise_rows);
    store_directions(&record, layer, site, planet_from_level);
    const cml_vector rise = cml_affine_direction(LATTICE_FROM_METRES, risen_m(mapped, site));
    for (int axis = 0; axis < 3; axis++) {
        record.rise[axis] = (float)fraction(ldexp(rise.at[axis], -record.type.billow_shift));
    }
    return record;
}
