#include "weather/describe.h"

#include "core/scalar.h"
#include "field/layout.h"
#include "weather/coverage_fit.h"
#include "weather/lattice.h"
#include "weather/spectrum.h"

#include <math.h>
#include <string.h>

// The periods of layer_record's phases.
static const double LIFE_CYCLE_S = 16384.0;
static const double SYNOPTIC_CYCLE_S = 4194304.0;
static const double RISE_M_PER_S = 1.2; // of the billows and the detail, through the cloud
// The detail noise is at least this many cells long, to hide them. A flat layer has less to hide.
static const double DETAIL_CELLS = 5.4;
static const double FLAT_DETAIL_CELLS = 2.0;
// In cirrus it is this many times as long along the wind, and lies askew to it by so many radians,
// like the barbs of a feather.
static const double FIBRE_LENGTH = 20.0;
static const double FIBRE_SKEW = 0.14;
// It is warped over at most this many periods, and at least half as many, so that no tile shows.
// Grains that cut right through a sheet show it more.
static const double WARP_PERIODS = 9.0;
static const double GRAIN_WARP_PERIODS = 5.0;
// Rows that are tall cannot place a base exactly. Through the first range of heights the floor is
// raised to just under the base. Through each of the others, the cloud is lowered onto it by
// SINK_ROWS.
static const double FLOORED_ROWS_M[2] = {110.0, 140.0};
static const double SUNKEN_ROWS_M[2][2] = {{135.0, 165.0}, {200.0, 400.0}};
static const double SINK_ROWS = 0.55;
static const double FLOOR_M = -8.0;
// Only stray wisps sag further, and rays that graze a base are the slowest of all.
static const double LOWEST_FLOOR_M = -150.0;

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
    const cml_cloud_kind *kind = layer->kind;
    return fmaxf(kind->extinction_per_m, kind->least_depth / layer->now.thickness) *
           layer->now.density;
}

float cml_change_of_form(const cumulus_layer *layer, const struct layer_record *record) {
    return 0.25F *
           (fabsf(log2f(layer->size) - record->size) +
            fabsf(layer->clustering - record->clustering) +
            fabsf(layer->raggedness - record->raggedness) + fabsf(layer->shear - record->shear));
}

cml_matrix cml_layer_from_level(const cml_mapped_layer *mapped, const cml_site *site) {
    return cml_matrix_product(
        cml_affine_inverse(cml_layer_carriage(mapped->layer, mapped->moment->time)),
        site->planet_from_level);
}

double cml_detail_size_m(const cml_cloud_kind *kind, double cell_m) {
    return kind->form.form == FORM_CIRRUS
               ? kind->detail_m
               : fmax(kind->detail_m,
                      (kind->form.form == FORM_SHEET ? FLAT_DETAIL_CELLS : DETAIL_CELLS) * cell_m);
}

// That of the widest lattice that is no wider.
static int shift_for(double side_m) {
    return ilogb(side_m * LATTICE_UNITS_PER_M);
}

int cml_warp_shift(const cml_cloud_kind *kind, double cell_m) {
    const bool is_grainy = kind->form.form == FORM_SHEET && kind->form.most_profile < 1.0F;
    return shift_for((is_grainy ? GRAIN_WARP_PERIODS : WARP_PERIODS) *
                     cml_detail_size_m(kind, cell_m));
}

// On a globe, that is up only at the anchor.
static cml_vector risen_m(const cml_mapped_layer *mapped, const cml_site *site) {
    return cml_vector_scaled(cml_matrix_column(site->planet_from_anchor, 1),
                             mapped->moment->evolved_time * RISE_M_PER_S);
}

static cml_vector warp_axis(void) {
    return (cml_vector){{MOST_WARP_PERIODS}};
}

// Draws the noise out along the wind, and turns it so that its warp is across the wind.
static cml_matrix fibres_from_layer(const cml_layer *layer, const cml_site *site) {
    const double cosine = cos(layer->heading + FIBRE_SKEW);
    const double sine = sin(layer->heading + FIBRE_SKEW);
    const cml_matrix wind_from_anchor = {{{cosine / FIBRE_LENGTH, 0, sine / FIBRE_LENGTH, 0},
                                          {0, 1, 0, 0},
                                          {-sine, 0, cosine, 0},
                                          {0, 0, 0, 1}}};
    const cml_vector across = cml_vector_unit(warp_axis());
    const cml_vector along = cml_vector_unit(cml_vector_cross(across, (cml_vector){{1, 0, 0}}));
    const cml_vector up = cml_vector_cross(across, along);
    cml_matrix turn = cml_scaling(1.0, 1.0, 1.0);
    for (int row = 0; row < 3; row++) {
        turn.at[row][0] = along.at[row];
        turn.at[row][1] = up.at[row];
        turn.at[row][2] = across.at[row];
    }
    return cml_matrix_product(cml_matrix_product(turn, wind_from_anchor),
                              cml_affine_linear_part(cml_affine_inverse(site->planet_from_anchor)));
}

cml_matrix cml_noise_from_level(const cml_mapped_layer *mapped, const cml_site *site,
                                cml_matrix layer_from_level, double cell_m) {
    const cml_cloud_kind *kind = mapped->layer->kind;
    const double per_m = 1.0 / cml_detail_size_m(kind, cell_m);
    cml_matrix from_layer = cml_scaling(per_m, per_m, per_m);
    if (kind->form.form == FORM_CIRRUS) {
        from_layer = cml_matrix_product(from_layer, fibres_from_layer(mapped->layer, site));
    }
    cml_matrix noise = cml_matrix_product(from_layer, layer_from_level);
    const cml_vector risen = cml_affine_direction(from_layer, risen_m(mapped, site));
    for (int axis = 0; axis < 3; axis++) {
        noise.at[axis][3] = fraction(noise.at[axis][3] - risen.at[axis]);
    }
    return noise;
}

static struct lattice_record lattice_of(cml_matrix frame_from_level, uint32_t seed) {
    const cml_matrix whole = cml_matrix_product(CML_LATTICE_FROM_METRES, frame_from_level);
    struct lattice_record lattice = {.seed = (int)((seed >> 1 ^ seed << 8) & 0x7ffffffU)};
    cml_matrix_store_rows(cml_affine_linear_part(whole), 3, lattice.rows);
    for (int axis = 0; axis < 3; axis++) {
        lattice.origin[axis] = cml_lattice_wrapped(whole.at[axis][3]);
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
    struct form_record form = layer->kind->form;
    form.row_m = (float)finest_row_m(layer);
    form.most_meander_m = (float)(layer->kind->detail_m * cml_vector_length(warp_axis()));
    return form;
}

static void store_directions(struct layer_record *record, const cml_layer *layer,
                             const cml_site *site, cml_matrix planet_from_level) {
    const cml_matrix level_from_planet = cml_affine_inverse(planet_from_level);
    const cml_matrix level_from_anchor =
        cml_matrix_product(level_from_planet, site->planet_from_anchor);
    const cml_vector right = {{-sin(layer->heading), 0.0, cos(layer->heading)}};
    cml_vector_store(cml_affine_direction(level_from_anchor, right), record->across);
    const cml_vector wind_across =
        layer->storms ? cml_affine_direction(level_from_planet, layer->storm_records.wind_across)
                      : cml_vector_scaled(cml_vector_of(record->across),
                                          hypot(layer->now.wind[0], layer->now.wind[2]));
    cml_vector_store(wind_across, record->wind_across);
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
    const double sunken =
        share_of_rows(layer, SUNKEN_ROWS_M[0]) + share_of_rows(layer, SUNKEN_ROWS_M[1]);
    const cml_coverage_correction fit = cml_coverage_correction_for(&layer->now);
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
        .sink = fit.sink + (float)(sunken * SINK_ROWS / layer->kind->rows),
        .threshold_fit = {fit.gain, fit.offset},
        .clustering = layer->now.clustering,
        .size = log2f(layer->now.size),
        .raggedness = layer->now.raggedness,
        .shear = layer->now.shear,
        .precipitation = layer->now.precipitation,
        .evaporation_per_m = 1e-3F * layer->now.evaporation,
        .life_phase = (float)fraction(moment->evolved_time / LIFE_CYCLE_S),
        .synoptic_phase = (float)fraction(moment->evolved_time / SYNOPTIC_CYCLE_S),
    };
    cml_spectrum_describe(&record);
    if (layer->storms) {
        record.map = (struct map_record){.kind = MAP_STORMS, .has_shape = true};
        record.storm_count = layer->storm_records.count;
        memcpy(record.storms, layer->storm_records.all, sizeof record.storms);
    } else if (mapped->map) {
        record.map =
            map_of(mapped->map, site, mapped->map->drifts ? layer_from_level : planet_from_level);
    }
    cml_matrix_store_rows(
        cml_noise_from_level(mapped, site, layer_from_level, layer->kind->form.cell_m), 3,
        record.noise_rows);
    store_directions(&record, layer, site, planet_from_level);
    const cml_vector rise = cml_affine_direction(CML_LATTICE_FROM_METRES, risen_m(mapped, site));
    for (int axis = 0; axis < 3; axis++) {
        record.rise[axis] = cml_lattice_wrapped(rise.at[axis]);
    }
    return record;
}
